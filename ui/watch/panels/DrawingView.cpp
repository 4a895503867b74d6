#include "ui/watch/panels/DrawingView.h"

#include "ui/theme/Appearance.h"
#include "ui/theme/Painting.h"
#include "ui/theme/PlainText.h"
#include "ui/watch/Playback.h"

#include <QApplication>
#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>

namespace stagelight {
namespace {

QRectF scaledBox(const QRectF &box, qreal factor) {
    return {box.topLeft() * factor, box.size() * factor};
}

/// Null for any key but an arrow.
QPointF directionOfKey(int key) {
    switch (key) {
    case Qt::Key_Left: return {-1, 0};
    case Qt::Key_Right: return {1, 0};
    case Qt::Key_Up: return {0, -1};
    case Qt::Key_Down: return {0, 1};
    default: return {};
    }
}

/// Chips of any width line up at their left.
QPointF anchorOf(const Hotspot &hotspot) {
    return {hotspot.box.left(), hotspot.box.center().y()};
}

} // namespace

DrawingView::DrawingView(Playback &playback, const QString &name, Maker maker, QWidget *parent)
    : Canvas(parent), playback(playback), make(std::move(maker)) {
    setAccessibleName(name);
    setContentAlignment(Qt::AlignLeft | Qt::AlignTop);
    viewport()->setMouseTracking(true);
    connect(&playback, &Playback::moved, this, [this] {
        const bool hasMoved = drawn != this->playback.shownInstant().position();
        redraw();
        if (hasMoved) {
            revealFocus();
        }
    });
    connect(&playback, &Playback::motionChanged, this, [this] {
        if (drawn != this->playback.shownInstant().position()) {
            redraw();
            revealFocus();
        }
        viewport()->update();
    });
    connect(&playback, &Playback::settingsChanged, viewport(), qOverload<>(&QWidget::update));
}

void DrawingView::setMagnification(qreal factor) {
    natural.reset();
    density = factor;
    redraw();
}

void DrawingView::redraw() {
    drawing.reset();
    if (recording && recording->trace != playback.recording()->trace) {
        painted.clear(); // they name the records of another run
    }
    recording = playback.recording();
    if (isVisible()) {
        layOut();
    }
}

void DrawingView::layOut() {
    recording = playback.recording();
    drawnFor = maximumViewportSize();
    const trace::Instant instant = playback.shownInstant();
    drawn = instant.position();
    if (natural) {
        density = std::clamp(
            std::min(drawnFor.width() / natural->width(), drawnFor.height() / natural->height()), 0.85, 1.6);
    }
    room = QSizeF(drawnFor) / density;
    drawing = make(instant, room);
    // A scroll bar along one side takes room from the other.
    const qreal bar = (verticalScrollBar()->sizeHint().width() + 2) / density;
    const QSizeF taken(drawing->size().height() > room.height() + 0.4 ? bar : 0,
                       drawing->size().width() > room.width() + 0.4 ? bar : 0);
    if (!taken.isNull()) {
        room -= taken;
        drawing = make(instant, room);
    }
    setContentSize(drawing->size() * density);
}

void DrawingView::revealFocus() {
    const QRectF focus = drawing ? drawing->focus() : QRectF();
    if (focus.isNull()) {
        return;
    }
    const int top = verticalScrollBar()->value();
    reveal(scaledBox(focus, density));
    if (focus.height() == 0) {
        verticalScrollBar()->setValue(top);
    }
}

void DrawingView::paintContent(QPainter &painter, const QRectF & /*visible*/) {
    if (!drawing) {
        layOut(); // it is being grabbed while hidden
    } else if (recording->trace->outcome == trace::Trace::Outcome::Running) {
        // A drawing points into its trace and is sized to it, and this one may have grown since.
        drawing = make({recording->replay, drawn}, room);
    }
    painted.clear();
    painter.scale(density, density);
    // All of the view, whatever part is dirty: titles stick to its edges.
    const QRectF visible(toContent({0, 0}), toContent(QRectF(viewport()->rect()).bottomRight()));
    DrawingFrame frame{.painter = painter,
                       .theme = currentTheme(),
                       .colours = recording->colours,
                       .visible = scaledBox(visible, 1 / density),
                       .followed = playback.followed(),
                       .family = playback.family().get(),
                       .hotspots = &painted};
    if (playback.motion()) {
        frame.earlier = trace::Instant(recording->replay, playback.motion()->earlier);
        frame.travelled = playback.motion()->travelled;
    }
    drawing->paint(frame);
    if (const Hotspot *chosen = cursor ? nearCursor() : nullptr) {
        paintBox(painter, chosen->box.adjusted(-3, -3, 3, 3), 8, {}, frame.theme.text, 2);
    }
}

std::vector<Hotspot> DrawingView::hotspots() const {
    std::vector<Hotspot> found = painted;
    for (Hotspot &hotspot : found) {
        hotspot.box = {toViewport(hotspot.box.topLeft() * density),
                       toViewport(hotspot.box.bottomRight() * density)};
    }
    return found;
}

const Hotspot *DrawingView::hotspotAt(QPointF viewportPoint) const {
    const QPointF point = toContent(viewportPoint) / density;
    const auto found = std::find_if(painted.rbegin(), painted.rend(),
                                    [&](const Hotspot &spot) { return spot.box.contains(point); });
    return found == painted.rend() ? nullptr : &*found;
}

bool DrawingView::viewportEvent(QEvent *event) {
    if (event->type() != QEvent::ToolTip) {
        return Canvas::viewportEvent(event);
    }
    const auto *help = static_cast<QHelpEvent *>(event);
    const Hotspot *hotspot = hotspotAt(help->pos());
    QToolTip::showText(help->globalPos(),
                       hotspot == nullptr || hotspot->tip.isEmpty() ? QString() : plainToolTip(hotspot->tip),
                       viewport());
    return true;
}

void DrawingView::resizeEvent(QResizeEvent *event) {
    Canvas::resizeEvent(event);
    if (drawnFor != maximumViewportSize()) {
        redraw();
        revealFocus();
    }
}

void DrawingView::showEvent(QShowEvent *event) {
    Canvas::showEvent(event);
    if (!drawing) {
        layOut();
        revealFocus();
    }
}

void DrawingView::mousePressEvent(QMouseEvent *event) {
    pressed = event->position();
    Canvas::mousePressEvent(event);
}

void DrawingView::mouseMoveEvent(QMouseEvent *event) {
    const Hotspot *hotspot = hotspotAt(event->position());
    const bool clicks = hotspot != nullptr && hotspot->isClickable();
    viewport()->setCursor(clicks ? Qt::PointingHandCursor : Qt::ArrowCursor);
    Canvas::mouseMoveEvent(event);
}

void DrawingView::mouseReleaseEvent(QMouseEvent *event) {
    Canvas::mouseReleaseEvent(event);
    const Hotspot *hotspot = hotspotAt(event->position());
    const bool dragged = (event->position() - pressed).manhattanLength() >= QApplication::startDragDistance();
    if (hotspot == nullptr || dragged || event->button() != Qt::LeftButton) {
        return;
    }
    activate(Hotspot(*hotspot)); // a copy, since what it sets off paints again
}

void DrawingView::activate(const Hotspot &hotspot) {
    if (hotspot.record) {
        if (playback.family() && playback.family()->head() == hotspot.record) {
            playback.follow(std::nullopt);
        } else {
            playback.pause();
            playback.followRecord(*hotspot.record);
        }
    } else if (hotspot.subject) {
        playback.follow(hotspot.subject == playback.followed() ? std::nullopt : hotspot.subject);
    } else if (hotspot.position) {
        playback.travelTo(*hotspot.position);
        if (hotspot.showsRecords) {
            emit recordsWanted();
        }
    } else if (hotspot.code) {
        emit codeClicked(*hotspot.code);
    } else if (hotspot.op >= 0) {
        emit operatorClicked(hotspot.op);
    } else if (hotspot.expands) {
        emit moreClicked();
    }
}

void DrawingView::startChoosing() {
    playback.seek(playback.instant().position());
    setFocus();
    viewport()->repaint();
    cursor = toContent({0, 0}) / density;
    moveCursor(nearCursor());
}

const Hotspot *DrawingView::nearCursor(QPointF direction) const {
    const Hotspot *nearest = nullptr;
    qreal least = std::numeric_limits<qreal>::max();
    for (const Hotspot &hotspot : painted) {
        const QPointF offset = anchorOf(hotspot) - *cursor;
        const qreal ahead = QPointF::dotProduct(offset, direction);
        // Straight on is preferred to near.
        const qreal distance = ahead + 4 * (offset - ahead * direction).manhattanLength();
        if (hotspot.isClickable() && (direction.isNull() || ahead > 1) && distance < least) {
            nearest = &hotspot;
            least = distance;
        }
    }
    return nearest;
}

void DrawingView::moveCursor(const Hotspot *hotspot) {
    if (hotspot != nullptr) {
        cursor = anchorOf(*hotspot);
        setAccessibleDescription(hotspot->tip);
        // With room around it, so that what lies next is painted, and can be reached.
        reveal(scaledBox(hotspot->box.adjusted(-60, -70, 120, 110), density));
    }
    viewport()->update();
}

bool DrawingView::event(QEvent *event) {
    if (event->type() == QEvent::ShortcutOverride && cursor) {
        const int key = static_cast<QKeyEvent *>(event)->key();
        if (key == Qt::Key_Escape || !directionOfKey(key).isNull()) {
            event->accept();
            return true;
        }
    }
    return Canvas::event(event);
}

void DrawingView::keyPressEvent(QKeyEvent *event) {
    const bool enters = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (enters && !cursor) {
        startChoosing();
    } else if (cursor && !directionOfKey(event->key()).isNull()) {
        viewport()->repaint();
        if (const Hotspot *current = nearCursor()) {
            cursor = anchorOf(*current);
        }
        moveCursor(nearCursor(directionOfKey(event->key())));
    } else if (cursor && (enters || event->key() == Qt::Key_Escape)) {
        const Hotspot *chosen = enters ? nearCursor() : nullptr;
        cursor.reset();
        viewport()->update();
        if (chosen != nullptr) {
            activate(Hotspot(*chosen));
        }
    } else {
        Canvas::keyPressEvent(event);
    }
}

void DrawingView::focusOutEvent(QFocusEvent *event) {
    cursor.reset();
    viewport()->update();
    Canvas::focusOutEvent(event);
}

} // namespace stagelight
