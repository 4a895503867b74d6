#include "ui/watch/lineage/Lineage.h"

#include "engine/trace/Narration.h"
#include "engine/trace/PlanLinks.h"
#include "engine/trace/Subjects.h"
#include "ui/theme/Painting.h"
#include "ui/theme/Theme.h"
#include "ui/watch/drawing/Words.h"

#include <boost/pending/disjoint_sets.hpp>

#include <set>
#include <tuple>
#include <utility>

namespace stagelight {
namespace {

/// Whether the step is the operator's work in its own stage, rather than before its shuffle or for a sort's
/// jobs.
bool isAtHome(const trace::Trace &trace, const trace::Step &step) {
    using Role = trace::Step::Role;
    if (step.role == Role::Result) {
        return trace.operators[step.op].kind == trace::Operator::Kind::Action;
    }
    // A query's partial aggregate combines, but is an operator of its own.
    return step.yieldsOperator ||
           (step.role != Role::Prepare && step.role != Role::Combine && step.role != Role::Sample);
}

/// By operator, whether it is a query's and which.
std::vector<int> queriesOfOperators(const trace::Trace &trace) {
    std::vector<int> owners(trace.operators.size(), -1);
    for (int query = 0; query < std::ssize(trace.queries); ++query) {
        for (int op = trace.queries[query].firstOp; op <= trace.queries[query].op && op < std::ssize(owners);
             ++op) {
            owners[op] = query;
        }
    }
    return owners;
}

/// By operator, whether it leads to the query, or to an end that is no query's.
std::vector<bool> operatorsAround(const trace::Trace &trace, const std::vector<int> &owners, int query) {
    std::vector<bool> isUsed(owners.size());
    std::vector<bool> isShown(owners.size());
    for (int op = static_cast<int>(owners.size()) - 1; op >= 0; --op) {
        isShown[op] = isShown[op] || query < 0 || owners[op] == query || (owners[op] < 0 && !isUsed[op]);
        for (const trace::Operator::Input &input : trace.operators[op].inputs) {
            isUsed[input.op] = true;
            isShown[input.op] = isShown[input.op] || isShown[op];
        }
    }
    return isShown;
}

} // namespace

int queryInLineage(const trace::Instant &instant) {
    const std::vector<trace::QueryPlan> &queries = instant.trace().queries;
    if (queries.size() < 2) {
        return -1;
    }
    // What the driver makes after one query is for the next.
    const int query = trace::queryAt(instant);
    const int job = instant.moment().job;
    const int latest = job >= 0 ? instant.trace().jobs[job].op : trace::lazyOperatorAt(instant);
    const bool isPast = instant.moment().query < 0 && latest > queries[query].op;
    return isPast && query + 1 < std::ssize(queries) ? query + 1 : query;
}

Lineage::Lineage(const trace::Trace &trace, int query) {
    foldRounds(trace);
    separateQueries(trace, query);
    connect(trace);
    groupByStage(trace);
    findFused(trace);
}

void Lineage::findFused(const trace::Trace &trace) {
    for (int node = 0; node < std::ssize(nodes); ++node) {
        const trace::Operator &op = trace.operators[nodes[node].ops.front()];
        if (op.rddClass == "PythonRDD") {
            fused[op.rddId].push_back(node);
        }
    }
    std::erase_if(fused, [](const auto &rdd) { return rdd.second.size() < 2; });
}

void Lineage::foldRounds(const trace::Trace &trace) {
    // Two uses of one call, such as a helper applied to two files, read better apart.
    constexpr int fewestRounds = 3;
    using Call = std::pair<Span, std::string>;
    // An event log names its calls' places, but seldom comes with the text that they are in.
    const auto callOf = [&](const trace::Operator &op) {
        return Call{op.span, trace.log ? op.name + op.detail : op.name};
    };
    std::map<Call, int> rounds;
    for (const trace::Operator &op : trace.operators) {
        ++rounds[callOf(op)];
    }
    std::map<Call, int> folded;
    for (int id = 0; id < std::ssize(trace.operators); ++id) {
        const trace::Operator &op = trace.operators[id];
        const Call call = callOf(op);
        const int fresh = static_cast<int>(nodes.size());
        const int node = rounds[call] >= fewestRounds ? folded.try_emplace(call, fresh).first->second : fresh;
        if (node == fresh) {
            nodes.push_back({.title = words(trace::operatorName(op))});
        }
        nodes[node].ops.push_back(id);
        nodeOf.push_back(node);
    }
}

/// One call may give several operators of a plan, so those fold only with their likes in other rounds of the
/// same action.
void Lineage::separateQueries(const trace::Trace &trace, int query) {
    const std::vector<int> owners = queriesOfOperators(trace);
    const std::vector<bool> isShown = operatorsAround(trace, owners, query);
    const std::vector<Node> folded = std::exchange(nodes, {});
    std::map<std::tuple<Span, int, QString>, int> made;
    for (int op = 0; op < std::ssize(nodeOf); ++op) {
        const int earlier = std::exchange(nodeOf[op], -1);
        if (!isShown[op]) {
            continue;
        }
        std::tuple<Span, int, QString> likeness(Span(), earlier, QString());
        if (owners[op] >= 0) {
            const trace::QueryPlan &owner = trace.queries[owners[op]];
            likeness = {trace.operators[owner.op].span, owner.op - op, folded[earlier].title};
        }
        nodeOf[op] = made.try_emplace(likeness, nodes.size()).first->second;
        if (nodeOf[op] == std::ssize(nodes)) {
            nodes.push_back({.title = folded[earlier].title});
        }
        nodes[nodeOf[op]].ops.push_back(op);
    }
}

void Lineage::connect(const trace::Trace &trace) {
    std::set<std::pair<int, int>> connected;
    for (int id = 0; id < std::ssize(trace.operators); ++id) {
        for (const trace::Operator::Input &input : trace.operators[id].inputs) {
            if (nodeOf[id] >= 0 && connected.emplace(nodeOf[input.op], nodeOf[id]).second) {
                edges.push_back({.from = nodeOf[input.op], .to = nodeOf[id], .wide = input.wide, .op = id});
            }
        }
    }
}

void Lineage::groupByStage(const trace::Trace &trace) {
    boost::disjoint_sets_with_storage<> together(nodes.size());
    for (const Edge &edge : edges) {
        if (!edge.wide) {
            together.union_set(edge.from, edge.to);
        }
    }
    work.resize(nodes.size());
    std::vector<std::pair<int, int>> homes;
    for (int id = 0; id < std::ssize(trace.stages); ++id) {
        const std::vector<trace::Step> &steps = trace.stages[id].steps;
        for (int step = 0; step < std::ssize(steps); ++step) {
            if (!isAtHome(trace, steps[step]) || nodeOf[steps[step].op] < 0) {
                continue;
            }
            const int node = nodeOf[steps[step].op];
            if (homes.empty() || homes.back().first != id) {
                homes.emplace_back(id, node);
            }
            together.union_set(homes.back().second, node);
            work[node].push_back({id, step});
        }
    }
    std::map<std::size_t, int> groups;
    for (int node = 0; node < std::ssize(nodes); ++node) {
        nodes[node].group = groups.try_emplace(together.find_set(node), groups.size()).first->second;
    }
    stages.resize(groups.size());
    for (const auto &[stage, node] : homes) {
        stages[nodes[node].group].push_back(stage);
    }
}

LayoutRequest Lineage::layoutRequest() const {
    const bool loops = std::ranges::any_of(edges, [](const Edge &edge) { return edge.from >= edge.to; });
    // A graph with several rows has lower nodes, so that it fits above the centre.
    const auto sharesAnEnd = [&](const Edge &edge) {
        return std::ranges::count(edges, edge.from, &Edge::from) +
                   std::ranges::count(edges, edge.to, &Edge::to) >
               2;
    };
    const bool branches = std::ssize(edges) + 1 != std::ssize(nodes) || edges.size() > 100 ||
                          std::ranges::any_of(edges, sharesAnEnd);
    LayoutRequest request{.direction = LayoutRequest::Direction::Right,
                          .nodeGap = 10,
                          .rankGap = loops ? 40.0 : 20.0,
                          .clusterPadding = branches ? 7.0 : 10.0,
                          .clusterTitleHeight = 16};
    for (const Node &node : nodes) {
        const qreal width = textWidth(node.title, uiFont(13, QFont::DemiBold)) + 22;
        request.nodes.push_back(
            {.size = {std::max(88.0, width), branches ? 36.0 : 52.0}, .cluster = node.group});
    }
    // A shuffle starts to the left of the whole stage that reads it, so that stages need not be stacked.
    std::vector<int> depthsInStage(nodes.size());
    for (const Edge &edge : edges) {
        if (!edge.wide && !loops) {
            depthsInStage[edge.to] = std::max(depthsInStage[edge.to], depthsInStage[edge.from] + 1);
        }
    }
    for (const Edge &edge : edges) {
        request.edges.push_back({.from = edge.from,
                                 .to = edge.to,
                                 .weight = edge.from < edge.to ? 4 : 1,
                                 .ranks = edge.wide ? 1 + depthsInStage[edge.to] : 1});
    }
    return request;
}

} // namespace stagelight
