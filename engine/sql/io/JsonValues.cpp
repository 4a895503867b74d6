#include "engine/sql/io/JsonValues.h"

#include "engine/sql/io/CsvOptions.h"
#include "engine/sql/types/Cast.h"
#include "engine/value/Dict.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace stagelight::sql {
namespace {

/// Spark also takes strings in single quotes, and NaN and Infinity.
std::string asStrictJson(std::string_view text) {
    std::string strict;
    char quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char byte = text[at];
        if (quote != 0 && byte == '\\' && at + 1 < text.size()) {
            strict += text[++at] == '\'' ? "'" : text.substr(at - 1, 2);
        } else if (byte == quote || (quote == 0 && (byte == '"' || byte == '\''))) {
            quote = quote == 0 ? byte : '\0';
            strict += '"';
        } else if (quote == 0 && (text.substr(at, 3) == "NaN" || text.substr(at, 8) == "Infinity")) {
            unsupported("NaN and Infinity in JSON", "Write null in their place.");
        } else {
            strict += byte == '"' ? "\\\"" : text.substr(at, 1);
        }
    }
    return strict;
}

bool isNestedTooDeeply(const Json &json, int depth = 0) {
    constexpr int deepest = 1000;
    const auto isTooDeep = [&](const Json &part) { return isNestedTooDeeply(part, depth + 1); };
    return json.is_structured() && (depth >= deepest || std::ranges::any_of(json, isTooDeep));
}

Schema mergedJsonFields(const Schema &left, const Schema &right) {
    Schema merged;
    auto other = right.begin();
    for (const Field &field : left) {
        for (; other != right.end() && other->name < field.name; ++other) {
            merged.push_back(*other);
        }
        const bool isShared = other != right.end() && other->name == field.name;
        merged.push_back({field.name, isShared ? commonJsonType(field.type, (other++)->type) : field.type});
    }
    merged.insert(merged.end(), other, right.end());
    return merged;
}

void appendJsonString(std::string &text, std::string_view content) {
    text += Json(content).dump();
}

} // namespace

JsonOptions::JsonOptions(Options &options)
    : RecordOptions(options), allowsSingleQuotes(options.flag("allowSingleQuotes", true)),
      allowsComments(options.flag("allowComments")), readsAllAsStrings(options.flag("primitivesAsString")),
      omitsNulls(options.flag("ignoreNullFields", true)) {
    options.allowOnly("allowNonNumericNumbers", "true");
}

Json JsonOptions::parse(std::string_view text) const {
    Json json = Json::parse(text, nullptr, false, allowsComments);
    if (json.is_discarded() && allowsSingleQuotes) {
        json = Json::parse(asStrictJson(text), nullptr, false, allowsComments);
    }
    return isNestedTooDeeply(json) ? Json(Json::value_t::discarded) : std::move(json);
}

DataType JsonOptions::typeOf(const Json &json) const {
    if (json.is_object()) {
        Schema fields;
        for (const auto &[name, part] : json.items()) {
            fields.push_back({name, typeOf(part)});
        }
        std::ranges::sort(fields, {}, &Field::name);
        return DataType::structOf(std::move(fields));
    }
    if (json.is_array()) {
        DataType element;
        for (const Json &part : json) {
            element = commonJsonType(element, typeOf(part));
        }
        return DataType::array(element);
    }
    if (json.is_null() || (json.is_string() && json.get_ref<const std::string &>().empty())) {
        return DataType::Null;
    }
    return json.is_string() || readsAllAsStrings                                ? DataType::String
           : json.is_boolean()                                                  ? DataType::Boolean
           : json.is_number_float()                                             ? DataType::Double
           : json.is_number_unsigned() && json.get<std::uint64_t>() > INT64_MAX ? DataType::decimal(20, 0)
                                                                                : DataType::Long;
}

Value JsonOptions::convertScalar(const Json &json, const DataType &type) const {
    const auto castFrom = [&](const Value &value, const DataType &from) {
        Value result = tryCastValue(value, from, type);
        return result.isNone() ? Value() : result;
    };
    if (json.is_string()) {
        const auto &text = json.get_ref<const std::string &>();
        const bool isSpecialReal = type.isReal() && (text == "NaN" || text.ends_with("Infinity"));
        return type.is(DataType::String)                                 ? Value::string(text)
               : type.is(DataType::Date) || type.is(DataType::Timestamp) ? parseTime(text, type)
               : isSpecialReal || type.is(DataType::Decimal) ? castFrom(Value::string(text), DataType::String)
                                                             : Value();
    }
    if (json.is_number_float() && (type.isReal() || type.is(DataType::String))) {
        return castFrom(Value::real(json.get<double>()), DataType::Double);
    }
    if (type.is(DataType::String) || (json.is_number() && type.is(DataType::Decimal))) {
        return castFrom(Value::string(json.dump()), DataType::String);
    }
    if (json.is_number_integer() && (type.isNumeric() || type.is(DataType::Timestamp))) {
        return json.is_number_unsigned() && json.get<std::uint64_t>() > INT64_MAX
                   ? castFrom(Value::string(json.dump()), DataType::String)
                   : castFrom(Value::integer(json.get<std::int64_t>()), DataType::Long);
    }
    return json.is_boolean() && type.is(DataType::Boolean) ? Value::boolean(json.get<bool>()) : Value();
}

Value JsonOptions::convert(const Json &json, const DataType &type, bool &isSound) const {
    if (json.is_array() && type.is(DataType::Array)) {
        std::vector<Value> items;
        for (const Json &part : json) {
            items.push_back(convert(part, type.element().type, isSound));
        }
        return makeList(std::move(items));
    }
    if (json.is_object() && type.is(DataType::Struct)) {
        Ref<Tuple> row = Tuple::create(type.fields().size());
        std::ranges::transform(type.fields(), row->items().begin(), [&](const Field &field) {
            const auto part = json.find(field.name);
            return part == json.end() ? Value::none() : convert(*part, field.type, isSound);
        });
        return row;
    }
    if (json.is_object() && type.is(DataType::Map)) {
        Ref<Dict> map = make<Dict>();
        for (const auto &[key, part] : json.items()) {
            map->table[Value::string(key)] = convert(part, type.element().type, isSound);
        }
        return map;
    }
    const Value scalar = json.is_null() ? Value::none() : convertScalar(json, type);
    isSound &= scalar.isBound();
    return scalar.isBound() ? scalar : Value::none();
}

void JsonOptions::appendObject(std::string &text, std::span<const Value> row, const Schema &schema) const {
    text += '{';
    for (std::size_t column = 0; column < schema.size(); ++column) {
        if (!omitsNulls || !row[column].isNone()) {
            text += text.ends_with('{') ? "" : ",";
            appendJsonString(text, schema[column].name);
            append(text += ':', row[column], schema[column].type);
        }
    }
    text += '}';
}

void JsonOptions::append(std::string &text, const Value &value, const DataType &type) const {
    if (value.isNone()) {
        text += "null";
    } else if (type.is(DataType::Struct)) {
        appendObject(text, itemsOf(value), type.fields());
    } else if (type.is(DataType::Array)) {
        text += '[';
        for (const Value &item : itemsOf(value)) {
            append(text += text.ends_with('[') ? "" : ",", item, type.element().type);
        }
        text += ']';
    } else if (type.is(DataType::Map)) {
        text += '{';
        for (const KeyTable::Entry &entry : value.as<Dict>().table) {
            appendJsonString(text += text.ends_with('{') ? "" : ",", toText(entry.key, type.key()));
            append(text += ':', entry.value, type.element().type);
        }
        text += '}';
    } else if (type.isReal() ? std::isfinite(value.asReal())
                             : type.isNumeric() || type.is(DataType::Boolean)) {
        text += spell(value, type);
    } else {
        appendJsonString(text, spell(value, type));
    }
}

DataType commonJsonType(const DataType &left, const DataType &right) {
    if (left.kind != right.kind || !left.isNested()) {
        return commonCellType(left, right);
    }
    return left.is(DataType::Struct)
               ? DataType::structOf(mergedJsonFields(left.fields(), right.fields()))
               : DataType::array(commonJsonType(left.element().type, right.element().type));
}

DataType settledJsonType(const DataType &type) {
    if (!type.isNested()) {
        return type.is(DataType::Null) ? DataType::String : type;
    }
    Schema kept;
    for (const Field &field : type.fields()) {
        if (DataType settled = settledJsonType(field.type);
            !settled.is(DataType::Null) && !field.name.empty()) {
            kept.push_back({field.name, std::move(settled)});
        }
    }
    return kept.empty()               ? DataType()
           : type.is(DataType::Array) ? DataType::array(kept.front().type)
                                      : DataType::structOf(std::move(kept));
}

} // namespace stagelight::sql
