#include "engine/rdd/DerivedRdds.h"

#include <fmt/format.h>

namespace stagelight {
namespace {

std::vector<Dependency> narrowDependencies(const std::vector<RddPtr> &parents) {
    std::vector<Dependency> dependencies;
    dependencies.reserve(parents.size());
    for (const RddPtr &parent : parents) {
        dependencies.push_back({parent});
    }
    return dependencies;
}

Origins joinOrigins(Origins first, const Origins &second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// Reads an RDD's partition in the batches that PySpark would pickle it in.
class PickledBatches {
public:
    PickledBatches(const Work &work, std::size_t side, bool isBatched)
        : source(*work.rdd.dependencies[side].parent), isBatched(isBatched),
          input(work.task.read(source, work.rdd.parentPartitions(work.partition, side).front())) {}

    /// Empty at the end.
    Batch next(Work &work) {
        const std::size_t wanted = nextSize();
        Batch all;
        Batch piece;
        while (all.size() < wanted &&
               work.pull(*input, piece, std::min(wanted - all.size(), work.task.batchSize(pulls++)))) {
            all.append(std::exchange(piece, {}));
        }
        all.records.flatten();
        return all;
    }

private:
    std::size_t nextSize() {
        if (!isBatched || source.pickling == Rdd::textLines || source.pickling == Rdd::pairedBatches) {
            return 1;
        }
        if (source.pickling == Rdd::growingBatches) {
            return std::exchange(grown, std::min<std::size_t>(grown * 2, 8192));
        }
        return source.pickling > 0 ? source.pickling : SIZE_MAX;
    }

    const Rdd &source;
    bool isBatched;
    StreamPtr input;
    std::size_t pulls = 0;
    std::size_t grown = 1;
};

class CartesianStream final : public Stream {
public:
    CartesianStream(Work work, bool byPickledBatch)
        : work(std::move(work)), byPickledBatch(byPickledBatch), lefts(this->work, 0, byPickledBatch) {}

    bool next(Batch &batch, std::size_t limit) override {
        while (made == left.size() * right.size()) {
            made = 0;
            right = rights ? rights->next(work) : Batch();
            if (right.size() == 0) {
                // As in Spark, the right side is computed again for each batch of the left.
                left = lefts.next(work);
                if (left.size() == 0) {
                    return false;
                }
                rights.emplace(work, 1, byPickledBatch);
            }
        }
        batch.records.fields.resize(2);
        for (; made < left.size() * right.size() && batch.size() < limit; ++made) {
            const std::size_t first = made / right.size();
            const std::size_t second = made % right.size();
            batch.setOrigins(batch.size(), joinOrigins(left.originsOf(first), right.originsOf(second)));
            batch.records.fields[0].values.push_back(left.records.values[first]);
            batch.records.fields[1].values.push_back(right.records.values[second]);
        }
        return true;
    }

private:
    Work work;
    bool byPickledBatch;
    PickledBatches lefts;
    std::optional<PickledBatches> rights;
    Batch left;
    Batch right;
    std::size_t made = 0;
};

} // namespace

ConcatenatedRdd::ConcatenatedRdd(const std::vector<RddPtr> &parents,
                                 std::function<Layout(const Rdd &)> arrange)
    : Rdd(narrowDependencies(parents)), arrange(std::move(arrange)) {}

std::int64_t ConcatenatedRdd::countPartitions() {
    layout = arrange(*this);
    return std::ssize(layout);
}

StreamPtr ConcatenatedRdd::compute(Work work) const {
    return makeStream([this, &task = work.task, pieces = std::span(layout[work.partition]),
                       current = StreamPtr()](Batch &batch, std::size_t limit) mutable {
        while (!current || !current->next(batch, limit)) {
            if (pieces.empty()) {
                return false;
            }
            current = task.read(*dependencies[pieces.front().dependency].parent, pieces.front().partition);
            pieces = pieces.subspan(1);
            batch.clear();
        }
        return true;
    });
}

std::vector<int> ConcatenatedRdd::parentPartitions(int partition, std::size_t dependency) const {
    std::vector<int> read;
    for (const Piece &piece : layout[partition]) {
        if (piece.dependency == dependency) {
            read.push_back(piece.partition);
        }
    }
    return read;
}

ConcatenatedRdd::Layout ConcatenatedRdd::sideBySide(const Rdd &self) {
    Layout layout;
    for (std::size_t index = 0; index < self.dependencies.size(); ++index) {
        for (int partition = 0; partition < self.dependencies[index].parent->partitionCount(); ++partition) {
            layout.push_back({{index, partition}});
        }
    }
    return layout;
}

ConcatenatedRdd::Layout ConcatenatedRdd::matching(const Rdd &self) {
    Layout layout(self.parent().partitionCount());
    for (int partition = 0; partition < std::ssize(layout); ++partition) {
        for (std::size_t index = 0; index < self.dependencies.size(); ++index) {
            layout[partition].push_back({index, partition});
        }
    }
    return layout;
}

std::int64_t ZippedRdd::countPartitions() {
    const int left = parent().partitionCount();
    const int right = dependencies[1].parent->partitionCount();
    if (left != right) {
        fail("IllegalArgumentException",
             fmt::format("Can't zip RDDs with unequal numbers of partitions: List({}, {})", left, right),
             "Number both with zipWithIndex, and join them on the number.");
    }
    return left;
}

StreamPtr ZippedRdd::compute(Work work) const {
    StreamPtr left = work.input();
    StreamPtr right = work.task.read(*dependencies[1].parent, work.partition);
    return makeStream([work, left = std::move(left), right = std::move(right)](Batch &batch,
                                                                               std::size_t limit) mutable {
        const bool more = work.pull(*left, batch, limit);
        const std::size_t wanted = more ? batch.size() : 1;
        Batch partners;
        for (Batch piece; partners.size() < wanted && work.pull(*right, piece, wanted - partners.size());) {
            partners.append(std::exchange(piece, {}));
        }
        if (partners.size() != batch.size()) {
            work.attempt([] {
                fail("SparkException", "Can only zip RDDs with same number of elements in each partition",
                     "Number both with zipWithIndex, and join them on the number.");
            });
        }
        batch.origins.resize(std::max(batch.origins.size(), partners.origins.size()));
        for (std::size_t row = 0; row < partners.origins.size(); ++row) {
            batch.origins[row] = joinOrigins(batch.origins[row], partners.origins[row]);
        }
        batch.records = Column::pairs(std::move(batch.records), std::move(partners.records));
        return more;
    });
}

std::int64_t CartesianRdd::countPartitions() {
    rightPartitions = dependencies[1].parent->partitionCount();
    return std::int64_t{parent().partitionCount()} * rightPartitions;
}

std::vector<int> CartesianRdd::parentPartitions(int partition, std::size_t dependency) const {
    return {dependency == 0 ? partition / rightPartitions : partition % rightPartitions};
}

StreamPtr CartesianRdd::compute(Work work) const {
    return std::make_unique<CartesianStream>(std::move(work), byPickledBatch);
}

} // namespace stagelight
