#pragma once

#include <QAbstractScrollArea>

#include <optional>

namespace stagelight {

/// A drawing that scrolls, zooms (Ctrl with the wheel, a pinch, or + - 0) and pans (dragging).
/// A subclass paints in its own coordinates, and passes on the mouse and key events that it does not use.
class Canvas : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit Canvas(QWidget *parent = nullptr);

    void setContentSize(QSizeF size);
    QSizeF contentSize() const { return content; }
    /// Where content that is smaller than the view sits. Centred at first.
    void setContentAlignment(Qt::Alignment alignment);
    /// Until the user zooms, the content shrinks to fit along these directions, but not below `smallest`.
    void setFitting(Qt::Orientations directions, qreal smallest = 0.6);

    qreal zoom() const { return scale; }
    void zoomBy(qreal factor);
    /// Goes back to fitting.
    void resetZoom();

    QPointF toContent(QPointF viewportPoint) const;
    QPointF toViewport(QPointF contentPoint) const;
    /// Scrolls as little as will show this part of the content.
    void reveal(const QRectF &area);

signals:
    void zoomChanged();

protected:
    /// The painter is antialiased and transformed; the background is the card behind.
    virtual void paintContent(QPainter &painter, const QRectF &visible) = 0;

    bool viewportEvent(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;

private:
    QPointF origin() const;
    void zoomAround(QPointF viewportPoint, qreal factor);
    void scrollBy(QPointF distance);
    void refit();

    QSizeF content{0, 0};
    Qt::Alignment alignment = Qt::AlignCenter;
    Qt::Orientations fitted;
    qreal smallestFit = 1;
    qreal scale = 1;
    std::optional<qreal> chosenScale;
    std::optional<QPointF> grabbed; ///< The point of the content under a dragging pointer.
};

} // namespace stagelight
