#include "engine/sql/functions/Typing.h"

#include "engine/library/NumberText.h"
#include "engine/sql/functions/Evaluator.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Cast.h"
#include "engine/sql/types/Coercion.h"
#include "engine/sql/types/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace stagelight::sql {
namespace {

/// What Function::signature says.
struct Signature {
    struct Parameter {
        std::string_view type;
        std::optional<std::string_view> fallback;
    };

    explicit Signature(std::string_view text) {
        const std::size_t arrow = text.find("-> ");
        result = text.substr(arrow + 3);
        for (std::string_view rest = text.substr(0, std::max<std::size_t>(arrow, 1) - 1); !rest.empty();) {
            const std::string_view spec = rest.substr(0, rest.find(", "));
            rest.remove_prefix(std::min(rest.size(), spec.size() + 2));
            const std::size_t mark = spec.find_first_of("?=.");
            parameters.push_back({spec.substr(0, mark)});
            least += mark == spec.npos ? 1 : 0;
            repeats = spec.ends_with("...");
            if (mark != spec.npos && spec[mark] == '=') {
                parameters.back().fallback = spec.substr(mark + 1);
            }
        }
    }

    std::vector<Parameter> parameters;
    std::string_view result;
    std::size_t least = 0;
    bool repeats = false;
};

ExprPtr defaultArgument(std::string_view text) {
    if (text == "true" || text == "false") {
        return booleanLiteral(text == "true");
    }
    if (const std::optional<std::int64_t> number = parseInt64(text)) {
        return integerLiteral(*number);
    }
    return text == "null" ? nullLiteral() : stringLiteral(text);
}

void checkArgumentCount(const Expr &call, const Signature &signature) {
    const std::size_t given = call.children.size();
    const std::size_t most = signature.parameters.size();
    if (given < signature.least || (given > most && !signature.repeats)) {
        const std::string wanted = signature.repeats         ? fmt::format("at least {}", signature.least)
                                   : signature.least == most ? std::to_string(most)
                                                             : fmt::format("{} to {}", signature.least, most);
        reject(call.span, "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
               fmt::format("`{}` takes {} argument{}, not {}.", call.name, wanted, wanted == "1" ? "" : "s",
                           given),
               call.function->example.empty() ? "" : fmt::format("For example: {}", call.function->example));
    }
}

void coerceArgument(Expr &call, std::size_t index, std::string_view wanted) {
    ExprPtr &argument = call.children[index];
    const DataType type = argument->type;
    if (wanted == "lacking") {
        unsupportedAt(call.span, fmt::format("{} with {} arguments", call.name, call.children.size()));
    }
    if (argument->is(Expr::Lambda) != (wanted == "lambda")) {
        rejectArgument(call, index, wanted == "lambda" ? "a lambda function" : "a value");
    }
    wanted = wanted != "amount" ? wanted : type.isInterval() ? "any" : "number";
    const bool isLoose = type.is(DataType::String) || type.is(DataType::Null);
    if (wanted == "number" || wanted == "whole") {
        if (isLoose) {
            argument = converted(argument, wanted == "number" ? DataType::Double : DataType::Long);
        } else if (wanted == "number" ? !type.isNumeric() : !type.isIntegral()) {
            rejectArgument(call, index, wanted == "number" ? "a number" : "a whole number");
        }
    } else if (wanted == "array" || wanted == "map") {
        if (!type.is(wanted == "array" ? DataType::Array : DataType::Map)) {
            rejectArgument(call, index, wanted == "array" ? "an array" : "a map");
        }
    } else if (const std::optional<DataType> target = simpleType(wanted)) {
        if (!castsImplicitly(type, *target)) {
            rejectArgument(call, index, "of type " + target->sqlName());
        }
        argument = converted(argument, *target);
    }
}

bool anyNullable(const Exprs &values) {
    return std::ranges::any_of(values, &Expr::nullable);
}

void applyResult(Expr &call, std::string_view result, const DataType &common) {
    call.nullable = result.ends_with('?') || (!result.ends_with('!') && anyNullable(call.children));
    result = result.substr(0, result.find_first_of("?!"));
    if (result == "first" || result == "element") {
        const DataType &first = call.children.front()->type;
        call.type = result == "first" ? first : first.element().type;
    } else {
        call.type = simpleType(result).value_or(common);
    }
}

bool castMayGiveNull(const DataType &from, const DataType &to) {
    if (from == to || to.is(DataType::String)) {
        return false;
    }
    if (to.is(DataType::Decimal) && !from.isReal() && from.isNumeric()) {
        const DataType exact = asDecimal(from);
        const int spare = (to.precision - to.scale) - (exact.precision - exact.scale);
        return spare < 0 || (spare == 0 && to.scale < exact.scale);
    }
    return from.is(DataType::String) || (from.isReal() && !to.isReal() && !to.is(DataType::Boolean)) ||
           (from.is(DataType::Decimal) && to.isIntegral()) ||
           (from.is(DataType::Timestamp) && to.isIntegral() && !to.is(DataType::Long));
}

} // namespace

ExprPtr typeCall(Expr call) {
    const Function &function = *call.function;
    const Signature signature(function.signature);
    checkArgumentCount(call, signature);
    while (call.children.size() < signature.parameters.size() &&
           signature.parameters[call.children.size()].fallback) {
        call.children.push_back(defaultArgument(*signature.parameters[call.children.size()].fallback));
    }
    std::vector<std::size_t> common;
    for (std::size_t index = 0; index < call.children.size(); ++index) {
        const std::string_view wanted =
            signature.parameters[std::min(index, signature.parameters.size() - 1)].type;
        coerceArgument(call, index, wanted);
        if (wanted == "common") {
            common.push_back(index);
        }
    }
    applyResult(call, signature.result, common.empty() ? DataType() : unify(call, common));
    if (function.expand) {
        const ExprPtr meaning = function.expand(call.children);
        call.type = meaning->type;
        call.nullable = meaning->nullable;
    }
    if (function.resolve) {
        function.resolve(call);
    }
    call.resolved = true;
    return share(std::move(call));
}

ExprPtr typeCast(Expr cast) {
    const Expr &value = *cast.children.front();
    if (!canCast(value.type, cast.type)) {
        const bool hasFunction = value.type.is(DataType::Date) != cast.type.is(DataType::Date) &&
                                 (value.type.isNumeric() || cast.type.isNumeric());
        reject(cast.span,
               hasFunction ? "DATATYPE_MISMATCH.CAST_WITH_FUNC_SUGGESTION"
                           : "DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION",
               fmt::format("{} is of type {}, which cannot be cast to {}.", columnText(value),
                           value.type.sqlName(), cast.type.sqlName()));
    }
    cast.nullable = value.nullable || cast.isTry || castMayGiveNull(value.type, cast.type);
    cast.resolved = true;
    return share(std::move(cast));
}

ExprPtr typeCase(Expr choice) {
    std::vector<std::size_t> results;
    choice.nullable = choice.children.size() % 2 == 0;
    for (std::size_t index = 0; index < choice.children.size(); ++index) {
        if (index % 2 == 0 && index + 1 < choice.children.size()) {
            choice.children[index] =
                asCondition(choice.children[index], "DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE");
        } else {
            results.push_back(index);
        }
    }
    choice.type = unify(choice, results);
    for (const std::size_t index : results) {
        choice.nullable |= choice.children[index]->nullable;
    }
    choice.resolved = true;
    return share(std::move(choice));
}

ExprPtr applied(std::string_view function, Exprs arguments) {
    const Span span = arguments.empty() ? Span() : arguments.front()->span;
    return typeCall({.kind = Expr::Call,
                     .span = span,
                     .children = std::move(arguments),
                     .name = std::string(function),
                     .function = findFunction(function)});
}

ExprPtr choose(Exprs branches) {
    const Span span = branches.front()->span;
    return typeCase({.kind = Expr::Case, .span = span, .children = std::move(branches)});
}

ExprPtr converted(const ExprPtr &value, const DataType &type) {
    return value->type == type ? value
                               : typeCast({.kind = Expr::Cast,
                                           .span = value->span,
                                           .children = {value},
                                           .type = type,
                                           .isImplicit = true});
}

DataType unify(Expr &call, std::vector<std::size_t> positions) {
    if (positions.empty()) {
        positions.resize(call.children.size());
        std::iota(positions.begin(), positions.end(), 0);
    }
    DataType common;
    for (const std::size_t index : positions) {
        const DataType &next = call.children[index]->type;
        const std::optional<DataType> wider = widerType(common, next);
        if (!wider) {
            const bool isOperator =
                call.function && call.function->shown.starts_with("({} ") && call.children.size() == 2;
            reject(call.span,
                   isOperator ? "DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES"
                              : "DATATYPE_MISMATCH.DATA_DIFF_TYPES",
                   fmt::format("{} mixes the types {} and {}.", columnText(call), common.sqlName(),
                               next.sqlName()),
                   "Cast one of them.");
        }
        common = *wider;
    }
    for (const std::size_t index : positions) {
        call.children[index] = converted(call.children[index], common);
    }
    return common;
}

ExprPtr conjunction(const Exprs &conditions) {
    ExprPtr all;
    for (const ExprPtr &condition : conditions) {
        all = all ? applied("and", {all, condition}) : condition;
    }
    return all;
}

ExprPtr asCondition(const ExprPtr &condition, std::string_view errorCondition) {
    if (!condition->type.is(DataType::Boolean) && !condition->type.is(DataType::Null)) {
        reject(condition->span, errorCondition,
               fmt::format("{} is of type {}, but a condition has to be true or false.",
                           columnText(*condition), condition->type.sqlName()));
    }
    return converted(condition, DataType::Boolean);
}

void rejectArgument(const Expr &call, std::size_t argument, std::string_view expected) {
    const Expr &given = *call.children[argument];
    reject(call.span, "DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE",
           fmt::format("In {}, argument {} has to be {}, but {} is of type {}.", columnText(call),
                       argument + 1, expected, columnText(given), given.type.sqlName()));
}

void needsOrder(Expr &call) {
    if (const DataType &type = call.children.front()->type; !isOrderable(type)) {
        reject(call.span, "DATATYPE_MISMATCH.INVALID_ORDERING_TYPE",
               fmt::format("{} cannot compare values of type {}.", columnText(call), type.sqlName()));
    }
}

Value constantArgument(const Expr &call, std::size_t argument) {
    if (!isConstant(*call.children[argument])) {
        reject(call.span, "DATATYPE_MISMATCH.NON_FOLDABLE_INPUT",
               fmt::format("In {}, argument {} has to be a constant.", columnText(call), argument + 1));
    }
    return evaluateConstant(call.children[argument]);
}

} // namespace stagelight::sql
