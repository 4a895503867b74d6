#include "engine/sql/functions/Containers.h"

#include "engine/sql/functions/Lift.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Cast.h"
#include "engine/sql/types/Coercion.h"
#include "engine/sql/types/Errors.h"
#include "engine/value/Dict.h"
#include "engine/value/Sequences.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

template <class Pick>
Value eachEntry(const Value &map, Pick pick) {
    std::vector<Value> items;
    std::ranges::transform(map.as<Dict>().table(), std::back_inserter(items), pick);
    return makeList(std::move(items));
}

Value entriesOf(const Value &map) {
    return eachEntry(map, [](const KeyTable::Entry &entry) { return makeTuple(entry.key, entry.value); });
}

/// `first` is the number of the first element: 0 for brackets, and 1 for element_at, which also counts back.
Value elementAt(const Value &container, const Value &key, int first, bool isTry) {
    if (container.is(Kind::Dict)) {
        const Value *found = container.as<Dict>().table().find(key);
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
    std::vector<Value> fields;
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

/// withField, which has a name and a value, and dropFields, which has names.
ExprPtr changedStruct(const Exprs &arguments, bool adds) {
    const ExprPtr &whole = arguments[0];
    const Exprs names(arguments.begin() + 1, adds ? arguments.begin() + 2 : arguments.end());
    if (!whole->type.is(DataType::Struct)) {
        reject(whole->span, "DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE",
               fmt::format("{} is not a struct.", columnText(*whole)));
    }
    if (std::ranges::any_of(names, [](const ExprPtr &name) {
            return name->value.asString().find_first_of(".`") != std::string_view::npos;
        })) {
        unsupportedAt(whole->span, "changing a field of an inner struct");
    }
    Exprs parts;
    bool isFound = false;
    for (std::int64_t index = 0; const Field &field : whole->type.fields()) {
        Expr kept = *applied("struct.field", {whole, stringLiteral(field.name), integerLiteral(index++)});
        kept.nullable = field.nullable;
        if (std::ranges::none_of(
                names, [&](const ExprPtr &name) { return sameName(name->value.asString(), field.name); })) {
            parts.insert(parts.end(), {stringLiteral(field.name), share(std::move(kept))});
        } else if (adds) {
            parts.insert(parts.end(), {arguments[1], arguments[2]});
            isFound = true;
        }
    }
    if (adds && !isFound) {
        parts.insert(parts.end(), {arguments[1], arguments[2]});
    }
    const ExprPtr changed = applied("named_struct", parts);
    return whole->nullable ? choose({applied("isnotnull", {whole}), changed}) : changed;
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
    std::vector<Value> rows;
    for (const Value &item : itemsOf(source)) {
        const Value position = Value::integer(std::ssize(rows));
        rows.push_back(isMap ? makeTuple(position, itemsOf(item)[0], itemsOf(item)[1])
                             : makeTuple(position, item));
    }
    return makeList(std::move(rows));
}

/// The values fill the rows from left to right, and nulls the rest.
void typeStack(Expr &call) {
    const std::int64_t rows = constantArgument(call, 0).asInteger();
    if (rows <= 0) {
        reject(call.span, "DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE", "stack needs at least one row.");
    }
    const std::size_t width = (call.children.size() - 2 + rows) / rows;
    checkAllocation(static_cast<double>(rows) * static_cast<double>(width * sizeof(Value)));
    Schema columns;
    while (columns.size() < width) {
        DataType type;
        for (std::size_t index = columns.size() + 1; index < call.children.size(); index += width) {
            const DataType &own = call.children[index]->type;
            type = type.is(DataType::Null) ? own : type;
            if (own != type && !own.is(DataType::Null)) {
                reject(call.span, "DATATYPE_MISMATCH.STACK_COLUMN_DIFF_TYPES",
                       fmt::format("A column of stack mixes the types {} and {}.", type.sqlName(),
                                   own.sqlName()));
            }
        }
        columns.push_back({fmt::format("col{}", columns.size()), type});
    }
    call.type = DataType::structOf(std::move(columns));
}

Value stackedRows(const Row &row) {
    const std::size_t width = row.site.call.type.fields().size();
    std::vector<Value> cells = row.values(1);
    cells.resize(row.whole(0) * width, Value::none());
    std::vector<Value> rows;
    for (std::size_t first = 0; first < cells.size(); first += width) {
        rows.push_back(Tuple::of(std::span(cells).subspan(first, width)));
    }
    return makeList(std::move(rows));
}

Function generator(Function function) {
    function.isGenerator = true;
    return function;
}

} // namespace

Value mapOf(std::span<const Value> keys, std::span<const Value> values, const DataType &keyType) {
    if (!isHashable(keyType)) {
        unsupported("a map whose keys hold arrays or maps");
    }
    if (keys.size() != values.size()) {
        raise("SparkRuntimeException", "MAP_KEY_VALUE_DIFF_SIZES", "A map needs as many keys as values.");
    }
    Ref<Dict> map = make<Dict>();
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (keys[index].isNone()) {
            raise("SparkRuntimeException", "NULL_MAP_KEY", "The key of a map cannot be NULL.");
        }
        if (std::exchange(map->table()[keys[index]], values[index]).isBound()) {
            raise("SparkRuntimeException", "DUPLICATED_MAP_KEY",
                  fmt::format("The key {} occurs twice.", toSqlLiteral(keys[index], keyType)));
        }
    }
    return map;
}

std::vector<Value> keysOfMap(const Value &map) {
    return eachEntry(map, &KeyTable::Entry::key).as<List>().items();
}

std::vector<Value> valuesOfMap(const Value &map) {
    return eachEntry(map, &KeyTable::Entry::value).as<List>().items();
}

FunctionTable collectionFunctions() {
    using Any = const Value &;
    return {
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
         eachRow([](const Row &row) { return Tuple::of(row.values()); }), "", typeStruct},
        definedAs(
            {"struct.with", "any, string, any -> first", "", "", {}, "update_fields({}, WithField({*}))"},
            [](const Exprs &parts) { return changedStruct(parts, true); }),
        definedAs({"struct.without", "any, string... -> first", "", "", {}, "update_fields({}, dropfield())"},
                  [](const Exprs &parts) { return changedStruct(parts, false); }),
        {"named_struct", "any... -> int!", "A struct from names and values in turn.", "named_struct('n', 1)",
         eachRow([](const Row &row) { return Tuple::of(row.values(1, 2)); }), "", typeNamedStruct},
        {"map", "any... -> int!", "A map from keys and values in turn.", "map('a', 1, 'b', 2)",
         eachRow([](const Row &row) {
             return mapOf(row.values(0, 2), row.values(1, 2), row.site.call.type.key());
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
        {"map_from_entries", "array -> element", "A map from structs of a key and a value.",
         "map_from_entries(array(struct('a', 1)))", strict([](Site &site, Any entries) {
             return std::ranges::any_of(itemsOf(entries), &Value::isNone)
                        ? Value::none()
                        : mapOf(itemsOf(fieldOf(entries, 0)), itemsOf(fieldOf(entries, 1)),
                                site.call.type.key());
         }),
         "",
         [](Expr &call) {
             if (!call.type.is(DataType::Struct) || call.type.fields().size() != 2) {
                 rejectArgument(call, 0, "an array of structs with two fields");
             }
             call.nullable |= call.children[0]->type.element().nullable;
             call.type =
                 DataType::map(call.type.key(), call.type.element().type, call.type.element().nullable);
         }},
        definedAs({"map_concat", "map, map... -> first", "A map with the entries of all these.",
                   "map_concat(map('a', 1), map('b', 2))"},
                  [](const Exprs &maps) {
                      return applied("map_from_entries",
                                     {applied("concat", mapped(maps, [](const ExprPtr &map) {
                                                  return applied("map_entries", {map});
                                              }))});
                  }),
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
        generator({"stack", "int, any, any... -> first", "Lays the values out as so many rows.",
                   "stack(2, 'a', 1, 'b', 2)", eachRow([](const Row &row) { return stackedRows(row); }), "",
                   typeStack}),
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
}

} // namespace stagelight::sql
