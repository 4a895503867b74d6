#include "ui/watch/panels/Scrubber.h"

#include "ui/theme/Appearance.h"
#include "ui/theme/Painting.h"
#include "ui/watch/Playback.h"

#include <QMouseEvent>
#include <QPainter>
#include <QStyle>

namespace stagelight {
namespace {

constexpr int knobRadius = 9;

} // namespace

Scrubber::Scrubber(Playback &playback, QWidget *parent)
    : QSlider(Qt::Horizontal, parent), playback(playback) {
    setAccessibleName(tr("Position in the replay"));
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setMinimumSize(80, 30);
    connect(this, &QSlider::valueChanged, &playback,
            [&playback](int moment) { playback.seek({.moment = moment}); });
    connect(&playback, &Playback::moved, this, [this] {
        const QSignalBlocker blocker(this);
        setMaximum(this->playback.recording()->replay.end().moment);
        setValue(this->playback.instant().position().moment);
        update();
    });
}

qreal Scrubber::xOf(qreal moment) const {
    return knobRadius + moment / std::max(1, maximum()) * (width() - 2 * knobRadius);
}

void Scrubber::paintEvent(QPaintEvent * /*event*/) {
    const Theme &theme = currentTheme();
    const trace::Instant instant = playback.instant();
    const qreal toCome =
        instant.record() ? 1 - (instant.position().record + 1.0) / (instant.moment().records + 1) : 0;
    const qreal x = xOf(value() - toCome);
    const qreal y = height() / 2.0;
    QPainter painter(this);
    paintBox(painter, {knobRadius, y - 3, width() - 2.0 * knobRadius, 6}, 3, theme.track);
    paintBox(painter, {knobRadius, y - 3, x - knobRadius, 6}, 3, theme.accent);
    qreal lastTick = 0;
    for (int job = 0; job < std::ssize(instant.trace().jobs); ++job) {
        const int start = instant.replay().jobExtent(job).first;
        if (start >= 0 && xOf(start) >= lastTick + 6) {
            lastTick = xOf(start);
            paintBox(painter, {lastTick - 0.75, y - 9, 1.5, 18}, 0.75, theme.muted);
        }
    }
    paintBox(painter, {x - knobRadius, y - knobRadius, 2 * knobRadius, 2 * knobRadius}, knobRadius,
             theme.accent, hasFocus() ? theme.text : QColor(), 2);
}

void Scrubber::mousePressEvent(QMouseEvent *event) {
    playback.pause();
    mouseMoveEvent(event);
}

void Scrubber::mouseMoveEvent(QMouseEvent *event) {
    setValue(QStyle::sliderValueFromPosition(0, maximum(), event->pos().x() - knobRadius,
                                             width() - 2 * knobRadius));
}

} // namespace stagelight
