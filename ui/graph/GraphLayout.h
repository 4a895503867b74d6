#pragma once

#include <QPainterPath>
#include <QRectF>

#include <vector>

namespace stagelight {

/// A graph to lay out: sizes and indices only, so no text of the user's reaches Graphviz. Lengths are pixels.
struct LayoutRequest {
    enum class Direction : std::uint8_t { Down, Right };
    struct Node {
        QSizeF size;
        int cluster = -1; ///< Clusters are numbered from 0.
        bool operator==(const Node &) const = default;
    };
    struct Edge {
        int from = 0;
        int to = 0;
        int weight = 1; ///< A heavier edge is kept straighter and shorter.
        int ranks = 1;  ///< The least number of ranks that it spans.
        bool operator==(const Edge &) const = default;
    };

    Direction direction = Direction::Down;
    std::vector<Node> nodes;
    std::vector<Edge> edges;
    qreal nodeGap = 24; ///< Between neighbours in a rank.
    qreal rankGap = 40;
    qreal clusterPadding = 12;
    qreal clusterTitleHeight = 18; ///< Room kept at the top of each cluster, besides its padding.
    bool operator==(const LayoutRequest &) const = default;
};

/// Where everything goes, in the request's order. The top left corner of it all is (0, 0).
struct GraphLayout {
    QSizeF size;
    std::vector<QRectF> nodes;
    std::vector<QRectF> clusters;
    std::vector<QPainterPath> edges; ///< From border to border, ready for paintArrow.
};

} // namespace stagelight
