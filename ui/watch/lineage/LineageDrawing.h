#pragma once

#include "ui/watch/drawing/Drawing.h"
#include "ui/watch/lineage/Lineage.h"

namespace stagelight {

/// A lineage with its layout. Both are of the whole trace, so nothing moves as the replay adds nodes.
struct PlacedLineage {
    Lineage graph;
    GraphLayout layout;
};

/// `selected` is a node, or -1.
DrawingPtr drawLineage(std::shared_ptr<const PlacedLineage> lineage, const trace::Instant &instant,
                       int selected = -1, bool bracketsFusion = false);

} // namespace stagelight
