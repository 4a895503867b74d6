#include "engine/api/SparkObjects.h"

#include "engine/api/Driver.h"
#include "engine/operations/DebugString.h"

#include <fmt/format.h>

#include <cmath>

namespace stagelight {
namespace {

bool inPython() {
    return Binding::current().dialect.isPython;
}

} // namespace

std::optional<std::string> RddObject::repr() const {
    Runtime &runtime = Runtime::current();
    runtime.settings.notice(runtime.at,
                            "Printing an RDD shows its name, not its records: nothing has run yet. "
                            "To see records, print what collect() or take(10) gives.");
    session->seal(*rdd);
    return describeRdd(*rdd);
}

Ref<Iterator> RddObject::iterate() {
    fail("TypeError", "'" + type()->name() + "' object is not iterable",
         "An RDD's records are spread over its partitions. Bring them to the driver first, with collect() or "
         "take(10).");
}

void RddObject::serialize(Writer & /*out*/) const {
    fail(inPython() ? "PicklingError" : "SparkException",
         fmt::format("{} An RDD cannot be used inside a function that runs in a task (SPARK-5063).",
                     inPython() ? "[RDD_TRANSFORM_ONLY_VALID_ON_DRIVER]" : "This RDD lacks a SparkContext."),
         "Work out what you need from it before, into a variable, or join the two RDDs.");
}

const std::shared_ptr<Session> &ContextObject::session() const {
    if (!started) {
        started = Driver::current().getOrCreateSession({});
    }
    return started;
}

bool ContextObject::equals(const Value &other) const {
    const auto *context = other.tryAs<ContextObject>();
    return context && context->type() == type() && context->session() == session() &&
           context->ownConf.get() == ownConf.get();
}

std::optional<std::string> ContextObject::repr() const {
    if (!inPython() || type() != Binding::current().contextType) {
        return std::nullopt;
    }
    return fmt::format("<SparkContext master={} appName={}>", session()->setting("spark.master"),
                       session()->setting("spark.app.name"));
}

void ContextObject::serialize(Writer & /*out*/) const {
    fail(inPython() ? "PicklingError" : "SparkException",
         fmt::format("{} The {} cannot be used inside a function that runs in a task (SPARK-5063).",
                     inPython() ? "[CONTEXT_ONLY_VALID_ON_DRIVER]" : "Task not serializable.",
                     type()->name()),
         "Only the driver can make RDDs. Inside the function, work with plain lists and values.");
}

void ConfObject::serialize(Writer &out) const {
    out.begin([](Reader &in) -> Value {
        Ref<ConfObject> copy = make<ConfObject>(in.read().as<Type>(), Conf());
        for (std::size_t left = in.readSize(); left > 0; --left) {
            std::string &value = copy->conf[std::string(in.readText())];
            value = in.readText();
        }
        return copy;
    });
    out.write(Value(*type()));
    out.writeSize(conf.size());
    for (const auto &[key, value] : conf) {
        out.writeText(key);
        out.writeText(value);
    }
}

Value StorageLevelObject::attribute(const Value &name) {
    const std::map<std::string_view, Value> fields{
        {"useDisk", Value::boolean(level.disk)},
        {"useMemory", Value::boolean(level.memory)},
        {"useOffHeap", Value::boolean(level.offHeap)},
        {"deserialized", Value::boolean(level.deserialized)},
        {"description", Value::string(level.description())},
        {"replication", Binding::current().dialect.smallInteger(level.replication)}};
    const auto found = fields.find(name.asString());
    return found == fields.end() ? Value() : found->second;
}

bool StorageLevelObject::equals(const Value &other) const {
    return other.tryAs<StorageLevelObject>() && other.as<StorageLevelObject>().level == level;
}

std::optional<std::string> StorageLevelObject::repr() const {
    if (inPython()) {
        const auto word = [](bool flag) { return flag ? "True" : "False"; };
        return fmt::format("StorageLevel({}, {}, {}, {}, {})", word(level.disk), word(level.memory),
                           word(level.offHeap), word(level.deserialized), level.replication);
    }
    return fmt::format("StorageLevel({}{}{}{}{} replicas)", level.disk ? "disk, " : "",
                       level.memory ? "memory, " : "", level.offHeap ? "offheap, " : "",
                       level.deserialized ? "deserialized, " : "", level.replication);
}

Value PartitionerObject::attribute(const Value &name) {
    if (name.asString() == "partitionFunc" && partitioner.function.isBound()) {
        return partitioner.function;
    }
    return name.asString() == "numPartitions" ? Binding::current().dialect.smallInteger(partitioner.count)
                                              : Value();
}

bool PartitionerObject::equals(const Value &other) const {
    return other.tryAs<PartitionerObject>() && other.as<PartitionerObject>().partitioner == partitioner;
}

std::optional<std::string> PartitionerObject::repr() const {
    if (inPython()) {
        return std::nullopt;
    }
    const bool isHash = partitioner.kind == Partitioner::Kind::Hash;
    return fmt::format("org.apache.spark.{}Partitioner@{:x}", isHash ? "Hash" : "Range", partitioner.count);
}

void PartitionerObject::serialize(Writer &out) const {
    out.begin([](Reader &in) -> Value {
        const Value type = in.read();
        return make<PartitionerObject>(
            type.as<Type>(), Partitioner{in.readPlain<Partitioner::Kind>(), in.readPlain<int>(), in.read()});
    });
    out.write(Value(*type()));
    out.writePlain(partitioner.kind);
    out.writePlain(partitioner.count);
    out.write(partitioner.function);
}

std::optional<std::string> StatisticsObject::repr() const {
    const auto shown = [](double number) {
        const std::string text = Runtime::current().language.toText(Value::real(number));
        return inPython() || !std::isfinite(number) ? text : fmt::format("{:f}", number);
    };
    return fmt::format("(count: {:.0f}, mean: {}, stdev: {}, max: {}, min: {})", moments.count,
                       shown(moments.mean), shown(std::sqrt(moments.variance(false))), shown(moments.most),
                       shown(moments.least));
}

void StatisticsObject::serialize(Writer &out) const {
    out.begin([](Reader &in) -> Value {
        return make<StatisticsObject>(*Binding::current().statisticsType,
                                      in.readPlain<operations::Moments>());
    });
    out.writePlain(moments);
}

} // namespace stagelight
