#include "engine/sql/functions/Arithmetic.h"

#include "engine/sql/functions/Lift.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Coercion.h"
#include "engine/sql/types/Decimal.h"
#include "engine/sql/types/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace stagelight::sql {
namespace {

bool isZero(const Value &number) {
    return !number.isString() && number.asNumber() == 0;
}

void checkModulus(bool isZeroModulus) {
    if (isZeroModulus) {
        raise("SparkArithmeticException", "REMAINDER_BY_ZERO",
              "There is no remainder after dividing by zero.", "Leave out the rows whose divisor is 0.");
    }
}

/// Calls `combine` with the digits of both sides at the greater of their scales.
template <class Combine>
Value aligned(const Site &site, const Value &left, const Value &right, Combine combine) {
    const int scale = std::max(site.type(0).scale, site.type(1).scale);
    const Value digits = combine(decimal::rescale(left, site.type(0).scale, scale),
                                 decimal::rescale(right, site.type(1).scale, scale));
    return checkedDecimal(digits, scale, site.call.type);
}

int wholeDigits(const DataType &type) {
    return type.precision - type.scale;
}

struct Addition {
    static std::int64_t whole(std::int64_t left, std::int64_t right) { return checkedSum(left, right); }
    static double real(double left, double right) { return left + right; }
    static Value exact(const Site &site, const Value &left, const Value &right) {
        return aligned(site, left, right, decimal::add);
    }
    static DataType exactType(const DataType &left, const DataType &right) {
        const int scale = std::max(left.scale, right.scale);
        return boundedDecimal(std::max(wholeDigits(left), wholeDigits(right)) + scale + 1, scale);
    }
};

struct Subtraction : Addition {
    static std::int64_t whole(std::int64_t left, std::int64_t right) { return ~checkedSum(~left, right); }
    static double real(double left, double right) { return left - right; }
    static Value exact(const Site &site, const Value &left, const Value &right) {
        return Addition::exact(site, left, decimal::negate(right));
    }
};

struct Multiplication {
    static std::int64_t whole(std::int64_t left, std::int64_t right) { return checkedProduct(left, right); }
    static double real(double left, double right) { return left * right; }
    static Value exact(const Site &site, const Value &left, const Value &right) {
        return checkedDecimal(decimal::multiply(left, right), site.type(0).scale + site.type(1).scale,
                              site.call.type);
    }
    static DataType exactType(const DataType &left, const DataType &right) {
        return boundedDecimal(left.precision + right.precision + 1, left.scale + right.scale);
    }
};

struct Division {
    static std::int64_t whole(std::int64_t left, std::int64_t right) {
        if (right == 0) {
            raiseDivisionByZero();
        }
        return right == -1 ? Subtraction::whole(0, left) : left / right;
    }
    static double real(double left, double right) {
        if (right == 0) {
            raiseDivisionByZero();
        }
        return left / right;
    }
    static Value exact(const Site &site, const Value &left, const Value &right) {
        if (site.call.type.is(DataType::Decimal)) {
            return decimalQuotient(left, right, site.type(0).scale - site.type(1).scale, site.call.type);
        }
        if (isZero(right)) {
            raiseDivisionByZero();
        }
        Value quotient =
            decimal::divide(decimal::rescale(left, 0, site.type(1).scale),
                            decimal::rescale(right, 0, site.type(0).scale), decimal::Rounding::Down);
        if (quotient.isString()) {
            raiseOverflow(site.call.type);
        }
        return quotient;
    }
    static DataType exactType(const DataType &left, const DataType &right) {
        const int scale = std::max(6, left.scale + right.precision + 1);
        return boundedDecimal(wholeDigits(left) + right.scale + scale, scale);
    }
};

struct Remainder {
    static std::int64_t whole(std::int64_t left, std::int64_t right) {
        checkModulus(right == 0);
        return right == -1 ? 0 : left % right;
    }
    static double real(double left, double right) {
        checkModulus(right == 0);
        return std::fmod(left, right);
    }
    static Value exact(const Site &site, const Value &left, const Value &right) {
        checkModulus(isZero(right));
        return aligned(site, left, right, decimal::remainder);
    }
    static DataType exactType(const DataType &left, const DataType &right) {
        const int scale = std::max(left.scale, right.scale);
        return boundedDecimal(std::min(wholeDigits(left), wholeDigits(right)) + scale, scale);
    }
};

template <class Operator>
void runArithmetic(Site &site, Operands arguments, std::size_t rows, std::vector<Value> &results) {
    Kernel kernel = strict([](Site &own, std::int64_t left, std::int64_t right) {
        return checkedWhole(Operator::whole(left, right), own.call.type);
    });
    if (site.type(0).is(DataType::Kind::Double)) {
        kernel = strict([](double left, double right) { return Operator::real(left, right); });
    } else if (site.type(0).is(DataType::Kind::Float)) {
        kernel = strict([](double left, double right) {
            return Value::float32(static_cast<float>(Operator::real(left, right)));
        });
    } else if (site.type(0).is(DataType::Kind::Decimal)) {
        kernel = strict([](Site &own, const Value &left, const Value &right) {
            return Operator::exact(own, left, right);
        });
    }
    kernel.run(site, arguments, rows, results);
}

/// Beside a decimal, a whole literal has only the digits that it shows.
ExprPtr asDecimalOperand(const ExprPtr &operand) {
    const bool isWritten = operand->is(Expr::Literal) && operand->type.isIntegral() && !operand->nullable;
    return converted(operand, isWritten ? DataType::decimal(decimal::countDigits(operand->value), 0)
                                        : asDecimal(operand->type));
}

template <class Operator>
void typeArithmetic(Expr &call) {
    const DataType left = call.children[0]->type;
    const DataType right = call.children[1]->type;
    const auto isExact = [](const DataType &type) { return type.isNumeric() && !type.isReal(); };
    if (isExact(left) && isExact(right) &&
        (left.is(DataType::Kind::Decimal) || right.is(DataType::Kind::Decimal))) {
        call.children = {asDecimalOperand(call.children[0]), asDecimalOperand(call.children[1])};
        call.type = Operator::exactType(call.children[0]->type, call.children[1]->type);
        call.nullable |= call.children[0]->nullable || call.children[1]->nullable;
        return;
    }
    if (const ExprPtr timed = timeArithmetic(call)) {
        call = *at(call.span, timed);
        return;
    }
    call.type = unify(call);
    if (!call.type.isNumeric() && !call.type.is(DataType::Kind::Null)) {
        reject(call.span, "DATATYPE_MISMATCH.BINARY_OP_WRONG_TYPE",
               fmt::format("{} needs numbers, not values of type {}.", columnText(call), call.type.sqlName()),
               call.type.is(DataType::Kind::String)
                   ? "Cast them to a type of number, or use concat to join strings."
                   : "");
    }
    if (call.name == "/" || call.type.is(DataType::Kind::Null)) {
        call.type = DataType::Kind::Double;
        call.children = {converted(call.children[0], call.type), converted(call.children[1], call.type)};
    }
    call.nullable |= call.children[0]->nullable || call.children[1]->nullable;
}

/// A date and a number of days go together too.
template <class Operator>
void typeSum(Expr &call) {
    const bool isPlus = call.name == "+";
    if (isPlus && call.children[1]->type.is(DataType::Kind::Date)) {
        std::swap(call.children[0], call.children[1]);
    }
    if (call.children[0]->type.is(DataType::Kind::Date) && call.children[1]->type.isIntegral()) {
        call = *at(call.span, applied(isPlus ? "date_add" : "date_sub", call.children));
    } else {
        typeArithmetic<Operator>(call);
    }
}

void typeWholeDivision(Expr &call) {
    typeArithmetic<Division>(call);
    if (call.type.isReal()) {
        reject(call.span, "DATATYPE_MISMATCH.BINARY_OP_WRONG_TYPE",
               fmt::format("{} needs whole numbers or decimals.", columnText(call)));
    }
    call.type = DataType::Long;
}

Value negated(const Value &number, const DataType &type) {
    if (type.isReal()) {
        return type.is(DataType::Float) ? Value::float32(static_cast<float>(-number.asReal()))
                                        : Value::real(-number.asReal());
    }
    return !type.is(DataType::Decimal)
               ? Value::integer(checkedWhole(Subtraction::whole(0, number.asInteger()), type))
               : decimal::negate(number);
}

bool isNegativeNumber(const Value &number) {
    return number.isString() ? number.asString().starts_with('-') : std::signbit(number.asNumber());
}

ExprPtr positiveModulus(const Exprs &arguments) {
    const ExprPtr rest = applied("%", arguments);
    const ExprPtr shifted = applied("%", {applied("+", {rest, arguments[1]}), arguments[1]});
    return choose({applied("<", {rest, integerLiteral(0)}), shifted, rest});
}

ExprPtr divisionOrNull(const Exprs &arguments) {
    return choose(
        {applied("not", {applied("=", {arguments[1], integerLiteral(0)})}), applied("/", arguments)});
}

void typeShift(Expr &call) {
    call.type = std::max(call.type.kind, DataType::Int);
}

void typeBits(Expr &call) {
    call.type = unify(call);
}

template <class Operator>
constexpr Kernel arithmetic{runArithmetic<Operator>, true};

/// Gives NULL for the rows on which the operator fails.
template <class Operator>
void runOrNull(Site &site, Operands arguments, std::size_t rows, std::vector<Value> &results) {
    for (std::size_t row = 0; row < rows; ++row) {
        try {
            runArithmetic<Operator>(
                site, std::array{Operand{&arguments[0][row]}, Operand{&arguments[1][row]}}, 1, results);
        } catch (const ProgramError &) {
            results.push_back(Value::none());
        }
    }
}

template <class Operator>
Function forgiving(std::string_view name, std::string_view description, std::string_view example) {
    return {name, "number, number -> first?", description, example, {runOrNull<Operator>, true},
            "",   typeArithmetic<Operator>};
}

} // namespace

void raiseOverflow(const DataType &type) {
    raise("SparkArithmeticException",
          type.kind < DataType::Int ? "BINARY_ARITHMETIC_OVERFLOW" : "ARITHMETIC_OVERFLOW",
          fmt::format("The result does not fit the type {}.", type.sqlName()), "Cast to a wider type first.");
}

void raiseDivisionByZero() {
    raise("SparkArithmeticException", "DIVIDE_BY_ZERO", "Division by zero.",
          "Use try_divide to get NULL instead.");
}

std::int64_t checkedProduct(std::int64_t left, std::int64_t right) {
    if (std::abs(static_cast<double>(left) * static_cast<double>(right)) < 0x1p62) {
        return left * right;
    }
    const Value product = decimal::multiply(Value::integer(left), Value::integer(right));
    if (product.isString()) {
        raiseOverflow(DataType::Long);
    }
    return product.asInteger();
}

Value checkedDecimal(const Value &digits, int scale, const DataType &type) {
    Value rounded = decimal::rescale(digits, scale, type.scale);
    if (decimal::countDigits(rounded) > type.precision) {
        raise("SparkArithmeticException", "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION",
              fmt::format("{} has too many digits for {}.", decimal::text(digits, scale), type.sqlName()));
    }
    return rounded;
}

Value decimalQuotient(const Value &left, const Value &right, int scale, const DataType &type) {
    if (isZero(right)) {
        raiseDivisionByZero();
    }
    const int shift = type.scale - scale;
    const Value digits =
        decimal::divide(decimal::rescale(left, 0, std::max(shift, 0)),
                        decimal::rescale(right, 0, std::max(-shift, 0)), decimal::Rounding::HalfUp);
    return checkedDecimal(digits, type.scale, type);
}

FunctionTable arithmeticFunctions() {
    using Whole = std::int64_t;
    return {
        {"+", "any, any -> first", "", "", arithmetic<Addition>, "({} + {})", typeSum<Addition>},
        {"-", "any, any -> first", "", "", arithmetic<Subtraction>, "({} - {})", typeSum<Subtraction>},
        {"*", "any, any -> first", "", "", arithmetic<Multiplication>, "({} * {})",
         typeArithmetic<Multiplication>},
        {"/", "any, any -> first?", "", "", arithmetic<Division>, "({} / {})", typeArithmetic<Division>},
        {"div", "any, any -> first?", "", "", arithmetic<Division>, "({} div {})", typeWholeDivision},
        {"% mod", "any, any -> first?", "The remainder of a division, with the sign of the first number.",
         "mod(7, 3)", arithmetic<Remainder>, "({} % {})", typeArithmetic<Remainder>},
        {.names = "pmod",
         .signature = "any, any -> first",
         .description = "The remainder of a division, never negative.",
         .example = "pmod(-7, 3)",
         .expand = positiveModulus},
        {.names = "try_divide",
         .signature = "any, any -> first",
         .description = "Divides, giving NULL where the divisor is 0.",
         .example = "try_divide(7, 0)",
         .expand = divisionOrNull},
        forgiving<Addition>("try_add", "Adds, giving NULL on overflow.", "try_add(7, 1)"),
        forgiving<Subtraction>("try_subtract", "Subtracts, giving NULL on overflow.", "try_subtract(7, 1)"),
        forgiving<Multiplication>("try_multiply", "Multiplies, giving NULL on overflow.",
                                  "try_multiply(7, 2)"),
        forgiving<Remainder>("try_mod", "The remainder, or NULL where the divisor is 0.", "try_mod(7, 0)"),
        {"shiftleft", "whole, int -> first", "The bits moved to the left.", "shiftleft(1, 3)",
         strict([](Site &site, Whole bits, Whole places) {
             return site.type(0).is(DataType::Long) ? bits << (places & 63)
                                                    : static_cast<std::int32_t>(bits << (places & 31));
         }),
         "", typeShift},
        {"shiftright", "whole, int -> first", "The bits moved to the right.", "shiftright(8, 3)",
         strict([](Site &site, Whole bits, Whole places) {
             return bits >> (places & (site.type(0).is(DataType::Long) ? 63 : 31));
         }),
         "", typeShift},
        {"-x negative", "amount -> first", "The number with its sign changed.", "negative(3)",
         strict([](Site &site, const Value &number) { return negated(number, site.call.type); }), "(- {})"},
        {"positive", "number -> first", "The number as it is.", "positive(3)",
         strict([](const Value &number) { return number; }), "(+ {})"},
        {"abs", "amount -> first", "The number without its sign.", "abs(-3)",
         strict([](Site &site, const Value &number) {
             return isNegativeNumber(number) ? negated(number, site.call.type) : number;
         })},
        {"&", "whole, whole -> first", "", "", strict([](Whole left, Whole right) { return left & right; }),
         "({} & {})", typeBits},
        {"|", "whole, whole -> first", "", "", strict([](Whole left, Whole right) { return left | right; }),
         "({} | {})", typeBits},
        {"^", "whole, whole -> first", "", "", strict([](Whole left, Whole right) { return left ^ right; }),
         "({} ^ {})", typeBits},
        {"~", "whole -> first", "", "", strict([](Whole bits) { return ~bits; }), "~{}"},
    };
}

} // namespace stagelight::sql
