#include "ui/graph/LayoutWire.h"

#include "ui/graph/LayoutClient.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace stagelight {
namespace {

QByteArray toLine(const QJsonObject &object) {
    return QJsonDocument(object).toJson(QJsonDocument::Compact) + '\n';
}

QPointF toPoint(const QJsonValue &pair) {
    return {pair[0].toDouble(), pair[1].toDouble()};
}

/// Graphviz gives up on the odd edge; a straight one still shows the connection.
QPainterPath toPath(const QJsonArray &points, const QRectF &from, const QRectF &to) {
    QPainterPath path(points.empty() ? from.center() : toPoint(points[0]));
    for (qsizetype at = 1; at + 2 < points.size(); at += 3) {
        path.cubicTo(toPoint(points[at]), toPoint(points[at + 1]), toPoint(points[at + 2]));
    }
    if (points.empty()) {
        path.lineTo(to.center());
    }
    return path;
}

std::vector<QRectF> clusterBoxes(const LayoutRequest &graph, const std::vector<QRectF> &nodes) {
    const qreal padding = graph.clusterPadding;
    const QMarginsF margins(padding, padding + graph.clusterTitleHeight, padding, padding);
    std::vector<QRectF> clusters;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        if (const int cluster = graph.nodes[node].cluster; cluster >= 0) {
            clusters.resize(std::max<std::size_t>(clusters.size(), cluster + 1));
            clusters[cluster] |= nodes[node] + margins;
        }
    }
    return clusters;
}

void moveToOrigin(GraphLayout &layout) {
    QRectF bounds;
    for (const auto *boxes : {&layout.nodes, &layout.clusters}) {
        for (const QRectF &box : *boxes) {
            bounds |= box;
        }
    }
    for (const QPainterPath &edge : layout.edges) {
        bounds |= edge.boundingRect();
    }
    for (auto *boxes : {&layout.nodes, &layout.clusters}) {
        for (QRectF &box : *boxes) {
            box.translate(-bounds.topLeft());
        }
    }
    for (QPainterPath &edge : layout.edges) {
        edge.translate(-bounds.topLeft());
    }
    layout.size = bounds.size();
}

} // namespace

QByteArray encodeLayoutRequest(const LayoutRequest &graph) {
    QJsonArray nodes;
    for (const auto &node : graph.nodes) {
        nodes.append(QJsonArray{node.size.width(), node.size.height(), node.cluster});
    }
    QJsonArray edges;
    for (const auto &edge : graph.edges) {
        edges.append(QJsonArray{edge.from, edge.to, edge.weight, edge.ranks});
    }
    // Graphviz has one margin for all four sides of a cluster, so it gets the widest.
    return toLine({{"down", graph.direction == LayoutRequest::Direction::Down},
                   {"nodeGap", graph.nodeGap},
                   {"rankGap", graph.rankGap},
                   {"clusterMargin", qRound(graph.clusterPadding + graph.clusterTitleHeight)},
                   {"nodes", nodes},
                   {"edges", edges}});
}

GraphLayout decodeLayoutReply(const LayoutRequest &graph, const QByteArray &reply) {
    const QJsonObject answer = QJsonDocument::fromJson(reply).object();
    if (!answer.contains("nodes")) {
        throw LayoutError(LayoutClient::tr("The graph could not be laid out: %1.")
                              .arg(answer["error"].toString())
                              .toStdString());
    }
    GraphLayout layout;
    const QJsonArray centres = answer["nodes"].toArray();
    for (const auto &node : graph.nodes) {
        QRectF box({}, node.size);
        box.moveCenter(toPoint(centres.at(std::ssize(layout.nodes))));
        layout.nodes.push_back(box);
    }
    const QJsonArray routes = answer["edges"].toArray();
    for (const auto &edge : graph.edges) {
        layout.edges.push_back(toPath(routes.at(std::ssize(layout.edges)).toArray(), layout.nodes[edge.from],
                                      layout.nodes[edge.to]));
    }
    layout.clusters = clusterBoxes(graph, layout.nodes);
    moveToOrigin(layout);
    return layout;
}

QByteArray layoutErrorReply(const QString &reason) {
    return toLine({{"error", reason}});
}

} // namespace stagelight
