// The methods that tell of an RDD or change how it is kept, and run no job.

#include "engine/api/Driver.h"
#include "engine/api/SparkMethods.h"
#include "engine/library/python/Python.h"
#include "engine/operations/DebugString.h"
#include "engine/operations/Persistence.h"

namespace stagelight {
namespace {

Rdd &sealedRdd(SparkCall &c) {
    c.session()->seal(*c.rdd());
    return *c.rdd();
}

Value callPersist(SparkCall &c) {
    StorageLevel level{.memory = true, .deserialized = !c.isPython()};
    if (c.call.has(1)) {
        level = c.call.object<StorageLevelObject>(1, "a StorageLevel").level;
    }
    operations::persist(*c.session(), *c.rdd(), level);
    Driver::current().previewAsItIs(c.session(), c.rdd(), c.call.native.spec.name);
    return c.call[0];
}

Value readPartitioner(SparkCall &c) {
    const std::optional<Partitioner> &partitioner = c.rdd()->partitioner;
    if (!partitioner) {
        return c.dialect.optional({});
    }
    return c.dialect.optional(partitioner->object.isBound()
                                  ? partitioner->object
                                  : Value(make<PartitionerObject>(*c.binding.partitionerType, *partitioner)));
}

Value readContext(SparkCall &c) {
    return make<ContextObject>(*c.binding.contextType, c.session());
}

Value readPartitions(SparkCall &c) {
    static const Type &shape = []() -> const Type & {
        Type &type = defineType("Partition");
        type.fields = {Value::string("index")};
        return type;
    }();
    std::vector<Value> partitions;
    partitions.reserve(c.rdd()->partitionCount());
    for (int index = 0; index < c.rdd()->partitionCount(); ++index) {
        partitions.push_back(Tuple::of(std::array{Value::int32(index)}, &shape));
    }
    return c.array(std::move(partitions));
}

} // namespace

MethodTable rddPropertyMethods() {
    constexpr const char *same = SparkMethod::same;
    constexpr const char *attribute = SparkMethod::attribute;
    return {
        {"cache", "", same,
         "Keeps each partition once it has been computed, so that later jobs start from it.",
         "sc.parallelize([1, 2]).cache()", callPersist},
        {"persist", "storageLevel?", "newLevel?", "Like cache, with a choice of where partitions are kept.",
         "sc.parallelize([1, 2]).persist()", callPersist},
        {"unpersist", "blocking?", same, "Drops the cached partitions.",
         "sc.parallelize([1, 2]).cache().unpersist()",
         [](SparkCall &c) {
             operations::unpersist(*c.session(), *c.rdd());
             return c.call[0];
         }},
        {"is_cached", attribute, nullptr, "Whether it is marked to be cached.",
         "sc.parallelize([1]).is_cached",
         [](SparkCall &c) { return Value::boolean(!c.rdd()->storage.isNone()); }},
        {"getStorageLevel", "", same, "Where its partitions are kept, if anywhere.",
         "sc.parallelize([1]).getStorageLevel()",
         [](SparkCall &c) -> Value {
             return make<StorageLevelObject>(*c.binding.storageLevelType, sealedRdd(c).storage);
         }},
        {"checkpoint", "", same, "Saves it after the next job, and forgets the lineage behind it.", "",
         [](SparkCall &c) {
             operations::checkpoint(*c.session(), *c.rdd(), false);
             return c.nothing();
         }},
        {"localCheckpoint", "", same, "Caches it at the next job, and forgets the lineage behind it.",
         "sc.parallelize([1]).localCheckpoint()",
         [](SparkCall &c) {
             operations::checkpoint(*c.session(), *c.rdd(), true);
             return c.isPython() ? Value::none() : c.call[0];
         }},
        {"isCheckpointed", "", same, "Whether its checkpoint has been taken.",
         "sc.parallelize([1]).isCheckpointed()",
         [](SparkCall &c) { return Value::boolean(sealedRdd(c).checkpoint == Rdd::Checkpoint::Done); }},
        {"isLocallyCheckpointed", "", nullptr, "Whether it is marked for a local checkpoint.",
         "sc.parallelize([1]).isLocallyCheckpointed()",
         [](SparkCall &c) {
             return Value::boolean(sealedRdd(c).checkpoint == Rdd::Checkpoint::WantedLocally ||
                                   c.rdd()->checkpointName.className == "LocalCheckpointRDD");
         }},
        {"getCheckpointFile", "", same, "Where Spark would keep its checkpoint.",
         "sc.parallelize([1]).getCheckpointFile()",
         [](SparkCall &c) {
             const bool isSaved = sealedRdd(c).checkpointName.className == "ReliableCheckpointRDD";
             return c.dialect.optional(isSaved ? Value::string(*c.session()->checkpointFolder + "/rdd-" +
                                                               std::to_string(c.rdd()->spark.id))
                                               : Value());
         }},
        {"cleanShuffleDependencies", "blocking?", same,
         "Drops the shuffle output behind it, so that a later job computes that again.",
         "sc.parallelize([1]).distinct().cleanShuffleDependencies()",
         [](SparkCall &c) {
             operations::dropShuffles(sealedRdd(c));
             return c.nothing();
         }},
        {"getNumPartitions", "", same, "How many partitions it has.",
         "sc.parallelize([1, 2], 2).getNumPartitions()",
         [](SparkCall &c) { return c.dialect.smallInteger(c.rdd()->partitionCount()); }},
        {"partitions", nullptr, "", "Its partitions, each with its index.", "", readPartitions},
        {"partitioner", attribute, same, "The rule by which its keys are placed, if there is one.",
         "sc.parallelize([1]).partitioner", readPartitioner},
        {"toDebugString", "", same, "Its lineage as text, indented at each shuffle.",
         "sc.parallelize([1]).map(str).toDebugString()",
         [](SparkCall &c) {
             const std::string text = debugString(sealedRdd(c));
             return c.isPython() ? python().makeBytes(text) : Value::string(text);
         }},
        {"id", "", same, "Its number in this SparkContext.", "sc.parallelize([1]).id()",
         [](SparkCall &c) { return c.dialect.smallInteger(sealedRdd(c).spark.id); }},
        {"name", "", same, "The name it was given.", "sc.parallelize([1]).name()",
         [](SparkCall &c) {
             return sealedRdd(c).spark.name.empty() ? Value::none() : Value::string(c.rdd()->spark.name);
         }},
        {"setName", "name", same, "Names it in toDebugString.", "sc.parallelize([1]).setName('ones')",
         [](SparkCall &c) {
             sealedRdd(c).spark.name = c.text("name");
             return c.call[0];
         }},
        {"context", attribute, same, "The SparkContext that made it.", "sc.parallelize([1]).context",
         readContext},
        {"ctx", attribute, nullptr, "The SparkContext that made it.", "sc.parallelize([1]).ctx", readContext},
        {"sparkContext", nullptr, "", "The SparkContext that made it.", "", readContext},
    };
}

} // namespace stagelight
