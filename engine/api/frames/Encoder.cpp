#include "engine/api/frames/Encoder.h"

#include "engine/api/frames/FrameObjects.h"
#include "engine/api/frames/Rows.h"
#include "engine/api/frames/Scalars.h"
#include "engine/eval/scala/ScalaClass.h"
#include "engine/library/scala/Library.h"
#include "engine/sql/types/Cast.h"
#include "engine/sql/types/Errors.h"
#include "engine/value/Dict.h"
#include "engine/value/Serialization.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::frames {
namespace {

using sql::DataType;

void writeField(Writer &out, const sql::Field &field) {
    out.writeText(field.name);
    out.writePlain(std::array<int, 4>{field.nullable, static_cast<int>(field.type.kind), field.type.precision,
                                      field.type.scale});
    if (field.type.isNested()) {
        out.writeSize(field.type.fields().size());
        std::ranges::for_each(field.type.fields(), [&](const sql::Field &part) { writeField(out, part); });
    }
}

sql::Field readField(Reader &in) {
    sql::Field field{.name = std::string(in.readText())};
    const auto [nullable, kind, precision, scale] = in.readPlain<std::array<int, 4>>();
    field.nullable = nullable != 0;
    field.type = static_cast<DataType::Kind>(kind);
    field.type.precision = precision;
    field.type.scale = scale;
    if (field.type.isNested()) {
        sql::Schema parts(in.readSize());
        std::ranges::generate(parts, [&] { return readField(in); });
        field.type.parts = std::make_shared<const sql::Schema>(std::move(parts));
    }
    return field;
}

class RowConversion final : public Object {
public:
    RowConversion(Encoder encoder, bool decodes) : encoder(std::move(encoder)), decodes(decodes) {}

    bool isCallable() const override { return true; }
    Value call(Arguments arguments) override {
        const Value &value = arguments.positional[0];
        if (decodes) {
            return encoder.decode(encoder.isFlat() ? itemsOf(value)[0] : value);
        }
        return encoder.isFlat() ? makeTuple(encoder.encode(value)) : encoder.encode(value);
    }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) -> Value {
            const bool isDecoder = in.readPlain<bool>();
            return make<RowConversion>(Encoder::read(in), isDecoder);
        });
        out.writePlain(decodes);
        encoder.write(out);
    }

private:
    Encoder encoder;
    bool decodes;
};

/// Whether no value is lost or changed.
bool canUpCast(const DataType &from, const DataType &to) {
    if (from.is(DataType::Null) || from.kind == to.kind || (to.is(DataType::String) && !from.isNested())) {
        return true;
    }
    if (from.isNumeric() && to.isNumeric()) {
        return from.kind < to.kind && !from.is(DataType::Decimal);
    }
    return from.is(DataType::Date) && to.is(DataType::Timestamp);
}

int positionByName(const sql::Schema &columns, const std::string &name) {
    const auto found = std::ranges::find_if(
        columns, [&](const sql::Field &column) { return sql::sameName(column.name, name); });
    if (found == columns.end()) {
        std::vector<std::string> names(columns.size());
        std::ranges::transform(columns, names.begin(), &sql::Field::name);
        sql::reject(
            {}, "UNRESOLVED_COLUMN.WITH_SUGGESTION",
            fmt::format(
                "A column, variable, or function parameter with name `{}` cannot be resolved. Did you mean "
                "one of the following? [`{}`]. SQLSTATE: 42703",
                name, fmt::join(names, "`, `")),
            "Each field of the case class needs a column of its name. Rename one or the other.");
    }
    return static_cast<int>(found - columns.begin());
}

[[noreturn]] void failOnFieldCount(const sql::Schema &columns, std::size_t wanted) {
    sql::reject(
        {}, "UNSUPPORTED_DESERIALIZER.FIELD_NUMBER_MISMATCH",
        fmt::format(
            "The deserializer is not supported: try to map \"{}\" to Tuple{}, but failed as the number of "
            "fields does not line up.",
            DataType::structOf(columns).sqlName(), wanted));
}

[[noreturn]] void failOnNull(const sql::Field &field) {
    if (isPython()) {
        sql::raise("PySparkValueError", "FIELD_NOT_NULLABLE_WITH_NAME",
                   fmt::format("field {}: This field is not nullable, but got None.", field.name));
    }
    sql::raise("SparkRuntimeException", "NOT_NULL_ASSERT_VIOLATION",
               "NULL value appeared in non-nullable field: " + field.name,
               "Declare it as an Option, or drop the nulls first.");
}

Value scalaCollection(const std::string &className, std::vector<Value> items) {
    if (className == "Array" || className.empty()) {
        return className.empty() ? makeArraySeq(std::move(items)) : makeScalaArray(std::move(items));
    }
    const Value list = makeScalaList(std::move(items));
    return className == "Set"      ? scalaMember(list, "toSet")
           : className == "Vector" ? scalaMember(list, "toVector")
                                   : list;
}

void spellOutRareTypes(Encoder &encoder) {
    if (encoder.stored.isTime() || encoder.stored.isInterval() || encoder.stored.is(DataType::Decimal)) {
        encoder.field.type = DataType::String;
    }
    std::ranges::for_each(encoder.parts, spellOutRareTypes);
}

} // namespace

Encoder Encoder::of(const sql::Field &field) {
    Encoder encoder{.field = field, .stored = field.type};
    if (field.type.isNested()) {
        for (const sql::Field &part : field.type.fields()) {
            encoder.parts.push_back(of(part));
            encoder.parts.back().position = static_cast<int>(encoder.parts.size()) - 1;
        }
        encoder.form = field.type.is(DataType::Struct) ? Form::Row
                       : field.type.is(DataType::Map)  ? Form::Map
                                                       : Form::Sequence;
        encoder.maker = encoder.form == Form::Row ? Value(rowShape(field.type.fields())) : Value();
    }
    return encoder;
}

Encoder Encoder::forShowing(const sql::Schema &schema) {
    Encoder encoder = forRows(schema);
    spellOutRareTypes(encoder);
    return encoder;
}

Encoder Encoder::holding(Form form, std::vector<Encoder> parts, Value maker) {
    sql::Schema fields;
    for (Encoder &part : parts) {
        part.position = static_cast<int>(fields.size());
        fields.push_back(part.field);
    }
    const DataType type = form == Form::Sequence ? DataType::array(fields[0].type, fields[0].nullable)
                          : form == Form::Map
                              ? DataType::map(fields[0].type, fields[1].type, fields[1].nullable)
                              : DataType::structOf(fields);
    return {.field = {"value", type},
            .form = form,
            .maker = std::move(maker),
            .parts = std::move(parts),
            .stored = type};
}

sql::Schema Encoder::schema() const {
    return isFlat() ? sql::Schema{{"value", field.type, field.nullable}} : field.type.fields();
}

Encoder Encoder::readingRows(const sql::Schema &columns) const {
    if (isFlat() && columns.size() != 1) {
        failOnFieldCount(columns, 1);
    }
    return reading(isFlat() ? columns.front() : sql::Field{"", DataType::structOf(columns)});
}

Encoder Encoder::reading(const sql::Field &column) const {
    if (form == Form::Row) {
        return of(column);
    }
    if (!canUpCast(column.type, field.type)) {
        sql::reject(
            {}, "CANNOT_UP_CAST_DATATYPE",
            fmt::format("Cannot up cast {} from \"{}\" to \"{}\".", column.name, column.type.sqlName(),
                        field.type.sqlName()),
            "Cast the column first, or declare the field with the column's type. CSV columns are strings "
            "unless inferSchema is set.");
    }
    Encoder bound = *this;
    bound.stored = column.type;
    if (!column.type.isNested()) {
        return bound;
    }
    const sql::Schema &columns = column.type.fields();
    const bool isByName = maker.isBound();
    if (!isByName && columns.size() != parts.size()) {
        failOnFieldCount(columns, parts.size());
    }
    for (int index = 0; index < std::ssize(parts); ++index) {
        const int place = isByName ? positionByName(columns, parts[index].field.name) : index;
        bound.parts[index] = parts[index].reading(columns[place]);
        bound.parts[index].position = place;
    }
    return bound;
}

Value Encoder::decode(const Value &held) const {
    if (!held.isNone()) {
        return isOption ? makeSome(decodePresent(held)) : decodePresent(held);
    }
    if (!field.nullable && !className.empty()) {
        failOnNull(field);
    }
    return isOption ? scalaNone() : held;
}

Value Encoder::decodePresent(const Value &held) const {
    if (form == Form::Scalar) {
        return stored.kind == field.type.kind
                   ? scalarFor(held, stored, className)
                   : scalarFor(sql::castValue(held, stored, field.type), field.type, className);
    }
    if (form == Form::Map) {
        KeyTable entries;
        for (const KeyTable::Entry &entry : held.as<Dict>().table()) {
            entries[parts[0].decode(entry.key)] = parts[1].decode(entry.value);
        }
        return Binding::current().makeMap(std::move(entries), false);
    }
    if (form == Form::Sequence) {
        std::vector<Value> items(itemsOf(held).size());
        std::ranges::transform(itemsOf(held), items.begin(),
                               [&](const Value &item) { return parts[0].decode(item); });
        return isPython() ? makeList(std::move(items)) : scalaCollection(className, std::move(items));
    }
    Ref<Tuple> tuple = Tuple::create(parts.size(), form == Form::Row ? &maker.as<Type>() : nullptr);
    std::ranges::transform(parts, tuple->items().begin(),
                           [&](const Encoder &part) { return part.decode(itemsOf(held)[part.position]); });
    return form == Form::Product && maker.isBound() ? callValue(maker, {tuple->items()}) : Value(tuple);
}

Value Encoder::encode(const Value &value, bool isLenient) const {
    const bool isOptional =
        value.is(Kind::Tuple) && !isPython() &&
        (value.object().type() == &scalalib::someType() || value.isIdentical(scalaNone()));
    if (isOptional) {
        return itemsOf(value).empty() ? Value::none() : encode(itemsOf(value)[0], isLenient);
    }
    if (value.isNone()) {
        if (!field.nullable && !isLenient) {
            failOnNull(field);
        }
        return value;
    }
    Value held = encodePresent(value, isLenient);
    if (!held.isBound() && !isLenient) {
        failOnValue(value, field);
    }
    return held.isBound() ? held : Value::none();
}

Value Encoder::encodePresent(const Value &value, bool isLenient) const {
    if (form == Form::Scalar) {
        return heldScalar(value, field.type, isLenient);
    }
    if (form == Form::Map) {
        if (!value.is(Kind::Dict)) {
            return {};
        }
        Ref<Dict> map = make<Dict>();
        for (const auto &[key, content] : toEntries(value)) {
            map->table()[parts[0].encode(key, isLenient)] = parts[1].encode(content, isLenient);
        }
        return map;
    }
    if (form != Form::Sequence) {
        return encodeStruct(value, isLenient);
    }
    if (isPython() ? !isSequence(value) : value.isString() || !hasScalaItems(value)) {
        return {};
    }
    std::vector<Value> items = Runtime::current().language.collect(value);
    for (Value &item : items) {
        item = parts[0].encode(item, isLenient);
    }
    return makeList(std::move(items));
}

Value Encoder::encodeStruct(const Value &value, bool isLenient) const {
    Ref<Tuple> row = Tuple::create(parts.size());
    if (value.is(Kind::Dict) && isPython()) {
        std::ranges::transform(parts, row->items().begin(), [&](const Encoder &part) {
            const Value *found = value.as<Dict>().table().find(Value::string(part.field.name));
            return part.encode(found ? *found : Value::none(), isLenient);
        });
        return row;
    }
    const Value items = isSequence(value) ? value : isPython() ? Value() : productOf(value);
    if (!items.isBound()) {
        return {};
    }
    if (itemsOf(items).size() != parts.size()) {
        sql::raise(isPython() ? "PySparkValueError" : "SparkRuntimeException", "FIELD_STRUCT_LENGTH_MISMATCH",
                   fmt::format("Length of object ({}) does not match with length of fields ({}).",
                               itemsOf(items).size(), parts.size()));
    }
    std::ranges::transform(
        parts, itemsOf(items), row->items().begin(),
        [&](const Encoder &part, const Value &item) { return part.encode(item, isLenient); });
    return row;
}

void Encoder::write(Writer &out) const {
    writeField(out, field);
    writeField(out, {className, stored, isOption});
    out.writePlain(form);
    out.writePlain(position);
    out.write(maker);
    out.writeSize(parts.size());
    for (const Encoder &part : parts) {
        part.write(out);
    }
}

Encoder Encoder::read(Reader &in) {
    Encoder encoder{.field = readField(in)};
    sql::Field source = readField(in);
    encoder.className = std::move(source.name);
    encoder.stored = std::move(source.type);
    encoder.isOption = source.nullable;
    encoder.form = in.readPlain<Form>();
    encoder.position = in.readPlain<int>();
    encoder.maker = in.read();
    encoder.parts.resize(in.readSize());
    std::ranges::generate(encoder.parts, [&] { return read(in); });
    return encoder;
}

const Value &identityFunction() {
    static const Value function(Native::create(
        {.name = "identity", .parameters = "x", .invoke = [](Call &call) { return call[0]; }}));
    return function;
}

Value makeDecoder(Encoder encoder) {
    return make<RowConversion>(std::move(encoder), true);
}

Value makeEncoder(Encoder encoder) {
    encoder.field.nullable &= encoder.isFlat();
    return make<RowConversion>(std::move(encoder), false);
}

} // namespace stagelight::frames
