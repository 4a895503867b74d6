#include "engine/sql/PlanPictures.h"

#include "engine/sql/plan/PlanTrees.h"
#include "engine/value/Text.h"

#include <algorithm>

namespace stagelight::sql {
namespace {

using PlanNode = trace::QueryPlan::Node;

int addNode(PlanTree &tree, PlanNode node, const Exprs &columns) {
    constexpr std::size_t longestDetail = 2000;
    node.detail = elide(std::move(node.detail), longestDetail);
    std::ranges::transform(columns, std::back_inserter(node.columns), &Expr::name);
    tree.nodes.push_back(std::move(node));
    return static_cast<int>(tree.nodes.size()) - 1;
}

int addLogical(PlanTree &tree, const Plan &plan) {
    PlanNode node{.name = nameOf(plan), .detail = detailOf(plan), .span = plan.span};
    for (const PlanPtr &child : plan.children) {
        node.inputs.push_back(addLogical(tree, *child));
    }
    for (const ExprPtr &subquery : subqueriesIn(expressionsOf(plan))) {
        node.inputs.push_back(addLogical(tree, *subquery->plan));
    }
    return addNode(tree, std::move(node), plan.output);
}

int addPhysical(PlanTree &tree, const PhysicalPlan &plan,
                const std::function<int(const PhysicalPlan &)> &operatorOf, int parentOp) {
    PlanNode node{.name = plan.name,
                  .detail = plan.detail,
                  .span = plan.span,
                  .op = plan.label.empty() ? parentOp : operatorOf(plan)};
    for (const PhysicalPtr &child : plan.children) {
        node.inputs.push_back(addPhysical(tree, *child, operatorOf, node.op));
    }
    for (const ExprPtr &subquery : subqueriesIn(plan.expressions)) {
        node.inputs.push_back(addPhysical(tree, *plan.subqueries.at(subquery->plan.get()), operatorOf, -1));
    }
    return addNode(tree, std::move(node), plan.output);
}

/// What a node does and, unless `isAlone`, to what.
std::string roleOf(const PlanTree &tree, const PlanNode &node, bool isAlone) {
    std::string text = node.name + '\n' + node.detail;
    for (const int input : isAlone ? std::vector<int>() : node.inputs) {
        text += '\n' + tree.nodes[input].name;
    }
    return text;
}

} // namespace

PlanTree treeOf(const PlanPtr &plan) {
    PlanTree tree;
    addLogical(tree, *plan);
    return tree;
}

PlanTree treeOf(const PhysicalPtr &plan, const std::function<int(const PhysicalPlan &)> &operatorOf,
                int rootOp) {
    PlanTree tree;
    addPhysical(tree, *plan, operatorOf, rootOp);
    return tree;
}

void markChanges(PlanTree &tree, const PlanTree &earlier) {
    // New or rewritten nodes say most; failing those, the ones that have moved.
    for (const bool isAlone : {true, false}) {
        std::multiset<std::string> roles;
        for (const PlanNode &node : earlier.nodes) {
            roles.insert(roleOf(earlier, node, isAlone));
        }
        for (PlanNode &node : tree.nodes) {
            node.changed = !roles.extract(roleOf(tree, node, isAlone));
        }
        if (std::ranges::any_of(tree.nodes, &PlanNode::changed)) {
            return;
        }
    }
}

} // namespace stagelight::sql
