#include "engine/library/Unicode.h"
#include "engine/sql/functions/Lift.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Cast.h"
#include "engine/sql/types/Coercion.h"
#include "engine/sql/types/Comparing.h"
#include "engine/sql/types/Errors.h"
#include "engine/value/Dict.h"
#include "engine/value/Sequences.h"
#include "engine/value/Text.h"

#include <fmt/format.h>

namespace stagelight::sql {
namespace {

using Items = std::vector<Value>;

Items copyOfItems(const Value &array) {
    return array.as<List>().items;
}

Items argumentsOf(const Row &row, std::size_t first = 0, std::size_t step = 1) {
    Items values;
    for (std::size_t index = first; index < row.size(); index += step) {
        values.push_back(row[index]);
    }
    return values;
}

Value mapOf(std::span<const Value> keys, std::span<const Value> values, const DataType &keyType) {
    if (keys.size() != values.size()) {
        raise("SparkRuntimeException", "MAP_KEY_VALUE_DIFF_SIZES", "A map needs as many keys as values.");
    }
    Ref<Dict> map = make<Dict>();
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (keys[index].isNone()) {
            raise("SparkRuntimeException", "NULL_MAP_KEY", "The key of a map cannot be NULL.");
        }
        if (std::exchange(map->table[keys[index]], values[index]).isBound()) {
            raise("SparkRuntimeException", "DUPLICATED_MAP_KEY",
                  fmt::format("The key {} occurs twice.", toSqlLiteral(keys[index], keyType)));
        }
    }
    return map;
}

template <class Pick>
Value eachEntry(const Value &map, Pick pick) {
    Items items;
    std::ranges::transform(map.as<Dict>().table, std::back_inserter(items), pick);
    return makeList(std::move(items));
}

Value entriesOf(const Value &map) {
    return eachEntry(map, [](const KeyTable::Entry &entry) { return makeTuple(entry.key, entry.value); });
}

/// `first` is the number of the first element: 0 for brackets, and 1 for element_at, which also counts back.
Value elementAt(const Value &container, const Value &key, int first, bool isTry) {
    if (container.is(Kind::Dict)) {
        const Value *found = container.as<Dict>().table.find(key);
        return found ? *found : Value::none();
    }
    const std::span<const Value> items = itemsOf(container);
    const std::int64_t number = key.asInteger();
    const std::int64_t index = first == 1 && number < 0 ? std::ssize(items) + number : number - first;
    if (first == 1 && number == 0) {
        raise("SparkRuntimeException", "INVALID_INDEX_OF_ZERO", "element_at counts from 1, or back from -1.");
    }
    if (index >= 0 && index < std::ssize(items)) {
        return items[index];
    }
    if (!isTry) {
        raise("SparkArrayIndexOutOfBoundsException",
              first == 1 ? "INVALID_ARRAY_INDEX_IN_ELEMENT_AT" : "INVALID_ARRAY_INDEX",
              fmt::format("An array of {} elements has none at {}.", items.size(), number),
              first == 1 ? "Use try_element_at to get NULL instead." : "Use get to get NULL instead.");
    }
    return Value::none();
}

void typeElement(Expr &call) {
    const DataType container = call.children[0]->type;
    if (!container.is(DataType::Array) && !container.is(DataType::Map)) {
        rejectArgument(call, 0, "an array or a map");
    }
    const DataType key = container.is(DataType::Map) ? container.key() : DataType::Int;
    if (!castsImplicitly(call.children[1]->type, key)) {
        rejectArgument(call, 1, "of type " + key.sqlName());
    }
    call.children[1] = converted(call.children[1], key);
    call.type = container.element().type;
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
    const double steps = row.whole(0) == row.whole(1)
                             ? 0
                             : (row[1].asNumber() - row[0].asNumber()) / static_cast<double>(step);
    if (steps < 0 || std::isinf(steps)) {
        fail("IllegalArgumentException",
             fmt::format("Steps of {} never lead from {} to {}.", step, row.whole(0), row.whole(1)));
    }
    checkAllocation(steps * sizeof(Value));
    Items items;
    for (std::int64_t index = 0; index <= static_cast<std::int64_t>(steps); ++index) {
        items.push_back(Value::integer(row.whole(0) + index * step));
    }
    return makeList(std::move(items));
}

void typeSequence(Expr &call) {
    if (!call.type.isIntegral() && !call.type.is(DataType::Date)) {
        unsupportedAt(call.span, "a sequence of anything but whole numbers or consecutive dates");
    }
    call.type = DataType::array(call.type, false);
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

void typeStruct(Expr &call) {
    Schema fields;
    for (const ExprPtr &part : call.children) {
        const bool hasName = part->is(Expr::Column) || part->is(Expr::Alias);
        fields.push_back(
            {hasName ? part->name : fmt::format("col{}", fields.size() + 1), part->type, part->nullable});
    }
    call.type = DataType::structOf(std::move(fields));
}

void needsPairs(const Expr &call) {
    if (call.children.size() % 2 != 0) {
        reject(call.span, "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
               fmt::format("`{}` takes its arguments in pairs.", call.name));
    }
}

void typeNamedStruct(Expr &call) {
    needsPairs(call);
    Schema fields;
    for (std::size_t index = 0; index < call.children.size(); index += 2) {
        const Expr &value = *call.children[index + 1];
        fields.push_back(
            {toText(constantArgument(call, index), call.children[index]->type), value.type, value.nullable});
    }
    call.type = DataType::structOf(std::move(fields));
}

void typeMap(Expr &call) {
    needsPairs(call);
    std::array<std::vector<std::size_t>, 2> positions;
    bool hasNulls = false;
    for (std::size_t index = 0; index < call.children.size(); ++index) {
        positions.at(index % 2).push_back(index);
        hasNulls |= index % 2 == 1 && call.children[index]->nullable;
    }
    call.type = DataType::map(unify(call, positions[0]), unify(call, positions[1]), hasNulls);
}

/// One field of a struct, or of each struct in an array.
Value fieldOf(const Value &value, std::int64_t index) {
    if (!value.is(Kind::List)) {
        return value.isNone() ? value : itemsOf(value)[index];
    }
    Items fields;
    std::ranges::transform(itemsOf(value), std::back_inserter(fields),
                           [&](const Value &item) { return fieldOf(item, index); });
    return makeList(std::move(fields));
}

void typeField(Expr &call) {
    const DataType &type = call.children[0]->type;
    const bool isArray = type.is(DataType::Array);
    const Field &field = (isArray ? type.element().type : type).fields()[call.children[2]->value.asInteger()];
    call.type = isArray ? DataType::array(field.type, field.nullable || type.element().nullable) : field.type;
    call.nullable |= !isArray && field.nullable;
}

void needsContainer(Expr &call) {
    if (const DataType &type = call.children[0]->type; !type.is(DataType::Array) && !type.is(DataType::Map)) {
        rejectArgument(call, 0, "an array or a map");
    }
}

void typeExplode(Expr &call) {
    needsContainer(call);
    Schema columns = call.children[0]->type.fields();
    columns.front().name = columns.size() == 1 ? "col" : "key";
    if (call.name.starts_with("pos")) {
        columns.insert(columns.begin(), {"pos", DataType::Int, false});
    }
    call.type = DataType::structOf(std::move(columns));
    if (call.name.starts_with("explode") && call.children[0]->type.is(DataType::Map)) {
        call.function = findFunction("explode.map");
    }
}

Value numberedRows(const Value &container) {
    const bool isMap = container.is(Kind::Dict);
    const Value source = isMap ? entriesOf(container) : container;
    Items rows;
    for (const Value &item : itemsOf(source)) {
        const Value position = Value::integer(std::ssize(rows));
        rows.push_back(isMap ? makeTuple(position, itemsOf(item)[0], itemsOf(item)[1])
                             : makeTuple(position, item));
    }
    return makeList(std::move(rows));
}

Function generator(Function function) {
    function.isGenerator = true;
    return function;
}

FunctionTable arrayFunctions() {
    using Array = const Value &;
    using Whole = std::int64_t;
    return {
        {"array", "common... -> common!", "An array of these values.", "array(3, 8, 5)",
         eachRow([](const Row &row) { return makeList(argumentsOf(row)); }), "",
         [](Expr &call) {
             call.type = DataType::array(call.type, std::ranges::any_of(call.children, &Expr::nullable));
         }},
        {"sequence", "common, common, long? -> common", "The whole numbers from one to another, in steps.",
         "sequence(1, 5)", strictRow([](const Row &row) { return sequenceOf(row); }), "", typeSequence},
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
         strictRow([](const Row &row) { return concatenated(argumentsOf(row), row.site.call.type); }), "",
         typeTextOrArrays},
        {"reverse", "any -> string", "A text or an array, back to front.", "reverse('wall')",
         strict([](const Value &value) { return reversed(value); }), "", typeTextOrArrays},
        {"flatten", "array -> element?", "Joins the arrays in an array end to end.",
         "flatten(array(array(1), array(2, 3)))",
         strict([](Site &site, Array array) { return concatenated(itemsOf(array), site.call.type); }), "",
         [](Expr &call) {
             if (!call.type.is(DataType::Array)) {
                 rejectArgument(call, 0, "an array of arrays");
             }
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
        {"array_sort", "array -> first", "An array in ascending order, with NULLs last.",
         "array_sort(array(8, NULL, 3))", strict([](Site &site, Array array) {
             Items items = knownItems(sortedItems(site, array, true));
             items.resize(itemsOf(array).size(), Value::none());
             return makeList(std::move(items));
         }),
         "", needsOrder},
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

} // namespace

FunctionTable collectionFunctions() {
    using Any = const Value &;
    FunctionTable table{
        {"size cardinality array_size", "any -> int", "How many elements an array has, or entries a map.",
         "size(array(3, 8))", strict([](Any container) { return *container.object().length(); }), "",
         needsContainer},
        {"[]", "any, any -> first?", "", "",
         strict([](Any container, Any key) { return elementAt(container, key, 0, false); }), "{}[{}]",
         typeElement},
        {"get", "array, int -> element?", "The element at a position that counts from 0, or NULL.",
         "get(array(3, 8), 5)",
         strict([](Any array, Any index) { return elementAt(array, index, 0, true); })},
        {"element_at", "any, any -> first?", "An array's element, counting from 1, or a map's value.",
         "element_at(array(3, 8), -1)",
         strict([](Any container, Any key) { return elementAt(container, key, 1, false); }), "", typeElement},
        {"try_element_at", "any, any -> first?", "The same as element_at, with NULL past the end.",
         "try_element_at(array(3, 8), 5)",
         strict([](Any container, Any key) { return elementAt(container, key, 1, true); }), "", typeElement},
        {"struct.field", "any, string, int -> first", "", "",
         strict([](Any value, Any /*name*/, std::int64_t index) { return fieldOf(value, index); }), "{}.{}",
         typeField},
        {"struct", "any... -> int!", "A struct of these columns.", "struct(1 AS n, 'a' AS word)",
         eachRow([](const Row &row) { return Tuple::of(argumentsOf(row)); }), "", typeStruct},
        {"named_struct", "any... -> int!", "A struct from names and values in turn.", "named_struct('n', 1)",
         eachRow([](const Row &row) { return Tuple::of(argumentsOf(row, 1, 2)); }), "", typeNamedStruct},
        {"map", "any... -> int!", "A map from keys and values in turn.", "map('a', 1, 'b', 2)",
         eachRow([](const Row &row) {
             return mapOf(argumentsOf(row, 0, 2), argumentsOf(row, 1, 2), row.site.call.type.key());
         }),
         "", typeMap},
        {"map_from_arrays", "array, array -> first", "A map from an array of keys and one of values.",
         "map_from_arrays(array('a'), array(1))", strict([](Site &site, Any keys, Any values) {
             return mapOf(itemsOf(keys), itemsOf(values), site.call.type.key());
         }),
         "",
         [](Expr &call) {
             const Field &value = call.children[1]->type.element();
             call.type = DataType::map(call.type.element().type, value.type, value.nullable);
         }},
        {"map_keys", "map -> first", "A map's keys.", "map_keys(map('a', 1))",
         strict([](Any map) { return eachEntry(map, &KeyTable::Entry::key); }), "",
         [](Expr &call) { call.type = DataType::array(call.type.key()); }},
        {"map_values", "map -> element", "A map's values.", "map_values(map('a', 1))",
         strict([](Any map) { return eachEntry(map, &KeyTable::Entry::value); }), "",
         [](Expr &call) { call.type = DataType::array(call.type); }},
        {"map_entries", "map -> first", "A map's entries, as structs of a key and a value.",
         "map_entries(map('a', 1))", strict([](Any map) { return entriesOf(map); }), "",
         [](Expr &call) { call.type = DataType::array(DataType::structOf(call.type.fields()), false); }},
        definedAs({"map_contains_key", "map, any -> boolean", "Whether a map has a key.",
                   "map_contains_key(map('a', 1), 'a')"},
                  [](const Exprs &parts) {
                      return applied("array_contains", {applied("map_keys", {parts[0]}), parts[1]});
                  }),
        generator({"explode explode_outer",
                   "any -> first",
                   "Makes a row for each element of an array, or each entry of a map.",
                   "explode(array(3, 8))",
                   {},
                   "",
                   typeExplode}),
        generator({"explode.map", "any -> first", "", "", strict([](Any map) { return entriesOf(map); })}),
        generator({"posexplode posexplode_outer", "any -> first",
                   "The same as explode, with each element's position.", "posexplode(array(3, 8))",
                   strict([](Any container) { return numberedRows(container); }), "", typeExplode}),
        generator({"inline inline_outer",
                   "array -> element",
                   "Makes a row from each struct of an array.",
                   "inline(array(struct(1, 'a')))",
                   {},
                   "",
                   [](Expr &call) {
                       if (!call.type.is(DataType::Struct)) {
                           rejectArgument(call, 0, "an array of structs");
                       }
                   }}),
    };
    std::ranges::copy(arrayFunctions(), std::back_inserter(table));
    return table;
}

} // namespace stagelight::sql
