#pragma once

#include "engine/rdd/Partitioner.h"
#include "engine/rdd/Stream.h"

#include <functional>

namespace stagelight {

class CachedPartitions;
class Rdd;
class ShuffleOutput;
class Work;
using RddPtr = std::shared_ptr<Rdd>;

/// A wide dependency. It keeps its map output for as long as any RDD may read it.
struct Shuffle {
    int id = 0;
    trace::Shuffle description;
    std::shared_ptr<ShuffleOutput> output; ///< Null until the map stage has run.
};

struct Dependency {
    RddPtr parent;
    std::shared_ptr<Shuffle> shuffle; ///< Null for a narrow dependency.
    /// PySpark runs this RDD's function and the parent's as one. They are then sent to tasks together,
    /// and the parent's cache is passed over.
    bool fused = false;
};

/// How Spark names one of its RDDs in toDebugString.
struct SparkName {
    std::string className; ///< Empty for a step that is no RDD of its own in Spark.
    std::string site;
    std::string name;
    int id = -1;
};

struct StorageLevel {
    bool disk = false;
    bool memory = false;
    bool offHeap = false;
    bool deserialized = false;
    int replication = 1;

    bool isNone() const { return !disk && !memory; }
    /// "Memory Serialized 1x Replicated"
    std::string description() const;
    bool operator==(const StorageLevel &) const = default;
};

/// A node of the lineage: it states its partitions and dependencies, and how to compute one partition.
/// The driver builds and owns it. Tasks only call compute(), and never touch the Values in it.
class Rdd {
public:
    static constexpr int mostPartitions = 20'000;
    /// Lineage is walked recursively, on stacks that hold many times this depth.
    static constexpr int deepestLineage = 50'000;

    explicit Rdd(std::vector<Dependency> dependencies);
    virtual ~Rdd() = default;
    Rdd(const Rdd &) = delete;
    Rdd &operator=(const Rdd &) = delete;

    /// Worked out when first needed, so a missing file goes unnoticed until then.
    int partitionCount();
    int settledPartitionCount() const { return partitions.value(); }
    /// The same without settling it, for showing; 0 if it cannot be known yet.
    int likelyPartitionCount();
    virtual StreamPtr compute(Work work) const = 0;
    /// The partitions of a narrow parent that one partition reads.
    virtual std::vector<int> parentPartitions(int partition, std::size_t /*dependency*/) const {
        return {partition};
    }
    Rdd &parent() const { return *dependencies.front().parent; }

    /// The next in a chain of PySpark functions, or null.
    Rdd *fusedParent() const {
        return !dependencies.empty() && dependencies.front().fused ? &parent() : nullptr;
    }

    const std::vector<Dependency> dependencies;
    std::optional<Partitioner> partitioner;
    std::int64_t sourceSize = 0; ///< Roughly how many records a source has.
    /// The program's functions and values that compute() needs. Each task gets its own copies.
    std::vector<Value> captured;
    /// `captured`, followed by that of each fused parent, as tasks will read it.
    std::string shipped;
    bool isPure = true; ///< Of what was shipped.

    /// Which call made it, and as which step the trace shows it, if any.
    int op = -1;
    Span span;
    std::string opName;
    std::optional<trace::Step::Role> role;
    bool yieldsOperator = false;
    /// What the trace shows for a record, where that is not the record itself. Tasks call it.
    std::function<Value(const Value &)> shownAs;

    SparkName spark;
    bool isFusable = false; ///< A PySpark function, which gets its id when it is first needed whole.
    /// How PySpark pickles its records, which shows in the order of `cartesian`: in batches of this size,
    /// or one of the constants below.
    int pickling = growingBatches;
    static constexpr int growingBatches = 0;
    static constexpr int textLines = -1;
    static constexpr int shuffleBatches = -2;
    static constexpr int pairedBatches = -3;

    StorageLevel storage;
    std::shared_ptr<CachedPartitions> cache;
    enum class Checkpoint : std::uint8_t { None, Wanted, WantedLocally, Done };
    Checkpoint checkpoint = Checkpoint::None;
    SparkName checkpointName;
    bool checkpointsSought = false;

protected:
    /// Called with the parents' counts settled. It may be called again, until this one is.
    virtual std::int64_t countPartitions() = 0;

private:
    void settle(std::vector<Rdd *> &settled);

    std::optional<int> partitions;
    int depth = 1;
};

/// Refuses a partition count that is not positive, or is past the limit.
int checkedPartitionCount(std::int64_t count);

} // namespace stagelight
