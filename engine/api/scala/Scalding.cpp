#include "engine/api/scala/Scalding.h"

#include "engine/api/scala/Semigroup.h"
#include "engine/library/scala/Scala.h"
#include "engine/operations/Actions.h"
#include "engine/operations/Layouts.h"
#include "engine/operations/Shuffles.h"
#include "engine/operations/Sorts.h"
#include "engine/operations/Sources.h"

namespace stagelight {
namespace {

/// A pipe, with the order that `sortBy` asked for within each key. Its reducer applies that later.
class PipeObject final : public RddObject {
public:
    PipeObject(const Type &type, const SparkCall &c, RddPtr rdd, std::optional<Order> order = std::nullopt)
        : RddObject(type, c.session(), std::move(rdd)), order(std::move(order)) {}
    std::optional<std::string> repr() const override { return type()->name(); }

    const std::optional<Order> order;
};

/// `values => values.method(arguments)`, after sorting them if there is an order.
class OnGroup final : public Object {
public:
    OnGroup(std::optional<Order> order, Value method, Value arguments)
        : order(std::move(order)), method(std::move(method)), arguments(std::move(arguments)) {}

    Value call(Arguments given) override {
        std::vector<Value> values = scala().collect(given.positional[0]);
        if (order) {
            order->sort(scalaBinding().dialect, values);
        }
        const Value list = makeScalaList(std::move(values));
        if (method.asString() == "mapValueStream") {
            return callWith(itemsOf(arguments)[0], makeScalaIterator(scala().iterate(list)));
        }
        // Each of these methods takes one argument per list.
        std::vector<Arguments> lists;
        for (const Value &argument : itemsOf(arguments)) {
            lists.push_back({.positional = {&argument, 1}});
        }
        return selectMember(list, method, {.lists = lists});
    }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) -> Value {
            const bool isOrdered = in.readPlain<bool>();
            const Order copied{in.read(), in.read(), in.readPlain<bool>()};
            Value name = in.read();
            return make<OnGroup>(isOrdered ? std::optional(copied) : std::nullopt, std::move(name),
                                 in.read());
        });
        const Order written = order.value_or(Order());
        out.writePlain(order.has_value());
        out.write(written.key);
        out.write(written.ordering);
        out.writePlain(written.descending);
        out.write(method);
        out.write(arguments);
    }

private:
    std::optional<Order> order;
    Value method;
    Value arguments;
};

Partitioner oneReducer() {
    return {.count = 1};
}

const Type &textLineType() {
    static const Type &type = defineType("TextLine");
    return type;
}

Value pipeOf(SparkCall &c, const RddPtr &rdd) {
    return make<PipeObject>(*c.binding.pipeType, c, c.finish(rdd));
}

Value groupedOf(SparkCall &c, const RddPtr &rdd, std::optional<Order> order = std::nullopt) {
    return make<PipeObject>(*c.binding.groupedType, c, c.finish(rdd), std::move(order));
}

RddPtr onEachGroup(Operation &op, const PipeObject &pipe, std::string_view method,
                   std::span<const Value> arguments, bool givesOne) {
    const RddPtr groups =
        operations::sortPartitions(op, operations::groupByKey(op, pipe.rdd, oneReducer()), {});
    const Value function = make<OnGroup>(pipe.order, Value::string(method), Tuple::of(arguments));
    return op.pipe(groups, givesOne ? pipes::mapValues(nullptr) : pipes::flatMapValues(nullptr),
                   {.role = Role::Finish, .captured = {function}, .keepsPartitioner = true});
}

/// A pipe's records in the order that Scalding gives them, which for a Grouped means through its reducer.
RddPtr recordsOf(Operation &op, const Value &value) {
    const PipeObject &pipe = value.as<PipeObject>();
    const bool isReduced =
        pipe.type() != scalaBinding().groupedType || (pipe.rdd->partitioner && !pipe.order);
    return isReduced ? pipe.rdd : onEachGroup(op, pipe, "toList", {}, false);
}

RddPtr through(SparkCall &c, Pipe pipe, bool keepsKeys = false) {
    Operation &op = c.transformation();
    return op.pipe(recordsOf(op, c.call[0]), std::move(pipe),
                   {.captured = {c.function("f")}, .keepsPartitioner = keepsKeys});
}

/// For the methods after which a Grouped is still one.
Value keepingKeys(SparkCall &c, Pipe pipe) {
    return make<PipeObject>(*c.self<PipeObject>().type(), c, c.finish(through(c, std::move(pipe), true)));
}

Pipe keyedBy(const Value &key) {
    return pipes::eachBatch([key](Work &, Batch &batch) {
        Column keys{.values = std::vector(batch.size(), key)};
        batch.records = Column::pairs(std::move(keys), std::move(batch.records));
    });
}

RddPtr reducePerKey(Operation &op, const RddPtr &pairs, const Value &merge) {
    return operations::sortPartitions(
        op, operations::combineByKey(op, pairs, {{}, merge, merge}, oneReducer()), {});
}

Value sumPerKey(SparkCall &c) {
    return groupedOf(c, reducePerKey(c.transformation(), c.rdd(), semigroupPlus()));
}

template <bool Greatest>
Value extremePerKey(SparkCall &c) {
    static const Value pick(
        Native::create({.name = "pick", .parameters = "a, b", .invoke = [](Call &call) {
                            return call[scala().less(call[Greatest ? 0 : 1], call[Greatest ? 1 : 0]) ? 1 : 0];
                        }}));
    return groupedOf(c, reducePerKey(c.transformation(), c.rdd(), pick));
}

/// A method that Scala's lists have under the same name.
template <bool GivesOne>
Value likeList(SparkCall &c) {
    std::vector<Value> arguments;
    for (std::size_t index = 1; index < c.call.native.parameters.size(); ++index) {
        arguments.push_back(c.call[index]);
    }
    return groupedOf(c, onEachGroup(c.transformation(), c.self<PipeObject>(), c.call.native.spec.name,
                                    arguments, GivesOne));
}

Value ordered(SparkCall &c, const Order &order) {
    c.transformation();
    return groupedOf(c, c.rdd(), order);
}

template <bool Left, bool Right>
Value joinPipes(SparkCall &c) {
    Operation &op = c.transformation();
    return groupedOf(c,
                     operations::sortPartitions(
                         op, operations::join(op, c.rdd(), c.rdd("other"), {Left, Right}, oneReducer()), {}));
}

Value collectRecords(SparkCall &c) {
    Operation &op = c.action();
    return c.returned(makeScalaList(op.runFlat(recordsOf(op, c.call[0]))));
}

Value optionOf(SparkCall &c) {
    const std::vector<Value> records = c.action().runFlat(c.rdd());
    return c.returned(makeOption(records.empty() ? Value() : records.front()));
}

Value printLines(std::span<const Value> records) {
    for (const Value &record : records) {
        Runtime::current().console.output(scala().toText(record) + "\n");
    }
    return Value::unit();
}

Value readPipe(SparkCall &c) {
    const Value &source = c.call[0];
    if (source.isObject() && source.object().type() == &textLineType()) {
        return pipeOf(c, operations::textFile(c.source(), std::string(itemsOf(source)[0].asString()),
                                              c.session()->defaultMinPartitions()));
    }
    const std::vector<Value> items = scala().collect(source);
    return pipeOf(c, operations::parallelize(c.source(), items, c.session()->parallelism));
}

} // namespace

Pipe applyWhereDefined() {
    const auto applied = [](Work &work, Batch &batch) {
        Column results;
        work.eachRow(batch, [&](std::size_t row) {
            Value result = applyIfDefined(work.captured(), batch.records.row(row));
            results.values.push_back(result.isBound() ? makeList({std::move(result)}) : makeList());
        });
        return results;
    };
    return pipes::flatten(applied, false);
}

const Value &textLineFunction() {
    static const Value function(
        Native::create({.name = "TextLine", .parameters = "path", .invoke = [](Call &call) {
                            return Tuple::of(std::array{Value::string(call.text(0))}, &textLineType());
                        }}));
    return function;
}

const MethodTable &pipeSources() {
    static const MethodTable table{{"from", nullptr, "source",
                                    "Makes a pipe from a collection, or from TextLine(path).",
                                    "TypedPipe.from(List(1, 2, 3))", readPipe}};
    return table;
}

const MethodTable &pipeMethods() {
    static const MethodTable table{
        {"map", nullptr, "f", "Turns each record into one other.", "words.map(_.length)",
         [](SparkCall &c) { return pipeOf(c, through(c, pipes::map())); }},
        {"flatMap", nullptr, "f", "Turns each record into any number of records.", "words.flatMap(_.toList)",
         [](SparkCall &c) { return pipeOf(c, through(c, pipes::flatMap())); }},
        {"flatten", nullptr, "", "Gives the items of each record, which is a collection.",
         "words.map(_.toList).flatten",
         [](SparkCall &c) {
             return pipeOf(
                 c, through(c, pipes::flatten([](Work &, Batch &batch) { return batch.records; }, false)));
         }},
        {"collect", nullptr, "f", "Keeps and changes the records that match a case.",
         "pairs.collect { case (key, 3) => key }",
         [](SparkCall &c) { return pipeOf(c, through(c, applyWhereDefined())); }},
        {"filter", nullptr, "f", "Keeps the records that pass a test.", "words.filter(_.length < 3)",
         [](SparkCall &c) { return keepingKeys(c, pipes::filter()); }},
        {"mapValues", nullptr, "f", "Changes the value of each pair.", "pairs.mapValues(_ * 2)",
         [](SparkCall &c) { return keepingKeys(c, pipes::mapValues(nullptr)); }},
        {"flatMapValues", nullptr, "f", "Turns the value of each pair into any number of values.",
         "pairs.flatMapValues(1 to _)",
         [](SparkCall &c) { return keepingKeys(c, pipes::flatMapValues(nullptr)); }},
        {"filterKeys", nullptr, "f", "Keeps the pairs whose key passes a test.",
         "pairs.filterKeys(_.nonEmpty)",
         [](SparkCall &c) { return keepingKeys(c, pipes::filter({.onKeys = true})); }},
        {"filterNot", nullptr, "f", "Drops the records that pass a test.", "words.filterNot(_.isEmpty)",
         [](SparkCall &c) { return keepingKeys(c, pipes::filter({.inverted = true})); }},
        {"keys", nullptr, "", "Keeps only the key of each pair.", "pairs.keys",
         [](SparkCall &c) { return pipeOf(c, through(c, pipes::pairPart(0, nullptr))); }},
        {"values", nullptr, "", "Keeps only the value of each pair.", "pairs.values",
         [](SparkCall &c) { return pipeOf(c, through(c, pipes::pairPart(1, nullptr))); }},
        {"swap", nullptr, "", "Turns each (key, value) into (value, key).", "pairs.swap",
         [](SparkCall &c) {
             return pipeOf(c, through(c, pipes::eachBatch([](Work &work, Batch &batch) {
                                          work.splitPairs(batch);
                                          std::swap(batch.records.fields[0], batch.records.fields[1]);
                                      })));
         }},
        {"toTypedPipe", nullptr, "", "Its records as a plain pipe.", "pairs.group.sum.toTypedPipe",
         [](SparkCall &c) { return pipeOf(c, through(c, pipes::identity())); }},
        {"++", nullptr, "other", "The records of both pipes.", "words ++ words",
         [](SparkCall &c) {
             return pipeOf(c, operations::unite(c.transformation(), {c.rdd(), c.rdd("other")}));
         }},
        {"cross", nullptr, "other", "Pairs every record with every record of a small pipe.",
         "words.cross(pairs)",
         [](SparkCall &c) {
             Operation &op = c.transformation();
             return pipeOf(c, operations::cartesian(
                                  op, c.rdd(), operations::coalesce(op, c.rdd("other"), 1, Role::Prepare)));
         }},
        {"distinct", nullptr, "", "Keeps one of each record, in ascending order.", "words.distinct",
         [](SparkCall &c) {
             Operation &op = c.transformation();
             const RddPtr keys = op.pipe(c.rdd(), pipes::pairWith(Value::unit()), {.role = Role::Prepare});
             return pipeOf(c, op.pipe(reducePerKey(op, keys, operations::keepFirst()),
                                      pipes::pairPart(0, nullptr), {.role = Role::Finish}));
         }},
        {"limit", nullptr, "count", "Keeps the first records.", "words.limit(2)",
         [](SparkCall &c) {
             Operation &op = c.transformation();
             const RddPtr single = operations::coalesce(op, recordsOf(op, c.call[0]), 1, Role::Prepare);
             return pipeOf(c, op.pipe(single, pipes::take(std::max<std::int64_t>(0, c.integer("count")))));
         }},
        {"group", nullptr, "", "Treats pairs as grouped by key, for the next call to work on per key.",
         "pairs.group.sum",
         [](SparkCall &c) {
             c.transformation();
             return groupedOf(c, c.rdd());
         }},
        {"groupBy", nullptr, "f", "Groups records by what a function makes of them.", "words.groupBy(_.head)",
         [](SparkCall &c) { return groupedOf(c, through(c, pipes::keyBy())); }},
        {"groupAll", nullptr, "", "Puts every record in one group, whose key is ().", "words.groupAll.size",
         [](SparkCall &c) { return groupedOf(c, through(c, keyedBy(Value::unit()))); }},
        {"asKeys", nullptr, "", "Groups by the whole record, with () as each value.", "words.asKeys.size",
         [](SparkCall &c) { return groupedOf(c, through(c, pipes::pairWith(Value::unit()))); }},
        {"sumByKey", nullptr, "", "Groups pairs by key and sums each key's values.", "pairs.sumByKey",
         sumPerKey},
        {"sum", nullptr, "", "Sums all the records into one value.", "pairs.values.sum",
         [](SparkCall &c) -> Value {
             Operation &op = c.transformation();
             const RddPtr total = reducePerKey(
                 op, op.pipe(c.rdd(), keyedBy(Value::unit()), {.role = Role::Prepare}), semigroupPlus());
             return make<PipeObject>(
                 *c.binding.valuePipeType, c,
                 c.finish(op.pipe(total, pipes::pairPart(1, nullptr), {.role = Role::Finish})));
         }},
        {"join", nullptr, "other", "Matches pairs by key, giving (key, (left, right)).",
         "pairs.group.join(pairs.group.max)", joinPipes<false, false>},
        {"leftJoin", nullptr, "other", "Joins by key, and keeps left pairs that have no match.",
         "pairs.group.leftJoin(pairs.group.max)", joinPipes<true, false>},
        {"rightJoin", nullptr, "other", "Joins by key, and keeps right pairs that have no match.",
         "pairs.group.rightJoin(pairs.group.max)", joinPipes<false, true>},
        {"outerJoin", nullptr, "other",
         "Joins by key, and keeps the pairs of either side that have no match.",
         "pairs.group.outerJoin(pairs.group.max)", joinPipes<true, true>},
        {"dump", nullptr, "", "Runs the pipe and prints each record on a line.", "words.dump",
         [](SparkCall &c) { return printLines(itemsOf(collectRecords(c))); }},
        {"toList", nullptr, "", "Runs the pipe and brings its records to the driver.", "words.toList",
         collectRecords},
        {"toIterator", nullptr, "", "Runs the pipe and gives an iterator over its records.",
         "words.toIterator.next()",
         [](SparkCall &c) { return makeScalaIterator(scala().iterate(collectRecords(c))); }},
    };
    return table;
}

const MethodTable &groupedMethods() {
    static const MethodTable table{
        {"sum", nullptr, "", "Sums the values of each key.", "pairs.group.sum", sumPerKey},
        {"max", nullptr, "", "The largest value of each key.", "pairs.group.max", extremePerKey<true>},
        {"min", nullptr, "", "The smallest value of each key.", "pairs.group.min", extremePerKey<false>},
        {"size", nullptr, "", "How many values each key has.", "pairs.group.size",
         [](SparkCall &c) {
             Operation &op = c.transformation();
             const RddPtr keys = op.pipe(c.rdd(), pipes::pairPart(0, nullptr), {.role = std::nullopt});
             return groupedOf(
                 c,
                 reducePerKey(op, op.pipe(keys, pipes::pairWith(Value::integer(1)), {.role = Role::Prepare}),
                              operations::addCounts()));
         }},
        {"reduce", nullptr, "f", "Merges the values of each key with a function.",
         "pairs.group.reduce(_ + _)",
         [](SparkCall &c) {
             return c.self<PipeObject>().order
                        ? likeList<true>(c)
                        : groupedOf(c, reducePerKey(c.transformation(), c.rdd(), c.function("f")));
         }},
        {"sortBy", nullptr, "f; ord?", "Orders the values within each key.", "pairs.group.sortBy(-_)",
         [](SparkCall &c) { return ordered(c, c.order("f", false)); }},
        {"sorted", nullptr, "; ord?", "Orders the values within each key, smallest first.",
         "pairs.group.sorted", [](SparkCall &c) { return ordered(c, c.order("", false)); }},
        {"reverse", nullptr, "", "Turns the order within each key around.", "pairs.group.sorted.reverse",
         [](SparkCall &c) {
             std::optional<Order> order = c.self<PipeObject>().order;
             if (!order) {
                 failToCompile("value reverse is not a member of Grouped", "Call sortBy or sorted first.");
             }
             order->descending = !order->descending;
             return ordered(c, *order);
         }},
        {"withReducers", nullptr, "count", "Asks for several reducers, which local mode does not have.",
         "pairs.group.withReducers(2).sum", [](SparkCall &c) { return c.call[0]; }},
        {"take", nullptr, "count", "Keeps the first values of each key.", "pairs.group.take(1)",
         likeList<false>},
        {"drop", nullptr, "count", "Drops the first values of each key.", "pairs.group.drop(1)",
         likeList<false>},
        {"takeWhile", nullptr, "f", "Keeps each key's values until one fails a test.",
         "pairs.group.takeWhile(_ < 3)", likeList<false>},
        {"dropWhile", nullptr, "f", "Drops each key's values until one fails a test.",
         "pairs.group.dropWhile(_ < 3)", likeList<false>},
        {"scanLeft", nullptr, "zero; f", "Gives each key's running results.",
         "pairs.group.scanLeft(0)(_ + _)", likeList<false>},
        {"mapValueStream", nullptr, "f", "Turns an iterator over each key's values into another.",
         "pairs.group.mapValueStream(_.take(1))", likeList<false>},
        {"foldLeft", nullptr, "zero; f", "Builds one result per key, value by value.",
         "pairs.group.foldLeft(0)(_ + _)", likeList<true>},
        {"reduceLeft", nullptr, "f", "Merges each key's values in order.", "pairs.group.reduceLeft(_ + _)",
         likeList<true>},
        {"head", nullptr, "", "The first value of each key.", "pairs.group.head", likeList<true>},
        {"maxBy", nullptr, "f", "The value of each key for which a function is largest.",
         "pairs.group.maxBy(_ % 3)", likeList<true>},
        {"minBy", nullptr, "f", "The value of each key for which a function is smallest.",
         "pairs.group.minBy(_ % 3)", likeList<true>},
        {"product", nullptr, "", "Multiplies the values of each key.", "pairs.group.product", likeList<true>},
        {"count", nullptr, "f", "How many of each key's values pass a test.", "pairs.group.count(_ > 1)",
         likeList<true>},
        {"forall", nullptr, "f", "Whether all of each key's values pass a test.", "pairs.group.forall(_ > 1)",
         likeList<true>},
        {"toList", nullptr, "", "Gathers each key's values in a list.", "pairs.group.toList", likeList<true>},
        {"toSet", nullptr, "", "Gathers each key's values in a set.", "pairs.group.toSet", likeList<true>},
    };
    return table;
}

const MethodTable &valuePipeMethods() {
    static const MethodTable table{
        {"dump", nullptr, "", "Runs the pipe and prints its value as an option.", "pairs.values.sum.dump",
         [](SparkCall &c) { return printLines(std::array{optionOf(c)}); }},
        {"toOption", nullptr, "", "Runs the pipe and brings its value, if it has one.",
         "pairs.values.sum.toOption", optionOf},
        {"toTypedPipe", nullptr, "", "A pipe of its one value.", "pairs.values.sum.toTypedPipe",
         [](SparkCall &c) { return pipeOf(c, through(c, pipes::identity())); }},
    };
    return table;
}

} // namespace stagelight
