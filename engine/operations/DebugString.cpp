#include "engine/operations/DebugString.h"

#include "engine/scheduler/Block.h"
#include "engine/value/ProgramError.h"

#include <fmt/format.h>

namespace stagelight {
namespace {

struct ShownParent {
    Rdd *rdd = nullptr;
    bool isShuffled = false;
};

std::string describeName(const SparkName &spark) {
    return fmt::format("{}{}{}[{}] at {}", spark.name, spark.name.empty() ? "" : " ", spark.className,
                       spark.id, spark.site);
}

/// Looks through fused functions, and through steps that are no RDD of their own in Spark.
void findShownParents(const Rdd &rdd, bool isShuffled, std::vector<ShownParent> &found) {
    for (const Dependency &dependency : rdd.dependencies) {
        const bool crosses = isShuffled || dependency.shuffle;
        if (dependency.fused || dependency.parent->spark.id < 0) {
            findShownParents(*dependency.parent, crosses, found);
        } else {
            found.push_back({dependency.parent.get(), crosses});
        }
    }
}

template <class Node>
Node &namedRdd(Node &rdd) {
    return rdd.spark.id < 0 ? namedRdd<Node>(rdd.parent()) : rdd;
}

std::string byteSize(std::int64_t bytes) {
    auto size = static_cast<double>(bytes);
    const char *unit = "B";
    for (const char *larger : {"KiB", "MiB", "GiB"}) {
        if (size >= 2048) {
            size /= 1024;
            unit = larger;
        }
    }
    return fmt::format("{:.1f} {}", size, unit);
}

class LineageDrawing {
public:
    explicit LineageDrawing(const Rdd &root)
        : level(root.storage.isNone() ? "" : root.storage.description()) {}

    /// Starts the lines of a stage, under `lead` and its partition count.
    void addStage(Rdd &rdd, const std::string &lead, const std::string &indent, const char *gap) {
        const std::string count = fmt::format("({})", rdd.partitionCount());
        const std::size_t before = (count.size() - 1) / 2;
        const std::string prefix =
            indent + std::string(before, ' ') + "|" + std::string(count.size() - before, ' ');
        add(rdd, lead + count + " ", prefix + gap, prefix);
    }

    std::string text;

private:
    void add(const Rdd &rdd, const std::string &lead, const std::string &cachedLead,
             const std::string &prefix) {
        addLine(lead, rdd.spark);
        if (rdd.cache && !rdd.storage.isNone() && rdd.cache->countCached() > 0) {
            std::int64_t bytes = 0;
            for (const CachedPartitions::Partition &partition : rdd.cache->partitions) {
                bytes += partition.block ? partition.block->bytes : 0;
            }
            text += fmt::format("\n{}    CachedPartitions: {}; MemorySize: {}; DiskSize: {}", cachedLead,
                                rdd.cache->countCached(), byteSize(rdd.storage.memory ? bytes : 0),
                                byteSize(rdd.storage.memory ? 0 : bytes));
        }
        if (rdd.checkpoint == Rdd::Checkpoint::Done) {
            addLine(prefix, rdd.checkpointName);
            return;
        }
        std::vector<ShownParent> parents;
        findShownParents(rdd, false, parents);
        for (const ShownParent &parent : parents) {
            if (parent.isShuffled) {
                const std::string outer = prefix.substr(0, prefix.rfind('|'));
                addStage(*parent.rdd, outer + "+-", outer + (&parent == &parents.back() ? "  " : "| "), "");
            } else {
                add(*parent.rdd, prefix, prefix, prefix);
            }
        }
    }

    void addLine(const std::string &lead, const SparkName &spark) {
        // An RDD is drawn once for each path to it, which can be very many.
        if (text.size() > (std::size_t{64} << 20)) {
            unsupported("a debug string of more than 64 MB", "Look at the lineage in Watch instead.");
        }
        text += fmt::format("{}{}{} [{}]", text.empty() ? "" : "\n", lead, describeName(spark), level);
    }

    std::string level;
};

} // namespace

std::string describeRdd(const Rdd &rdd) {
    return describeName(namedRdd(rdd).spark);
}

std::string debugString(Rdd &rdd) {
    LineageDrawing drawing(rdd);
    drawing.addStage(namedRdd(rdd), "", "", " ");
    return std::move(drawing.text);
}

} // namespace stagelight
