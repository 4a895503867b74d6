#pragma once

#include "ui/build/Arrangement.h"
#include "ui/build/BlockFacts.h"

class QPainter;

namespace stagelight {

/// The colour of the stripe on a block and on its entry in the palette.
QColor stripeColour(const pipeline::BlockType &type, bool shuffles, const Theme &theme);

/// A rounded box with a coloured stripe down its left side.
void paintStripedBox(QPainter &painter, const QRectF &box, qreal radius, const QColor &stripe,
                     const QColor &fill, const QColor &outline, qreal outlineWidth = 1);

/// Draws a pipeline, for the canvas and for exports alike.
struct BlockPainter {
    const pipeline::Pipeline &pipeline;
    const PipelineFacts &facts;
    const Arrangement &arrangement;
    const Theme &theme;
    qreal width = 0; ///< Frames and previews reach to here.
    int selected = -1;
    int lifted = -1; ///< It is being dragged.

    void paint(QPainter &painter, const QRectF &visible) const;
    /// Where a block's records, or its mistake, are shown.
    QRectF previewArea(int block) const;

private:
    void paintFrames(QPainter &painter) const;
    void paintArrows(QPainter &painter, const QRectF &visible) const;
    void paintFrameTitles(QPainter &painter) const;
    void paintBlock(QPainter &painter, int index) const;
    void paintShuffleNote(QPainter &painter, int block) const;
    void paintRecords(QPainter &painter, int block) const;
    void paintTable(QPainter &painter, int block) const;
    void paintProblem(QPainter &painter, int block) const;
};

} // namespace stagelight
