#include "ui/chart/ChartView.h"

#include "ui/chart/drawing/ChartStyle.h"
#include "ui/chart/drawing/FigurePainting.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/Painting.h"
#include "ui/theme/Wrapping.h"

#include <QKeyEvent>
#include <QPainter>

namespace stagelight {

ChartView::ChartView(QWidget *parent) : QWidget(parent) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Chart"));
    connect(&Appearance::instance(), &Appearance::changed, this, &ChartView::forgetDrawing);
}

void ChartView::setFigure(std::shared_ptr<const trace::Figure> shown) {
    forgetDrawing();
    figure = std::move(shown);
    setMinimumHeight(figure ? qCeil(leastFigureHeight(*figure)) : 0);
}

void ChartView::forgetDrawing() {
    pointAt(std::nullopt);
    marks.clear();
    drawing = {};
    update();
}

void ChartView::draw() {
    const QSize pixels = size() * devicePixelRatioF();
    if (!figure || drawing.size() == pixels) {
        return;
    }
    pointed.reset();
    drawing = QPixmap(pixels);
    drawing.setDevicePixelRatio(devicePixelRatioF());
    drawing.fill(Qt::transparent);
    QPainter painter(&drawing);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    marks = paintFigure(painter, size(), *figure, currentTheme());
}

void ChartView::paintEvent(QPaintEvent * /*event*/) {
    draw();
    QPainter painter(this);
    painter.drawPixmap(0, 0, drawing);
    if (pointed) {
        paintReadout(painter);
    }
}

void ChartView::paintReadout(QPainter &painter) const {
    constexpr qreal padding = 10;
    constexpr qreal lineHeight = 18;
    const Theme &theme = currentTheme();
    const QRectF room = QRectF(visibleRegion().boundingRect()).adjusted(4, 4, -4, -4);
    const qreal widest = std::min(340.0, room.width() - 2 * padding);
    const QStringList heading = readout.heading.isEmpty()
                                    ? QStringList()
                                    : wrappedLines(readout.heading, chartValueFont(), widest, 4);
    qreal width = 0;
    for (const QString &line : heading) {
        width = std::max(width, textWidth(line, chartValueFont()));
    }
    for (const auto &[name, value] : readout.facts) {
        width = std::max(width, (name.isEmpty() ? 0 : textWidth(name, chartLabelFont()) + 14) +
                                    textWidth(value, chartValueFont()));
    }
    const auto lines = static_cast<qreal>(heading.size() + std::ssize(readout.facts));
    QRectF card(0, 0, std::min(width, widest) + 2 * padding, lines * lineHeight + padding);
    const QRectF mark = readout.outline.boundingRect();
    const bool isRound = readout.outline.elementCount() != 5 && mark.width() > 40;
    const QPointF anchor = isRound ? mark.center() : QPointF(mark.right(), mark.top());
    const qreal left = anchor.x() + 8 + card.width() <= room.right()
                           ? anchor.x() + 8
                           : std::max(mark.left(), anchor.x() - 60) - 8 - card.width();
    card.moveTo(std::round(std::max(left, room.left())),
                std::round(std::max(room.top(), std::min(anchor.y(), room.bottom() - card.height()))));

    painter.setRenderHint(QPainter::Antialiasing);
    painter.strokePath(readout.outline, QPen(theme.text, 1.5));
    paintBox(painter, card, 7, theme.card, theme.faint);
    QRectF line(card.left() + padding, card.top() + padding / 2, card.width() - 2 * padding, lineHeight);
    for (const QString &text : heading) {
        paintText(painter, line, text, chartValueFont(), theme.text);
        line.translate(0, lineHeight);
    }
    for (const auto &[name, value] : readout.facts) {
        paintText(painter, line.adjusted(0, 0, -textWidth(value, chartValueFont()) - 8, 0), name,
                  chartLabelFont(), theme.muted);
        paintText(painter, line, value, chartValueFont(), theme.accent,
                  name.isEmpty() ? Qt::AlignLeft : Qt::AlignRight);
        line.translate(0, lineHeight);
    }
}

void ChartView::pointAt(std::optional<std::size_t> mark) {
    if (std::exchange(pointed, mark) == mark) {
        return;
    }
    QStringList words;
    for (const DrawnMarks &each : mark ? marks : std::vector<DrawnMarks>()) {
        if (*mark < each.count) {
            readout = each.describe(*mark);
            words << readout.heading;
            for (const auto &[name, value] : readout.facts) {
                words << name << value;
            }
            break;
        }
        *mark -= each.count;
    }
    words.removeAll(QString());
    setAccessibleDescription(words.join(u' '));
    update();
}

void ChartView::mouseMoveEvent(QMouseEvent *event) {
    draw();
    std::size_t before = 0;
    for (const DrawnMarks &each : marks) {
        if (const auto index =
                each.area.contains(event->position()) ? each.indexAt(event->position()) : std::nullopt) {
            pointAt(before + *index);
            return;
        }
        before += each.count;
    }
    pointAt(std::nullopt);
}

void ChartView::leaveEvent(QEvent * /*event*/) {
    pointAt(std::nullopt);
}

void ChartView::focusOutEvent(QFocusEvent * /*event*/) {
    pointAt(std::nullopt);
}

void ChartView::keyPressEvent(QKeyEvent *event) {
    draw();
    std::size_t count = 0;
    for (const DrawnMarks &each : marks) {
        count += each.count;
    }
    switch (count == 0 ? 0 : event->key()) {
    case Qt::Key_Right: pointAt(pointed ? std::min(*pointed + 1, count - 1) : 0); break;
    case Qt::Key_Left: pointAt(std::max<std::size_t>(pointed.value_or(count), 1) - 1); break;
    case Qt::Key_Home: pointAt(0); break;
    case Qt::Key_End: pointAt(count - 1); break;
    case Qt::Key_Escape: pointAt(std::nullopt); break;
    default: QWidget::keyPressEvent(event);
    }
}

} // namespace stagelight
