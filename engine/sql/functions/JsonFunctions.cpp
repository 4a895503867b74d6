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
#include <nlohmann/json.hpp>

#include <algorithm>

namespace stagelight::sql {
namespace {

Options optionsFromMap(const Value &map) {
    Options options;
    if (map.is(Kind::Dict)) {
        for (const KeyTable::Entry &entry : map.as<Dict>().table) {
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
        const JsonOptions asked(options);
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
    call.children[1] = booleanLiteral(true);
    settleOptions(call, 2);
}

Value fromJson(const Row &row) {
    const JsonOptions &options = optionsAt(row, 2);
    const DataType &type = row.site.call.type;
    if (row.text(0).find_first_not_of(" \t\r\n") == std::string_view::npos) {
        return Value::none();
    }
    Json json = options.parse(row.text(0));
    if (json.is_object() && type.is(DataType::Array) && type.element().type.is(DataType::Struct)) {
        json = Json::array({json});
    }
    bool isSound = !json.is_discarded();
    const Value value = isSound ? options.convert(json, type, isSound) : Value::none();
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

Json parsedArgument(const Row &row) {
    return optionsAt(row, row.size()).parse(row.text(0));
}

Value partText(const Json &json) {
    return json.is_null() || json.is_discarded()
               ? Value::none()
               : Value::string(json.is_string() ? json.get<std::string>() : json.dump());
}

/// What the steps of a path lead to: `.name`, `['name']`, `[2]` and `[*]`. Discarded if nothing.
Json atPath(const Json &json, std::string_view path) {
    const NestingGuard guard;
    if (path.empty()) {
        return json;
    }
    const bool isDotted = path.front() == '.';
    const std::size_t end = std::min(isDotted ? path.find_first_of(".[", 1) : path.find(']'), path.size());
    const std::string_view step = path.substr(1, std::max<std::size_t>(end, 1) - 1);
    const std::string_view rest = path.substr(std::min(end + (isDotted ? 0 : 1), path.size()));
    if (isDotted || (step.size() > 2 && step.front() == '\'')) {
        const auto part = json.find(std::string(isDotted ? step : step.substr(1, step.size() - 2)));
        return part == json.end() ? Json(Json::value_t::discarded) : atPath(*part, rest);
    }
    const std::optional<std::int64_t> wanted = parseInt64(step);
    Json found = Json::array();
    for (std::size_t index = 0; json.is_array() && index < json.size(); ++index) {
        if (step == "*" || wanted == static_cast<std::int64_t>(index)) {
            if (Json part = atPath(json[index], rest); !part.is_discarded()) {
                found.push_back(std::move(part));
            }
        }
    }
    return found.empty() ? Json(Json::value_t::discarded) : found.size() == 1 ? found.front() : found;
}

Value jsonTuple(const Row &row) {
    const Json json = row[0].isNone() ? Json() : parsedArgument(row);
    std::vector<Value> parts;
    for (const Value &name : row.values(1)) {
        const auto part = name.isNone() ? json.end() : json.find(std::string(name.asString()));
        parts.push_back(part == json.end() ? Value::none() : partText(*part));
    }
    return makeList({Tuple::of(parts)});
}

Value objectKeys(const Json &json) {
    if (!json.is_object()) {
        return Value::none();
    }
    std::vector<Value> keys;
    for (const auto &entry : json.items()) {
        keys.push_back(Value::string(entry.key()));
    }
    return makeList(std::move(keys));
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
         strictRow([](const Row &row) {
             return row.text(1).starts_with('$')
                        ? partText(atPath(parsedArgument(row), row.text(1).substr(1)))
                        : Value::none();
         })},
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
        {"schema_of_json", "string -> string", "The type that Spark finds for some JSON.",
         R"(schema_of_json('{"n": 1}'))", strictRow([](const Row &row) {
             return settledJsonType(optionsAt(row, 1).typeOf(parsedArgument(row))).sqlName();
         })},
        {"json_array_length", "string -> int?", "How many elements a JSON array has.",
         "json_array_length('[3, 8]')", strictRow([](const Row &row) {
             const Json json = parsedArgument(row);
             return json.is_array() ? std::optional(json.size()) : std::nullopt;
         })},
        {"json_object_keys", "string -> first?", "The names of a JSON object's fields.",
         R"(json_object_keys('{"n": 1}'))",
         strictRow([](const Row &row) { return objectKeys(parsedArgument(row)); }), "",
         [](Expr &call) { call.type = DataType::array(DataType::String); }},
    };
}

} // namespace stagelight::sql
