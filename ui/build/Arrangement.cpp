#include "ui/build/Arrangement.h"

#include "ui/graph/Arrow.h"

#include <algorithm>

namespace stagelight {
namespace {

using pipeline::Block;

constexpr std::size_t blocksPerRow = 3;
constexpr std::size_t mostLanes = 1000; ///< Past this, long arrows go straight through the blocks.
constexpr qreal comfortableWidth = 700;
constexpr qreal straightEnd = 18; ///< Arrows bend above this, which leaves room for the shuffle note.
constexpr qreal frameInset = 10;
constexpr qreal framePadding = 14;
constexpr qreal edgeMargin = 10;

QSizeF blockSize(const Block &block, bool previewsInside) {
    const qreal width = previewsInside ? 232 : 280;
    if (block.kind == Block::Kind::Code) {
        return {width, 20 + codeLineHeight * static_cast<qreal>(1 + std::ranges::count(block.detail, '\n'))};
    }
    if (block.showsTable()) {
        return {previewsInside ? 320 : width,
                blockHeadHeight + jobNoteHeight + (previewsInside ? innerTableHeight : 0)};
    }
    const bool hasJobNote = block.type && !block.type->jobNote.brief.empty();
    return {width, blockHeadHeight + (hasJobNote ? jobNoteHeight : 0) +
                       (previewsInside && block.hasPreview() ? 48 : 0)};
}

/// Goes straight down, past any taller neighbours, and bends only in the gap above the point.
void descend(QPainterPath &route, QPointF point, qreal rowGap) {
    if (const QPointF here = route.currentPosition(); point.y() - here.y() > rowGap) {
        route.lineTo(here.x(), point.y() - rowGap);
    }
    route.connectPath(curveBetween(route.currentPosition(), point - QPointF(0, straightEnd), Qt::Vertical));
    route.lineTo(point);
}

} // namespace

QPointF Arrangement::outputPort(int block) const {
    return {blocks[block].center().x(), blocks[block].bottom()};
}

QPointF Arrangement::inputPort(int block, int input) const {
    // The first is in the middle, and each further one takes half of the room that is left on its side.
    const QRectF &box = blocks[block];
    const qreal offset = box.width() / 2 * (1 - std::pow(0.5, std::max(input, 0)));
    return {box.center().x() + (arrivesFromLeft[block] ? -offset : offset), box.top()};
}

const Arrangement::Arrow &Arrangement::arrowInto(int block, int input) const {
    const auto found = std::ranges::lower_bound(arrows, std::pair(block, input), {}, [](const Arrow &arrow) {
        return std::pair(arrow.to, arrow.input);
    });
    return arrows.at(found - arrows.begin());
}

QPainterPath Arrangement::trunk(int block) const {
    QPainterPath route(outputPort(block));
    for (const QLineF &lane : lanes[block]) {
        descend(route, lane.p1(), rowGap);
        route.lineTo(lane.p2());
    }
    return route;
}

QPainterPath Arrangement::arrival(const Arrow &arrow) const {
    QPainterPath route(arrow.lanes == 0 ? outputPort(arrow.from) : lanes[arrow.from][arrow.lanes - 1].p2());
    descend(route, inputPort(arrow.to, arrow.input), rowGap);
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
        for (const int used : block.uses) {
            row = std::max(row, rowOf[used] + 1);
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
    graph.rankGap = isColumn() ? 42 : 52;
    graph.nodeGap = 18;
    for (const Block &block : pipeline.blocks) {
        graph.nodes.push_back({.size = blockSize(block, !isColumn())});
    }
    lanesOf.resize(rowOf.size());
    for (int i = 0; i < std::ssize(rowOf); ++i) {
        const Block &block = pipeline.blocks[i];
        for (const int used : block.uses) {
            addArrow({.from = used, .to = i, .input = -1});
        }
        for (int input = 0; input < std::ssize(block.inputs); ++input) {
            addArrow({.from = block.inputs[input].block, .to = i, .input = input});
        }
        if (block.follows >= 0) {
            addArrow({.from = block.follows, .to = i, .input = -1});
        } else if (block.inputs.empty() && block.uses.empty() && rowOf[i] > 0) {
            // An edge that is never drawn holds it in its row.
            graph.edges.push_back({.from = rows[rowOf[i] - 1].front(), .to = i});
        }
    }
}

void Arranger::addArrow(const Arrangement::Arrow &arrow) {
    arrows.push_back(arrow);
    const std::size_t rowsPassed = rowOf[arrow.to] - rowOf[arrow.from] - 1;
    std::vector<int> &lanes = lanesOf[arrow.from];
    while (lanes.size() < rowsPassed && graph.nodes.size() < rowOf.size() + mostLanes) {
        const int lane = static_cast<int>(graph.nodes.size());
        graph.nodes.push_back({.size = {2, 2}});
        graph.edges.push_back({.from = lanes.empty() ? arrow.from : lanes.back(), .to = lane, .weight = 4});
        lanes.push_back(lane);
        rows[rowOf[arrow.from] + lanes.size()].push_back(lane);
    }
    const std::size_t used = std::min(rowsPassed, lanes.size());
    arrows.back().lanes = used;
    graph.edges.push_back({.from = used == 0 ? arrow.from : lanes[used - 1],
                           .to = arrow.to,
                           .weight = used == 0 && arrow.input <= 0 ? 4 : 1});
}

/// Graphviz spreads a graph out to straighten its edges. This keeps its order within a readable width.
std::vector<qreal> Arranger::leftEdges(const GraphLayout *layout) const {
    const auto widthOf = [&](int node) { return graph.nodes[node].size.width(); };
    qreal limit = isColumn() ? 0 : comfortableWidth;
    for (const std::vector<int> &row : rows) {
        qreal packed = -graph.nodeGap;
        for (const int node : row) {
            packed += widthOf(node) + graph.nodeGap;
        }
        limit = std::max(limit, packed);
    }
    std::vector<qreal> lefts(graph.nodes.size());
    for (std::vector<int> row : rows) {
        if (layout) {
            std::ranges::sort(row, {}, [&](int node) { return layout->nodes[node].center().x(); });
        }
        qreal free = 0;
        for (const int node : row) {
            const qreal slack = layout ? layout->size.width() - widthOf(node) : 0;
            const qreal wanted =
                slack < 1 ? 0 : layout->nodes[node].left() * std::min(1.0, (limit - widthOf(node)) / slack);
            lefts[node] = std::max(free, std::round(wanted));
            free = lefts[node] + widthOf(node) + graph.nodeGap;
        }
        free = limit;
        std::ranges::reverse(row);
        for (const int node : row) {
            lefts[node] = std::min(lefts[node], free - widthOf(node));
            free = lefts[node] - graph.nodeGap;
        }
    }
    return lefts;
}

Arrangement Arranger::arrange(const GraphLayout *layout) const {
    Arrangement result{.rowGap = graph.rankGap,
                       .arrivesFromLeft = std::vector<bool>(rowOf.size()),
                       .frames = std::vector<Arrangement::Band>(frames.size()),
                       .arrows = arrows};
    if (rows.empty()) {
        return result;
    }
    const qreal margin = std::max(isColumn() ? 40 : 16.0, edgeMargin + frameDepth * frameInset + 6);
    const std::vector<qreal> lefts = leftEdges(layout);
    std::vector<QRectF> boxes(lefts.size());
    QRectF bounds;
    qreal y = edgeMargin;
    for (int row = 0; row < std::ssize(rows); ++row) {
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            if (frames[frame].first == row) {
                y -= row > 0 && frames[frame].depth == 0 ? framePadding : 0;
                result.frames[frame] = {.top = y, .inset = edgeMargin + frames[frame].depth * frameInset};
                y += frameTitleHeight + (row > 0 ? 18 : 6);
            }
        }
        qreal height = 0;
        for (const int node : rows[row]) {
            // Lanes come after the blocks of their row, and are as tall as the tallest.
            const QSizeF size = graph.nodes[node].size;
            height = std::max(height, size.height());
            boxes[node] = {margin + lefts[node], y, size.width(),
                           node < std::ssize(rowOf) ? size.height() : height};
            bounds |= boxes[node];
        }
        y += height;
        for (std::size_t frame = frames.size(); frame-- > 0;) {
            if (frames[frame].last == row) {
                result.frames[frame].bottom = y += framePadding;
            }
        }
        y += result.rowGap;
    }
    result.blocks.assign(boxes.begin(), boxes.begin() + std::ssize(rowOf));
    routeArrows(boxes, result);

    result.size = {bounds.right() + margin, y - result.rowGap + 2 * edgeMargin};
    if (isColumn()) {
        constexpr qreal leastPreviewWidth = 240;
        result.previewLeft = bounds.right() + 34;
        result.size.setWidth(*result.previewLeft + leastPreviewWidth + 16 + frameDepth * frameInset);
    }
    return result;
}

void Arranger::routeArrows(const std::vector<QRectF> &boxes, Arrangement &result) const {
    for (const std::vector<int> &lanes : lanesOf) {
        std::vector<QLineF> &lines = result.lanes.emplace_back();
        for (const int lane : lanes) {
            const QRectF &box = boxes[lane];
            lines.emplace_back(box.center().x(), box.top(), box.center().x(), box.bottom());
        }
    }
    qreal firstArrival = 0;
    for (const Arrangement::Arrow &arrow : arrows) {
        const qreal x =
            boxes[arrow.lanes == 0 ? arrow.from : lanesOf[arrow.from][arrow.lanes - 1]].center().x();
        const qreal reference = arrow.input > 0 ? firstArrival : boxes[arrow.to].center().x();
        result.arrivesFromLeft[arrow.to] = x < reference - 2;
        firstArrival = arrow.input > 0 ? firstArrival : x;
    }
}

} // namespace stagelight
