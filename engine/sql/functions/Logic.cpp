#include "engine/sql/functions/Lift.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Coercion.h"
#include "engine/sql/types/Comparing.h"
#include "engine/sql/types/Errors.h"
#include "engine/sql/types/Hashing.h"
#include "engine/value/KeyTable.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

template <class Test>
Function comparison(std::string_view name, std::string_view layout) {
    const Kernel kernel = strict([](Site &site, const Value &left, const Value &right) {
        return Test{}(compareValues(left, right, site.type(0)), 0);
    });
    return {name, "common, common -> boolean", "", "", kernel, layout, needsOrder};
}

Value findChoice(const Row &row) {
    bool isUnknown = row[0].isNone();
    for (std::size_t choice = 1; choice < row.size() && !row[0].isNone(); ++choice) {
        if (equalValues(row[0], row[choice], row.site.type(0))) {
            return Value::boolean(true);
        }
        isUnknown |= row[choice].isNone();
    }
    return isUnknown ? Value::none() : Value::boolean(false);
}

/// A long list of constants goes in a table.
void runIn(Site &site, Operands arguments, std::size_t rows, std::vector<Value> &results) {
    constexpr std::size_t longList = 10;
    const Operands choices = arguments.subspan(1);
    if (choices.size() < longList || std::ranges::any_of(choices, &Operand::stride)) {
        eachRow([](const Row &row) { return findChoice(row); }).run(site, arguments, rows, results);
        return;
    }
    auto &table = site.kept<KeyTable>();
    for (const Operand &choice : table.empty() ? choices : Operands()) {
        table[asKey(choice[0])] = Value::boolean(true);
    }
    const Value otherwise = table.find(Value::none()) ? Value::none() : Value::boolean(false);
    for (std::size_t row = 0; row < rows; ++row) {
        const Value &value = arguments[0][row];
        results.push_back(value.isNone()             ? value
                          : table.find(asKey(value)) ? Value::boolean(true)
                                                     : otherwise);
    }
}

/// Null only if all of them are.
void typeFirstKnown(Expr &call) {
    call.nullable = std::ranges::all_of(call.children, &Expr::nullable);
}

template <int Direction>
Function extreme(std::string_view name, std::string_view description, std::string_view example) {
    const Kernel kernel = eachRow([](const Row &row) {
        Value best = row[0];
        for (std::size_t index = 1; index < row.size(); ++index) {
            if (!row[index].isNone() &&
                (best.isNone() || Direction * compareValues(row[index], best, row.site.type(0)) > 0)) {
                best = row[index];
            }
        }
        return best;
    });
    return {name, "common, common, common... -> common", description, example, kernel, "", [](Expr &call) {
                needsOrder(call);
                typeFirstKnown(call);
            }};
}

Function connective(std::string_view name, std::string_view layout, Function::Evaluation evaluation) {
    return {
        .names = name, .signature = "boolean, boolean -> boolean", .shown = layout, .evaluation = evaluation};
}

std::int32_t hashArguments(const Row &row) {
    std::int32_t hash = firstHashSeed;
    for (std::size_t index = 0; index < row.size(); ++index) {
        hash = hashValue(row[index], row.site.type(index), hash);
    }
    return hash;
}

} // namespace

FunctionTable logicFunctions() {
    return {
        {"=", "common, common -> boolean", "", "",
         strict([](Site &site, const Value &left, const Value &right) {
             return equalValues(left, right, site.type(0));
         }),
         "({} = {})", needsOrder},
        {"<=> equal_null", "common, common -> boolean!", "Whether two values are equal, or both NULL.",
         "equal_null(NULL, NULL)",
         eachRow([](const Row &row) { return equalValues(row[0], row[1], row.site.type(0)); }), "({} <=> {})",
         needsOrder},
        comparison<std::less<>>("<", "({} < {})"),
        comparison<std::less_equal<>>("<=", "({} <= {})"),
        comparison<std::greater<>>(">", "({} > {})"),
        comparison<std::greater_equal<>>(">=", "({} >= {})"),
        connective("and", "({} AND {})", Function::Evaluation::And),
        connective("or", "({} OR {})", Function::Evaluation::Or),
        {"not", "boolean -> boolean", "", "", strict([](bool truth) { return !truth; }), "(NOT {})"},
        {"in", "common, common... -> boolean", "", "", {runIn}, "({} IN ({*}))", needsOrder},
        definedAs({"between", "any, any, any -> boolean"},
                  [](const Exprs &arguments) {
                      return conjunction({applied(">=", {arguments[0], arguments[1]}),
                                          applied("<=", {arguments[0], arguments[2]})});
                  }),
        {"isnull", "any -> boolean!", "Whether the value is NULL.", "isnull(NULL)",
         eachRow([](const Row &row) { return row[0].isNone(); }), "({} IS NULL)"},
        {"isnotnull", "any -> boolean!", "Whether the value is not NULL.", "isnotnull(1)",
         eachRow([](const Row &row) { return !row[0].isNone(); }), "({} IS NOT NULL)"},
        {"isnan", "double -> boolean!", "Whether the number is NaN.", "isnan(sqrt(-1))",
         eachRow([](const Row &row) { return row[0].isReal() && std::isnan(row[0].asReal()); })},
        {.names = "coalesce",
         .signature = "common, common... -> common",
         .description = "The first value that is not NULL.",
         .example = "coalesce(NULL, 2, 3)",
         .resolve = typeFirstKnown,
         .evaluation = Function::Evaluation::Coalesce},
        definedAs({"nvl ifnull", "any, any -> first", "The first value, or the second if that is NULL.",
                   "nvl(NULL, 2)"},
                  [](const Exprs &arguments) { return applied("coalesce", arguments); }),
        definedAs({"nvl2", "any, any, any -> first",
                   "The second value if the first is not NULL, else the third.",
                   "nvl2(NULL, 'some', 'none')"},
                  [](const Exprs &arguments) {
                      return choose({applied("isnotnull", {arguments[0]}), arguments[1], arguments[2]});
                  }),
        definedAs(
            {"nullif", "any, any -> first", "NULL if the two are equal, else the first.", "nullif(2, 2)"},
            [](const Exprs &arguments) {
                return choose({applied("=", arguments), nullLiteral(), arguments[0]});
            }),
        definedAs({"nanvl", "any, any -> first", "The first number, or the second if that is NaN.",
                   "nanvl(sqrt(-1), 0)"},
                  [](const Exprs &arguments) {
                      const Exprs reals = mapped(arguments, [](const ExprPtr &number) {
                          return number->type.isReal() || number->type.is(DataType::Null)
                                     ? number
                                     : converted(number, DataType::Double);
                      });
                      return choose({applied("isnan", {reals[0]}), reals[1], reals[0]});
                  }),
        definedAs({"if",
                   "any, any, any -> first",
                   "The second value if the condition holds, else the third.",
                   "if(1 < 2, 'yes', 'no')",
                   {},
                   "(IF({*}))"},
                  [](const Exprs &arguments) { return choose(arguments); }),
        definedAs(
            {"zeroifnull", "any -> first", "The number, or 0 for NULL.", "zeroifnull(NULL)"},
            [](const Exprs &arguments) { return applied("coalesce", {arguments[0], integerLiteral(0)}); }),
        definedAs(
            {"nullifzero", "any -> first", "The number, or NULL for 0.", "nullifzero(0)"},
            [](const Exprs &arguments) { return applied("nullif", {arguments[0], integerLiteral(0)}); }),
        {"typeof", "any -> string!", "The name of the value's type.", "typeof(2.5)",
         eachRow([](const Row &row) { return row.site.type(0).simpleString(); })},
        extreme<1>("greatest", "The largest of the values that are not NULL.", "greatest(3, 8, 5)"),
        extreme<-1>("least", "The smallest of the values that are not NULL.", "least(3, 8, 5)"),
        {"hash", "any, any... -> int!", "The hash by which a shuffle places these values.", "hash('spark')",
         eachRow([](const Row &row) { return hashArguments(row); })},
    };
}

} // namespace stagelight::sql
