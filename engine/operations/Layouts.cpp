#include "engine/operations/Layouts.h"

#include "engine/library/JavaRandom.h"
#include "engine/operations/Actions.h"
#include "engine/rdd/Collections.h"
#include "engine/rdd/DerivedRdds.h"

#include <algorithm>
#include <numeric>

namespace stagelight::operations {
namespace {

using Layout = ConcatenatedRdd::Layout;

Layout groupNeighbours(int parents, int groups) {
    Layout layout(groups);
    for (int group = 0; group < groups; ++group) {
        for (auto partition = sliceStart(parents, group, groups);
             partition < sliceStart(parents, group + 1, groups); ++partition) {
            layout[group].push_back({0, static_cast<int>(partition)});
        }
    }
    return layout;
}

/// What Spark's coalescer does once it knows where some partitions are. On one computer they are all in the
/// same place, so only its seeded balancing shows.
Layout groupByBalance(int parents, int groups, const std::vector<int> &located) {
    JavaRandom random(7919);
    Layout layout(groups);
    std::vector<bool> isPlaced(parents);
    const auto place = [&](int group, int partition) {
        if (!isPlaced[partition]) {
            isPlaced[partition] = true;
            layout[group].push_back({0, partition});
        }
    };
    for (int group = 0; group < groups; ++group) {
        place(group, located[group == 0 ? 0 : random.nextInt(static_cast<int>(located.size()))]);
    }
    std::vector<int> candidates = located;
    candidates.resize(located.size() + parents);
    std::iota(candidates.end() - parents, candidates.end(), 0);
    auto candidate = candidates.begin();
    for (int group = 0; group < groups; ++group) {
        while (layout[group].empty()) {
            place(group, *candidate++);
        }
    }
    const auto size = [&](int group) { return std::ssize(layout[group]); };
    for (int partition = 0; partition < parents; ++partition) {
        if (isPlaced[partition]) {
            continue;
        }
        const int first = random.nextInt(groups);
        const int second = random.nextInt(groups);
        const int drawn = size(first) < size(second) ? first : second;
        const auto smallest = static_cast<int>(
            std::ranges::min_element(layout, {}, &Layout::value_type::size) - layout.begin());
        const bool takesDrawn =
            !std::ranges::binary_search(located, partition) || size(drawn) + parents / 10 <= size(smallest);
        place(takesDrawn ? drawn : smallest, partition);
    }
    return layout;
}

} // namespace

RddPtr repickle(Operation &op, const RddPtr &input, int pickling) {
    if (!op.isPython() || input->pickling == pickling) {
        return input;
    }
    RddPtr rdd = op.pipe(input, pipes::identity(), {.role = std::nullopt, .keepsPartitioner = true});
    rdd->pickling = pickling;
    return rdd;
}

RddPtr unite(Operation &op, std::vector<RddPtr> inputs, Role role) {
    const int pickling = inputs.front()->pickling;
    if (!std::ranges::all_of(inputs, [&](const RddPtr &input) { return input->pickling == pickling; })) {
        for (RddPtr &input : inputs) {
            input = repickle(op, input, Rdd::growingBatches);
        }
    }
    std::vector<RddPtr> filled;
    std::ranges::copy_if(inputs, std::back_inserter(filled),
                         [](const RddPtr &input) { return input->partitionCount() > 0; });
    const bool isAligned = !filled.empty() && std::ranges::all_of(filled, [&](const RddPtr &input) {
        return input->partitioner && input->partitioner == filled.front()->partitioner;
    });
    RddPtr rdd = std::make_shared<ConcatenatedRdd>(filled.empty() ? inputs : filled,
                                                   isAligned ? ConcatenatedRdd::matching
                                                             : ConcatenatedRdd::sideBySide);
    rdd->partitioner = isAligned ? filled.front()->partitioner : std::nullopt;
    rdd->pickling = inputs.front()->pickling;
    return op.add(std::move(rdd), role, isAligned ? "PartitionerAwareUnionRDD" : "UnionRDD", "union");
}

RddPtr coalesce(Operation &op, const RddPtr &input, int partitions, std::optional<Role> role) {
    const auto arrange = [&scheduler = op.session.scheduler, partitions](const Rdd &self) {
        const int parents = self.parent().partitionCount();
        std::vector<int> located;
        for (int partition = 0; partition < parents; ++partition) {
            if (scheduler.hasLocation(self.parent(), partition)) {
                located.push_back(partition);
            }
        }
        const int groups = std::min(parents, partitions);
        return located.empty() ? groupNeighbours(parents, groups) : groupByBalance(parents, groups, located);
    };
    RddPtr rdd = std::make_shared<ConcatenatedRdd>(std::vector{input}, arrange);
    rdd->pickling = input->pickling;
    return op.add(std::move(rdd), role, "CoalescedRDD", "coalesce");
}

RddPtr cartesian(Operation &op, const RddPtr &left, const RddPtr &right) {
    RddPtr rdd = std::make_shared<CartesianRdd>(left, right, op.isPython());
    rdd->pickling = Rdd::pairedBatches;
    return op.add(std::move(rdd), Role::Transform, "CartesianRDD");
}

RddPtr zip(Operation &op, const RddPtr &left, const RddPtr &right) {
    const auto batchOf = [](const RddPtr &rdd) {
        return rdd->pickling == Rdd::textLines || rdd->pickling == Rdd::pairedBatches ? 1 : rdd->pickling;
    };
    std::array sides{left, right};
    if (batchOf(left) != batchOf(right) || batchOf(left) == Rdd::growingBatches) {
        const int smaller = std::min(batchOf(left), batchOf(right));
        for (RddPtr &side : sides) {
            side = repickle(op, side, smaller > 0 ? smaller : 100);
        }
    }
    if (op.isPython() && left->partitionCount() != right->partitionCount()) {
        fail("ValueError", "Can only zip with RDD which has the same number of partitions",
             "Number both with zipWithIndex, and join them on the number.");
    }
    RddPtr rdd = std::make_shared<ZippedRdd>(sides[0], sides[1]);
    rdd->pickling = Rdd::pairedBatches;
    return op.add(std::move(rdd), Role::Transform, "ZippedPartitionsRDD2");
}

RddPtr zipWithIndex(Operation &op, const RddPtr &input) {
    std::vector<std::int64_t> starts{0};
    if (input->partitionCount() > 1) {
        std::vector<int> counted(input->partitionCount() - (op.isPython() ? 0 : 1));
        std::iota(counted.begin(), counted.end(), 0);
        op.purpose = trace::Job::Purpose::CountForIndex;
        for (const Value &count : op.runFlat(input, countRecords(), {}, counted)) {
            starts.push_back(starts.back() + count.asInteger());
        }
    }
    return op.pipe(input, pipes::numbered([starts](int partition) { return starts[partition]; }, 1),
                   {.jvmClass = "ZippedWithIndexRDD"});
}

} // namespace stagelight::operations
