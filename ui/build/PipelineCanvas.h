#pragma once

#include "ui/build/Drag.h"
#include "ui/graph/Canvas.h"

class QTimer;
class QVariantAnimation;

namespace stagelight {

struct BlockPainter;
class BuildModel;
class LayoutClient;

/// Shows the blocks with their previews, and turns mouse and key gestures into edits of the model.
class PipelineCanvas : public Canvas {
    Q_OBJECT

public:
    explicit PipelineCanvas(BuildModel &model, QWidget *parent = nullptr);

    /// A new block is held over a point of the viewport; it may be outside.
    void holdBlock(const pipeline::BlockType &type, QPoint point);
    /// Ends the drag. Returns where the block would go, if it is over the canvas.
    std::optional<pipeline::Target> releaseBlock();

    /// Graphviz has answered and the blocks have arrived, so the places below hold.
    bool isSettled() const;
    /// The first block with this title, after skipping some; -1 if there is none.
    int findBlock(const QString &title, int skipped = 0) const;
    /// These are in the viewport's coordinates.
    QRect blockRect(int block) const;
    QPoint outputPort(int block) const;
    QPoint arrowMiddle(int block, int input = 0) const;

    /// Edit › Paste looks for a slot of this name in the widget that has the focus.
    Q_SLOT void paste() { emit pasteRequested(); }

signals:
    void pasteRequested();
    /// The start of a block's name was typed.
    void typed(const QString &text);
    void inspectRequested();
    void namingRequested();
    void fileDropped(const QString &path, const stagelight::pipeline::BlockType &type,
                     stagelight::pipeline::Target target);
    void layoutFailed(const QString &reason);

protected:
    void paintContent(QPainter &painter, const QRectF &visible) override;
    bool viewportEvent(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dragMoveEvent(QDragMoveEvent *event) override;
    void dragLeaveEvent(QDragLeaveEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    struct Press {
        QPointF point;
        Drag::Kind gesture = Drag::Kind::Move;
        int block = -1;
    };

    void addBlockActions();
    void enableActions();
    void rearrange();
    void glideTo(Arrangement next);
    void showSelection();
    void selectNeighbour(int step);
    void dragTo(QPointF point);
    void holdFile(QDropEvent &event);
    void endDrag();
    int portAt(QPointF contentPoint) const;
    BlockPainter blockPainter() const;
    QString toolTipAt(QPointF contentPoint) const;

    BuildModel &model;
    LayoutClient *layouts;
    QVariantAnimation *glide;
    QTimer *edgeScroll;
    std::optional<Arranger> arranger;
    pipeline::Pipeline arranged; ///< The blocks that `shown` is of.
    Arrangement shown;
    Arrangement destination;
    std::vector<QRectF> departures;
    std::vector<std::pair<QAction *, std::function<bool(int block)>>> conditions;
    std::optional<Press> press;
    std::optional<Drag> drag;
    QPointF dragPoint;
    int hovered = -1;
};

} // namespace stagelight
