#include "engine/api/python/PySpark.h"

#include "engine/api/Driver.h"
#include "engine/api/LogSetup.h"
#include "engine/api/SparkMethods.h"
#include "engine/api/fetching/SparkFiles.h"
#include "engine/api/frames/Frames.h"
#include "engine/api/python/StopWords.h"
#include "engine/library/python/Python.h"
#include "engine/value/Dict.h"

#include <fmt/format.h>

namespace stagelight {
namespace {

using NativeRole = NativeSpec::Role;

const Value &portableHash() {
    static const Value function(
        Native::create({.name = "portable_hash", .parameters = "x", .invoke = [](Call &call) {
                            return Value::integer(python().partitionHash(call[0]));
                        }}));
    return function;
}

Dialect pythonDialect() {
    Type &group = defineType("ResultIterable", &pythonObjectType());
    group.comparison = Type::Comparison::ByIdentity;
    addMethods(
        group,
        {{.name = "data",
          .invoke = [](Call &call) { return makeList(call.self<List>().items()); },
          .role = NativeRole::Property},
         {.name = "maxindex",
          .invoke = [](Call &call) { return Value::integer(std::ssize(call.self<List>().items())); },
          .role = NativeRole::Property},
         {.name = "__repr__", .invoke = [](Call &call) {
              Runtime &runtime = Runtime::current();
              runtime.settings.notice(
                  runtime.at,
                  "A group prints as an address. To see its values, add mapValues(list) after the grouping.");
              return Value::string(
                  fmt::format("<pyspark.resultiterable.ResultIterable object at {:#x}>", call[0].bits()[0]));
          }}});
    return {.isPython = true,
            .groupType = &group,
            .item = python().subscript().scalar,
            .smallInteger = [](int number) { return Value::integer(number); },
            .wrapIterator = [](Ref<Iterator> iterator) -> Value { return iterator; },
            .optional = [](const Value &value) { return value.isBound() ? value : Value::none(); }};
}

/// `SparkSession.builder`, which is a new builder each time it is read.
class BuilderProperty final : public Object {
public:
    Value bind(const Value & /*self*/, const Type & /*owner*/) override {
        return make<ConfObject>(*pythonBinding().builderType, Conf());
    }
};

Conf confArgument(const Call &call, std::size_t index) {
    return call.given(index) ? call.object<ConfObject>(index, "a SparkConf").conf : Conf();
}

Value constructContext(Call &call) {
    Conf conf = confArgument(call, 7);
    if (call.given(0)) {
        if (call[0].tryAs<ConfObject>()) {
            fail("TypeError", "the first argument of SparkContext is the master, not a SparkConf",
                 "Write SparkContext(conf=conf).");
        }
        conf["spark.master"] = call.text(0);
    }
    if (call.given(1)) {
        conf["spark.app.name"] = call.text(1);
    }
    if (call.given(4) || call.given(5) || call.given(6)) {
        unsupported("a SparkContext with its own environment, batch size or serializer");
    }
    return make<ContextObject>(*pythonBinding().contextType, Driver::current().createSession(conf));
}

Value constructStorageLevel(Call &call) {
    const auto flag = [&](std::size_t index) { return python().test(call[index]); };
    const StorageLevel level{flag(0), flag(1), flag(2), flag(3),
                             call.has(4) ? static_cast<int>(call.integer(4)) : 1};
    return make<StorageLevelObject>(*pythonBinding().storageLevelType, level);
}

class PythonBinding final : public Binding {
public:
    PythonBinding() : Binding(pythonDialect(), &pythonObjectType()) {
        contextType->constructor = constructorFrom(
            "SparkContext",
            "master?, appName?, sparkHome?, pyFiles?, environment?, batchSize?, serializer?, conf?",
            constructContext);
        sessionType->constructor = constructorFrom("SparkSession", "sparkContext", [](Call &call) -> Value {
            return make<ContextObject>(*pythonBinding().sessionType,
                                       call.object<ContextObject>(0, "a SparkContext").session());
        });
        storageLevelType->constructor =
            constructorFrom("StorageLevel", "useDisk, useMemory, useOffHeap, deserialized, replication?",
                            constructStorageLevel);
        addMethods(*contextType, {{.name = "getOrCreate",
                                   .parameters = "conf?",
                                   .invoke = [](Call &call) -> Value {
                                       return make<ContextObject>(
                                           *pythonBinding().contextType,
                                           Driver::current().getOrCreateSession(confArgument(call, 0)));
                                   },
                                   .role = NativeRole::Static}});
        addMethods(*storageLevelType,
                   {{.name = "__str__", .invoke = [](Call &call) {
                         return Value::string(call.self<StorageLevelObject>().level.description());
                     }}});
        contextType->members[Value::string("_jvm")] = sessionType->members[Value::string("_jvm")] =
            forever(logSetup("_jvm"));
        sessionType->members[Value::string("builder")] = forever(make<BuilderProperty>());
        statisticsType->lacking = {"asDict", "merge", "mergeStats", "copy"};
        broadcastType->lacking = {"dump", "load", "load_from_path"};
        confType->lacking = {"setSparkHome", "setExecutorEnv", "toDebugString", "unset", "isModifiable"};
    }

    Value asFunction(const Value &value) const override {
        return value.isObject() && value.object().isCallable() ? value : Value();
    }

    std::optional<Partitioner> asPartitioner(const Value &function) const override {
        return function.isIdentical(portableHash())
                   ? Partitioner()
                   : Partitioner{.kind = Partitioner::Kind::Custom, .function = function};
    }

    Value makeMap(KeyTable entries, bool counts) const override {
        Value dict = counts ? makeDefaultDict(python().builtin("int")) : Value(make<Dict>());
        dict.as<Dict>().table() = std::move(entries);
        return dict;
    }

    /// Whatever fails on the JVM's side, or in a task, reaches Python as one kind of exception.
    void translate(ProgramError &error) const override {
        if (error.task >= 0 || error.diagnostic.name.ends_with("Exception")) {
            const std::string cause = error.task >= 0
                                          ? "org.apache.spark.SparkException: " + jobAbortedMessage(error)
                                          : error.diagnostic.headline();
            error.exception = python().exceptionFor(ProgramError(
                {.name = "Py4JJavaError", .message = "An error occurred while calling Spark.\n: " + cause}));
        }
    }
};

std::map<std::string_view, Value> defineModules() {
    const Binding &binding = pythonBinding();
    std::map<std::string_view, Value> modules;
    const auto define = [&](std::string_view name, std::initializer_list<const Type *> types) -> Module & {
        Module &module = Module::define(std::string(name));
        for (const Type *type : types) {
            module.add(type->name(), Value(*type));
        }
        if (const std::size_t dot = name.rfind('.'); dot != std::string_view::npos) {
            modules.at(name.substr(0, dot)).as<Module>().add(name.substr(dot + 1), Value(module));
        }
        modules[name] = Value(module);
        return module;
    };
    const Type *parameter = &defineType("AccumulatorParam", &pythonObjectType());
    define("pyspark", {binding.contextType, binding.confType, binding.rddType, binding.storageLevelType,
                       binding.broadcastType, binding.accumulatorType, parameter, &sparkFilesType()})
        .add("__version__", Value::string(sparkVersion));
    define("pyspark.context", {binding.contextType});
    define("pyspark.conf", {binding.confType});
    define("pyspark.files", {&sparkFilesType()});
    define("pyspark.rdd", {binding.rddType, binding.fusedRddType}).add("portable_hash", portableHash());
    define("pyspark.storagelevel", {binding.storageLevelType});
    define("pyspark.accumulators", {binding.accumulatorType, parameter});
    define("pyspark.broadcast", {binding.broadcastType});
    define("pyspark.resultiterable", {binding.dialect.groupType});
    define("pyspark.sql", {binding.sessionType});
    define("pyspark.sql.session", {binding.sessionType});
    define("pyspark.ml", {});
    define("pyspark.ml.feature", {&stopWordsRemoverType()});
    frames::addModules(binding, [&](std::string_view name) -> Module & {
        return modules.contains(name) ? modules.at(name).as<Module>() : define(name, {});
    });
    define("py4j", {});
    define("py4j.protocol", {&pythonExceptionType("Py4JJavaError")});
    define("findspark", {})
        .addFunctions({
            {.name = "init",
             .parameters = "*paths, **options",
             .description = "Does nothing: Spark is built in.",
             .invoke = [](Call &) { return Value::none(); }},
            {.name = "find",
             .description = "Names the folder of Spark, which is built in.",
             .invoke = [](Call &) { return Value::string("stagelight"); }},
        });
    return modules;
}

} // namespace

const Binding &pythonBinding() {
    static const auto *const binding = new PythonBinding;
    return *binding;
}

Value pySparkModule(std::string_view name) {
    static const std::map<std::string_view, Value> modules = defineModules();
    const auto found = modules.find(name);
    return found == modules.end() ? Value() : found->second;
}

} // namespace stagelight
