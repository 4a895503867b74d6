#include "engine/api/frames/Rows.h"

#include "engine/api/frames/DataTypes.h"
#include "engine/api/frames/FrameObjects.h"
#include "engine/eval/Spelling.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Printing.h"
#include "engine/library/scala/Scala.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

namespace stagelight::frames {
namespace {

class RowShape final : public Type {
public:
    RowShape(const Type &row, sql::Schema columns)
        : Type("Row", ancestorsOf(row)), schema(std::move(columns)) {
        // Scala's Rows have no members for their fields, and in Python those of a tuple come first.
        for (std::size_t index = 0; isPython() && index < schema.size(); ++index) {
            const std::string &name = schema[index].name;
            fields.push_back(forever(Value::string(name == "count" || name == "index" ? "" : name)));
        }
    }

    const sql::Schema schema;

private:
    static std::vector<Ref<const Type>> ancestorsOf(const Type &row) {
        std::vector<Ref<const Type>> all = row.ancestors();
        all.emplace(all.begin(), row);
        return all;
    }
};

const sql::Schema &columnsOf(const Value &row) {
    static const sql::Schema none;
    const auto *shape = dynamic_cast<const RowShape *>(row.object().type());
    return shape ? shape->schema : none;
}

std::optional<std::size_t> findRowField(const Value &row, std::string_view name) {
    const sql::Schema &columns = columnsOf(row);
    const std::size_t index = std::ranges::find(columns, name, &sql::Field::name) - columns.begin();
    return index < std::min(columns.size(), itemsOf(row).size()) ? std::optional(index) : std::nullopt;
}

std::string rowFieldHint(const Value &row, std::string_view name) {
    const std::vector<std::string> names = fieldNamesOf(row);
    const std::string likely = didYouMean(name, names);
    return !likely.empty() ? likely
           : names.empty() ? "This Row's fields have no names."
                           : fmt::format("Its fields are {}.", fmt::join(names, ", "));
}

/// A Row made by position can be called, with the values for the names that it holds.
Value namedRow(std::span<const Value> names, std::span<const Value> values) {
    sql::Schema schema;
    for (const Value &name : names) {
        schema.push_back({toName(name)});
    }
    return Tuple::of(values, &rowShape(schema));
}

Value constructPythonRow(Call &call) {
    if (!call.rest.empty() && !call.keywords.empty()) {
        fail("ValueError", "[CANNOT_SET_TOGETHER] args and kwargs should not be set together.");
    }
    std::vector<Value> names;
    std::vector<Value> values;
    for (const Keyword &keyword : call.keywords) {
        names.push_back(keyword.name);
        values.push_back(keyword.value);
    }
    return names.empty() ? Tuple::of(call.rest, types().row) : namedRow(names, values);
}

Value pythonRowText(Call &call) {
    const sql::Schema &columns = columnsOf(call[0]);
    if (call[0].object().type() == types().row) {
        return Value::string("<Row(" + py::reprList(itemsOf(call[0])) + ")>");
    }
    std::string text = "Row(";
    for (std::size_t index = 0; index < std::min(columns.size(), itemsOf(call[0]).size()); ++index) {
        text += fmt::format("{}{}={}", index == 0 ? "" : ", ", columns[index].name,
                            py::repr(itemsOf(call[0])[index]));
    }
    return Value::string(text + ")");
}

Value rowAsDict(const Value &value, bool isRecursive) {
    const NestingGuard guard;
    const auto inner = [&](const Value &item) { return isRecursive ? rowAsDict(item, true) : item; };
    if (py::isList(value)) {
        std::vector<Value> items(itemsOf(value).size());
        std::ranges::transform(itemsOf(value), items.begin(), inner);
        return makeList(std::move(items));
    }
    if (value.is(Kind::Dict) && !value.object().type()) {
        Ref<Dict> copy = make<Dict>();
        for (const KeyTable::Entry &entry : value.as<Dict>().table()) {
            copy->table()[entry.key] = inner(entry.value);
        }
        return copy;
    }
    if (!py::isInstance(value, *types().row)) {
        return value;
    }
    Ref<Dict> dict = make<Dict>();
    for (std::size_t index = 0; index < std::min(columnsOf(value).size(), itemsOf(value).size()); ++index) {
        dict->table()[Value::string(columnsOf(value)[index].name)] = inner(itemsOf(value)[index]);
    }
    return dict;
}

Type &definePythonRow() {
    Type &row = defineType("Row", &py::tupleType());
    row.members[Value::string("__module__")] = forever(Value::string("pyspark.sql.types"));
    row.constructor = Value(Native::create({"Row", "*values, **fields", "A record with named fields.",
                                            "Row(name='Moss', age=3)", constructPythonRow}));
    addMethods(
        row,
        {
            py::special("__repr__", "", pythonRowText),
            py::special("__call__", "*values",
                        [](Call &call) {
                            if (call.rest.size() > itemsOf(call[0]).size()) {
                                fail("ValueError",
                                     fmt::format("[TOO_MANY_VALUES] Expected {} values for `fields`, got {}.",
                                                 itemsOf(call[0]).size(), call.rest.size()));
                            }
                            return namedRow(itemsOf(call[0]), call.rest);
                        }),
            py::special("__getitem__", "item",
                        [](Call &call) {
                            if (!call[1].isString()) {
                                return py::sequenceItem(call[0], call[1]);
                            }
                            const std::optional<std::size_t> index = findRowField(call[0], call.text(1));
                            if (!index) {
                                fail("ValueError", std::string(call.text(1)),
                                     "A Row has no field of that name. " +
                                         rowFieldHint(call[0], call.text(1)));
                            }
                            return itemsOf(call[0])[*index];
                        }),
            py::special("__getattr__", "name",
                        [](Call &call) -> Value {
                            fail("AttributeError",
                                 fmt::format("[ATTRIBUTE_NOT_SUPPORTED] Attribute `{}` is not supported.",
                                             call.text(1)),
                                 rowFieldHint(call[0], call.text(1)));
                        }),
            py::special("__contains__", "item",
                        [](Call &call) {
                            return Value::boolean(columnsOf(call[0]).empty()
                                                      ? std::ranges::any_of(itemsOf(call[0]),
                                                                            [&](const Value &item) {
                                                                                return equals(item, call[1]);
                                                                            })
                                                      : call[1].isString() &&
                                                            findRowField(call[0], call.text(1)));
                        }),
            py::property("__fields__", "The names of its fields.",
                         [](Call &call) { return nameList(fieldNamesOf(call[0])); }),
            {"asDict", "recursive?", "Its fields as a dict.", "",
             [](Call &call) { return rowAsDict(call[0], py::flagOr(call, 1, false)); }},
        });
    return row;
}

std::size_t scalaRowIndex(const Value &row, const Value &key) {
    if (key.isString()) {
        const std::optional<std::size_t> index = findRowField(row, key.asString());
        if (!index) {
            fail("java.lang.IllegalArgumentException",
                 fmt::format("[FIELD_NOT_FOUND] No such struct field `{}` in `{}`. SQLSTATE: 42704",
                             key.asString(), fmt::join(fieldNamesOf(row), "`, `")),
                 rowFieldHint(row, key.asString()));
        }
        return *index;
    }
    if (!key.isInteger()) {
        wrongArgument("", "Int", key);
    }
    if (key.asInteger() < 0 || key.asInteger() >= std::ssize(itemsOf(row))) {
        fail("java.lang.ArrayIndexOutOfBoundsException",
             fmt::format("Index {} out of bounds for length {}", key.asInteger(), itemsOf(row).size()));
    }
    return key.asInteger();
}

/// As the JVM unboxes: a null becomes zero, and a value of another class is an error.
Value unboxedAs(const Value &value, std::string_view type) {
    static const std::map<std::string_view, Value> zeros{
        {"Int", Value::int32(0)},           {"Short", Value::int32(0)}, {"Byte", Value::int32(0)},
        {"Long", Value::integer(0)},        {"Double", Value::real(0)}, {"Float", Value::float32(0)},
        {"Boolean", Value::boolean(false)}, {"String", Value::none()}};
    const auto zero = zeros.find(type);
    if (zero == zeros.end() || (type == "String" && value.isString())) {
        return value;
    }
    if (!value.isNone() && value.kind() != zero->second.kind()) {
        fail("java.lang.ClassCastException",
             fmt::format("class {} cannot be cast to class {}", scala().typeOf(value).name(), type),
             "Ask for the type that printSchema() shows. Counts and sums of whole numbers are Long.");
    }
    return value.isNone() ? zero->second : value;
}

Value rowItem(Call &call) {
    return itemsOf(call[0])[scalaRowIndex(call[0], call[1])];
}

/// getInt and its like, whose name says the type.
Value rowItemOfType(Call &call) {
    const Value item = rowItem(call);
    const std::string_view type = call.native.spec.name.substr(3);
    if (item.isNone() && unboxedAs(item, type).isNumber()) {
        fail(
            "org.apache.spark.SparkRuntimeException",
            fmt::format("[ROW_VALUE_IS_NULL] Found NULL in a row at the index {}, expected a non-NULL value.",
                        scala().toText(call[1])),
            "Test with isNullAt first.");
    }
    return unboxedAs(item, type);
}

Value rowItems(Call &call) {
    return makeArraySeq({itemsOf(call[0]).begin(), itemsOf(call[0]).end()});
}

Value joinedRow(const Value &row, std::string_view start, std::string_view separator, std::string_view end) {
    std::vector<std::string> texts;
    for (const Value &item : itemsOf(row)) {
        texts.push_back(scala().toText(item));
    }
    return Value::string(fmt::format("{}{}{}", start, fmt::join(texts, separator), end));
}

Value rowSize(Call &call) {
    return Value::int32(static_cast<int>(itemsOf(call[0]).size()));
}

Type &defineScalaRow() {
    constexpr NativeSpec::Role onCompanion = NativeSpec::Role::Static;
    Type &row = defineType("Row");
    row.constructor = Value(Native::create(
        {"Row", "*values", "", "", [](Call &call) { return Tuple::of(call.rest, types().row); }}));
    addMethods(
        row, {
                 {"fromSeq", "values", "", "",
                  [](Call &call) { return Tuple::of(scala().collect(call[0]), types().row); }, onCompanion},
                 {"unapplySeq", "row", "", "",
                  [](Call &call) {
                      return scala().isInstance(call[0], "Row") ? makeSome(rowItems(call)) : scalaNone();
                  },
                  onCompanion},
                 {"toString", "", "", "", [](Call &call) { return joinedRow(call[0], "[", ",", "]"); }},
                 {"mkString", "start?, separator?, end?", "", "",
                  [](Call &call) {
                      return call.has(3) ? joinedRow(call[0], call.text(1), call.text(2), call.text(3))
                                         : joinedRow(call[0], "", call.has(1) ? call.text(1) : "", "");
                  }},
                 {"apply", "i", "", "", rowItem},
                 {"get", "i", "", "", rowItem},
                 {"getAs", "field, *, types?", "", "",
                  [](Call &call) {
                      const TypeArgument *type = typeArgument(call.valueOr(2, {}));
                      return unboxedAs(rowItem(call), type ? type->written.simpleName() : "");
                  }},
                 {"isNullAt", "i", "", "", [](Call &call) { return Value::boolean(rowItem(call).isNone()); }},
                 {"anyNull", "", "", "",
                  [](Call &call) {
                      return Value::boolean(std::ranges::any_of(itemsOf(call[0]), &Value::isNone));
                  }},
                 {"fieldIndex", "name", "", "",
                  [](Call &call) { return Value::int32(static_cast<int>(scalaRowIndex(call[0], call[1]))); }},
                 {"getValuesMap", "fieldNames", "", "",
                  [](Call &call) {
                      KeyTable entries;
                      for (const Value &name : scala().collect(call[1])) {
                          entries[name] = itemsOf(call[0])[scalaRowIndex(call[0], name)];
                      }
                      return makeScalaMap(std::move(entries));
                  }},
                 {"schema", "", "", "",
                  [](Call &call) {
                      return columnsOf(call[0]).empty()
                                 ? Value::none()
                                 : typeValue(sql::DataType::structOf(columnsOf(call[0])));
                  }},
                 {"toSeq", "", "", "", rowItems},
                 {"length", "", "", "", rowSize},
                 {"size", "", "", "", rowSize},
             });
    for (const std::string_view getter : wordsOf(
             "getString getInt getLong getShort getByte getDouble getFloat getBoolean getDate getTimestamp "
             "getDecimal getSeq getMap getStruct")) {
        addMethods(row, {{getter, "i", "", "", rowItemOfType}});
    }
    row.lacking = wordsOf("json prettyJson copy getList getJavaMap getLocalDate getInstant fromTuple empty");
    return row;
}

bool isSameSchema(const sql::Schema &left, const sql::Schema &right) {
    return std::ranges::equal(left, right, [](const sql::Field &one, const sql::Field &other) {
        return one.name == other.name && one.nullable == other.nullable && one.type == other.type;
    });
}

} // namespace

Type &defineRowType(bool isPython) {
    return isPython ? definePythonRow() : defineScalaRow();
}

const Type &rowShape(const sql::Schema &schema) {
    const Type &row = *types().row;
    // A function that makes Rows asks for the same shape for each record.
    static thread_local const RowShape *latest = nullptr;
    if (latest && latest->ancestors().front().get() == &row && isSameSchema(latest->schema, schema)) {
        return *latest;
    }
    static std::mutex mutex;
    static std::map<std::pair<const Type *, std::string>, const RowShape *> shapes;
    const std::string key = typeRepr(sql::DataType::structOf(schema));
    const std::scoped_lock lock(mutex);
    const RowShape *&shape = shapes[{&row, key}];
    if (!shape) {
        shape = &forever(make<RowShape>(row, schema)).as<RowShape>();
    }
    return *(latest = shape);
}

std::vector<std::string> fieldNamesOf(const Value &record) {
    std::vector<std::string> names;
    for (const sql::Field &column : columnsOf(record)) {
        names.push_back(column.name);
    }
    if (const Type *shape = record.object().type(); shape && names.empty()) {
        for (const Value &field : shape->fields) {
            names.emplace_back(field.asString());
        }
    }
    return names;
}

} // namespace stagelight::frames
