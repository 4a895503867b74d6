#include "engine/operations/Shuffles.h"

#include "engine/eval/Native.h"
#include "engine/operations/Layouts.h"
#include "engine/rdd/DerivedRdds.h"
#include "engine/rdd/Routing.h"

#include <algorithm>

namespace stagelight::operations {
namespace {

/// `value => add(copy of zero, value)`
class StartFromZero final : public Object {
public:
    StartFromZero(Value zero, Value add) : zero(std::move(zero)), add(std::move(add)) {}

    Value call(Arguments arguments) override {
        return callWith(add, deepCopy(zero), arguments.positional[0]);
    }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) -> Value {
            Value start = in.read();
            return make<StartFromZero>(std::move(start), in.read());
        });
        out.write(zero);
        out.write(add);
    }

private:
    Value zero;
    Value add;
};

/// The step after a shuffle, which in Scala is the ShuffledRDD itself.
RddPtr mergeAfter(Operation &op, const RddPtr &input, const RddPtr &placed, Pipe merge,
                  std::vector<Value> captured) {
    return op.pipe(placed, std::move(merge),
                   {.role = Role::Merge,
                    .captured = std::move(captured),
                    .keepsPartitioner = true,
                    .jvmClass = placed == input ? "MapPartitionsRDD" : "ShuffledRDD"});
}

trace::Route::Method routingOf(const Operation &op, const Partitioner &partitioner) {
    using Method = trace::Route::Method;
    if (partitioner.function.isBound()) {
        return partitioner.kind == Partitioner::Kind::Range ? Method::Range : Method::Function;
    }
    return op.isPython() ? Method::PortableHash : Method::HashCode;
}

RddPtr asKeys(Operation &op, const RddPtr &input, const Value &value) {
    return op.pipe(input, pipes::pairWith(value), {.role = Role::Prepare});
}

RddPtr keysOf(Operation &op, const RddPtr &pairs) {
    return op.pipe(pairs, pipes::pairPart(0, nullptr), {.role = Role::Finish});
}

/// PySpark unites the tagged sides and shuffles once. Scala shuffles each side that is not yet in place.
RddPtr groupSides(Operation &op, const std::vector<RddPtr> &inputs, const Partitioner &wanted,
                  std::string_view jvmClass) {
    std::vector<RddPtr> sides;
    for (const RddPtr &input : inputs) {
        const Pipe tag = pipes::tagValues(static_cast<int>(sides.size()) + 1, op.dialect.item);
        sides.push_back(
            op.pipe(input, tag, {.role = Role::Prepare, .keepsPartitioner = true, .jvmClass = ""}));
    }
    RddPtr together = sides.front();
    if (op.isPython()) {
        for (const RddPtr &side : std::span(sides).subspan(1)) {
            together = unite(op, {together, side}, Role::Prepare);
        }
        together = partitionBy(op, together, defaultPartitioner(op, {together}, wanted));
    } else {
        const Partitioner partitioner = defaultPartitioner(op, inputs, wanted);
        for (RddPtr &side : sides) {
            side = partitionBy(op, side, partitioner, "");
        }
        together =
            op.add(std::make_shared<ConcatenatedRdd>(sides, ConcatenatedRdd::matching), std::nullopt, "");
        together->partitioner = partitioner;
    }
    return op.pipe(together, pipes::cogroup(static_cast<int>(sides.size()), op.dialect.groupType),
                   {.role = Role::Merge, .keepsPartitioner = true, .jvmClass = jvmClass});
}

} // namespace

RddPtr receive(Operation &op, const RddPtr &routed, Partitioner::Kind kind, int partitions,
               std::string_view className, std::string_view viaPy4j) {
    const auto shuffle = std::make_shared<Shuffle>();
    shuffle->id = op.session.recorder.shuffles++;
    const Rdd *lastStep = routed.get();
    while (!lastStep->role && lastStep->op == op.id && !lastStep->dependencies.empty()) {
        lastStep = &lastStep->parent();
    }
    shuffle->description = {.op = op.id,
                            .partitioning = kind,
                            .reducePartitions = partitions,
                            .combinesFirst = lastStep->role == Role::Combine};
    if (op.session.recorder.detail >= Recorder::Detail::Schedule) {
        shuffle->description.mapPartitions = routed->likelyPartitionCount();
    }
    op.session.recorder.putIfScheduling(shuffle->id, shuffle->description);
    return op.add(std::make_shared<ShuffledRdd>(routed, shuffle), Role::Receive, className, viaPy4j);
}

Partitioner defaultPartitioner(const Operation &op, const std::vector<RddPtr> &inputs, Partitioner wanted) {
    if (wanted.count > 0) {
        return wanted;
    }
    int most = 0;
    const Partitioner *largest = nullptr;
    for (const RddPtr &input : inputs) {
        const bool needsCount = !op.isPython() || !op.session.hasSetParallelism();
        most = std::max(most, needsCount ? input->partitionCount() : 0);
        if (input->partitioner && input->partitioner->count > (largest ? largest->count : 0)) {
            largest = &*input->partitioner;
        }
    }
    wanted.count = op.session.hasSetParallelism() ? op.session.parallelism : most;
    const bool reuses =
        !op.isPython() && largest && (largest->count * 10 > most || largest->count >= wanted.count);
    return reuses ? *largest : wanted;
}

RddPtr partitionBy(Operation &op, const RddPtr &input, const Partitioner &partitioner,
                   std::string_view jvmClass) {
    if (input->partitioner == partitioner) {
        return input;
    }
    RddPtr routed = op.pipe(input, pipes::routeByKey(partitioner.count, routingOf(op, partitioner)),
                            {.role = std::nullopt, .captured = {partitioner.function}, .jvmClass = ""});
    if (op.isPython()) {
        op.session.seal(*routed, op.site());
        routed = op.alias(routed, "PairwiseRDD", op.site());
    }
    RddPtr placed = receive(op, routed, partitioner.kind, partitioner.count,
                            op.isPython() ? "ShuffledRDD" : jvmClass, "partitionBy");
    placed->partitioner = partitioner;
    placed->pickling = Rdd::shuffleBatches;
    return op.isPython() ? op.alias(placed, "MapPartitionsRDD", "mapPartitions at PythonRDD.scala:170")
                         : placed;
}

RddPtr repartition(Operation &op, const RddPtr &input, int partitions) {
    const int run = op.isPython() ? 10 : 1;
    const RddPtr source = repickle(op, input, run);
    const RddPtr routed =
        op.add(std::make_shared<PipedRdd>(Dependency{source}, pipes::routeRoundRobin(partitions, run)),
               std::nullopt, "MapPartitionsRDD", "coalesce");
    const RddPtr dealt =
        receive(op, routed, Partitioner::Kind::RoundRobin, partitions, "ShuffledRDD", "coalesce");
    dealt->pickling = run;
    return op.alias(op.alias(dealt, "CoalescedRDD", "coalesce"), "MapPartitionsRDD", "coalesce");
}

RddPtr combineByKey(Operation &op, const RddPtr &input, const Combiner &combiner, const Partitioner &wanted) {
    const Partitioner partitioner = defaultPartitioner(op, {input}, wanted);
    if (input->partitioner == partitioner) {
        return mergeAfter(op, input, input, pipes::combineByKey(), {combiner.create, combiner.mergeValue});
    }
    const RddPtr combined =
        op.pipe(input, pipes::combineByKey(),
                {.role = Role::Combine, .captured = {combiner.create, combiner.mergeValue}, .jvmClass = ""});
    return mergeAfter(op, input, partitionBy(op, combined, partitioner, ""), pipes::combineByKey(),
                      {Value(), combiner.mergeCombiners});
}

RddPtr aggregateByKey(Operation &op, const RddPtr &input, const Value &zero, const Value &add,
                      const Value &merge, const Partitioner &wanted) {
    return combineByKey(op, input, {make<StartFromZero>(zero, add), add, merge}, wanted);
}

RddPtr groupByKey(Operation &op, const RddPtr &input, const Partitioner &wanted) {
    const RddPtr placed = partitionBy(op, input, defaultPartitioner(op, {input}, wanted), "");
    return mergeAfter(op, input, placed, pipes::groupByKey(op.dialect.groupType), {});
}

RddPtr distinct(Operation &op, const RddPtr &input, const Partitioner &wanted) {
    const Partitioner partitioner{.count = wanted.count > 0 || op.isPython() ? wanted.count
                                                                             : input->partitionCount()};
    if (!op.isPython() && input->partitioner && partitioner.count == input->partitionCount()) {
        // Equal records have equal keys, so they are already together.
        Piping inPlace{.role = Role::Prepare, .keepsPartitioner = true, .jvmClass = ""};
        const RddPtr keyed = op.pipe(input, pipes::pairWith(Value::none()), inPlace);
        inPlace.role = Role::Merge;
        inPlace.captured = {Value(), keepFirst()};
        RddPtr unique = keysOf(op, op.pipe(keyed, pipes::combineByKey(), inPlace));
        unique->partitioner = input->partitioner;
        return unique;
    }
    return keysOf(
        op, combineByKey(op, asKeys(op, input, Value::none()), {{}, keepFirst(), keepFirst()}, partitioner));
}

RddPtr cogroup(Operation &op, const std::vector<RddPtr> &inputs, const Partitioner &wanted) {
    const RddPtr groups = groupSides(op, inputs, wanted, "CoGroupedRDD");
    return op.isPython() ? groups : op.alias(groups, "MapPartitionsRDD");
}

RddPtr join(Operation &op, const RddPtr &left, const RddPtr &right, pipes::JoinShape shape,
            const Partitioner &wanted) {
    shape.optional = op.dialect.optional;
    return op.pipe(cogroup(op, {left, right}, wanted), pipes::join(shape),
                   {.role = Role::Finish, .keepsPartitioner = true});
}

RddPtr subtractByKey(Operation &op, const RddPtr &left, const RddPtr &right, const Partitioner &wanted) {
    const Partitioner partitioner =
        op.isPython() || wanted.count > 0
            ? wanted
            : left->partitioner.value_or(Partitioner{.count = left->partitionCount()});
    return op.pipe(groupSides(op, {left, right}, partitioner, ""), pipes::leftOnly(),
                   {.role = Role::Finish, .keepsPartitioner = true, .jvmClass = "SubtractedRDD"});
}

RddPtr subtract(Operation &op, const RddPtr &left, const RddPtr &right, const Partitioner &wanted) {
    const Value mark = op.isPython() ? Value::boolean(true) : Value::none();
    const RddPtr kept = asKeys(op, left, mark);
    return keysOf(op, subtractByKey(op, kept, asKeys(op, right, mark), wanted));
}

RddPtr intersection(Operation &op, const RddPtr &left, const RddPtr &right, const Partitioner &wanted) {
    const RddPtr first = asKeys(op, left, Value::none());
    const RddPtr groups = cogroup(op, {first, asKeys(op, right, Value::none())}, wanted);
    const RddPtr common = op.pipe(groups, pipes::commonKeys(), {.role = Role::Finish});
    return op.isPython() ? common : op.alias(common, "MapPartitionsRDD");
}

const Value &keepFirst() {
    static const Value function(Native::create(
        {.name = "first", .parameters = "a, b", .invoke = [](Call &call) { return call[0]; }}));
    return function;
}

const Value &addCounts() {
    static const Value function(
        Native::create({.name = "add", .parameters = "a, b", .invoke = [](Call &call) {
                            return Value::integer(call[0].asInteger() + call[1].asInteger());
                        }}));
    return function;
}

} // namespace stagelight::operations
