// The functions that take a lambda.

#include "engine/sql/functions/Containers.h"
#include "engine/sql/functions/Lift.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Coercion.h"
#include "engine/sql/types/Comparing.h"
#include "engine/sql/types/Errors.h"
#include "engine/value/Dict.h"

#include <fmt/format.h>

#include <algorithm>
#include <list>

namespace stagelight::sql {
namespace {

using ValueList = std::vector<Value>;

const DataType &containerType(const ExprPtr &value, DataType::Kind kind) {
    if (!value->type.is(kind)) {
        reject(value->span, "DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE",
               fmt::format("{} has to be {}, but is of type {}.", columnText(*value),
                           kind == DataType::Map ? "a map" : "an array", value->type.sqlName()));
    }
    return value->type;
}

Field elementOf(const ExprPtr &array) {
    return containerType(array, DataType::Array).element();
}

Schema elementAndIndex(const Exprs &earlier) {
    return {elementOf(earlier[0]), {"index", DataType::Int, false}};
}
Schema elementAlone(const Exprs &earlier) {
    return {elementOf(earlier[0])};
}
Schema keyAndValue(const Exprs &earlier) {
    return containerType(earlier[0], DataType::Map).fields();
}
Schema twoElements(const Exprs &earlier) {
    return {{"left", elementOf(earlier[0]).type}, {"right", elementOf(earlier.back()).type}};
}

Schema totalAndElement(const Exprs &earlier) {
    const Field total{"total", earlier[std::min<std::size_t>(1, earlier.size() - 1)]->type};
    return earlier.size() > 2 ? Schema{total} : Schema{total, elementOf(earlier[0])};
}

Function withLambda(Function function, Schema (*parameters)(const Exprs &)) {
    function.lambdaParameters = parameters;
    return function;
}

ValueList forEachElement(const Row &row) {
    ValueList indexes;
    while (indexes.size() < itemsOf(row[0]).size()) {
        indexes.push_back(Value::integer(std::ssize(indexes)));
    }
    return row.apply(1, {itemsOf(row[0]), indexes});
}

ValueList keptWhere(std::span<const Value> items, const ValueList &tests) {
    ValueList kept;
    auto test = tests.begin();
    std::ranges::copy_if(items, std::back_inserter(kept), [&](const Value &) { return (test++)->asBool(); });
    return kept;
}

/// `decisive` is the answer that one element can give for all.
Value quantified(const Row &row, bool decisive) {
    bool isUnknown = false;
    for (const Value &item : itemsOf(row[0])) {
        const Value test = row.apply(1, {{&item, 1}}).front();
        if (!test.isNone() && test.asBool() == decisive) {
            return test;
        }
        isUnknown |= test.isNone();
    }
    return isUnknown ? Value::none() : Value::boolean(!decisive);
}

Value foldedElements(const Row &row) {
    if (row[0].isNone()) {
        return row[0];
    }
    ValueList total{row[1]};
    for (const Value &item : itemsOf(row[0])) {
        total = row.apply(2, {total, {&item, 1}});
    }
    return (row.size() > 3 ? row.apply(3, {total}) : total).front();
}

Value zippedWith(const Row &row) {
    ValueList left = row[0].as<List>().items();
    ValueList right = row[1].as<List>().items();
    left.resize(std::max(left.size(), right.size()), Value::none());
    right.resize(left.size(), Value::none());
    return makeList(row.apply(2, {left, right}));
}

/// By merging, which stays in bounds whatever the program's comparison says.
Value sortedBy(const Row &row) {
    std::list<Value> items(itemsOf(row[0]).begin(), itemsOf(row[0]).end());
    items.sort([&](const Value &left, const Value &right) {
        if (row.size() == 1) {
            return !left.isNone() &&
                   (right.isNone() || compareValues(left, right, row.site.type(0).element().type) < 0);
        }
        const Value order = row.apply(1, {{&left, 1}, {&right, 1}}).front();
        if (order.isNone()) {
            raise("SparkException", "COMPARATOR_RETURNS_NULL",
                  "The comparison has to give a number, not NULL.");
        }
        return order.asInteger() < 0;
    });
    return makeList({items.begin(), items.end()});
}

void needsResult(Expr &call, std::size_t argument, const DataType &type) {
    if (call.children[argument]->type != type) {
        rejectArgument(call, argument, "a function that gives the type " + type.sqlName());
    }
}

void typeTest(Expr &call) {
    needsResult(call, 1, DataType::Boolean);
    call.nullable =
        call.children[0]->nullable || (call.type.is(DataType::Boolean) && call.children[1]->nullable);
}

void typeTransformed(Expr &call) {
    const Expr &lambda = *call.children.back();
    call.nullable = std::any_of(call.children.begin(), call.children.end() - 1, std::mem_fn(&Expr::nullable));
    call.type = call.name == "transform_keys"
                    ? DataType::map(lambda.type, call.type.element().type, call.type.element().nullable)
                : call.name == "transform_values"
                    ? DataType::map(call.type.key(), lambda.type, lambda.nullable)
                    : DataType::array(lambda.type, lambda.nullable);
}

void typeSorted(Expr &call) {
    call.nullable = call.children[0]->nullable;
    if (call.children.size() > 1) {
        needsResult(call, 1, DataType::Int);
        return;
    }
    needsOrder(call);
    // Its name spells out the comparison that Spark fills in.
    call.name = fmt::format(
        "array_sort({0}, lambdafunction((IF((({1} IS NULL) AND ({1} IS NULL)), 0, (IF(({1} IS NULL), 1, "
        "(IF(({1} IS NULL), -1, (IF(({1} < {1}), -1, (IF(({1} > {1}), 1, 0)))))))))), {1}, {1}))",
        columnText(*call.children[0]), "namedlambdavariable()");
    call.isImplicit = true;
}

template <class Make>
Kernel overEntries(Make /*make*/) {
    return strictRow([](const Row &row) {
        const ValueList keys = keysOfMap(row[0]);
        const ValueList values = valuesOfMap(row[0]);
        const auto [newKeys, newValues] = Make{}(keys, values, row.apply(1, {keys, values}));
        return mapOf(newKeys, newValues, row.site.call.type.key());
    });
}

} // namespace

FunctionTable lambdaFunctions() {
    using Each = const ValueList &;
    return {
        withLambda(
            {"transform", "array, lambda -> first", "An array of what a function makes of each element.",
             "transform(array(3, 8), x -> x + 1)",
             strictRow([](const Row &row) { return makeList(forEachElement(row)); }), "", typeTransformed},
            elementAndIndex),
        withLambda({"filter", "array, lambda -> first", "The elements that pass a test.",
                    "filter(array(3, 8), x -> x > 4)", strictRow([](const Row &row) {
                        return makeList(keptWhere(itemsOf(row[0]), forEachElement(row)));
                    }),
                    "", typeTest},
                   elementAndIndex),
        withLambda({"exists", "array, lambda -> boolean", "Whether any element passes a test.",
                    "exists(array(3, 8), x -> x > 4)",
                    strictRow([](const Row &row) { return quantified(row, true); }), "", typeTest},
                   elementAlone),
        withLambda({"forall", "array, lambda -> boolean", "Whether every element passes a test.",
                    "forall(array(3, 8), x -> x > 4)",
                    strictRow([](const Row &row) { return quantified(row, false); }), "", typeTest},
                   elementAlone),
        withLambda({"aggregate reduce", "array, any, lambda, lambda? -> first?",
                    "Merges the elements into a starting value, one by one.",
                    "aggregate(array(3, 8), 0, (total, x) -> total + x)",
                    eachRow([](const Row &row) { return foldedElements(row); }), "",
                    [](Expr &call) {
                        needsResult(call, 2, call.children[1]->type);
                        call.type = call.children.back()->type;
                    }},
                   totalAndElement),
        withLambda({"zip_with", "array, array, lambda -> first",
                    "An array of what a function makes of the elements at each position.",
                    "zip_with(array(3), array(8), (x, y) -> x + y)",
                    strictRow([](const Row &row) { return zippedWith(row); }), "", typeTransformed},
                   twoElements),
        withLambda({"array_sort", "array, lambda? -> first",
                    "An array in ascending order with NULLs last, or in that of a comparison.",
                    "array_sort(array(8, NULL, 3))", strictRow([](const Row &row) { return sortedBy(row); }),
                    "", typeSorted},
                   twoElements),
        withLambda({"map_filter", "map, lambda -> first", "The entries that pass a test.",
                    "map_filter(map('a', 1), (k, v) -> v > 0)",
                    overEntries([](Each keys, Each values, Each tests) {
                        return std::pair(keptWhere(keys, tests), keptWhere(values, tests));
                    }),
                    "", typeTest},
                   keyAndValue),
        withLambda({"transform_keys", "map, lambda -> first",
                    "A map with what a function makes of each entry as its key.",
                    "transform_keys(map('a', 1), (k, v) -> upper(k))",
                    overEntries([](Each, Each values, Each made) { return std::pair(made, values); }), "",
                    typeTransformed},
                   keyAndValue),
        withLambda({"transform_values", "map, lambda -> first",
                    "A map with what a function makes of each entry as its value.",
                    "transform_values(map('a', 1), (k, v) -> v + 1)",
                    overEntries([](Each keys, Each, Each made) { return std::pair(keys, made); }), "",
                    typeTransformed},
                   keyAndValue),
    };
}

} // namespace stagelight::sql
