#pragma once

#include "engine/rdd/Pipes.h"

/// The kinds of RDD that are made from others.
namespace stagelight {

/// Each partition is the parent's, through a pipe.
class PipedRdd final : public Rdd {
public:
    PipedRdd(Dependency parent, Pipe pipe) : Rdd({std::move(parent)}), pipe(std::move(pipe)) {}
    StreamPtr compute(Work work) const override { return pipe(work, work.input()); }

private:
    std::int64_t countPartitions() override { return parent().partitionCount(); }
    Pipe pipe;
};

/// The far side of a shuffle. Its parent gives each record a destination.
class ShuffledRdd final : public Rdd {
public:
    ShuffledRdd(RddPtr parent, std::shared_ptr<Shuffle> shuffle)
        : Rdd({{std::move(parent), std::move(shuffle)}}) {}
    StreamPtr compute(Work work) const override { return work.task.readShuffle(shuffle(), work.partition); }
    const Shuffle &shuffle() const { return *dependencies.front().shuffle; }

private:
    std::int64_t countPartitions() override { return shuffle().description.reducePartitions; }
};

/// Each partition is some of its parents' partitions, one after another: a union or a coalesce.
class ConcatenatedRdd final : public Rdd {
public:
    struct Piece {
        std::size_t dependency = 0;
        int partition = 0;
    };
    using Layout = std::vector<std::vector<Piece>>;

    ConcatenatedRdd(const std::vector<RddPtr> &parents, std::function<Layout(const Rdd &)> arrange);
    StreamPtr compute(Work work) const override;
    std::vector<int> parentPartitions(int partition, std::size_t dependency) const override;

    /// Every partition of every parent stays one partition.
    static Layout sideBySide(const Rdd &self);
    /// Partition i is partition i of each parent.
    static Layout matching(const Rdd &self);

private:
    std::int64_t countPartitions() override;
    std::function<Layout(const Rdd &)> arrange;
    Layout layout;
};

/// Pairs the records of two RDDs by position.
class ZippedRdd final : public Rdd {
public:
    ZippedRdd(RddPtr left, RddPtr right) : Rdd({{std::move(left)}, {std::move(right)}}) {}
    StreamPtr compute(Work work) const override;

private:
    std::int64_t countPartitions() override;
};

/// Every pair of records from two RDDs.
class CartesianRdd final : public Rdd {
public:
    /// PySpark pairs up pickled batches first, and then their records.
    CartesianRdd(RddPtr left, RddPtr right, bool byPickledBatch)
        : Rdd({{std::move(left)}, {std::move(right)}}), byPickledBatch(byPickledBatch) {}
    StreamPtr compute(Work work) const override;
    std::vector<int> parentPartitions(int partition, std::size_t dependency) const override;

private:
    std::int64_t countPartitions() override;
    bool byPickledBatch;
    int rightPartitions = 0;
};

} // namespace stagelight
