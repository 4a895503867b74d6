#include "engine/trace/PlanNarration.h"

#include "engine/trace/PlanChanges.h"
#include "engine/trace/PlanLinks.h"
#include "engine/trace/Totals.h"

#include <algorithm>

namespace stagelight::trace {
namespace {

Phrase rowCount(std::int64_t count) {
    return plural(count, "{0} row", "{0} rows");
}

std::ptrdiff_t nodesNamed(const QueryPlan::Tree &tree, std::string_view name) {
    return std::ranges::count(tree.nodes, name, &QueryPlan::Node::name);
}

std::string briefly(const QueryPlan::Node &node) {
    constexpr std::size_t longestDetail = 40;
    return node.detail.empty() || node.detail.size() > longestDetail ? node.name
                                                                     : node.name + ' ' + node.detail;
}

Phrase narrateRule(const QueryPlan &query, int tree) {
    using Kind = PlanChanges::Kind;
    const QueryPlan::Tree &after = query.logical[tree];
    const PlanChanges changes = changesOf(query, tree);
    for (const Kind kind : {Kind::Moved, Kind::Added, Kind::Rewritten}) {
        const auto change = std::ranges::find(changes.nodes, kind, &PlanChanges::Change::kind);
        if (change == changes.nodes.end()) {
            continue;
        }
        const std::string node = briefly(after.nodes[change - changes.nodes.begin()]);
        if (kind == Kind::Moved) {
            return say("{0} moves {1} below {2}. {3}", after.rule, node, after.nodes[change->passed].name,
                       after.explanation);
        }
        return say(kind == Kind::Added ? "{0} adds {1}. {2}" : "{0} rewrites {1}. {2}", after.rule,
                   kind == Kind::Added ? node : briefly(query.logical[tree - 1].nodes[change->origin]),
                   after.explanation);
    }
    return changes.removed.empty()
               ? say("{0} changes the plan. {1}", after.rule, after.explanation)
               : say("{0} removes {1}. {2}", after.rule,
                     briefly(query.logical[tree - 1].nodes[changes.removed.back()]), after.explanation);
}

Phrase narratePhysical(const QueryPlan::Tree &tree) {
    const auto isPartial = [](const QueryPlan::Node &node) { return node.detail.starts_with("partial,"); };
    if (nodesNamed(tree, "SortMergeJoin") > 0) {
        return say("The physical plan says how: the join brings equal keys together, sorts both sides and "
                   "merges them. Each Exchange is a shuffle.");
    }
    if (nodesNamed(tree, "BroadcastExchange") > 0) {
        return say("The physical plan says how: the join's small side is broadcast to every task, so the "
                   "other side stays where it is.");
    }
    if (std::ranges::any_of(tree.nodes, isPartial) && nodesNamed(tree, "Exchange") > 0) {
        return say(
            "The physical plan splits the aggregate in two: a partial one in each partition before the "
            "Exchange, which is a shuffle, and a final one after it.");
    }
    return nodesNamed(tree, "Exchange") > 0
               ? say("The physical plan says how the query runs. Each Exchange is a shuffle, and ends a "
                     "stage.")
               : say("The physical plan says how the query runs. It needs no shuffle.");
}

/// The shuffles that take their number of partitions from the setting, and that have been written.
std::vector<int> settableShuffles(const Trace &trace, const QueryPlan &query) {
    std::vector<int> found;
    for (int id = 0; id < std::ssize(trace.shuffles); ++id) {
        const Shuffle &shuffle = trace.shuffles[id];
        const bool isOwn = std::ranges::count(query.physical.nodes, shuffle.op, &QueryPlan::Node::op) > 0;
        if (isOwn && shuffle.reducePartitions > 1 && shuffle.writtenBy >= 0 &&
            trace.operators[shuffle.op].name != "repartition") {
            found.push_back(id);
        }
    }
    return found;
}

} // namespace

Phrase narratePlan(const Trace &trace, const QueryPlan &query, int tree) {
    if (tree + 1 == treeCount(query)) {
        return narratePhysical(query.physical);
    }
    return tree > 0 ? narrateRule(query, tree)
                    : say("{0} needs rows, so Spark plans the query. This is the query as written: rows flow "
                          "from the bottom up.",
                          trace.operators[query.op].name);
}

Phrase treeName(const QueryPlan &query, int tree) {
    if (tree + 1 == treeCount(query)) {
        return say("Physical plan");
    }
    return tree == 0 ? say("As written") : Phrase(query.logical[tree].rule);
}

Phrase queryName(const Trace &trace, const QueryPlan &query) {
    const Operator &op = trace.operators[query.op];
    return say("{0}, line {1}", op.name, std::to_string(trace.source.locate(op.span.begin).line));
}

Phrase describeShufflePartitions(const Trace &trace, const QueryPlan &query) {
    constexpr int sparkDefault = 200;
    const Phrase setting =
        say(query.shufflePartitions == sparkDefault ? "spark.sql.shuffle.partitions is {0}, Spark's default"
                                                    : "spark.sql.shuffle.partitions is {0}",
            query.shufflePartitions);
    for (const int shuffle : settableShuffles(trace, query)) {
        const int empty = trace.shuffles[shuffle].reducePartitions - partitionsReached(trace, shuffle);
        if (empty > 0 && trace.shuffles[shuffle].reducePartitions == query.shufflePartitions) {
            return say("{0}, and {1} no rows.", setting,
                       plural(empty, "{0} of them gets", "{0} of them get"));
        }
    }
    return say("{0}.", setting);
}

Phrase describeAdaptiveExecution(const Trace &trace, const QueryPlan &query) {
    // Spark merges partitions up to 1 MB at least. Its bytes are not ours, so this leaves a margin.
    constexpr std::int64_t surelyMerged = 256 << 10;
    const std::vector<int> shuffles = settableShuffles(trace, query);
    if (shuffles.empty()) {
        return say(
            "Adaptive execution is off here. Spark has it on by default, but this query has no shuffle "
            "partitions for it to merge.");
    }
    std::int64_t bytes = 0;
    for (const int shuffle : shuffles) {
        for (const int task : writerOf(trace, shuffle)->tasks) {
            for (const Traffic &traffic : trace.tasks[task].sent) {
                bytes += traffic.bytes;
            }
        }
    }
    const Phrase merging = bytes < surelyMerged ? say("merge partitions this small into one")
                                                : say("merge the partitions that turn out small");
    return say(
        nodesNamed(query.physical, "SortMergeJoin") > 0
            ? "Adaptive execution is off here. Default Spark has it on: it would measure each shuffle, "
              "{0}, and broadcast a side of the join if that proved small enough."
            : "Adaptive execution is off here. Default Spark has it on: it would measure each shuffle, "
              "and {0}.",
        merging);
}

std::optional<Phrase> narratePlannedStep(const Trace &trace, const Step &step, std::int64_t in,
                                         std::int64_t out) {
    using Role = Step::Role;
    if (!isPlanned(trace, step.op)) {
        return std::nullopt;
    }
    const std::string &name = trace.operators[step.op].name;
    if (step.role == Role::Combine) {
        return say("{0} works within each partition first, and turns {1} into {2}.", name, rowCount(in), out);
    }
    if (step.role == Role::Merge) {
        return say("The rows of each group now share a partition, so {0} merges {1} into {2}.", name,
                   rowCount(in), out);
    }
    if (step.role == Role::Sort && name != "Sort") {
        return say("Each task sorts its own rows, so that {0} meets equal keys one after another.", name);
    }
    if (step.role != Role::Transform) {
        return std::nullopt;
    }
    if (name == "Scan RDD") {
        return say("The query takes {0} from an RDD.", rowCount(out));
    }
    if (name.starts_with("explode")) {
        return say("{0} makes a row of each item, which turns {1} into {2}.", name, rowCount(in), out);
    }
    if (name.starts_with("Top ")) {
        return say(
            "{0} keeps only each partition's first rows in order, {1} in all, so no shuffle is needed.", name,
            out);
    }
    if (name == "Filter") {
        return say("Filter tests {0} and keeps {1}.", rowCount(in), out);
    }
    if (name == "Project") {
        return say("Project works out the columns that are needed, for {0}.", rowCount(out));
    }
    if (name == "SortMergeJoin" || name.starts_with("Broadcast")) {
        return say(
            name.starts_with("Broadcast")
                ? "{0} matches each row against the task's copy of the small side, which gives {1}."
                : "{0} walks through both sorted sides and pairs the rows with equal keys, which gives {1}.",
            name, rowCount(out));
    }
    return std::nullopt;
}

} // namespace stagelight::trace
