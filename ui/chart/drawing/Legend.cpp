#include "ui/chart/drawing/Legend.h"

#include "ui/chart/drawing/ChartStyle.h"
#include "ui/chart/drawing/Marks.h"
#include "ui/chart/drawing/SeriesLayout.h"
#include "ui/theme/Painting.h"

#include <QPainter>

namespace stagelight {
namespace {

constexpr qreal legendRowHeight = 20;
constexpr qreal legendGap = 16;

/// Hands out places from left to right and then on the next row.
class LegendFlow {
public:
    explicit LegendFlow(const QRectF &room) : room(room), next(room.topLeft()) {}

    /// Whether this much would need a row more than a legend may take.
    bool lacksRoomFor(qreal width) const {
        return next.x() + width > room.right() && next.x() > room.left() &&
               height() + legendRowHeight > std::max(legendRowHeight, room.height() / 5);
    }
    QRectF take(qreal width) {
        if (next.x() > room.left() && next.x() + width > room.right()) {
            next = {room.left(), next.y() + legendRowHeight};
        }
        const QRectF place(next, QSizeF(std::min(width, room.width()), legendRowHeight));
        next.rx() += width + legendGap;
        return place;
    }
    qreal height() const { return next == room.topLeft() ? 0 : next.y() - room.top() + legendRowHeight; }

private:
    QRectF room;
    QPointF next;
};

void paintSwatch(QPainter &painter, const QRectF &box, const trace::Series &series, const QColor &colour) {
    using Kind = trace::Series::Kind;
    const QPointF centre = box.center();
    if (series.kind == Kind::Line) {
        painter.save();
        QPen pen = linePen(series, colour);
        pen.setWidthF(2);
        painter.setPen(pen);
        painter.drawLine(QLineF(box.left() + 1, centre.y(), box.right() - 1, centre.y()));
        painter.restore();
    }
    if (series.kind == Kind::Scatter ||
        (series.kind == Kind::Line && series.marker > trace::Series::Marker::None)) {
        painter.fillPath(markerShape(series.marker, centre, 4), colour);
    } else if (series.kind != Kind::Line) {
        paintBox(painter, {centre.x() - 6, centre.y() - 6, 12, 12}, 3, colour);
    }
}

void paintShadeKey(QPainter &painter, LegendFlow &flow, const trace::Axes &axes, const trace::Series &series,
                   const Theme &theme) {
    constexpr qreal stepWidth = 2;
    const auto [least, most] = shadeRange(series);
    if (least >= most) {
        return;
    }
    const QString from = briefNumber(least);
    const QString to = briefNumber(most);
    const qreal lead = textWidth(from, chartLabelFont()) + 6;
    const QRectF place = flow.take(lead + shadeSteps * stepWidth + 6 + textWidth(to, chartLabelFont()));
    paintText(painter, place, from, chartLabelFont(), theme.muted);
    paintText(painter, place, to, chartLabelFont(), theme.muted, Qt::AlignRight);
    const std::vector<QColor> colours = shadeColours(axes.palette, theme);
    for (int step = 0; step < shadeSteps; ++step) {
        // Each runs to the end, so that no seam shows between them.
        painter.fillRect(QRectF(place.left() + lead + step * stepWidth, place.center().y() - 5,
                                (shadeSteps - step) * stepWidth, 10),
                         colours[step]);
    }
}

} // namespace

void paintLegend(QPainter &painter, QRectF &room, const trace::Axes &axes, const Theme &theme) {
    std::vector<std::size_t> named;
    for (std::size_t index = 0; index < axes.series.size(); ++index) {
        if (!axes.series[index].name.empty()) {
            named.push_back(index);
        }
    }
    if (!axes.legend.value_or(named.size() > 1)) {
        named.clear();
    }
    const auto shaded =
        std::ranges::find_if(axes.series, [](const auto &each) { return !each.shades.empty(); });
    LegendFlow flow(room);
    if (!axes.legendTitle.empty() && (!named.empty() || shaded != axes.series.end())) {
        const QString title = chartText(axes.legendTitle);
        paintText(painter, flow.take(textWidth(title, chartValueFont())), title, chartValueFont(),
                  theme.muted);
    }
    if (shaded != axes.series.end()) {
        paintShadeKey(painter, flow, axes, *shaded, theme);
    }
    for (std::size_t done = 0; done < named.size(); ++done) {
        const trace::Series &series = axes.series[named[done]];
        const QString name = chartText(series.name);
        const QString rest = ChartWords::tr("and %1 more").arg(named.size() - done);
        const qreal swatch = series.kind == trace::Series::Kind::Line ? 22 : 12;
        const qreal width = swatch + 6 + std::min(textWidth(name, chartLabelFont()), 260.0);
        const qreal restWidth = textWidth(rest, chartLabelFont());
        if (flow.lacksRoomFor(width + (done + 1 < named.size() ? legendGap + restWidth : 0))) {
            paintText(painter, flow.take(restWidth), rest, chartLabelFont(), theme.muted);
            break;
        }
        const QRectF place = flow.take(width);
        paintSwatch(painter, {place.topLeft(), QSizeF(swatch, legendRowHeight)}, series,
                    seriesColours(axes, named[done], theme).front());
        paintText(painter, place.adjusted(swatch + 6, 0, 0, 0), name, chartLabelFont(), theme.text);
    }
    room.adjust(0, flow.height() > 0 ? flow.height() + 8 : 0, 0, 0);
}

} // namespace stagelight
