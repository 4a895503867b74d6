#pragma once

#include "engine/pipeline/Pipeline.h"
#include "ui/graph/GraphLayout.h"

namespace stagelight {

constexpr qreal blockHeadHeight = 66; ///< The title and the line under it.
constexpr qreal jobNoteHeight = 16;
constexpr qreal innerTableHeight = 78; ///< Of a table inside its block.
constexpr qreal codeLineHeight = 18;
constexpr qreal frameTitleHeight = 26;

/// Where the blocks, frames and arrows of a pipeline are drawn.
struct Arrangement {
    struct Arrow {
        int from = 0;
        int to = 0;
        int input = 0; ///< -1 where no records flow: to what uses a result, a view or a shared variable.
        std::size_t lanes = 0; ///< How many of the lanes of `from` it runs down.
    };
    /// Frames are bands across the whole width.
    struct Band {
        qreal top = 0;
        qreal bottom = 0;
        qreal inset = 0;
    };

    QSizeF size{0, 0};
    qreal rowGap = 0;
    /// With one block to a row, previews stand beside the blocks, from here on. Otherwise they are inside.
    std::optional<qreal> previewLeft;
    std::vector<QRectF> blocks;
    std::vector<bool> arrivesFromLeft; ///< For each block: the side of its last input.
    /// For each block: the way of its arrows past each row below it.
    std::vector<std::vector<QLineF>> lanes;
    std::vector<Band> frames;
    std::vector<Arrow> arrows; ///< In the order of where they end.

    QPointF outputPort(int block) const;
    QPointF inputPort(int block, int input) const;
    const Arrow &arrowInto(int block, int input) const;
    /// The line down a block's lanes, which all of its long arrows share.
    QPainterPath trunk(int block) const;
    /// An arrow from where it leaves the block or the trunk.
    QPainterPath arrival(const Arrow &arrow) const;
    /// -1 if there is none.
    int blockAt(QPointF point) const;
};

/// Puts blocks in rows that follow the program's order, and has Graphviz order and place them in the rows.
class Arranger {
public:
    explicit Arranger(const pipeline::Pipeline &pipeline);

    const LayoutRequest &request() const { return graph; }
    /// Without a layout, the blocks of a row simply stand side by side.
    Arrangement arrange(const GraphLayout *layout) const;

private:
    void assignRows(const pipeline::Pipeline &pipeline);
    void measureFrames(const pipeline::Pipeline &pipeline);
    void describeGraph(const pipeline::Pipeline &pipeline);
    void addArrow(const Arrangement::Arrow &arrow);
    std::vector<qreal> leftEdges(const GraphLayout *layout) const;
    void routeArrows(const std::vector<QRectF> &boxes, Arrangement &result) const;
    bool isColumn() const { return rows.size() == rowOf.size(); }

    struct FrameRows {
        int first = -1;
        int last = -1;
        int depth = 0;
    };

    /// The graph's nodes are the blocks, then the lanes: gaps in a row through which arrows pass.
    std::vector<std::vector<int>> rows;
    std::vector<int> rowOf; ///< For each block.
    std::vector<std::vector<int>>
        lanesOf; ///< For each block, one for each row below it; its arrows share them.
    std::vector<FrameRows> frames;
    int frameDepth = 0;
    std::vector<Arrangement::Arrow> arrows;
    LayoutRequest graph;
};

} // namespace stagelight
