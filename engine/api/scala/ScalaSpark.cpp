#include "engine/api/scala/ScalaSpark.h"

#include "engine/api/Driver.h"
#include "engine/api/LogSetup.h"
#include "engine/api/SparkMethods.h"
#include "engine/api/fetching/SparkFiles.h"
#include "engine/api/frames/Frames.h"
#include "engine/api/scala/Scalding.h"
#include "engine/library/scala/Scala.h"
#include "engine/operations/Sorts.h"

namespace stagelight {
namespace {

Dialect scalaDialect() {
    const Value array = makeScalaArray({});
    return {.groupType = &compactBufferType(),
            .arrayType = array.object().type(),
            .smallInteger = [](int number) { return Value::int32(number); },
            .wrapIterator = makeScalaIterator,
            .optional = [](const Value &value) { return makeOption(value); },
            .lessBy = lessBy};
}

/// `key => partitioner.getPartition(key)`, for a Partitioner of the program's.
class OwnPartitioning final : public Object {
public:
    explicit OwnPartitioning(Value partitioner) : partitioner(std::move(partitioner)) {}

    Value call(Arguments arguments) override {
        Value partition = scalaCall(partitioner, "getPartition", arguments.positional[0]);
        if (partition.isInteger() &&
            (partition.asInteger() < 0 ||
             partition.asInteger() >= scalaMember(partitioner, "numPartitions").asInteger())) {
            fail("java.lang.ArrayIndexOutOfBoundsException",
                 "getPartition gave " + std::to_string(partition.asInteger()),
                 "It must give a number from 0 to numPartitions - 1. A remainder of a negative hash is "
                 "negative.");
        }
        return partition;
    }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) -> Value { return make<OwnPartitioning>(in.read()); });
        out.write(partitioner);
    }

private:
    Value partitioner;
};

Value getPartition(Call &call) {
    const Partitioner &partitioner =
        call.object<PartitionerObject>(0, "a HashPartitioner or RangePartitioner").partitioner;
    return partitioner.function.isBound()
               ? Value::int32(static_cast<int>(callWith(partitioner.function, call[1]).asInteger()))
               : Value::int32(nonNegativeRemainder(scala().partitionHash(call[1]), partitioner.count));
}

Value constructRangePartitioner(Call &call) {
    const RddObject &pairs = call.object<RddObject>(1, "an RDD of pairs");
    Operation op(*pairs.session, "RangePartitioner", trace::Operator::Kind::Action, {pairs.rdd});
    const Order order{.descending = call.has(2) && !call[2].asBool()};
    return make<PartitionerObject>(
        *scalaBinding().partitionerType,
        operations::rangePartitioner(op, pairs.rdd, order, checkedPartitionCount(call.integer(0))));
}

Conf contextSettings(const Call &call) {
    if (call.has(0) && call[0].isString()) {
        Conf conf = call.has(2) && call[2].tryAs<ConfObject>() ? call[2].as<ConfObject>().conf : Conf();
        conf["spark.master"] = call.text(0);
        conf["spark.app.name"] = call.has(1) ? call.text(1) : "";
        return conf;
    }
    return call.has(0) ? call.object<ConfObject>(0, "a SparkConf").conf : Conf();
}

class ScalaBinding final : public Binding {
public:
    ScalaBinding() : Binding(scalaDialect(), nullptr) {
        contextType->constructor =
            constructorFrom("SparkContext", "master?, appName?, conf?", [](Call &call) -> Value {
                return make<ContextObject>(*scalaBinding().contextType,
                                           Driver::current().createSession(contextSettings(call)));
            });
        addMethods(*contextType, {{.name = "getOrCreate",
                                   .parameters = "config?",
                                   .invoke = [](Call &call) -> Value {
                                       return make<ContextObject>(
                                           *scalaBinding().contextType,
                                           Driver::current().getOrCreateSession(contextSettings(call)));
                                   },
                                   .role = NativeSpec::Role::Static}});
        addMethods(*sessionType, {{.name = "builder",
                                   .invoke = [](Call &) -> Value {
                                       return make<ConfObject>(*scalaBinding().builderType, Conf());
                                   },
                                   .role = NativeSpec::Role::Static}});
        addMethods(*partitionerType, {{.name = "getPartition", .parameters = "key", .invoke = getPartition}});
        defineScalding();
        statisticsType->lacking = {"merge", "copy"};
        accumulatorType->lacking = {"copy", "merge", "copyAndReset", "id", "setValue"};
        confType->lacking = {"registerKryoClasses", "setJars", "getOption",     "getInt", "getLong",
                             "getBoolean",          "remove",  "toDebugString", "unset",  "isModifiable"};
    }

    Value asFunction(const Value &value) const override { return asScalaFunction(value); }

    std::optional<Partitioner> asPartitioner(const Value &value) const override {
        if (const auto *builtIn = value.tryAs<PartitionerObject>()) {
            return builtIn->partitioner;
        }
        if (!value.isObject() || !scala().typeOf(value).isSubtypeOf(*partitionerType)) {
            return std::nullopt;
        }
        return Partitioner{.kind = Partitioner::Kind::Custom,
                           .count = checkedPartitionCount(scalaMember(value, "numPartitions").asInteger()),
                           .function = make<OwnPartitioning>(value),
                           .object = value};
    }

    Value makeMap(KeyTable entries, bool /*counts*/) const override {
        return makeScalaMap(std::move(entries));
    }

    void translate(ProgramError &error) const override {
        static const std::map<std::string_view, std::string_view> packages{
            {"SparkException", "org.apache.spark."},
            {"SparkUnsupportedOperationException", "org.apache.spark."},
            {"InvalidInputException", "org.apache.hadoop.mapred."},
            {"FileAlreadyExistsException", "org.apache.hadoop.mapred."},
            {"IllegalArgumentException", "java.lang."},
            {"IllegalStateException", "java.lang."},
            {"UnsupportedOperationException", "java.lang."},
            {"NoSuchElementException", "java.util."},
            {"IOException", "java.io."},
            {"FileNotFoundException", "java.io."}};
        if (const auto package = packages.find(error.diagnostic.name); package != packages.end()) {
            error.diagnostic.name.insert(0, package->second);
        }
        if (error.task >= 0 && error.diagnostic.name.find('.') != std::string::npos) {
            error.exception = scala().exceptionFor(ProgramError(
                {.name = "org.apache.spark.SparkException", .message = jobAbortedMessage(error)}));
        }
    }

private:
    void defineScalding() {
        pipeType = &defineType("TypedPipe");
        addTable(*pipeType, pipeSources(), NativeSpec::Role::Static);
        addTable(*pipeType, pipeMethods());
        groupedType = &defineType("Grouped", pipeType);
        addTable(*groupedType, groupedMethods());
        valuePipeType = &defineType("ValuePipe");
        addTable(*valuePipeType, valuePipeMethods());
        pipeType->lacking = groupedType->lacking = valuePipeType->lacking = {
            "write",       "save",         "snapshot",       "aggregate", "aggregateByKey",
            "hashJoin",    "hashLookup",   "sketch",         "sample",    "shard",
            "toPipe",      "distinctBy",   "groupRandomly",  "cogroup",   "mapGroup",
            "foldWithKey", "mapWithValue", "sumByLocalKeys", "debug"};
    }
};

/// A package of logging classes, in which every name is there.
class LoggingPackage final : public Module {
public:
    using Module::Module;
    Value attribute(const Value &member) override {
        const std::string_view simple = member.asString();
        const bool isKnown =
            simple.starts_with("Log") || simple == "Level" || simple.ends_with("Configurator");
        return isKnown ? logSetup(name + "." + std::string(simple)) : Value();
    }
};

std::map<std::string_view, Value> definePackages() {
    const Binding &binding = scalaBinding();
    std::map<std::string_view, Value> packages;
    const auto define = [&](std::string_view name, std::initializer_list<const Type *> types) -> Module & {
        Module &module = Module::define(std::string(name));
        for (const Type *type : types) {
            module.add(type->name(), Value(*type));
        }
        packages[name] = Value(module);
        return module;
    };
    Type &hash = defineType("HashPartitioner", binding.partitionerType);
    hash.constructor = constructorFrom("HashPartitioner", "partitions", [](Call &call) -> Value {
        return make<PartitionerObject>(*scalaBinding().partitionerType,
                                       Partitioner{.count = checkedPartitionCount(call.integer(0))});
    });
    Type &range = defineType("RangePartitioner", binding.partitionerType);
    range.constructor =
        constructorFrom("RangePartitioner", "partitions, rdd, ascending?", constructRangePartitioner);
    define("org.apache.spark", {binding.contextType, binding.confType, binding.partitionerType, &hash, &range,
                                &sparkFilesType()});
    define("org.apache.spark.rdd", {binding.rddType});
    define("org.apache.spark.storage", {binding.storageLevelType});
    define("org.apache.spark.broadcast", {binding.broadcastType});
    define("org.apache.spark.util", {binding.statisticsType});
    define("org.apache.spark.sql", {binding.sessionType});
    frames::addModules(binding, [&](std::string_view name) -> Module & {
        return packages.contains(name) ? packages.at(name).as<Module>() : define(name, {});
    });
    define("com.twitter.scalding", {binding.pipeType}).add("TextLine", textLineFunction());
    define("com.twitter.scalding.typed", {binding.pipeType, binding.groupedType});
    for (const std::string_view name : {"org.apache.log4j", "org.apache.logging.log4j",
                                        "org.apache.logging.log4j.core.config", "org.slf4j"}) {
        packages[name] = forever(make<LoggingPackage>(std::string(name)));
    }
    return packages;
}

} // namespace

const Binding &scalaBinding() {
    static const auto *const binding = new ScalaBinding;
    return *binding;
}

Value sparkPackage(std::string_view name) {
    static const std::map<std::string_view, Value> packages = definePackages();
    const auto found = packages.find(name);
    return found == packages.end() ? Value() : found->second;
}

} // namespace stagelight
