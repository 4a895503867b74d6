#pragma once

#include "engine/trace/Measures.h"

#include <QString>

namespace stagelight {

/// A run's lineage or plan in brief: each different stage once, with a node for each operator.
struct RunOutline {
    /// One step of the stages that were folded together.
    struct Place {
        int step = -1;
        std::int64_t records = 0;
    };
    struct Node {
        QString label;
        Place place;
        bool isCached = false;
        bool startsBranch = false; ///< The node before does not feed it; a later one takes from both.
    };
    struct Stage {
        std::vector<int> stages; ///< Of the trace. Loops and `show` run the same one again.
        std::vector<Node> nodes;
        std::optional<Place> shuffle; ///< The records that it sends.
        int reader = -1;              ///< The stage of the outline that receives them.
    };

    RunOutline() = default;
    explicit RunOutline(const trace::Trace &trace);

    /// "textFile → map ⇒ 3 records ⇒ reduceByKey"
    QString text() const;

    std::vector<Stage> stages;
};

} // namespace stagelight
