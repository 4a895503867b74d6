#pragma once

#include "engine/trace/PlanChanges.h"
#include "engine/trace/PlanLinks.h"
#include "ui/watch/drawing/Drawing.h"
#include "ui/watch/plan/PlanLayout.h"

namespace stagelight {

/// One tree of a query's plan, laid out. It marks what the rule changed, and nodes slide to it from the tree
/// before. The physical tree has its stages, and the rows that each node has given so far.
class PlanTreePicture {
public:
    PlanTreePicture(const trace::Instant &instant, int query, int tree, const QRectF &area);

    const QRectF &bounds() const { return layout.bounds; }
    /// The node at work, or else those that changed; null if there is none.
    QRectF focus() const;
    /// The nodes of the tree before that are gone.
    const std::vector<int> &removed() const { return changes.removed; }
    void paint(const DrawingFrame &frame) const;

private:
    /// How far the nodes have come from the tree before.
    qreal arrival(const DrawingFrame &frame) const;
    QRectF boxOf(int node, qreal share) const;
    bool isAtWork(int node) const;
    /// The stage in which the node's work is done; -1 for an exchange, which lies between two.
    int stageOf(int node) const;
    QString tipOf(int node) const;
    void paintStages(const DrawingFrame &frame) const;
    void paintEdge(const DrawingFrame &frame, int node, qreal share) const;
    void paintMove(const DrawingFrame &frame, int node) const;
    void paintNode(const DrawingFrame &frame, int node, const QRectF &box) const;
    /// Returns the width that it took from the right of the line.
    qreal paintBadge(const DrawingFrame &frame, int node, const QRectF &line) const;

    trace::Instant now;
    int queryId;
    int treeId;
    const trace::QueryPlan &query;
    const trace::QueryPlan::Tree &tree;
    bool isPhysical;
    trace::PlanChanges changes;
    std::vector<trace::PlanLink> links;
    PlanLayout layout;
    PlanLayout before;
};

} // namespace stagelight
