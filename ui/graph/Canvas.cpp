#include "ui/graph/Canvas.h"

#include <QPainter>
#include <QScrollBar>
#include <QWheelEvent>

#include <cmath>

namespace stagelight {
namespace {

constexpr qreal smallestZoom = 0.1;
constexpr qreal largestZoom = 4;
constexpr qreal zoomStep = 1.2;

/// Where content starts along one axis: scrolled if it overflows, else aligned.
qreal contentStart(qreal spare, const QScrollBar &bar, bool atStart, bool atEnd) {
    if (spare <= 0 || atStart) {
        return -bar.value();
    }
    return std::floor(atEnd ? spare : spare / 2);
}

/// How far to scroll so that from..to lies within 0..extent, or at least starts there.
qreal distanceToShow(qreal from, qreal to, qreal extent) {
    return std::min(from, std::max<qreal>(0, to - extent));
}

} // namespace

Canvas::Canvas(QWidget *parent) : QAbstractScrollArea(parent) {
    setFrameShape(QFrame::NoFrame);
    viewport()->setAutoFillBackground(false);
    horizontalScrollBar()->setSingleStep(24);
    verticalScrollBar()->setSingleStep(24);
}

void Canvas::setContentSize(QSizeF size) {
    content = size;
    refit();
}

void Canvas::setContentAlignment(Qt::Alignment newAlignment) {
    alignment = newAlignment;
    viewport()->update();
}

void Canvas::setFitting(Qt::Orientations directions, qreal smallest) {
    fitted = directions;
    smallestFit = smallest;
    refit();
}

void Canvas::zoomBy(qreal factor) {
    zoomAround(viewport()->rect().center(), factor);
}

void Canvas::resetZoom() {
    chosenScale.reset();
    refit();
}

QPointF Canvas::origin() const {
    const QSizeF spare = viewport()->size() - content * scale;
    return {contentStart(spare.width(), *horizontalScrollBar(), alignment.testFlag(Qt::AlignLeft),
                         alignment.testFlag(Qt::AlignRight)),
            contentStart(spare.height(), *verticalScrollBar(), alignment.testFlag(Qt::AlignTop),
                         alignment.testFlag(Qt::AlignBottom))};
}

QPointF Canvas::toContent(QPointF viewportPoint) const {
    return (viewportPoint - origin()) / scale;
}

QPointF Canvas::toViewport(QPointF contentPoint) const {
    return origin() + contentPoint * scale;
}

void Canvas::reveal(const QRectF &area) {
    const QPointF margin(16, 16);
    const QPointF from = toViewport(area.topLeft()) - margin;
    const QPointF to = toViewport(area.bottomRight()) + margin;
    scrollBy({distanceToShow(from.x(), to.x(), viewport()->width()),
              distanceToShow(from.y(), to.y(), viewport()->height())});
}

void Canvas::scrollBy(QPointF distance) {
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() + qRound(distance.x()));
    verticalScrollBar()->setValue(verticalScrollBar()->value() + qRound(distance.y()));
}

void Canvas::zoomAround(QPointF viewportPoint, qreal factor) {
    const QPointF anchor = toContent(viewportPoint);
    chosenScale = std::clamp(scale * factor, smallestZoom, largestZoom);
    refit();
    scrollBy(toViewport(anchor) - viewportPoint);
}

void Canvas::refit() {
    // Measured as if no scroll bar showed, or one appearing could change the fit and so vanish again.
    QSizeF room = maximumViewportSize();
    const int bar = verticalScrollBar()->sizeHint().width();
    room -= QSizeF(fitted.testFlag(Qt::Vertical) ? 0 : bar, fitted.testFlag(Qt::Horizontal) ? 0 : bar);
    qreal fit = 1;
    if (fitted.testFlag(Qt::Horizontal) && content.width() > 0) {
        fit = std::min(fit, room.width() / content.width());
    }
    if (fitted.testFlag(Qt::Vertical) && content.height() > 0) {
        fit = std::min(fit, room.height() / content.height());
    }
    const qreal before = std::exchange(scale, chosenScale.value_or(std::max(fit, smallestFit)));

    const QSize needed = (content * scale).toSize();
    const QSize whole = maximumViewportSize();
    const QSize view = needed.boundedTo(whole) == needed ? whole : viewport()->size();
    horizontalScrollBar()->setPageStep(view.width());
    verticalScrollBar()->setPageStep(view.height());
    horizontalScrollBar()->setRange(0, std::max(0, needed.width() - view.width()));
    verticalScrollBar()->setRange(0, std::max(0, needed.height() - view.height()));
    viewport()->update();
    if (scale != before) {
        emit zoomChanged();
    }
}

bool Canvas::viewportEvent(QEvent *event) {
    if (event->type() == QEvent::NativeGesture) {
        const auto *gesture = static_cast<QNativeGestureEvent *>(event);
        if (gesture->gestureType() == Qt::ZoomNativeGesture) {
            zoomAround(gesture->position(), 1 + gesture->value());
            return true;
        }
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void Canvas::paintEvent(QPaintEvent *event) {
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(origin());
    painter.scale(scale, scale);
    const QRectF dirty = event->rect();
    paintContent(painter, {toContent(dirty.topLeft()), toContent(dirty.bottomRight())});
}

void Canvas::resizeEvent(QResizeEvent * /*event*/) {
    refit();
}

void Canvas::wheelEvent(QWheelEvent *event) {
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        zoomAround(event->position(), std::pow(zoomStep, event->angleDelta().y() / 120.0));
    } else if (verticalScrollBar()->maximum() == 0 && event->angleDelta().x() == 0) {
        scrollBy({-event->angleDelta().y() / 2.0, 0});
    } else {
        QAbstractScrollArea::wheelEvent(event);
    }
}

void Canvas::keyPressEvent(QKeyEvent *event) {
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoomBy(zoomStep); break;
    case Qt::Key_Minus: zoomBy(1 / zoomStep); break;
    case Qt::Key_0: resetZoom(); break;
    default: QAbstractScrollArea::keyPressEvent(event);
    }
}

void Canvas::mousePressEvent(QMouseEvent *event) {
    if (event->button() == Qt::LeftButton || event->button() == Qt::MiddleButton) {
        grabbed = toContent(event->position());
    }
}

void Canvas::mouseMoveEvent(QMouseEvent *event) {
    if (grabbed && event->buttons() != Qt::NoButton) {
        viewport()->setCursor(Qt::ClosedHandCursor);
        scrollBy(toViewport(*grabbed) - event->position());
    }
}

void Canvas::mouseReleaseEvent(QMouseEvent * /*event*/) {
    if (std::exchange(grabbed, std::nullopt)) {
        viewport()->unsetCursor();
    }
}

} // namespace stagelight
