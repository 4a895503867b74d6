#include "engine/library/Unicode.h"
#include "engine/sql/functions/Lift.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Cast.h"
#include "engine/sql/types/Coercion.h"
#include "engine/sql/types/Comparing.h"
#include "engine/sql/types/Errors.h"
#include "engine/value/KeyTable.h"
#include "engine/value/Sequences.h"
#include "engine/value/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

using Items = std::vector<Value>;

Items copyOfItems(const Value &array) {
    return array.as<List>().items();
}

/// Brings an array's elements and the value beside it to one type.
void typeSearch(Expr &call) {
    const Field element = call.children[0]->type.element();
    const std::optional<DataType> common = widerType(element.type, call.children[1]->type);
    if (!common || (element.type.is(DataType::String) != call.children[1]->type.is(DataType::String))) {
        reject(call.span, "DATATYPE_MISMATCH.ARRAY_FUNCTION_DIFF_TYPES",
               fmt::format("In {}, the value has to be of the same type as the elements.", columnText(call)));
    }
    call.children = {converted(call.children[0], DataType::array(*common, element.nullable)),
                     converted(call.children[1], *common)};
    call.nullable |= element.nullable && call.type.is(DataType::Boolean);
    call.type = call.type.isNested() ? call.children[0]->type : call.type;
}

void typeTwoArrays(Expr &call) {
    const DataType common = unify(call);
    call.type = call.type.isNested() ? common : call.type;
}

std::int64_t positionIn(const Site &site, const Value &array, const Value &wanted) {
    const std::span<const Value> items = itemsOf(array);
    const auto found = std::ranges::find_if(
        items, [&](const Value &item) { return equalValues(item, wanted, site.type(1)); });
    return found == items.end() ? 0 : found - items.begin() + 1;
}

/// The different items, in order, that `others` has or lacks.
Items differentItems(std::span<const Value> items, std::span<const Value> others = {},
                     bool inOthers = false) {
    KeyTable known;
    for (const Value &other : others) {
        known[asKey(other)] = other;
    }
    KeyTable seen;
    Items kept;
    for (const Value &item : items) {
        const Value key = asKey(item);
        if ((known.find(key) != nullptr) == inOthers && !std::exchange(seen[key], item).isBound()) {
            kept.push_back(item);
        }
    }
    return kept;
}

Items sortedItems(const Site &site, const Value &array, bool ascending) {
    Items items = copyOfItems(array);
    std::ranges::stable_sort(items, [&](const Value &left, const Value &right) {
        return compareValues(ascending ? left : right, ascending ? right : left,
                             site.type(0).element().type) < 0;
    });
    return items;
}

Items knownItems(Items items) {
    std::erase_if(items, std::mem_fn(&Value::isNone));
    return items;
}

Value firstKnown(const Items &items) {
    const auto found = std::ranges::find_if_not(items, &Value::isNone);
    return found == items.end() ? Value::none() : *found;
}

/// Of strings or of arrays; null if any is.
Value concatenated(std::span<const Value> parts, const DataType &type) {
    std::string text;
    Items items;
    for (const Value &part : parts) {
        if (part.isNone()) {
            return part;
        }
        if (part.isString()) {
            text += part.asString();
        } else {
            std::ranges::copy(itemsOf(part), std::back_inserter(items));
        }
    }
    checkAllocation(static_cast<double>(text.size() + items.size() * sizeof(Value)));
    return type.is(DataType::Array) ? makeList(std::move(items)) : Value::string(text);
}

void typeTextOrArrays(Expr &call) {
    if (!call.children.empty() && call.children.front()->type.is(DataType::Array)) {
        call.type = unify(call);
        return;
    }
    for (std::size_t index = 0; index < call.children.size(); ++index) {
        if (call.children[index]->type.isNested()) {
            rejectArgument(call, index, "a string");
        }
        call.children[index] = converted(call.children[index], DataType::String);
    }
}

Value reversed(const Value &value) {
    if (!value.isString()) {
        return makeList({itemsOf(value).rbegin(), itemsOf(value).rend()});
    }
    std::string text;
    for (std::string_view rest = value.asString(); !rest.empty();) {
        appendCodePoint(text, takeLastCodePoint(rest));
    }
    return Value::string(text);
}

Value sliceOf(std::span<const Value> items, std::int64_t start, std::int64_t length) {
    if (start == 0 || length < 0) {
        raise("SparkRuntimeException",
              start == 0 ? "INVALID_PARAMETER_VALUE.START" : "INVALID_PARAMETER_VALUE.LENGTH",
              "slice counts from 1, and takes a length that is not negative.");
    }
    const std::int64_t first = start > 0 ? start - 1 : std::ssize(items) + start;
    if (first < 0 || first >= std::ssize(items)) {
        return makeList();
    }
    return makeList({items.begin() + first, items.begin() + std::min(first + length, std::ssize(items))});
}

Value sequenceOf(const Row &row) {
    const std::int64_t step = row.size() > 2 ? row.whole(2) : row.whole(0) <= row.whole(1) ? 1 : -1;
    const bool rises = row.whole(0) < row.whole(1);
    if (row.whole(0) != row.whole(1) && (step == 0 || rises != (step > 0))) {
        fail("IllegalArgumentException",
             fmt::format("Steps of {} never lead from {} to {}.", step, row.whole(0), row.whole(1)));
    }
    // Unsigned, since the distance may need all 64 bits.
    const auto start = static_cast<std::uint64_t>(row.whole(0));
    const auto end = static_cast<std::uint64_t>(row.whole(1));
    const auto stride = static_cast<std::uint64_t>(step);
    const std::uint64_t steps = start == end ? 0
                                : rises      ? (end - start) / stride
                                             : (start - end) / (0 - stride);
    checkAllocation(static_cast<double>(steps) * sizeof(Value));
    Items items;
    for (std::uint64_t index = 0; index <= steps; ++index) {
        items.push_back(Value::integer(static_cast<std::int64_t>(start + index * stride)));
    }
    return makeList(std::move(items));
}

void typeSequence(Expr &call) {
    if (call.children.size() > 2) {
        const DataType &step = call.children[2]->type;
        if (call.type.isTime() ? !step.isInterval() : !step.isIntegral()) {
            rejectArgument(call, 2, call.type.isTime() ? "an interval" : "a whole number");
        }
        if (step.isInterval()) {
            call = *at(call.span, applied("time.sequence", call.children));
            return;
        }
    }
    if (!call.type.isIntegral() && !call.type.is(DataType::Date)) {
        unsupportedAt(call.span, "a sequence of this type without a step");
    }
    call.type = DataType::array(call.type, false);
}

Value zippedArrays(const Items &arrays) {
    Items structs;
    while (std::ranges::any_of(arrays,
                               [&](const Value &array) { return itemsOf(array).size() > structs.size(); })) {
        Items fields;
        for (const Value &array : arrays) {
            fields.push_back(structs.size() < itemsOf(array).size() ? itemsOf(array)[structs.size()]
                                                                    : Value::none());
        }
        structs.push_back(Tuple::of(fields));
    }
    return makeList(std::move(structs));
}

void typeZipped(Expr &call) {
    Schema fields;
    for (const ExprPtr &array : call.children) {
        fields.push_back(
            {array->is(Expr::Column) || array->is(Expr::Alias) ? array->name : std::to_string(fields.size()),
             array->type.element().type});
    }
    call.type = DataType::array(DataType::structOf(std::move(fields)), false);
}

std::string joinItems(const Row &row) {
    std::vector<std::string> texts;
    for (const Value &item : itemsOf(row[0])) {
        if (!item.isNone() || row.size() > 2) {
            texts.push_back(toText(item, row.site.type(0).element().type, row.text(row.size() - 1)));
        }
    }
    return fmt::format("{}", fmt::join(texts, row.text(1)));
}

} // namespace

FunctionTable arrayFunctions() {
    using Array = const Value &;
    using Whole = std::int64_t;
    return {
        {"array", "common... -> common!", "An array of these values.", "array(3, 8, 5)",
         eachRow([](const Row &row) { return makeList(row.values()); }), "",
         [](Expr &call) {
             call.type = DataType::array(call.type, std::ranges::any_of(call.children, &Expr::nullable));
         }},
        {"sequence", "common, common, any? -> common",
         "The whole numbers, dates or timestamps from one to another, in steps.", "sequence(1, 5)",
         strictRow([](const Row &row) { return sequenceOf(row); }), "", typeSequence},
        {"array_repeat", "any, int -> first", "An array that holds a value so many times.",
         "array_repeat('ha', 2)", eachRow([](const Row &row) {
             checkAllocation(row[1].asNumber() * sizeof(Value));
             return row[1].isNone() ? row[1] : makeList(Items(std::max<Whole>(row.whole(1), 0), row[0]));
         }),
         "",
         [](Expr &call) {
             call.type = DataType::array(call.type, call.children[0]->nullable);
             call.nullable = call.children[1]->nullable;
         }},
        {"concat", "any... -> string", "Joins texts, or arrays, end to end.", "concat('Hump', 'ty')",
         strictRow([](const Row &row) { return concatenated(row.values(), row.site.call.type); }), "",
         typeTextOrArrays},
        {"reverse", "any -> string", "A text or an array, back to front.", "reverse('wall')",
         strict([](const Value &value) { return reversed(value); }), "", typeTextOrArrays},
        {"flatten", "array -> element", "Joins the arrays in an array end to end.",
         "flatten(array(array(1), array(2, 3)))",
         strict([](Site &site, Array array) { return concatenated(itemsOf(array), site.call.type); }), "",
         [](Expr &call) {
             if (!call.type.is(DataType::Array)) {
                 rejectArgument(call, 0, "an array of arrays");
             }
             call.nullable |= call.children[0]->type.element().nullable;
         }},
        {"slice", "array, int, int -> first", "So many elements from a position, which counts from 1.",
         "slice(array(3, 8, 5), 2, 2)", strict([](Array array, Whole start, Whole length) {
             return sliceOf(itemsOf(array), start, length);
         })},
        {"array_contains", "array, any -> boolean", "Whether an array holds a value.",
         "array_contains(array(3, 8), 8)", strict([](Site &site, Array array, const Value &wanted) {
             const bool isFound = positionIn(site, array, wanted) > 0;
             return !isFound && positionIn(site, array, Value::none()) > 0 ? Value::none()
                                                                           : Value::boolean(isFound);
         }),
         "", typeSearch},
        {"array_position", "array, any -> long", "Where a value first occurs in an array, from 1, or 0.",
         "array_position(array(3, 8), 8)",
         strict([](Site &site, Array array, const Value &wanted) { return positionIn(site, array, wanted); }),
         "", typeSearch},
        {"array_remove", "array, any -> first", "An array without the elements that equal a value.",
         "array_remove(array('a', ''), '')", strict([](Site &site, Array array, const Value &unwanted) {
             Items items = copyOfItems(array);
             std::erase_if(items,
                           [&](const Value &item) { return equalValues(item, unwanted, site.type(1)); });
             return makeList(std::move(items));
         }),
         "", typeSearch},
        definedAs(
            {"array_append", "array, any -> first", "An array with one more value at its end.",
             "array_append(array(3), 8)"},
            [](const Exprs &parts) { return applied("concat", {parts[0], applied("array", {parts[1]})}); }),
        definedAs(
            {"array_prepend", "array, any -> first", "An array with one more value at its start.",
             "array_prepend(array(3), 8)"},
            [](const Exprs &parts) { return applied("concat", {applied("array", {parts[1]}), parts[0]}); }),
        {"array_compact", "array -> first", "An array without its NULLs.", "array_compact(array(3, NULL))",
         strict([](Array array) { return makeList(knownItems(copyOfItems(array))); })},
        {"array_distinct", "array -> first", "An array without repeats.", "array_distinct(array(3, 3, 8))",
         strict([](Array array) { return makeList(differentItems(itemsOf(array))); })},
        definedAs({"array_union", "array, array -> first", "The different elements of either array.",
                   "array_union(array(3), array(3, 8))"},
                  [](const Exprs &arrays) { return applied("array_distinct", {applied("concat", arrays)}); }),
        {"array_intersect", "array, array -> first", "The different elements that both arrays have.",
         "array_intersect(array(3), array(3, 8))", strict([](Array left, Array right) {
             return makeList(differentItems(itemsOf(left), itemsOf(right), true));
         }),
         "", typeTwoArrays},
        {"array_except", "array, array -> first",
         "The different elements of the first array that the second lacks.",
         "array_except(array(3, 8), array(3))", strict([](Array left, Array right) {
             return makeList(differentItems(itemsOf(left), itemsOf(right)));
         }),
         "", typeTwoArrays},
        {"sort_array", "array, boolean=true -> first", "An array in order: ascending, unless told false.",
         "sort_array(array(8, 3))", strict([](Site &site, Array array, bool ascending) {
             return makeList(sortedItems(site, array, ascending));
         }),
         "", needsOrder},
        {"arrays_overlap", "array, array -> boolean", "Whether two arrays have an element in common.",
         "arrays_overlap(array(3), array(3, 8))", strict([](Array left, Array right) {
             const bool isFound = !knownItems(differentItems(itemsOf(left), itemsOf(right), true)).empty();
             const auto hasNull = [](Array one, Array other) {
                 return !itemsOf(other).empty() && std::ranges::any_of(itemsOf(one), &Value::isNone);
             };
             return !isFound && (hasNull(left, right) || hasNull(right, left)) ? Value::none()
                                                                               : Value::boolean(isFound);
         }),
         "", [](Expr &call) { call.nullable |= unify(call).element().nullable; }},
        {"arrays_zip", "array... -> int", "An array with a struct of the elements at each position.",
         "arrays_zip(array(3), array('a'))",
         strictRow([](const Row &row) { return zippedArrays(row.values()); }), "", typeZipped},
        {"array_min", "array -> element?", "The smallest element.", "array_min(array(8, 3))",
         strict([](Site &site, Array array) { return firstKnown(sortedItems(site, array, true)); }), "",
         needsOrder},
        {"array_max", "array -> element?", "The largest element.", "array_max(array(8, 3))",
         strict([](Site &site, Array array) { return firstKnown(sortedItems(site, array, false)); }), "",
         needsOrder},
        {"array_join", "array, string, string? -> string",
         "Joins the elements into a text, with a separator.", "array_join(array('a', 'b'), '-')",
         strictRow([](const Row &row) { return joinItems(row); })},
    };
}

} // namespace stagelight::sql
