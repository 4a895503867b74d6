#include "ui/chart/drawing/TickLabels.h"

#include "ui/chart/drawing/ChartStyle.h"
#include "ui/theme/Painting.h"
#include "ui/theme/Wrapping.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QSet>
#include <QtMath>

namespace stagelight {
namespace {

constexpr qreal tickLabelGap = 8;
constexpr qreal slantedLabelPitch = 19;

} // namespace

TickLabels::TickLabels(const trace::Axis &axis, const AxisScale &scale, Qt::Orientation direction,
                       qreal length, qreal depth)
    : direction(direction), length(length), areNames(scale.isNamed()) {
    if (direction == Qt::Horizontal) {
        fitBelow(axis, scale, depth);
    } else {
        take(scale, length / (areNames ? 14 : 38));
        wrap(depth, closestGap() >= 2 * chartLineHeight + 2 ? 2 : 1);
        used = std::min(widest(), depth);
        keepApart(depth);
    }
    used = labels.empty() ? 0 : std::ceil(used) + tickLabelGap;
}

void TickLabels::take(const AxisScale &scale, double count) {
    labels.clear();
    for (const AxisScale::Tick &tick : scale.ticks(count)) {
        labels.push_back({scale.shareOf(tick.value), {tick.label}});
    }
}

void TickLabels::wrap(qreal width, int mostLines) {
    for (Label &label : labels) {
        label.lines = wrappedLines(label.lines.join(u' '), chartLabelFont(), width, mostLines);
    }
}

void TickLabels::keepApart(qreal width) {
    const QFontMetricsF metrics(chartLabelFont());
    QSet<QStringList> whole;
    QSet<QStringList> cut;
    for (const Label &label : labels) {
        QStringList lines = label.lines;
        whole << lines;
        lines.last() = metrics.elidedText(lines.last(), Qt::ElideRight, width);
        cut << lines;
    }
    if (cut.size() < whole.size()) {
        for (Label &label : labels) {
            label.lines.last() = metrics.elidedText(label.lines.last(), Qt::ElideMiddle, width - 2);
        }
    }
}

qreal TickLabels::widest() const {
    qreal width = 0;
    for (const Label &label : labels) {
        for (const QString &line : label.lines) {
            width = std::max(width, textWidth(line, chartLabelFont()));
        }
    }
    return width;
}

qreal TickLabels::closestGap() const {
    double gap = 1;
    for (std::size_t index = 1; index < labels.size(); ++index) {
        gap = std::min(gap, std::abs(labels[index].share - labels[index - 1].share));
    }
    return gap * length;
}

void TickLabels::fitBelow(const trace::Axis &axis, const AxisScale &scale, qreal depth) {
    angle = std::remainder(axis.rotation.value_or(0), 180);
    const double most = length / (!areNames ? 70 : std::abs(angle) > 70 ? 14 : slantedLabelPitch);
    take(scale, most);
    if (angle == 0) {
        // Once some names must go anyway, fewer and level read better than many at a slant.
        const bool thins =
            !areNames || axis.rotation || (labels.size() < scale.namedTickCount() && widest() < 100);
        wrap(closestGap() - tickLabelGap, depth >= 3 * chartLineHeight ? 3 : 1);
        for (double count = most; thins && count > 2 && widest() > closestGap() - tickLabelGap;
             count *= 0.85) {
            take(scale, count);
            wrap(closestGap() - tickLabelGap, 3);
        }
        if (!thins && widest() > closestGap() - tickLabelGap / 2) {
            angle = 40;
        }
    }
    if (angle != 0) {
        wrap(0, 1);
        keepApart((depth - chartLineHeight / 2) / std::abs(std::sin(qDegreesToRadians(angle))));
        used = std::min(depth, widest() * std::abs(std::sin(qDegreesToRadians(angle))) + chartLineHeight / 2);
        return;
    }
    for (const Label &label : labels) {
        used = std::max(used, static_cast<qreal>(label.lines.size()) * chartLineHeight);
    }
}

qreal TickLabels::overhang() const {
    qreal reach = 0;
    for (const Label &label : labels) {
        reach = std::max(reach,
                         textWidth(label.lines.first(), chartLabelFont()) / 2 - (1 - label.share) * length);
    }
    return angle == 0 ? std::min(reach, 60.0) : 0;
}

std::vector<double> TickLabels::shares() const {
    std::vector<double> all(labels.size());
    std::ranges::transform(labels, all.begin(), &Label::share);
    return all;
}

/// The end of the text that is nearer the axis stays under its tick.
void TickLabels::paintTurned(QPainter &painter, QPointF anchor, const QString &text, const QRectF &bounds,
                             const QColor &ink) const {
    const qreal radians = qDegreesToRadians(std::abs(angle));
    const qreal sideways = angle > 0 ? anchor.x() - bounds.left() : bounds.right() - anchor.x();
    const qreal width = std::min((used - tickLabelGap - chartLineHeight / 2) / std::sin(radians) + 1,
                                 (sideways + 12) / std::max(std::cos(radians), 1e-6));
    painter.save();
    painter.translate(anchor + QPointF(0, 2));
    painter.rotate(-angle);
    paintText(painter, {angle > 0 ? -width : 0, -chartLineHeight / 2, width, chartLineHeight}, text,
              chartLabelFont(), ink, angle > 0 ? Qt::AlignRight : Qt::AlignLeft);
    painter.restore();
}

void TickLabels::paint(QPainter &painter, const QRectF &plot, const QRectF &bounds,
                       const Theme &theme) const {
    const QColor &ink = areNames ? theme.text : theme.muted;
    const qreal width = direction == Qt::Vertical ? used - tickLabelGap : widest();
    for (const Label &label : labels) {
        const QPointF below(plot.left() + label.share * plot.width(), plot.bottom() + tickLabelGap);
        if (angle != 0) {
            paintTurned(painter, below, label.lines.first(), bounds, ink);
            continue;
        }
        QRectF box(below.x() - width / 2, below.y() - 1, width, chartLineHeight);
        if (direction == Qt::Vertical) {
            const qreal height = static_cast<qreal>(label.lines.size()) * chartLineHeight;
            box.moveTo(plot.left() - used, plot.bottom() - label.share * plot.height() - height / 2);
        }
        for (const QString &line : label.lines) {
            paintText(painter, box, line, chartLabelFont(), ink,
                      direction == Qt::Vertical ? Qt::AlignRight : Qt::AlignHCenter);
            box.translate(0, chartLineHeight);
        }
    }
}

} // namespace stagelight
