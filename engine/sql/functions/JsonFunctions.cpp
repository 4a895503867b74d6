// JSON in a column of text.

#include "engine/library/NumberText.h"
#include "engine/sql/functions/Lift.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/io/JsonValues.h"
#include "engine/sql/parser/SqlParser.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Cast.h"
#include "engine/sql/types/Errors.h"
#include "engine/value/Dict.h"
#include "engine/value/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

Options optionsFromMap(const Value &map) {
    Options options;
    if (map.is(Kind::Dict)) {
        for (const KeyTable::Entry &entry : map.as<Dict>().table()) {
            options.set(std::string(entry.key.asString()), toText(entry.value, DataType::String));
        }
    }
    return options;
}

/// A call's options, read once in each task.
struct CallOptions {
    CallOptions(const Row *row, std::size_t argument)
        : given(optionsFromMap(argument < row->size() ? (*row)[argument] : Value::none())), json(given) {}

    Options given;
    JsonOptions json;
};

const JsonOptions &optionsAt(const Row &row, std::size_t argument) {
    return row.site.kept<CallOptions>(&row, argument).json;
}

/// Its schema and options are no part of its name.
void settleOptions(Expr &call, std::size_t argument) {
    if (argument < call.children.size()) {
        call.children[argument] =
            converted(call.children[argument], DataType::map(DataType::String, DataType::String));
        Options options = optionsFromMap(constantArgument(call, argument));
        if (JsonOptions(options).mode == RecordOptions::Mode::DropMalformed && call.name == "from_json") {
            reject(call.span, "PARSE_MODE_UNSUPPORTED",
                   "from_json cannot drop a row. Its mode is PERMISSIVE or FAILFAST.");
        }
        options.checkRest("json");
    }
    call.name = fmt::format("{}({})", call.name, columnText(*call.children[0]));
    call.isImplicit = true;
}

void typeFromJson(Expr &call) {
    // A type of the program's comes as a NULL of that type.
    const Value schema = constantArgument(call, 1);
    call.type = allNullable(schema.isString() ? parseDataType(schema.asString()) : call.children[1]->type);
    if (!call.type.isNested()) {
        reject(call.span, "DATATYPE_MISMATCH.INVALID_JSON_SCHEMA",
               "The schema of from_json has to be a struct, an array or a map.");
    }
    requireTextKeys(call.type);
    call.children[1] = booleanLiteral(true);
    settleOptions(call, 2);
}

Value fromJson(const Row &row) {
    const JsonOptions &options = optionsAt(row, 2);
    const DataType &type = row.site.call.type;
    if (isBlankJson(row.text(0))) {
        return Value::none();
    }
    const std::optional<Json> json = parseJson(row.text(0), options.dialect);
    bool isSound = json.has_value();
    const bool isLoneItem =
        json && json->is_object() && type.is(DataType::Array) && type.element().type.is(DataType::Struct);
    const Value value = isLoneItem ? makeList({options.convert(*json, type.element().type, isSound)})
                        : json     ? options.convert(*json, type, isSound)
                                   : Value::none();
    if (!isSound && options.mode == RecordOptions::Mode::FailFast) {
        raise("SparkException", "MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION",
              fmt::format("This JSON does not fit the schema: {}", elide(std::string(row.text(0)), 200)));
    }
    if (isSound || !type.is(DataType::Struct)) {
        return isSound ? value : Value::none();
    }
    std::vector fields(type.fields().size(), Value::none());
    if (!value.isNone()) {
        std::ranges::copy(itemsOf(value), fields.begin());
    }
    if (const int corrupt = options.corruptColumnIn(type.fields()); corrupt >= 0) {
        fields[corrupt] = row[0];
    }
    return Tuple::of(fields);
}

/// A string without its quotes, and anything else as JSON.
Value partText(const std::optional<Json> &json) {
    return !json || json->is_null() ? Value::none()
           : json->is_string()      ? Value::string(std::string_view(*json))
                                    : Value::string(simdjson::minify(*json));
}

/// The JSON that the steps of a path lead to: `.name`, `['name']`, `[2]` and `[*]`. Empty if nothing.
std::string atPath(Json json, std::string_view path) {
    const NestingGuard guard;
    if (path.empty()) {
        return simdjson::minify(json);
    }
    const bool isDotted = path.front() == '.';
    const std::size_t end = std::min(isDotted ? path.find_first_of(".[", 1) : path.find(']'), path.size());
    const std::string_view step = path.substr(1, std::max<std::size_t>(end, 1) - 1);
    const std::string_view rest = path.substr(std::min(end + (isDotted ? 0 : 1), path.size()));
    if (isDotted || (step.size() > 2 && step.front() == '\'')) {
        const std::optional<Json> part = memberOf(json, isDotted ? step : step.substr(1, step.size() - 2));
        return part ? atPath(*part, rest) : "";
    }
    if (!json.is_array()) {
        return {};
    }
    const std::optional<std::int64_t> wanted = parseInt64(step);
    std::vector<std::string> found;
    for (std::int64_t index = 0; const Json item : simdjson::dom::array(json)) {
        if (std::string part = step == "*" || wanted == index++ ? atPath(item, rest) : ""; !part.empty()) {
            found.push_back(std::move(part));
        }
    }
    return fmt::format(fmt::runtime(found.size() > 1 ? "[{}]" : "{}"), fmt::join(found, ","));
}

Value jsonAtPath(std::string_view text, std::string_view path) {
    const std::optional<Json> json = path.starts_with('$') ? parseJson(text) : std::nullopt;
    return json ? partText(parseJson(atPath(*json, path.substr(1)))) : Value::none();
}

Value jsonTuple(const Row &row) {
    const std::optional<Json> json = row[0].isNone() ? std::nullopt : parseJson(row.text(0));
    std::vector<Value> parts;
    for (const Value &name : row.values(1)) {
        parts.push_back(json && !name.isNone() ? partText(memberOf(*json, name.asString())) : Value::none());
    }
    return makeList({Tuple::of(parts)});
}

Value objectKeys(const std::optional<Json> &json) {
    if (!json || !json->is_object()) {
        return Value::none();
    }
    std::vector<Value> keys;
    for (const auto [key, part] : simdjson::dom::object(*json)) {
        keys.push_back(Value::string(key));
    }
    return makeList(std::move(keys));
}

std::string schemaOfJson(const Row &row) {
    const JsonOptions &options = optionsAt(row, 1);
    const std::optional<Json> json = parseJson(row.text(0), options.dialect);
    if (!json && !isBlankJson(row.text(0))) {
        fail("JsonParseException", "This is not JSON: " + elide(std::string(row.text(0)), 200));
    }
    return settledJsonType(json ? options.typeOf(*json) : DataType()).sqlName();
}

} // namespace

FunctionTable jsonFunctions() {
    return {
        {"from_json", "string, any, map? -> first?", "Reads JSON as a struct, an array or a map.",
         R"(from_json('{"n": 1}', 'n INT'))", strictRow([](const Row &row) { return fromJson(row); }), "",
         typeFromJson},
        {"to_json", "any, map? -> string?", "Writes a struct, an array or a map as JSON.",
         "to_json(map('n', 1))", strictRow([](const Row &row) {
             std::string text;
             optionsAt(row, 1).append(text, row[0], row.site.type(0));
             return text;
         }),
         "",
         [](Expr &call) {
             if (!call.children[0]->type.isNested()) {
                 rejectArgument(call, 0, "a struct, an array or a map");
             }
             settleOptions(call, 1);
         }},
        {"get_json_object", "string, string -> string?",
         "The part of some JSON that a path leads to, as text.", R"(get_json_object('{"n": [1]}', '$.n[0]'))",
         strict([](std::string_view text, std::string_view path) { return jsonAtPath(text, path); })},
        {.names = "json_tuple",
         .signature = "string, string, string... -> first",
         .description = "A column for each of these fields of a JSON object.",
         .example = R"(json_tuple('{"n": 1}', 'n'))",
         .kernel = eachRow([](const Row &row) { return jsonTuple(row); }),
         .resolve =
             [](Expr &call) {
                 Schema columns;
                 while (columns.size() + 1 < call.children.size()) {
                     columns.push_back({fmt::format("c{}", columns.size()), DataType::String});
                 }
                 call.type = DataType::structOf(std::move(columns));
             },
         .isGenerator = true},
        {"schema_of_json", "string, map? -> string", "The type that Spark finds for some JSON.",
         R"(schema_of_json('{"n": 1}'))", strictRow([](const Row &row) { return schemaOfJson(row); }), "",
         [](Expr &call) { settleOptions(call, 1); }},
        {"json_array_length", "string -> int?", "How many elements a JSON array has.",
         "json_array_length('[3, 8]')", strict([](std::string_view text) {
             const std::optional<Json> json = parseJson(text);
             return json && json->is_array() ? std::optional(simdjson::dom::array(*json).size())
                                             : std::nullopt;
         })},
        {"json_object_keys", "string -> first?", "The names of a JSON object's fields.",
         R"(json_object_keys('{"n": 1}'))",
         strict([](std::string_view text) { return objectKeys(parseJson(text)); }), "",
         [](Expr &call) { call.type = DataType::array(DataType::String); }},
    };
}

} // namespace stagelight::sql
