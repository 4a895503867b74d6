#include "ui/build/Arrangement.h"

#include "ui/graph/Arrow.h"

#include <algorithm>

namespace stagelight {
namespace {

using pipeline::Block;

constexpr std::size_t blocksPerRow = 3;
constexpr qreal rowGap = 42;
constexpr qreal frameInset = 10;
constexpr qreal framePadding = 14;
constexpr qreal edgeMargin = 10;

QSizeF blockSize(const Block &block, bool previewsInside) {
    const qreal width = previewsInside ? 232 : 280;
    if (block.kind == Block::Kind::Code) {
        return {width, 20 + codeLineHeight * static_cast<qreal>(1 + std::ranges::count(block.detail, '\n'))};
    }
    const bool hasJobNote = block.type && !block.type->jobNote.brief.empty();
    return {width,
            blockHeadHeight + (hasJobNote ? jobNoteHeight : 0) + (previewsInside && block.type ? 48 : 0)};
}

/// Where a route that runs downwards is at a height.
qreal xAtHeight(const QPolygonF &route, qreal y) {
    const auto below = std::ranges::find_if(route, [&](QPointF point) { return point.y() >= y; });
    if (below == route.begin() || below == route.end()) {
        return below == route.end() ? route.last().x() : below->x();
    }
    const QLineF piece(*(below - 1), *below);
    return piece.pointAt((y - piece.y1()) / piece.dy()).x();
}

} // namespace

QPointF Arrangement::outputPort(int block) const {
    return {blocks[block].center().x(), blocks[block].bottom()};
}

QPointF Arrangement::inputPort(int block, int input) const {
    // Each further input takes half of the room that is left to the right.
    const QRectF &box = blocks[block];
    return {box.right() - box.width() / 2 / std::pow(2, std::max(input, 0)), box.top()};
}

const Arrangement::Arrow &Arrangement::arrowInto(int block, int input) const {
    const auto found = std::ranges::find_if(
        arrows, [&](const Arrow &arrow) { return arrow.to == block && arrow.input == input; });
    return arrows.at(found - arrows.begin());
}

QPainterPath Arrangement::path(const Arrow &arrow) const {
    QPainterPath route(outputPort(arrow.from));
    const auto curveTo = [&](QPointF point) {
        route.connectPath(curveBetween(route.currentPosition(), point, Qt::Vertical));
    };
    for (const QLineF &pass : arrow.passes) {
        curveTo(pass.p1());
        curveTo(pass.p2());
    }
    // A short block waits for the tall ones of its row, and every arrow arrives straight.
    const QPointF port = inputPort(arrow.to, arrow.input);
    if (const QPointF here = route.currentPosition(); port.y() - here.y() > rowGap) {
        route.lineTo(here.x(), port.y() - rowGap);
    }
    curveTo(port - QPointF(0, 9));
    route.lineTo(port);
    return route;
}

int Arrangement::blockAt(QPointF point) const {
    const auto found = std::ranges::find_if(blocks, [&](const QRectF &box) { return box.contains(point); });
    return found == blocks.end() ? -1 : static_cast<int>(found - blocks.begin());
}

Arranger::Arranger(const pipeline::Pipeline &pipeline) {
    assignRows(pipeline);
    measureFrames(pipeline);
    describeGraph(pipeline);
}

void Arranger::assignRows(const pipeline::Pipeline &pipeline) {
    int highest = 0;
    const Block *previous = nullptr;
    for (const Block &block : pipeline.blocks) {
        // Code and the edges of frames are never drawn level with what comes before or after them.
        if (previous && (block.frame != previous->frame || block.kind == Block::Kind::Code ||
                         previous->kind == Block::Kind::Code)) {
            highest = static_cast<int>(rows.size());
        }
        int row = highest;
        for (const Block::Input &input : block.inputs) {
            row = std::max(row, rowOf[input.block] + 1);
        }
        while (row < std::ssize(rows) && rows[row].size() == blocksPerRow) {
            ++row;
        }
        rows.resize(std::max<std::size_t>(rows.size(), row + 1));
        rows[row].push_back(static_cast<int>(rowOf.size()));
        rowOf.push_back(row);
        previous = &block;
    }
}

void Arranger::measureFrames(const pipeline::Pipeline &pipeline) {
    for (const pipeline::Frame &frame : pipeline.frames) {
        frames.push_back({.depth = frame.parent < 0 ? 0 : frames[frame.parent].depth + 1});
        frameDepth = std::max(frameDepth, frames.back().depth + 1);
    }
    for (std::size_t i = 0; i < rowOf.size(); ++i) {
        for (int frame = pipeline.blocks[i].frame; frame >= 0; frame = pipeline.frames[frame].parent) {
            FrameRows &own = frames[frame];
            own.first = own.first < 0 ? rowOf[i] : own.first;
            own.last = std::max(own.last, rowOf[i]);
        }
    }
}

void Arranger::describeGraph(const pipeline::Pipeline &pipeline) {
    graph.rankGap = rowGap;
    std::vector<LayoutRequest::Edge> supports;
    for (int i = 0; i < std::ssize(rowOf); ++i) {
        const Block &block = pipeline.blocks[i];
        graph.nodes.push_back({.size = blockSize(block, rows.size() < rowOf.size())});
        const auto connect = [&](int from, int input) {
            arrows.push_back({.from = from, .to = i, .input = input});
            graph.edges.push_back(
                {.from = from, .to = i, .weight = input == 0 ? 8 : 2, .ranks = rowOf[i] - rowOf[from]});
        };
        for (int input = 0; input < std::ssize(block.inputs); ++input) {
            connect(block.inputs[input].block, input);
        }
        if (block.follows >= 0) {
            connect(block.follows, -1);
        } else if (block.inputs.empty() && rowOf[i] > 0) {
            // An edge that is never drawn holds it in its row.
            supports.push_back({.from = rows[rowOf[i] - 1].front(), .to = i});
        }
    }
    graph.edges.insert(graph.edges.end(), supports.begin(), supports.end());
}

Arrangement Arranger::arrange(const GraphLayout *layout) const {
    Arrangement result{.blocks = std::vector<QRectF>(rowOf.size()),
                       .frames = std::vector<Arrangement::Band>(frames.size()),
                       .arrows = arrows};
    if (rows.empty()) {
        return result;
    }
    const bool isColumn = rows.size() == rowOf.size();
    const qreal left = std::max(isColumn ? 40 : 16.0, edgeMargin + frameDepth * frameInset + 6);
    qreal right = left + (layout ? layout->size.width() : 0);
    std::vector<std::pair<qreal, qreal>> extents;
    qreal y = edgeMargin;
    for (int row = 0; row < std::ssize(rows); ++row) {
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            if (frames[frame].first == row) {
                y -= row > 0 && frames[frame].depth == 0 ? framePadding : 0;
                result.frames[frame] = {.top = y, .inset = edgeMargin + frames[frame].depth * frameInset};
                y += frameTitleHeight + 6;
            }
        }
        extents.emplace_back(y, y);
        qreal x = 0;
        for (const int block : rows[row]) {
            const QSizeF size = graph.nodes[block].size;
            result.blocks[block] = {QPointF(left + std::round(layout ? layout->nodes[block].left() : x), y),
                                    size};
            x += size.width() + graph.nodeGap;
            right = std::max(right, result.blocks[block].right());
            extents.back().second = std::max(extents.back().second, y + size.height());
        }
        y = extents.back().second;
        for (std::size_t frame = frames.size(); frame-- > 0;) {
            if (frames[frame].last == row) {
                result.frames[frame].bottom = y += framePadding;
            }
        }
        y += rowGap;
    }

    for (std::size_t i = 0; layout && i < arrows.size(); ++i) {
        const QPolygonF route = layout->edges[i].toSubpathPolygons().value(0);
        for (int row = rowOf[arrows[i].from] + 1; row < rowOf[arrows[i].to] && !route.isEmpty(); ++row) {
            const qreal x = left + xAtHeight(route, layout->nodes[rows[row].front()].center().y());
            result.arrows[i].passes.emplace_back(x, extents[row].first, x, extents[row].second);
        }
    }
    if (isColumn) {
        result.previewLeft = right + 24;
        right += 24 + 240;
    }
    result.size = {right + (isColumn ? 16 + frameDepth * frameInset : left), y - rowGap + 2 * edgeMargin};
    return result;
}

} // namespace stagelight
