#include "engine/trace/PlanLinks.h"

#include "engine/trace/Totals.h"

#include <algorithm>

namespace stagelight::trace {
namespace {

/// The step of the stage that gives the node's records, or -1.
int stepOfNode(const Trace &trace, const Stage &stage, const QueryPlan::Tree &tree,
               const QueryPlan::Node &node) {
    using Role = Step::Role;
    const auto feeds = [&](const Step &step, const QueryPlan::Node &exchange) {
        const Stage *writer = writerOf(trace, step.shuffle);
        return writer != nullptr && !exchange.inputs.empty() &&
               writer->steps.back().op == tree.nodes[exchange.inputs.front()].op;
    };
    // The exchanges and sorts of both sides of a join share its operator.
    const auto isOwnSide = [&](const Step &step) {
        if (step.role == Role::Receive) {
            return feeds(step, node);
        }
        return step.role == Role::Sort && !node.inputs.empty() && !step.inputs.empty() &&
               feeds(stage.steps[step.inputs.front()], tree.nodes[node.inputs.front()]);
    };
    int found = -1;
    for (int index = 0; index < std::ssize(stage.steps); ++index) {
        const Step &step = stage.steps[index];
        const bool suits = step.op == node.op && (step.role == Role::Receive) == (node.name == "Exchange") &&
                           (step.role == Role::Sort) == (node.name == "Sort") && step.role != Role::Sample &&
                           step.role != Role::Result && node.name != "BroadcastExchange";
        if (suits && isOwnSide(step)) {
            return index;
        }
        found = suits ? index : found;
    }
    return found;
}

} // namespace

std::vector<PlanLink> linksOf(const Trace &trace, const QueryPlan &query) {
    std::map<int, std::vector<int>> stagesOf;
    for (int id = 0; id < std::ssize(trace.stages); ++id) {
        const Stage &stage = trace.stages[id];
        if (stage.skipped || stage.attempt > 0 || stage.job < 0 || trace.jobs[stage.job].op < query.firstOp) {
            continue;
        }
        for (const Step &step : stage.steps) {
            if (std::vector<int> &stages = stagesOf[step.op]; stages.empty() || stages.back() != id) {
                stages.push_back(id);
            }
        }
    }
    std::vector<PlanLink> links;
    for (const QueryPlan::Node &node : query.physical.nodes) {
        PlanLink link;
        bool isAction = false;
        std::int64_t most = 0;
        for (const int id : stagesOf[node.op]) {
            const int step = stepOfNode(trace, trace.stages[id], query.physical, node);
            const bool forAction = trace.jobs[trace.stages[id].job].op == query.op;
            if (step < 0 || (link.stage >= 0 && !forAction)) {
                continue;
            }
            // The action's own jobs overrule a sort's sampling, and show's several jobs add up.
            const std::int64_t records = recordsOut(trace, id, step);
            const std::int64_t total = records + (isAction ? link.records : 0);
            if (!isAction || records > most) {
                link = {id, step};
                most = records;
            }
            link.records = total;
            isAction = forAction;
        }
        links.push_back(link);
    }
    return links;
}

int queryAt(const Instant &instant) {
    int query = instant.trace().queries.empty() ? -1 : 0;
    for (int later = 1; later < std::ssize(instant.trace().queries); ++later) {
        const int first = instant.replay().planExtent(later).first;
        query = first >= 0 && first <= instant.position().moment ? later : query;
    }
    return query;
}

bool isPlanned(const Trace &trace, int op) {
    return std::ranges::any_of(trace.queries,
                               [&](const QueryPlan &query) { return query.firstOp <= op && op < query.op; });
}

} // namespace stagelight::trace
