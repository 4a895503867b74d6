// The methods of a Dataset that take Scala functions of its objects.

#include "engine/api/frames/DataTypes.h"
#include "engine/api/frames/FrameMethods.h"
#include "engine/api/frames/Inference.h"
#include "engine/api/frames/Rehearsal.h"
#include "engine/api/frames/TypedAggregates.h"
#include "engine/eval/scala/NativeClosure.h"
#include "engine/library/scala/Scala.h"
#include "engine/sql/io/Formats.h"
#include "engine/sql/plan/ExprTrees.h"

#include <list>

namespace stagelight::frames {
namespace {

using TypedMode = sql::TypedFunction::Mode;

/// What the call says that its function gives, or else what a rehearsal finds.
Encoder resultEncoder(const SparkCall &c, const Frame &input, sql::TypedFunction function,
                      const Exprs &keys = {}) {
    if (const auto *given = c.raw("encoder").tryAs<EncoderObject>()) {
        return given->encoder;
    }
    if (const std::optional<Encoder> declared = declaredEncoder(c.raw("types"))) {
        return *declared;
    }
    function.mode = function.mode == TypedMode::AppendColumns ? TypedMode::Map : function.mode;
    return encoderByRehearsal(*input.context,
                              sql::typed(input.plan, std::move(function), objectColumn(), keys));
}

Value applyTyped(const SparkCall &c, const Frame &input, sql::TypedFunction function,
                 const Exprs &keys = {}) {
    function.name = c.call.native.spec.name;
    const Encoder element = resultEncoder(c, input, function, keys);
    function.encode = taskEncoder(element);
    Frame result = input.with(sql::typed(input.plan, std::move(function), element.schema(), keys));
    result.element = element;
    return made(c, std::move(result));
}

template <TypedMode Mode>
Value mapObjects(SparkCall &c) {
    return applyTyped(c, frameOf(c),
                      {.mode = Mode, .decode = frameOf(c).taskDecoder(), .function = c.function("func")});
}

/// What groupByKey gives.
class KeyedObject final : public DriverObject {
public:
    KeyedObject(Frame values, PlanPtr withKeys, Encoder key)
        : DriverObject(*types().keyed), values(std::move(values)), withKeys(std::move(withKeys)),
          key(std::move(key)) {}

    Exprs keys() const {
        return {withKeys->output.begin() + std::ssize(values.plan->output), withKeys->output.end()};
    }
    ExprPtr wholeKey() const {
        return sql::alias(key.isFlat() ? keys().front() : sql::call("struct", keys()), "key");
    }
    /// Each key with these columns, as tuples.
    Frame aggregated(const Exprs &aggregates, std::vector<Encoder> elements) const {
        Frame result =
            values.with(sql::aggregate(withKeys, keys(), sql::joinedLists({wholeKey()}, aggregates)));
        elements.insert(elements.begin(), key);
        result.element = Encoder::holding(Encoder::Form::Product, std::move(elements));
        return result;
    }

    const Frame values;
    const PlanPtr withKeys; ///< The values' columns, then the key's.
    const Encoder key;
};

Value groupByFunction(SparkCall &c) {
    const Frame &frame = frameOf(c);
    sql::TypedFunction function{.mode = TypedMode::AppendColumns,
                                .decode = frame.taskDecoder(),
                                .function = c.function("func"),
                                .name = "groupByKey"};
    const Encoder key = resultEncoder(c, frame, function);
    function.encode = taskEncoder(key);
    // The key's columns must not answer to the names of the values'.
    sql::Schema columns = key.schema();
    if (key.isFlat()) {
        columns.front().name = "key";
    }
    preview(c, frame);
    return make<KeyedObject>(frame, frame.with(sql::typed(frame.plan, std::move(function), columns)).plan,
                             key);
}

const KeyedObject &keyedOf(const SparkCall &c) {
    return c.self<KeyedObject>();
}

Value aggregateByKey(SparkCall &c) {
    const Exprs aggregates = withAggregators(toColumns(c.call.rest), keyedOf(c).values);
    std::vector<Encoder> elements;
    const Frame &values = keyedOf(c).values;
    const PlanPtr alone = values.with(sql::aggregate(values.plan, {}, aggregates)).plan;
    for (const Value &each : c.call.rest) {
        const auto *column = each.tryAs<ColumnObject>();
        elements.push_back(column && column->element
                               ? *column->element
                               : Encoder::of({"", alone->output.at(elements.size())->type}));
    }
    return made(c, keyedOf(c).aggregated(aggregates, std::move(elements)));
}

/// `(key, values) => results`, from a function of two arguments that gives one result or many.
template <bool GivesMany>
Value callOnGroup(std::span<const Value> held, Arguments arguments) {
    Value result = callValue(held[0], {itemsOf(arguments.positional[0])});
    return GivesMany ? result : makeScalaList({std::move(result)});
}

Value mapEachGroup(const SparkCall &c, Value function) {
    const KeyedObject &keyed = keyedOf(c);
    return applyTyped(c, {keyed.values.context, keyed.withKeys},
                      {.mode = TypedMode::FlatMapGroups,
                       .decode = keyed.values.taskDecoder(),
                       .function = std::move(function),
                       .decodeKey = makeDecoder(keyed.key)},
                      keyed.keys());
}

/// Merges two values as columns hold them. It holds the function, a decoder and an encoder.
Value mergeHeld(std::span<const Value> held, Arguments arguments) {
    const std::span<const Value> pair = itemsOf(arguments.positional[0]);
    const Value merged =
        callWith(held[0], callWith(held[1], makeTuple(pair[0])), callWith(held[1], makeTuple(pair[1])));
    const Value row = callWith(held[2], makeTuple(merged));
    return itemsOf(row)[0];
}

Value firstOfRow(std::span<const Value> held, Arguments arguments) {
    const Value tuple = callValue(held[0], arguments);
    return itemsOf(tuple)[0];
}

Value reduceEachGroup(SparkCall &c) {
    const Frame &values = keyedOf(c).values;
    const Encoder element = values.element.value_or(Encoder::forRows(values.plan->schema()));
    // The columns take the element's own order and types, which merged values have too.
    const Encoder bound = element.readingRows(values.plan->schema());
    Exprs fields;
    for (const Encoder &part : bound.isFlat() ? std::vector<Encoder>() : bound.parts) {
        fields.push_back(
            sql::alias(sql::cast(values.plan->output[part.position], part.field.type), part.field.name));
    }
    const ExprPtr whole = bound.isFlat() ? sql::cast(values.plan->output.front(), element.field.type)
                                         : sql::call("struct", fields);
    const Encoder single = Encoder::holding(Encoder::Form::Product, {element});
    Value merge = makeClosure(
        mergeHeld, {c.function("f"), makeClosure(firstOfRow, {makeDecoder(single)}), makeEncoder(single)});
    const auto function = std::make_shared<sql::UserFunction>(sql::UserFunction{
        .name = "reduce", .result = {"", element.field.type}, .bind = [merge](const sql::Schema &) {
            return Value(merge);
        }});
    const std::string className =
        element.maker.isBound() ? element.maker.as<Type>().name()
        : element.isFlat()
            ? (element.field.nullable ? "java.lang." + element.className : sql::foldName(element.className))
            : "scala.Tuple" + std::to_string(element.parts.size());
    return made(c, keyedOf(c).aggregated(
                       {sql::alias(sql::userReduce(function, whole), "ReduceAggregator(" + className + ")")},
                       {element}));
}

Value mapKeyedValues(SparkCall &c) {
    const KeyedObject &keyed = keyedOf(c);
    const Frame &old = keyed.values;
    sql::TypedFunction function{.mode = TypedMode::AppendColumns,
                                .decode = old.decoder(),
                                .function = c.function("func"),
                                .name = "mapValues"};
    const Encoder element = resultEncoder(c, {old.context, keyed.withKeys}, function);
    function.encode = taskEncoder(element);
    const PlanPtr all = old.with(sql::typed(keyed.withKeys, std::move(function), element.schema())).plan;
    const Exprs fresh(all->output.begin() + std::ssize(keyed.withKeys->output), all->output.end());
    const PlanPtr withKeys = old.with(sql::project(all, sql::joinedLists(fresh, keyed.keys()))).plan;
    const Frame values{old.context, old.with(sql::project(withKeys, fresh)).plan, element};
    preview(c, values);
    return make<KeyedObject>(values, withKeys, keyed.key);
}

Value distinctKeys(SparkCall &c) {
    Frame keys = keyedOf(c).values.with(sql::distinct(sql::project(keyedOf(c).withKeys, keyedOf(c).keys())));
    keys.element = keyedOf(c).key;
    return made(c, std::move(keys));
}

/// Spells rows as JSON. The writer is the driver's, and outlives every task that uses it.
class JsonSpeller final : public Object {
public:
    explicit JsonSpeller(const sql::LineWriter &writer) : writer(writer) {}

    bool isCallable() const override { return true; }
    Value call(Arguments arguments) override {
        std::string line;
        writer.append(line, itemsOf(arguments.positional[0]));
        return Value::string(line);
    }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) -> Value {
            return make<JsonSpeller>(*std::bit_cast<const sql::LineWriter *>(in.readPlain<std::uintptr_t>()));
        });
        out.writePlain(std::bit_cast<std::uintptr_t>(&writer));
    }

private:
    const sql::LineWriter &writer;
};

Value rowsAsJson(SparkCall &c) {
    const Frame &frame = frameOf(c);
    sql::Options none;
    const Value speller =
        make<JsonSpeller>(Runtime::current().state<std::list<sql::LineWriter>>().emplace_back(
            sql::jsonWriter(frame.plan->schema(), none)));
    Frame lines = frame.with(sql::typed(
        frame.plan, {.decode = speller, .function = identityFunction(), .name = "toJSON"}, objectColumn()));
    lines.element = Encoder::of(objectColumn().front());
    return c.isPython() ? Value(make<RddObject>(*c.binding.rddType, frame.context->session, objectsOf(lines)))
                        : made(c, std::move(lines));
}

/// `Encoders.STRING`, `Encoders.scalaInt` and the like, whose name says the type.
Value namedEncoder(SparkCall &c) {
    std::string name(c.call.native.spec.name);
    const bool isPrimitive = name.starts_with("scala");
    name = isPrimitive ? name.substr(5) : name.front() + sql::foldName(name.substr(1));
    Encoder encoder = declaredEncoder(c.raw("types")).value_or(Encoder());
    if (name != "product") {
        encoder = encoderOfType({name});
        encoder.field.nullable = !isPrimitive;
    }
    return make<EncoderObject>(std::move(encoder));
}

} // namespace

MethodTable typedMethods() {
    constexpr const char *function = "func; encoder?, *, types?";
    return {
        {"map", nullptr, function, "Turns each object into one other.", "", mapObjects<TypedMode::Map>},
        {"flatMap", nullptr, function, "Turns each object into any number of others.", "",
         mapObjects<TypedMode::FlatMap>},
        {"mapPartitions", nullptr, function, "Turns an iterator over each partition into another.", "",
         mapObjects<TypedMode::MapPartitions>},
        {"groupByKey", nullptr, function, "Groups the objects by what a function gives for each.", "",
         groupByFunction},
        {"toJSON", "use_unicode?", "", "Each row as a line of JSON.", "df.toJSON()", rowsAsJson},
    };
}

const MethodTable &keyedMethods() {
    constexpr const char *function = "f; encoder?, *, types?";
    static const MethodTable table{
        {"count", nullptr, "", "Counts each key's objects.", "",
         [](SparkCall &c) {
             return made(
                 c, keyedOf(c).aggregated({sql::call("count", {sql::star()})}, {encoderOfType({"Long"})}));
         }},
        {"agg", nullptr, "*cols", "Works out aggregates for each key.", "", aggregateByKey},
        {"mapGroups", nullptr, function,
         "Makes one object from each key and all its objects, which all cross the shuffle.", "",
         [](SparkCall &c) { return mapEachGroup(c, makeClosure(callOnGroup<false>, {c.function("f")})); }},
        {"flatMapGroups", nullptr, function, "Makes any number of objects from each key and all its objects.",
         "", [](SparkCall &c) { return mapEachGroup(c, makeClosure(callOnGroup<true>, {c.function("f")})); }},
        {"reduceGroups", nullptr, "f", "Merges each key's objects, starting before the shuffle.", "",
         reduceEachGroup},
        {"mapValues", nullptr, "func; encoder?, *, types?", "Changes each object, and keeps its key.", "",
         mapKeyedValues},
        {"keys", nullptr, "", "Each key, once.", "", distinctKeys},
    };
    return table;
}

const MethodTable &encoderProperties() {
    static const MethodTable table{
        {"schema", nullptr, "", "The columns that such objects have.", "", [](SparkCall &c) {
             return typeValue(sql::DataType::structOf(c.self<EncoderObject>().encoder.schema()));
         }}};
    return table;
}

const MethodTable &encoderMethods() {
    static const MethodTable table = [] {
        MethodTable rows;
        for (const std::string_view name :
             wordsOf("product STRING INT LONG DOUBLE BOOLEAN scalaInt scalaLong "
                     "scalaDouble scalaFloat scalaBoolean")) {
            rows.push_back({name, nullptr, "*, types?", "Says what a Dataset holds.", "", namedEncoder});
        }
        return rows;
    }();
    return table;
}

} // namespace stagelight::frames
