#include "engine/api/Binding.h"

#include "engine/api/Driver.h"
#include "engine/api/SparkMethods.h"
#include "engine/api/frames/Exceptions.h"
#include "engine/api/frames/FrameObjects.h"
#include "engine/api/frames/Frames.h"
#include "engine/api/plotting/Plotting.h"
#include "engine/library/python/Python.h"

#include <fmt/format.h>

namespace stagelight {
namespace {

Value invokeSparkMethod(Call &call) {
    const Binding &binding = Binding::current();
    try {
        SparkCall sparkCall(call, binding);
        return binding.methodOf(call.native).invoke(sparkCall);
    } catch (ProgramError &error) {
        if (error.isCatchable() && !error.exception.isBound() &&
            !(binding.isOfFrames(call.native) && frames::translateError(error, binding.dialect.isPython))) {
            binding.translate(error);
        }
        throw;
    }
}

void addStorageLevels(Type &type, bool isPython) {
    const auto add = [&](const std::string &name, StorageLevel level) {
        type.members[forever(Value::string(name))] = forever(make<StorageLevelObject>(type, level));
    };
    const auto addReplicated = [&](const std::string &name, StorageLevel level) {
        add(name, level);
        level.replication = 2;
        add(name + "_2", level);
    };
    add("NONE", {});
    addReplicated("DISK_ONLY", {.disk = true});
    add("DISK_ONLY_3", {.disk = true, .replication = 3});
    addReplicated("MEMORY_ONLY", {.memory = true, .deserialized = !isPython});
    addReplicated("MEMORY_AND_DISK", {.disk = true, .memory = true, .deserialized = !isPython});
    add("OFF_HEAP", {.disk = true, .memory = true, .offHeap = true});
    if (isPython) {
        add("MEMORY_AND_DISK_DESER", {.disk = true, .memory = true, .deserialized = true});
    } else {
        addReplicated("MEMORY_ONLY_SER", {.memory = true});
        addReplicated("MEMORY_AND_DISK_SER", {.disk = true, .memory = true});
    }
}

} // namespace

Value constructorFrom(std::string_view name, std::string_view parameters, Value (*invoke)(Call &)) {
    return Value(Native::create({.name = name, .parameters = parameters, .invoke = invoke}));
}

const char *SparkMethod::parametersIn(bool isPython) const {
    const char *parameters = isPython || (scala && std::string_view(scala) == same) ? python : scala;
    return parameters && std::string_view(parameters) == attribute ? "" : parameters;
}

const MethodTable &rddMethods() {
    static const MethodTable table = [] {
        MethodTable all;
        for (const MethodTable &part :
             {narrowMethods(), wideMethods(), actionMethods(), rddPropertyMethods()}) {
            all.insert(all.end(), part.begin(), part.end());
        }
        return all;
    }();
    return table;
}

Binding::Binding(const Dialect &dialect, const Type *root) : dialect(dialect), root(root) {
    rddType = define("RDD", rddMethods());
    fusedRddType = &defineType("PipelinedRDD", rddType);
    contextType = define("SparkContext", contextMethods());
    confType = define("SparkConf", confMethods());
    confType->constructor = constructorFrom("SparkConf", "loadDefaults?", [](Call &) -> Value {
        return make<ConfObject>(*current().confType, Driver::current().request.conf);
    });
    sessionType = define("SparkSession", sessionMethods());
    builderType = define("Builder", builderMethods());
    broadcastType = define("Broadcast", broadcastMethods());
    accumulatorType = define("Accumulator", accumulatorMethods());
    statisticsType = define("StatCounter", statisticsMethods());
    partitionerType = &defineType("Partitioner", root);
    storageLevelType = &defineType("StorageLevel", root);
    addStorageLevels(*storageLevelType, dialect.isPython);

    rddType->lacking = fusedRddType->lacking = {"pipe",
                                                "barrier",
                                                "withResources",
                                                "getResourceProfile",
                                                "countApprox",
                                                "sumApprox",
                                                "meanApprox",
                                                "countApproxDistinct",
                                                "countApproxDistinctByKey",
                                                "countByValueApprox",
                                                "countByKeyApprox",
                                                "saveAsHadoopFile",
                                                "saveAsHadoopDataset",
                                                "saveAsNewAPIHadoopFile",
                                                "saveAsNewAPIHadoopDataset",
                                                "saveAsSequenceFile",
                                                "saveAsPickleFile",
                                                "saveAsObjectFile",
                                                "zipPartitions",
                                                "sampleByKeyExact",
                                                "filterByRange",
                                                "dependencies",
                                                "preferredLocations",
                                                "toJavaRDD"};
    contextType->lacking = {"hadoopFile",
                            "hadoopRDD",
                            "newAPIHadoopFile",
                            "newAPIHadoopRDD",
                            "sequenceFile",
                            "pickleFile",
                            "objectFile",
                            "binaryFiles",
                            "binaryRecords",
                            "hadoopConfiguration",
                            "addPyFile",
                            "addJar",
                            "runJob",
                            "statusTracker",
                            "resources",
                            "register",
                            "getPersistentRDDs",
                            "sparkUser",
                            "_jsc"};
    sessionType->lacking = {"readStream", "streams", "getActiveSession", "active", "time",
                            "tvf",        "udtf",    "dataSource"};
    isDefiningFrames = true;
    frames::defineTypes(*this);
    addTable(*frames->frame, plotting::sparkFrameMethods());
    isDefiningFrames = false;
}

const Binding &Binding::current() {
    return &Runtime::current().language == &python() ? pythonBinding() : scalaBinding();
}

Type *Binding::define(std::string name, const MethodTable &table) {
    Type &type = defineType(std::move(name), root);
    addTable(type, table);
    return &type;
}

void Binding::addTable(Type &type, const MethodTable &table, NativeSpec::Role role) {
    for (const SparkMethod &method : table) {
        const char *parameters = method.parametersIn(dialect.isPython);
        if (!parameters) {
            continue;
        }
        const bool isAttribute =
            dialect.isPython && std::string_view(method.python) == SparkMethod::attribute;
        const Native &native =
            Native::create({.name = method.name,
                            .parameters = parameters,
                            .description = method.description,
                            .example = dialect.isPython || !method.python ? method.example : "",
                            .invoke = invokeSparkMethod,
                            .role = isAttribute ? NativeSpec::Role::Property : role},
                           &type);
        type.members[forever(Value::string(method.name))] = Value(native);
        methods[&native] = {&method, isDefiningFrames};
    }
}

std::string Binding::jobAbortedMessage(const ProgramError &error) {
    return fmt::format("Job aborted due to stage failure: Task {} failed 1 times, most recent failure: {}",
                       error.partition, error.diagnostic.headline());
}

} // namespace stagelight
