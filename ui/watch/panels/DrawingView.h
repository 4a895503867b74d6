#pragma once

#include "ui/graph/Canvas.h"
#include "ui/watch/Recording.h"
#include "ui/watch/drawing/Drawing.h"

namespace stagelight {

class Playback;

/// Shows a drawing of wherever the playback stands: it animates it, keeps its focus in view, and gives its
/// hotspots their tips and clicks. Enter brings up a cursor, which the arrow keys move among them.
class DrawingView : public Canvas {
    Q_OBJECT

public:
    using Maker = std::function<DrawingPtr(const trace::Instant &, QSizeF room)>;

    DrawingView(Playback &playback, const QString &name, Maker maker, QWidget *parent = nullptr);

    /// Drawings grow and shrink with the view, being at their own size in a view of this size.
    void setNaturalSize(QSizeF size) { natural = size; }
    /// Drawings are that many times their own size, whatever the view's.
    void setMagnification(qreal factor);
    /// For when what the maker would give has changed. A hidden view waits until it is shown.
    void redraw();
    void revealFocus();
    /// From the latest paint, in the viewport's coordinates.
    std::vector<Hotspot> hotspots() const;
    /// Takes the keyboard's focus, and puts the cursor on the first thing that can be clicked.
    void startChoosing();

signals:
    void operatorClicked(int op);
    void moreClicked();
    void codeClicked(stagelight::Span span);
    /// After the playback has gone to the step whose records they are.
    void recordsWanted();

protected:
    void paintContent(QPainter &painter, const QRectF &visible) override;
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;
    bool viewportEvent(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void showEvent(QShowEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;

private:
    void layOut();
    const Hotspot *hotspotAt(QPointF viewportPoint) const;
    void activate(const Hotspot &hotspot);
    /// The hotspot that can be clicked nearest to the cursor; given a direction, of those that lie that way.
    const Hotspot *nearCursor(QPointF direction = {}) const;
    void moveCursor(const Hotspot *hotspot);

    Playback &playback;
    Maker make;
    RecordingPtr recording;
    DrawingPtr drawing;
    trace::Position drawn;
    QSize drawnFor;
    QSizeF room; ///< That `drawing` was made for.
    std::optional<QSizeF> natural;
    qreal density = 1;
    std::vector<Hotspot> painted;
    QPointF pressed;
    std::optional<QPointF> cursor; ///< In the drawing's coordinates.
};

} // namespace stagelight
