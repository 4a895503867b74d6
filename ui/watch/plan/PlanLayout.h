#pragma once

#include "engine/trace/Trace.h"

#include <QRectF>

namespace stagelight {

/// Where the nodes of one tree of a plan go: the root at the top, as Spark prints it, and each node above the
/// middle of its inputs. It is arithmetic rather than Graphviz's, so that a node that a rule leaves alone
/// stays in its column.
struct PlanLayout {
    /// `gutter` is kept free at the left of each node. The tree may come out larger than `area`.
    PlanLayout(const trace::QueryPlan::Tree &tree, const QRectF &area, qreal gutter);

    std::vector<QRectF> boxes; ///< By node.
    std::vector<int> parents;  ///< By node; -1 for the root.
    QRectF bounds;
    qreal gap = 0; ///< Between a node and its inputs.
};

} // namespace stagelight
