#include "engine/trace/PlanChanges.h"

#include <algorithm>
#include <functional>
#include <tuple>

namespace stagelight::trace {
namespace {

using PlanNodes = std::vector<QueryPlan::Node>;
using NodeLikeness = std::tuple<std::string_view, std::string_view, Span>;

/// Gives each node that has no origin yet the first earlier node that is like it. Unless origins may be
/// shared, that is one which no other node has.
void matchNodes(const PlanNodes &earlier, const PlanNodes &later, PlanChanges &changes, bool shares,
                const std::function<NodeLikeness(const QueryPlan::Node &)> &likeness) {
    std::vector<bool> taken(earlier.size());
    for (const PlanChanges::Change &change : changes.nodes) {
        if (change.origin >= 0 && !shares) {
            taken[change.origin] = true;
        }
    }
    std::multimap<NodeLikeness, int> candidates;
    for (int node = 0; node < std::ssize(earlier); ++node) {
        if (!taken[node]) {
            candidates.emplace(likeness(earlier[node]), node);
        }
    }
    for (std::size_t node = 0; node < later.size(); ++node) {
        const NodeLikeness wanted = likeness(later[node]);
        const auto found = candidates.lower_bound(wanted);
        if (changes.nodes[node].origin < 0 && found != candidates.end() && found->first == wanted) {
            changes.nodes[node].origin = found->second;
            if (!shares) {
                candidates.erase(found);
            }
        }
    }
}

/// Marks each node that now has above it one that used to be below it.
void findMoves(const PlanNodes &earlier, const PlanNodes &later, PlanChanges &changes) {
    // Inputs come first, so the nodes below one are the run that ends just before it.
    std::vector<int> firstBelow(earlier.size());
    for (int node = 0; node < std::ssize(earlier); ++node) {
        firstBelow[node] = earlier[node].inputs.empty() ? node : firstBelow[earlier[node].inputs.front()];
    }
    std::vector<int> above(later.size(), -1);
    for (int node = 0; node < std::ssize(later); ++node) {
        for (const int input : later[node].inputs) {
            above[input] = node;
        }
    }
    for (int node = 0; node < std::ssize(later); ++node) {
        PlanChanges::Change &change = changes.nodes[node];
        for (int other = above[node]; change.origin >= 0 && other >= 0; other = above[other]) {
            const int was = changes.nodes[other].origin;
            if (was < change.origin && was >= firstBelow[change.origin]) {
                // A projection with other columns has only borrowed the old one's place in the code.
                const bool isAnother =
                    later[node].name == "Project" && later[node].detail != earlier[change.origin].detail;
                change.kind = isAnother ? PlanChanges::Kind::Added : PlanChanges::Kind::Moved;
                // Passing a join says more than passing anything on the way to it.
                if (change.passed < 0 || later[other].inputs.size() > later[change.passed].inputs.size()) {
                    change.passed = other;
                }
            }
        }
    }
}

void appendLines(std::string &text, const QueryPlan::Tree &tree, const QueryPlan::Node &node,
                 const std::string &indent) {
    text += node.name + (node.detail.empty() ? "" : " ") + node.detail + '\n';
    for (const int &input : node.inputs) {
        const bool isLast = &input == &node.inputs.back();
        text += indent + (isLast ? "+- " : ":- ");
        appendLines(text, tree, tree.nodes[input], indent + (isLast ? "   " : ":  "));
    }
}

} // namespace

std::string treeText(const QueryPlan::Tree &tree) {
    std::string text;
    appendLines(text, tree, tree.nodes.back(), "");
    return text;
}

int treeCount(const QueryPlan &query) {
    return static_cast<int>(query.logical.size()) + 1;
}

const QueryPlan::Tree &treeOf(const QueryPlan &query, int tree) {
    return tree < std::ssize(query.logical) ? query.logical[tree] : query.physical;
}

PlanChanges changesOf(const QueryPlan &query, int tree) {
    using Node = QueryPlan::Node;
    const PlanNodes &later = treeOf(query, tree).nodes;
    PlanChanges changes{.nodes = std::vector<PlanChanges::Change>(later.size())};
    if (tree == 0) {
        return changes;
    }
    const PlanNodes &earlier = treeOf(query, tree - 1).nodes;
    const bool isPhysical = tree + 1 == treeCount(query);
    const auto byCall = [](const Node &node) { return NodeLikeness(node.name, {}, node.span); };
    matchNodes(earlier, later, changes, false,
               [](const Node &node) { return NodeLikeness(node.name, node.detail, node.span); });
    matchNodes(earlier, later, changes, false, byCall);
    matchNodes(earlier, later, changes, false,
               [](const Node &node) { return NodeLikeness(node.name, node.detail, {}); });
    // One logical node may give several physical ones, and a filter may be split in two.
    matchNodes(earlier, later, changes, true, [&](const Node &node) {
        return isPhysical ? NodeLikeness({}, {}, node.span)
                          : NodeLikeness(node.name, node.name == "Filter" ? std::string_view() : node.detail,
                                         node.span);
    });
    // What a physical node needs beneath it, such as an exchange, comes from the same place.
    for (std::size_t node = isPhysical ? later.size() : 0; node-- > 0;) {
        for (const int input : later[node].inputs) {
            int &origin = changes.nodes[input].origin;
            origin = origin < 0 ? changes.nodes[node].origin : origin;
        }
    }
    std::vector<bool> survives(earlier.size());
    for (std::size_t node = 0; node < later.size(); ++node) {
        PlanChanges::Change &change = changes.nodes[node];
        if (change.origin >= 0) {
            survives[change.origin] = true;
        }
        if (!isPhysical && change.origin < 0) {
            change.kind = PlanChanges::Kind::Added;
        } else if (!isPhysical && earlier[change.origin].detail != later[node].detail) {
            change.kind = PlanChanges::Kind::Rewritten;
        }
    }
    for (int node = 0; node < std::ssize(earlier); ++node) {
        if (!survives[node]) {
            changes.removed.push_back(node);
        }
    }
    if (!isPhysical) {
        findMoves(earlier, later, changes);
    }
    return changes;
}

} // namespace stagelight::trace
