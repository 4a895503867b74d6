#include "engine/api/frames/DataTypes.h"

#include "engine/api/frames/Show.h"
#include "engine/library/python/Objects.h"
#include "engine/library/scala/Scala.h"
#include "engine/sql/parser/SqlParser.h"
#include "engine/sql/types/Intervals.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>

namespace stagelight::frames {
namespace {

using sql::DataType;

/// In the order of DataType::Kind.
constexpr auto typeClassNames = std::to_array<std::string_view>(
    {"NullType", "BooleanType", "ByteType", "ShortType", "IntegerType", "LongType", "DecimalType",
     "FloatType", "DoubleType", "StringType", "DateType", "TimestampType", "DayTimeIntervalType",
     "YearMonthIntervalType", "ArrayType", "StructType", "MapType"});

std::string flagText(bool flag) {
    return Runtime::current().language.toText(Value::boolean(flag));
}

std::string fieldRepr(const sql::Field &field) {
    return isPython()
               ? fmt::format("StructField('{}', {}, {})", field.name, typeRepr(field.type),
                             flagText(field.nullable))
               : fmt::format("StructField({},{},{})", field.name, typeRepr(field.type), field.nullable);
}

Value fieldValue(const sql::Field &field);

/// A type or, with a name, a StructField.
class TypeObject final : public SparkObject {
public:
    TypeObject(const Type &type, sql::Field field) : SparkObject(type), field(std::move(field)) {}

    bool isField() const { return type() == types().structField; }
    std::optional<std::string> repr() const override {
        return isField() ? fieldRepr(field) : typeRepr(field.type);
    }
    bool equals(const Value &other) const override {
        return other.tryAs<TypeObject>() && other.object().repr() == repr();
    }
    std::optional<std::uint64_t> keyHash() const override {
        return static_cast<std::uint64_t>(field.type.kind);
    }
    std::optional<std::int64_t> length() const override {
        return isStruct() ? std::optional(std::ssize(field.type.fields())) : std::nullopt;
    }
    Ref<Iterator> iterate() override { return isStruct() ? fields().object().iterate() : Ref<Iterator>(); }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) -> Value {
            const Value type = in.read();
            return make<TypeObject>(type.as<Type>(), Encoder::read(in).field);
        });
        out.write(Value(*type()));
        Encoder{.field = field}.write(out);
    }

    Value fields() const {
        std::vector<Value> items(field.type.fields().size());
        std::ranges::transform(field.type.fields(), items.begin(), fieldValue);
        return makeList(std::move(items), Binding::current().dialect.arrayType);
    }

    sql::Field field;

private:
    bool isStruct() const { return !isField() && field.type.is(DataType::Struct); }
};

Value fieldValue(const sql::Field &field) {
    return make<TypeObject>(*types().structField, field);
}

const DataType &ownType(const SparkCall &c) {
    return c.self<TypeObject>().field.type;
}

const sql::Field &toField(const Value &value) {
    const auto *field = value.tryAs<TypeObject>();
    if (!field || !field->isField()) {
        wrongArgument("NOT_STRUCT_FIELD", "a StructField", value);
    }
    return field->field;
}

bool optionalFlag(const Call &call, std::size_t index) {
    return !call.has(index) || Runtime::current().language.test(call[index]);
}

Value constructStruct(Call &call) {
    sql::Schema fields;
    for (const Value &field :
         call.given(0) ? Runtime::current().language.collect(call[0]) : std::vector<Value>()) {
        fields.push_back(toField(field));
    }
    return typeValue(DataType::structOf(std::move(fields)));
}

Value constructDecimal(Call &call) {
    return typeValue(sql::parseDataType(fmt::format("decimal({},{})", call.has(0) ? call.integer(0) : 10,
                                                    call.has(1) ? call.integer(1) : 0)));
}

Value constructSimple(Call &call) {
    const DataType type(static_cast<DataType::Kind>(std::ranges::find(typeClassNames, call.native.spec.name) -
                                                    typeClassNames.begin()));
    return typeValue(type.isInterval() ? sql::fullInterval(type.kind) : type);
}

NativeSpec typeConstructor(DataType::Kind kind) {
    const std::string_view name = typeClassName(kind);
    switch (kind) {
    case DataType::Decimal: return {name, "precision?, scale?", "", "", constructDecimal};
    case DataType::Struct: return {name, "fields?", "", "", constructStruct};
    case DataType::Array:
        return {name, "elementType, containsNull?", "", "", [](Call &call) {
                    return typeValue(DataType::array(toDataType(call[0]), optionalFlag(call, 1)));
                }};
    case DataType::Map:
        return {name, "keyType, valueType, valueContainsNull?", "", "", [](Call &call) {
                    return typeValue(
                        DataType::map(toDataType(call[0]), toDataType(call[1]), optionalFlag(call, 2)));
                }};
    default: return {name, "", "", "", constructSimple};
    }
}

/// Python's changes the StructType, and Scala's makes another.
Value addField(SparkCall &c) {
    sql::Schema fields = ownType(c).fields();
    fields.push_back(c.call.has(2)
                         ? sql::Field{toName(c.call[1]), toDataType(c.call[2]), optionalFlag(c.call, 3)}
                         : toField(c.call[1]));
    if (!c.isPython()) {
        return typeValue(DataType::structOf(std::move(fields)));
    }
    c.self<TypeObject>().field.type = DataType::structOf(std::move(fields));
    return c.call[0];
}

std::size_t structIndex(SparkCall &c) {
    const sql::Schema &fields = ownType(c).fields();
    const Value &key = c.call[1];
    const std::int64_t index =
        key.isString() ? std::ranges::find(fields, key.asString(), &sql::Field::name) - fields.begin()
                       : c.call.integer(1) + (c.call.integer(1) < 0 ? std::ssize(fields) : 0);
    if (index < 0 || index >= std::ssize(fields)) {
        fail(!c.isPython()    ? "IllegalArgumentException"
             : key.isString() ? "KeyError"
                              : "IndexError",
             "No StructField " + toOptionText(key));
    }
    return index;
}

Value structField(SparkCall &c) {
    return fieldValue(ownType(c).fields()[structIndex(c)]);
}

Value structNames(SparkCall &c) {
    std::vector<std::string> names(ownType(c).fields().size());
    std::ranges::transform(ownType(c).fields(), names.begin(), &sql::Field::name);
    return nameList(names);
}

Value structSize(SparkCall &c) {
    return c.dialect.smallInteger(static_cast<int>(ownType(c).fields().size()));
}

/// A StructType is a sequence of its fields in Scala.
Value onFieldList(SparkCall &c) {
    const Value list = makeScalaList(scala().collect(c.self<TypeObject>().fields()));
    const Value name = Value::string(c.call.native.spec.name);
    return c.call.has(1) ? callMember(name, std::array{list, c.call[1]}) : selectMember(list, name, {});
}

Value structDdl(SparkCall &c) {
    std::vector<std::string> fields;
    for (const sql::Field &field : ownType(c).fields()) {
        const auto isWordPart = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; };
        const bool isPlain = !field.name.empty() &&
                             std::isdigit(static_cast<unsigned char>(field.name.front())) == 0 &&
                             std::ranges::all_of(field.name, isWordPart);
        const std::string name =
            isPlain ? field.name : "`" + boost::replace_all_copy(field.name, "`", "``") + "`";
        fields.push_back(
            fmt::format("{} {}{}", name, field.type.sqlName(), field.nullable ? "" : " NOT NULL"));
    }
    return Value::string(fmt::format("{}", fmt::join(fields, ",")));
}

nlohmann::ordered_json typeJson(const DataType &type) {
    using Json = nlohmann::ordered_json;
    if (type.is(DataType::Struct)) {
        Json fields = Json::array();
        for (const sql::Field &field : type.fields()) {
            fields.push_back({{"name", field.name},
                              {"type", typeJson(field.type)},
                              {"nullable", field.nullable},
                              {"metadata", Json::object()}});
        }
        return {{"type", "struct"}, {"fields", fields}};
    }
    if (type.is(DataType::Array)) {
        return {{"type", "array"},
                {"elementType", typeJson(type.element().type)},
                {"containsNull", type.element().nullable}};
    }
    if (type.is(DataType::Map)) {
        return {{"type", "map"},
                {"keyType", typeJson(type.key())},
                {"valueType", typeJson(type.element().type)},
                {"valueContainsNull", type.element().nullable}};
    }
    return type.typeName();
}

Value typeAsJson(SparkCall &c) {
    const std::string text = typeJson(ownType(c)).dump();
    // PySpark sorts the keys, and Scala does not.
    return Value::string(c.isPython() ? nlohmann::json::parse(text).dump(-1, ' ', true) : text);
}

const MethodTable &structMethods() {
    static const MethodTable table = [] {
        MethodTable rows{
            {"add", "field, data_type?, nullable?", same, "Adds a field.", "", addField},
            {"fields", attribute, same, "Its StructFields.", "",
             [](SparkCall &c) { return c.self<TypeObject>().fields(); }},
            {"names", attribute, same, "The names of its fields.", "", structNames},
            {"fieldNames", "", same, "The names of its fields.", "", structNames},
            {"__getitem__", "key", nullptr, "A field by name or position.", "", structField},
            {"apply", nullptr, "key", "A field by name or position.", "", structField},
            {"fieldIndex", nullptr, "name", "The position of a field.", "",
             [](SparkCall &c) { return Value::int32(static_cast<int>(structIndex(c))); }},
            {"length", nullptr, "", "How many fields it has.", "", structSize},
            {"size", nullptr, "", "How many fields it has.", "", structSize},
            {"toDDL", "", same, "Its fields as SQL declares them.", "", structDdl},
            {"treeString", "", same, "What printSchema prints.", "",
             [](SparkCall &c) { return Value::string(schemaTree(ownType(c).fields())); }},
            {"printTreeString", nullptr, "", "Prints it as printSchema does.", "",
             [](SparkCall &c) {
                 Runtime::current().console.output(schemaTree(ownType(c).fields()) + "\n");
                 return c.nothing();
             }},
        };
        for (const std::string_view name : wordsOf("map foreach filter exists forall find count mkString "
                                                   "toList toSeq head last zipWithIndex")) {
            rows.push_back({name, nullptr, "f?", "As on a list of its fields.", "", onFieldList});
        }
        return rows;
    }();
    return table;
}

Value elementType(SparkCall &c) {
    return typeValue(ownType(c).element().type);
}

Value simpleTypeText(SparkCall &c) {
    return Value::string(ownType(c).simpleString());
}

} // namespace

void defineDataTypes(Binding &binding, FrameTypes &types) {
    static const MethodTable common{
        {"simpleString", "", same, "Its name as dtypes gives it.", "", simpleTypeText},
        {"json", "", same, "Its description in JSON.", "", typeAsJson},
        {"catalogString", nullptr, "", "Its name as dtypes gives it.", "", simpleTypeText},
        {"typeName", "", same, "Its name as printSchema gives it.", "",
         [](SparkCall &c) { return Value::string(ownType(c).typeName()); }},
        {"sql", nullptr, "", "Its name in SQL.", "",
         [](SparkCall &c) { return Value::string(ownType(c).sqlName()); }},
    };
    static const MethodTable ofField{
        {"name", attribute, same, "The column's name.", "",
         [](SparkCall &c) { return Value::string(c.self<TypeObject>().field.name); }},
        {"dataType", attribute, same, "The column's type.", "",
         [](SparkCall &c) { return typeValue(ownType(c)); }},
        {"nullable", attribute, same, "Whether it may be null.", "",
         [](SparkCall &c) { return Value::boolean(c.self<TypeObject>().field.nullable); }},
    };
    static const MethodTable ofArray{
        {"elementType", attribute, same, "The type of its items.", "", elementType}};
    static const MethodTable ofMap{
        {"keyType", attribute, same, "The type of its keys.", "",
         [](SparkCall &c) { return typeValue(ownType(c).key()); }},
        {"valueType", attribute, same, "The type of its values.", "", elementType}};

    Type &base = *binding.define("DataType", common);
    base.lacking = wordsOf("jsonValue prettyJson fromJson precision scale containsNull "
                           "valueContainsNull defaultSize");
    Type &numeric = defineType("NumericType", &base);
    for (std::size_t index = 0; index < typeClassNames.size(); ++index) {
        const auto kind = static_cast<DataType::Kind>(index);
        Type &type =
            defineType(std::string(typeClassName(kind)), DataType(kind).isNumeric() ? &numeric : &base);
        type.constructor = Value(Native::create(typeConstructor(kind)));
        types.dataTypes[kind] = &type;
    }
    binding.addTable(*types.dataTypes[DataType::Struct], structMethods());
    static const MethodTable makers{{"fromDDL", "ddl", same, "From fields as SQL declares them.", "",
                                     [](SparkCall &c) { return typeValue(toDataType(c.raw("ddl"))); }}};
    binding.addTable(*types.dataTypes[DataType::Struct], makers, NativeSpec::Role::Static);
    binding.addTable(*types.dataTypes[DataType::Array], ofArray);
    binding.addTable(*types.dataTypes[DataType::Map], ofMap);
    types.structField = binding.define("StructField", ofField);
    types.structField->lacking =
        wordsOf("metadata simpleString json jsonValue copy toDDL withComment getComment");
    types.structField->constructor = Value(
        Native::create({"StructField", "name, dataType, nullable?, metadata?", "", "", [](Call &call) {
                            return fieldValue({toName(call[0]), toDataType(call[1]), optionalFlag(call, 2)});
                        }}));
}

void addDataTypes(const Binding &binding, Module &module) {
    for (const auto &[kind, type] : binding.frames->dataTypes) {
        // In Scala a type without parameters is an object.
        const bool isClass =
            binding.dialect.isPython || kind == DataType::Decimal || kind >= DataType::DayTime;
        module.add(type->name(),
                   isClass ? Value(*type) : Value(make<TypeObject>(*type, sql::Field{"", kind})));
    }
    for (const Ref<const Type> &ancestor :
         std::span(binding.frames->dataTypes.at(DataType::Int)->ancestors()).first(2)) {
        module.add(ancestor->name(), ancestor);
    }
    module.add("StructField", Value(*binding.frames->structField));
}

Value typeValue(const DataType &type) {
    return make<TypeObject>(*types().dataTypes.at(type.kind), sql::Field{"", type});
}

bool isDataType(const Value &value) {
    return value.tryAs<TypeObject>() && !value.as<TypeObject>().isField();
}

DataType toDataType(const Value &value) {
    if (value.isString()) {
        return sql::parseDataType(value.asString());
    }
    if (!isDataType(value)) {
        wrongArgument("NOT_DATATYPE_OR_STR", "a type", value,
                      value.is(Kind::Type) ? "Call it: " + value.as<Type>().name() + "()." : "");
    }
    return value.as<TypeObject>().field.type;
}

sql::Schema toSchema(const Value &value) {
    const DataType type = toDataType(value);
    if (!type.is(DataType::Struct)) {
        wrongArgument("NOT_STR_OR_STRUCT", "a StructType, or columns as in \"name string, age int\"", value);
    }
    return type.fields();
}

std::string_view typeClassName(DataType::Kind kind) {
    return typeClassNames[static_cast<std::size_t>(kind)];
}

std::string typeRepr(const DataType &type) {
    std::vector<std::string> parts;
    if (type.isNested()) {
        for (const sql::Field &field : type.fields()) {
            parts.push_back(type.is(DataType::Struct) ? fieldRepr(field) : typeRepr(field.type));
        }
        if (!type.is(DataType::Struct)) {
            parts.push_back(flagText(type.element().nullable));
        }
    } else if (type.is(DataType::Decimal)) {
        parts.push_back(fmt::format("{},{}", type.precision, type.scale));
    } else if (type.isInterval()) {
        parts = {std::to_string(type.precision), std::to_string(type.scale)};
    } else if (!isPython()) {
        return std::string(typeClassName(type.kind));
    }
    const std::string inner = fmt::format("{}", fmt::join(parts, isPython() ? ", " : ","));
    return fmt::format("{}({})", typeClassName(type.kind),
                       isPython() && type.is(DataType::Struct) ? "[" + inner + "]" : inner);
}

} // namespace stagelight::frames
