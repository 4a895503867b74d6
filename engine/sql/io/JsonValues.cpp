#include "engine/sql/io/JsonValues.h"

#include "engine/sql/io/CsvOptions.h"
#include "engine/sql/types/Cast.h"
#include "engine/sql/types/Errors.h"
#include "engine/value/Dict.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace stagelight::sql {
namespace {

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

} // namespace

JsonOptions::JsonOptions(Options &options)
    : RecordOptions(options), dialect{options.flag("allowSingleQuotes", true), options.flag("allowComments")},
      readsAllAsStrings(options.flag("primitivesAsString")),
      omitsNulls(options.flag("ignoreNullFields", true)) {
    options.allowOnly("allowNonNumericNumbers", "true");
}

DataType JsonOptions::typeOf(Json json) const {
    using enum simdjson::dom::element_type;
    if (json.is_object()) {
        std::map<std::string_view, Json> members;
        for (const auto [name, part] : simdjson::dom::object(json)) {
            members[name] = part;
        }
        Schema fields;
        for (const auto &[name, part] : members) {
            fields.push_back({std::string(name), typeOf(part)});
        }
        return DataType::structOf(std::move(fields));
    }
    if (json.is_array()) {
        DataType element;
        for (const Json part : simdjson::dom::array(json)) {
            if (!isOfType(part, element)) {
                element = commonJsonType(element, typeOf(part));
            }
        }
        return DataType::array(element);
    }
    if (json.is_null() || (json.is_string() && std::string_view(json).empty())) {
        return DataType::Null;
    }
    return json.is_string() || readsAllAsStrings ? DataType::String
           : json.is_bool()                      ? DataType::Boolean
           : json.type() == DOUBLE               ? DataType::Double
           : json.type() == UINT64               ? DataType::decimal(20, 0)
                                                 : DataType::Long;
}

bool JsonOptions::isOfType(Json json, const DataType &type) const {
    if (json.is_object() && type.is(DataType::Struct)) {
        for (const auto [name, part] : simdjson::dom::object(json)) {
            const auto field = std::ranges::lower_bound(type.fields(), name, std::less(), &Field::name);
            if (field == type.fields().end() || field->name != name || !isOfType(part, field->type)) {
                return false;
            }
        }
        return true;
    }
    if (json.is_array() && type.is(DataType::Array)) {
        const simdjson::dom::array parts(json);
        return std::all_of(parts.begin(), parts.end(),
                           [&](Json part) { return isOfType(part, type.element().type); });
    }
    if (json.is_object() || json.is_array()) {
        return type.is(DataType::String);
    }
    const DataType own = typeOf(json);
    return own.kind == type.kind || own.is(DataType::Null) || commonJsonType(type, own) == type;
}

Value JsonOptions::convertScalar(Json json, const DataType &type) const {
    using enum simdjson::dom::element_type;
    const auto castFrom = [&](const Value &value, const DataType &from) {
        Value result = tryCastValue(value, from, type);
        return result.isNone() ? Value() : result;
    };
    if (json.is_string()) {
        const std::string_view text(json);
        const bool isSpecialReal = type.isReal() && (text == "NaN" || text.ends_with("Infinity"));
        return type.is(DataType::String)                     ? Value::string(text)
               : type.isTime()                               ? parseTime(text, type)
               : isSpecialReal || type.is(DataType::Decimal) ? castFrom(Value::string(text), DataType::String)
                                                             : Value();
    }
    if (json.type() == DOUBLE && (type.isReal() || type.is(DataType::String))) {
        return castFrom(Value::real(double(json)), DataType::Double);
    }
    if (type.is(DataType::String) || (json.is_number() && type.is(DataType::Decimal)) ||
        (json.type() == UINT64 && type.isNumeric())) {
        return castFrom(Value::string(simdjson::minify(json)), DataType::String);
    }
    if (json.type() == INT64 && (type.isNumeric() || type.is(DataType::Timestamp))) {
        return castFrom(Value::integer(std::int64_t(json)), DataType::Long);
    }
    return json.is_bool() && type.is(DataType::Boolean) ? Value::boolean(bool(json)) : Value();
}

Value JsonOptions::convert(Json json, const DataType &type, bool &isSound) const {
    if (json.is_array() && type.is(DataType::Array)) {
        std::vector<Value> items;
        for (const Json part : simdjson::dom::array(json)) {
            items.push_back(convert(part, type.element().type, isSound));
        }
        return makeList(std::move(items));
    }
    if (json.is_object() && type.is(DataType::Struct)) {
        Ref<Tuple> row = Tuple::create(type.fields().size());
        std::ranges::transform(type.fields(), row->items().begin(), [&](const Field &field) {
            const std::optional<Json> part = memberOf(json, field.name);
            return part ? convert(*part, field.type, isSound) : Value::none();
        });
        return row;
    }
    if (json.is_object() && type.is(DataType::Map)) {
        Ref<Dict> map = make<Dict>();
        for (const auto [key, part] : simdjson::dom::object(json)) {
            map->table()[Value::string(key)] = convert(part, type.element().type, isSound);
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
        for (const KeyTable::Entry &entry : value.as<Dict>().table()) {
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

void requireTextKeys(const DataType &type) {
    if (type.is(DataType::Map) && !type.key().is(DataType::String)) {
        reject({}, "DATATYPE_MISMATCH.INVALID_JSON_MAP_KEY_TYPE",
               "The keys of a map that is read from JSON are strings, not " + type.key().sqlName() + ".");
    }
    if (type.isNested()) {
        std::ranges::for_each(type.fields(), requireTextKeys, &Field::type);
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
