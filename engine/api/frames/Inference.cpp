#include "engine/api/frames/Inference.h"

#include "engine/api/frames/DataTypes.h"
#include "engine/api/frames/FrameObjects.h"
#include "engine/api/frames/Rows.h"
#include "engine/api/frames/Scalars.h"
#include "engine/eval/scala/ScalaClass.h"
#include "engine/library/scala/Scala.h"
#include "engine/sql/types/Errors.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::frames {
namespace {

using sql::DataType;
using EncoderForm = Encoder::Form;

DataType mergePythonTypes(const DataType &left, const DataType &right) {
    if (left.is(DataType::Null) || right.is(DataType::Null)) {
        return left.is(DataType::Null) ? right : left;
    }
    if (left.kind != right.kind) {
        if (left.isNested() || right.isNested() ||
            (!left.is(DataType::String) && !right.is(DataType::String))) {
            sql::raise("PySparkTypeError", "CANNOT_MERGE_TYPE",
                       fmt::format("Can not merge type `{}` and `{}`.", typeClassName(left.kind),
                                   typeClassName(right.kind)),
                       "Give a column values of one type: write 1.0 among floats.");
        }
        return DataType::String;
    }
    if (!left.isNested()) {
        return left;
    }
    sql::Schema fields = left.fields();
    for (std::size_t index = 0; index < right.fields().size(); ++index) {
        const sql::Field &field = right.fields()[index];
        const bool linesUp = index < fields.size() && fields[index].name == field.name;
        const auto known =
            linesUp ? fields.begin() + index : std::ranges::find(fields, field.name, &sql::Field::name);
        if (known == fields.end()) {
            fields.push_back(field);
        } else {
            known->type = mergePythonTypes(known->type, field.type);
        }
    }
    DataType merged = left;
    merged.parts = std::make_shared<const sql::Schema>(std::move(fields));
    return merged;
}

DataType pythonStructOf(const Value &record, const std::vector<std::string> &names);

DataType pythonTypeOf(const Value &value) {
    if (const std::optional<DataType> scalar = scalarTypeOf(value)) {
        return *scalar;
    }
    const NestingGuard guard;
    DataType key;
    DataType element;
    if (value.is(Kind::Dict)) {
        for (const auto &[name, content] : toEntries(value)) {
            key = mergePythonTypes(key, pythonTypeOf(name));
            element = mergePythonTypes(element, pythonTypeOf(content));
        }
        return DataType::map(key, element);
    }
    if (!value.is(Kind::List)) {
        return pythonStructOf(value, {});
    }
    for (const Value &item : itemsOf(value)) {
        element = mergePythonTypes(element, pythonTypeOf(item));
    }
    return DataType::array(element);
}

DataType pythonStructOf(const Value &record, const std::vector<std::string> &names) {
    sql::Schema fields;
    if (record.is(Kind::Dict)) {
        for (const auto &[name, content] : toEntries(record)) {
            fields.push_back({toName(name), pythonTypeOf(content)});
        }
        std::ranges::sort(fields, {}, &sql::Field::name);
        return DataType::structOf(std::move(fields));
    }
    if (!isSequence(record)) {
        const Type &type = Runtime::current().language.typeOf(record);
        if (!type.isImmortal()) {
            unsupported("rows from objects of the class " + type.name(), "Use tuples, Rows or dicts.");
        }
        sql::raise("PySparkTypeError", "CANNOT_INFER_SCHEMA_FOR_TYPE",
                   fmt::format("Can not infer schema for type: `{}`.", type.name()),
                   "Each record must be a tuple, a Row or a dict. For one column, write (value,).");
    }
    const std::vector<std::string> own = fieldNamesOf(record);
    const std::vector<std::string> &known = own.empty() ? names : own;
    for (const Value &item : itemsOf(record)) {
        const std::size_t index = fields.size();
        fields.push_back(
            {index < known.size() ? known[index] : fmt::format("_{}", index + 1), pythonTypeOf(item)});
    }
    return DataType::structOf(std::move(fields));
}

Encoder scalarEncoder(const DataType &type, std::string_view className) {
    const bool isPrimitive = type.is(DataType::Boolean) || type.isIntegral() || type.isReal();
    return {.field = {"value", type, !isPrimitive}, .className = std::string(className), .stored = type};
}

Encoder asOption(Encoder content) {
    content.isOption = content.field.nullable = true;
    return content;
}

Encoder collectionEncoder(std::string_view className, std::vector<Encoder> parts) {
    const EncoderForm form = parts.size() == 2 ? EncoderForm::Map : EncoderForm::Sequence;
    Encoder encoder = Encoder::holding(form, std::move(parts));
    encoder.className = className == "IndexedSeq" ? "Vector" : className.ends_with("Set") ? "Set" : className;
    return encoder;
}

Encoder tupleEncoder(std::vector<Encoder> parts) {
    for (std::size_t index = 0; index < parts.size(); ++index) {
        parts[index].field.name = fmt::format("_{}", index + 1);
    }
    return Encoder::holding(EncoderForm::Product, std::move(parts));
}

/// `items` are an instance's fields, if there is one. They stand in for the class's type parameters.
Encoder caseClassEncoder(const ScalaClass &type, std::span<const Value> items) {
    std::vector<Encoder> parts;
    for (const ClassShape::Field &field : type.shape.fields) {
        const bool isGeneric = field.type.name == "Any" && !items.empty();
        parts.push_back(isGeneric ? encoderOfValue(items[parts.size()]) : encoderOfType(field.type));
        parts.back().field.name = field.name.asString();
    }
    return Encoder::holding(EncoderForm::Product, std::move(parts), Value(type));
}

[[noreturn]] void failWithoutEncoder(std::string_view type) {
    failToCompile(fmt::format("Unable to find encoder for type {}", type),
                  "A Dataset holds numbers, strings, dates, tuples, case classes and collections of those.");
}

/// Both are of one static type, so they differ only in what a value does not show.
Encoder mergeEncoders(Encoder left, const Encoder &right) {
    const bool isOption = left.isOption || right.isOption;
    const bool isNullable = left.field.nullable || right.field.nullable;
    const std::string name = left.field.name;
    const DataType &type = right.field.type;
    if (left.field.type.is(DataType::Null) ||
        (left.field.type.isNumeric() && type.isNumeric() && type.kind > left.field.type.kind)) {
        left = right;
    } else if (left.form == right.form && left.parts.size() == right.parts.size() && !left.parts.empty()) {
        std::ranges::transform(left.parts, right.parts, left.parts.begin(), mergeEncoders);
        left.field.type = left.stored = Encoder::holding(left.form, left.parts).field.type;
    }
    left.isOption = isOption;
    left.field = {name, left.field.type, isNullable};
    return left;
}

} // namespace

sql::Schema inferPythonSchema(std::span<const Value> records, const std::vector<std::string> &names) {
    DataType all;
    for (const Value &record : records) {
        all = mergePythonTypes(all, pythonStructOf(record, names));
    }
    return all.fields();
}

Encoder encoderOfValue(const Value &value) {
    if (isPython()) {
        return Encoder::of({"value", pythonTypeOf(value)});
    }
    const NestingGuard guard;
    const Type &type = scala().typeOf(value);
    if (const std::optional<DataType> scalar = scalarTypeOf(value)) {
        return scalarEncoder(*scalar, type.name());
    }
    if (scala().isInstance(value, "Option")) {
        return asOption(encoderOfValues(itemsOf(value)));
    }
    if (const auto *own = dynamic_cast<const ScalaClass *>(&type); own && own->shape.isCase) {
        return caseClassEncoder(*own, itemsOf(productOf(value)));
    }
    if (value.is(Kind::Tuple) && !value.object().type()) {
        std::vector<Encoder> parts(itemsOf(value).size());
        std::ranges::transform(itemsOf(value), parts.begin(), encoderOfValue);
        return tupleEncoder(std::move(parts));
    }
    if (!hasScalaItems(value) || value.tryAs<Iterator>()) {
        failWithoutEncoder(type.name());
    }
    Encoder item = encoderOfValues(scala().collect(value));
    if (scala().isInstance(value, "Map")) {
        return collectionEncoder("Map", item.parts.empty() ? std::vector{item, item} : item.parts);
    }
    return collectionEncoder(type.name(), {std::move(item)});
}

Encoder encoderOfValues(std::span<const Value> values) {
    if (values.empty()) {
        return {.field = {"value", DataType::Null, false}};
    }
    Encoder all = encoderOfValue(values.front());
    const bool isDeclared = all.maker.isBound() && !hasUnknownPart(all.field.type);
    for (const Value &value : values.subspan(isDeclared ? values.size() : 1)) {
        all = mergeEncoders(std::move(all), encoderOfValue(value));
    }
    return all;
}

Encoder encoderOfType(const ast::TypeName &type, const Value &own) {
    static const std::map<std::string_view, DataType> scalars{
        {"String", DataType::String},
        {"Int", DataType::Int},
        {"Integer", DataType::Int},
        {"Long", DataType::Long},
        {"Short", DataType::Short},
        {"Byte", DataType::Byte},
        {"Double", DataType::Double},
        {"Float", DataType::Float},
        {"Boolean", DataType::Boolean},
        {"Date", DataType::Date},
        {"LocalDate", DataType::Date},
        {"Timestamp", DataType::Timestamp},
        {"LocalDateTime", DataType::Timestamp},
        {"BigInt", DataType::decimal(DataType::mostDigits, 0)},
        {"BigDecimal", DataType::decimal(DataType::mostDigits, 18)}};
    const NestingGuard guard;
    const std::string_view name = type.simpleName();
    const Value found = own.isBound() ? own : caseClassNamed(name);
    if (const auto *caseClass = found.tryAs<ScalaClass>(); caseClass && caseClass->shape.isCase) {
        return caseClassEncoder(*caseClass, {});
    }
    if (const auto scalar = scalars.find(name); scalar != scalars.end()) {
        Encoder encoder = scalarEncoder(scalar->second, name);
        encoder.field.nullable |= name == "Integer" || type.name.starts_with("java.lang.");
        return encoder;
    }
    if (name == "Row") {
        return Encoder::forRows({});
    }
    std::vector<Encoder> parts;
    parts.reserve(type.arguments.size());
    for (const ast::TypeName &argument : type.arguments) {
        parts.push_back(encoderOfType(argument));
    }
    if (name.starts_with("Tuple") && !parts.empty()) {
        return tupleEncoder(std::move(parts));
    }
    if (parts.empty() || parts.size() != (name.ends_with("Map") ? 2 : 1)) {
        failWithoutEncoder(name);
    }
    return name == "Option" ? asOption(std::move(parts.front())) : collectionEncoder(name, std::move(parts));
}

std::optional<Encoder> declaredEncoder(const Value &types, std::size_t index) {
    const TypeArgument *given = typeArgument(types, index);
    return given ? std::optional(encoderOfType(given->written, given->type)) : std::nullopt;
}

bool hasUnknownPart(const DataType &type) {
    const auto isUnknown = [](const sql::Field &field) { return hasUnknownPart(field.type); };
    return type.is(DataType::Null) || (type.isNested() && std::ranges::any_of(type.fields(), isUnknown));
}

} // namespace stagelight::frames
