#pragma once

#include "engine/trace/Instant.h"
#include "ui/graph/GraphLayout.h"

#include <QString>

namespace stagelight {

/// A whole trace's operators as a graph, with the rounds of a loop folded into one node and the nodes that
/// run in one stage grouped.
struct Lineage {
    struct Node {
        std::vector<int> ops; ///< One per round.
        QString title;
        int group = 0;
    };

    struct Edge {
        int from = 0;
        int to = 0;
        bool wide = false;
        int op = 0; ///< The first operator to use it.
    };

    /// A step that gives a node's records.
    struct Work {
        int stage = 0;
        int step = 0;
    };

    /// Each query has operators of its own, so several make a tangle. Given one, it leaves out what only the
    /// others need.
    explicit Lineage(const trace::Trace &trace, int query = -1);

    LayoutRequest layoutRequest() const;

    std::vector<Node> nodes;
    std::vector<Edge> edges;
    std::vector<int> nodeOf;              ///< By operator; -1 for one that is left out.
    std::vector<std::vector<Work>> work;  ///< By node, in the order of the run.
    std::vector<std::vector<int>> stages; ///< By group: those that run it, in the order of the run.

    /// By Spark's id, the nodes of each PythonRDD that holds more than one call.
    std::map<int, std::vector<int>> fused;

private:
    void findFused(const trace::Trace &trace);
    void foldRounds(const trace::Trace &trace);
    void separateQueries(const trace::Trace &trace, int query);
    void connect(const trace::Trace &trace);
    void groupByStage(const trace::Trace &trace);
};

/// The query whose lineage to show at this instant; -1 unless the run has several.
int queryInLineage(const trace::Instant &instant);

} // namespace stagelight
