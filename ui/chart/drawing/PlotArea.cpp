#include "ui/chart/drawing/PlotArea.h"

#include "ui/chart/drawing/ChartStyle.h"
#include "ui/chart/drawing/Marks.h"
#include "ui/theme/Painting.h"

#include <QHash>
#include <QPainter>

namespace stagelight {
namespace {

constexpr std::size_t mostChartLabels = 2000;

QColor givenEdge(const trace::Series &series, const Theme &theme) {
    const QColor edge(QLatin1String(series.edgeColour.c_str()));
    return edge.isValid() ? chartColour(edge.rgb(), theme) : edge;
}

/// 12.3K or 4.5M, to three digits.
QString numberInUnits(double value) {
    for (const auto &[size, letter] : {std::pair(1e12, 'T'), {1e9, 'B'}, {1e6, 'M'}, {1e3, 'K'}}) {
        if (std::abs(value) >= std::max(0.9995 * size, 1e4) && std::abs(value) < 999.5 * size) {
            return briefNumber(QString::number(value / size, 'g', 3).toDouble()) + letter;
        }
    }
    return briefNumber(value);
}

/// The more points there are, the smaller and fainter each is, so that a crowd shows where it is dense.
std::pair<qreal, qreal> pointRadiusAndOpacity(const trace::Series &series) {
    const auto count = static_cast<qreal>(series.values.size());
    if (series.kind == trace::Series::Kind::Line) {
        return {4, 1};
    }
    const qreal opacity = series.opacity < 1 ? 1 : std::clamp(4.2 * std::pow(count, -0.29), 0.14, 0.88);
    return {std::clamp(11 * std::pow(count, -0.19), 1.3, 5.0), opacity};
}

/// In a crowd of faint points, those that stand alone are the ones to notice.
void strengthenOutliers(std::vector<PointMark> &points) {
    constexpr qreal cell = 12;
    const auto cellOf = [](const PointMark &point) {
        return std::pair(qRound(point.centre.x() / cell), qRound(point.centre.y() / cell));
    };
    QHash<std::pair<int, int>, int> neighbours;
    for (const PointMark &point : points) {
        ++neighbours[cellOf(point)];
    }
    for (PointMark &point : points) {
        const qreal loneliness = 1 / std::sqrt(neighbours.value(cellOf(point)));
        if (loneliness > 0.15) {
            point.colour.setAlphaF(std::max(point.colour.alphaF(), static_cast<float>(0.85 * loneliness)));
            point.radius = std::max(point.radius, 1.1 + 0.8 * loneliness);
        }
    }
}

QString positionText(const trace::Axis &axis, double position) {
    if (axis.ticks) {
        const auto nearest = std::ranges::min_element(
            *axis.ticks, {}, [&](const auto &tick) { return std::abs(tick.position - position); });
        if (nearest != axis.ticks->end() && std::abs(nearest->position - position) < 0.5 &&
            !nearest->label.empty()) {
            return chartText(nearest->label);
        }
    }
    const double index = std::round(position);
    const bool isNamed = index >= 0 && index < static_cast<double>(axis.categories.size());
    return isNamed ? categoryText(axis.categories[static_cast<std::size_t>(index)]) : QString();
}

} // namespace

bool hasStackedBars(const trace::Axes &axes) {
    return axes.series.size() > 1 && (axes.stacked || std::ranges::any_of(axes.series, [](const auto &each) {
                                          return !each.bases.empty();
                                      }));
}

PlotArea::PlotArea(const trace::Axes &axes, const QRectF &plot, const AxisScale &x, const AxisScale &y)
    : axes(&axes), plot(plot), x(x), y(y) {}

QPointF PlotArea::pointAt(double across, double up) const {
    return {plot.left() + x.shareOf(across) * plot.width(), plot.bottom() - y.shareOf(up) * plot.height()};
}

std::optional<PlotArea::Placed> PlotArea::placeBar(const SeriesLayout &layout,
                                                   const SeriesLayout::Mark &mark) const {
    constexpr qreal thickestBar = 84;
    const bool isSideways = layout.isSideways();
    const AxisScale &positions = isSideways ? y : x;
    const AxisScale &values = isSideways ? x : y;
    const auto along = [&](double position) {
        const double share = positions.shareOf(position);
        return isSideways ? plot.bottom() - share * plot.height() : plot.left() + share * plot.width();
    };
    const auto outTo = [&](double value) {
        const double share = std::clamp(values.shareOf(value), 0.0, 1.0);
        return isSideways ? plot.left() + share * plot.width() : plot.bottom() - share * plot.height();
    };
    qreal from = along(mark.position - mark.thickness / 2);
    qreal to = along(mark.position + mark.thickness / 2);
    // On a logarithmic axis, zero lies beyond the end.
    const qreal base =
        outTo(std::isnan(values.shareOf(mark.base)) ? std::numeric_limits<double>::min() : mark.base);
    const qreal end = outTo(mark.end);
    if (std::isnan(from + to + end)) {
        return std::nullopt;
    }
    if (from > to) {
        std::swap(from, to);
    }
    if (layout.hasFreeThickness()) {
        const qreal filled = (to - from) * (to - from > 3 ? 0.76 : 1);
        const qreal lane = std::min(filled / layout.lanes, isSideways ? thickestBar / 2 : thickestBar);
        from = (from + to - lane * layout.lanes) / 2 + lane * layout.lane;
        to = from + lane;
    }
    from = std::max(from, isSideways ? plot.top() : plot.left());
    to = std::min(to, isSideways ? plot.bottom() : plot.right());
    if (from > to) {
        return std::nullopt;
    }
    if (to - from > 5) {
        // Whole pixels keep edges sharp, and a hairline parts bars that touch.
        from = std::round(from);
        to = std::round(to) - (layout.series->edgeColour.empty() ? 1 : 0);
    }
    const qreal sign = end == base ? (isSideways ? 1 : -1) : std::copysign(1, end - base);
    const QRectF box = isSideways ? QRectF(QPointF(base, from), QPointF(end, to))
                                  : QRectF(QPointF(from, base), QPointF(to, end));
    return Placed{layout.series, mark.index, mark.position, box.normalized(),
                  isSideways ? QPointF(sign, 0) : QPointF(0, sign)};
}

void PlotArea::paintBarSeries(QPainter &painter, const SeriesLayout &layout,
                              const std::vector<QColor> &colours, const Theme &theme) {
    const QColor edge = givenEdge(*layout.series, theme);
    std::vector<BarMark> bars;
    for (const SeriesLayout::Mark &mark : layout.marks) {
        if (std::optional<Placed> bar = placeBar(layout, mark)) {
            const QColor &colour = colours[mark.index % colours.size()];
            const bool fadesOut = !theme.isDark && colour.lightnessF() > 0.8;
            bar->isPale = isPaleColour(colour);
            placed.push_back(*bar);
            if (!bar->box.isEmpty()) {
                bars.push_back({bar->box, colour, !edge.isValid() && fadesOut ? colour.darker(112) : edge});
            }
        }
    }
    paintBars(painter, bars, layout.isSideways() ? Qt::Horizontal : Qt::Vertical);
}

void PlotArea::paintPointSeries(QPainter &painter, const SeriesLayout &layout,
                                const std::vector<QColor> &colours, const Theme &theme) {
    using Marker = trace::Series::Marker;
    const trace::Series &series = *layout.series;
    const bool isLine = series.kind == trace::Series::Kind::Line;
    const bool marksAll = !isLine || (series.marker == Marker::Automatic ? series.values.size() <= 30
                                                                         : series.marker != Marker::None);
    const auto [usualRadius, opacity] = pointRadiusAndOpacity(series);
    const auto isGap = [&](std::size_t index) {
        return index >= layout.marks.size() || std::isnan(layout.marks[index].end);
    };
    QPolygonF line;
    std::vector<PointMark> points;
    for (const SeriesLayout::Mark &mark : layout.marks) {
        const QPointF centre = pointAt(mark.position, mark.end);
        line << centre;
        const qreal radius =
            series.sizes.empty()
                ? usualRadius
                : std::sqrt(series.sizes[mark.index % series.sizes.size()]) * chartPixelsPerPoint / 2;
        const bool hasSize = radius > 0 && radius < 1000;
        if (!x.holds(mark.position) || !y.holds(mark.end) || !hasSize) {
            continue;
        }
        placed.push_back({&series, mark.index, mark.position,
                          QRectF(centre, centre).adjusted(-radius, -radius, radius, radius)});
        // A value between two gaps has no line to show it.
        if (marksAll || (isGap(mark.index - 1) && isGap(mark.index + 1))) {
            const QColor &colour = colours[mark.index % colours.size()];
            points.push_back({centre, radius, withAlpha(colour, colour.alphaF() * opacity)});
        }
    }
    if (opacity < 0.6 && series.sizes.empty()) {
        strengthenOutliers(points);
    }
    if (isLine && series.strokeWidth != 0.0) {
        paintLine(painter, line, linePen(series, colours.front()), plot);
    }
    const QColor edge = givenEdge(series, theme);
    paintPoints(painter, points, series.marker, edge.isValid() ? edge : withAlpha(theme.card, 0.85));
}

void PlotArea::paintSeries(QPainter &painter, const SeriesLayout &layout, const Theme &theme) {
    const std::vector<QColor> colours = seriesColours(*axes, layout.series - axes->series.data(), theme);
    if (layout.isBars()) {
        paintBarSeries(painter, layout, colours, theme);
    } else {
        paintPointSeries(painter, layout, colours, theme);
    }
}

void PlotArea::paintLabels(QPainter &painter, const QRectF &bounds, const Theme &theme) const {
    const bool goInside = hasStackedBars(*axes);
    const QFont font = chartValueFont();
    std::vector<QRectF> taken;
    const auto claims = [&](const QRectF &box) {
        const bool isFree =
            std::ranges::none_of(taken, [&](const QRectF &other) { return other.intersects(box); });
        if (isFree) {
            taken.push_back(box.adjusted(-2, 0, 2, 0));
        }
        return isFree;
    };
    const auto isLabelled = [](const Placed &mark) {
        return mark.series->valueLabels && mark.series->values.size() <= mostChartLabels;
    };
    // A number that is wider than its bar would run into the next one.
    const bool isCramped = std::ranges::any_of(placed, [&](const Placed &mark) {
        return isLabelled(mark) && mark.outward.y() != 0 &&
               textWidth(briefNumber(mark.series->values[mark.index]), font) > mark.box.width() + 6;
    });
    for (const Placed &mark : placed) {
        if (!isLabelled(mark)) {
            continue;
        }
        const QString text = (isCramped ? numberInUnits : briefNumber)(mark.series->values[mark.index]);
        QRectF box(0, 0, textWidth(text, font), 12);
        const QPointF outward = mark.outward.isNull() ? QPointF(0, -1) : mark.outward;
        const QSizeF reach = (mark.box.size() + box.size()) / 2 + QSizeF(6, 4);
        const bool isInside = goInside && !mark.outward.isNull();
        box.moveCenter(mark.box.center() + (isInside ? 0 : 1) * QPointF(outward.x() * reach.width(),
                                                                        outward.y() * reach.height()));
        if ((isInside ? mark.box : bounds.adjusted(-12, -12, 12, 12)).contains(box) && claims(box)) {
            const bool hidesNoBar =
                outward.x() == 0 ? box.width() <= mark.box.width() : box.height() <= mark.box.height();
            if (!isInside && !mark.outward.isNull() && hidesNoBar) {
                painter.fillRect(box, theme.card); // No grid line runs through it.
            }
            const Theme &against = mark.isPale ? lightTheme() : darkTheme();
            paintText(painter, box, text, font, isInside ? against.text : theme.text);
        }
    }
    for (std::size_t index = 0; index < std::min(axes->annotations.size(), mostChartLabels); ++index) {
        const trace::Axes::Annotation &note = axes->annotations[index];
        const QPointF anchor = pointAt(note.x, note.y);
        if (std::isnan(anchor.x() + anchor.y()) || !bounds.adjusted(-8, -8, 8, 8).contains(anchor)) {
            continue;
        }
        const QString text = chartText(note.text);
        const qreal width = std::min(textWidth(text, chartLabelFont()), bounds.width());
        // Beside a horizontal bar it is level with the bar; anywhere else it sits on its point.
        const bool isLevel = axes->series.front().kind == trace::Series::Kind::HorizontalBars;
        const qreal left =
            std::min(note.centred ? anchor.x() - width / 2 : anchor.x() + 4, bounds.right() + 16 - width);
        paintText(painter,
                  {left, anchor.y() - chartLineHeight * (isLevel ? 0.5 : 1.1), width, chartLineHeight}, text,
                  chartLabelFont(), theme.text);
    }
}

std::optional<std::size_t> PlotArea::markAt(QPointF point) const {
    std::optional<std::size_t> nearest;
    qreal least = 40;
    for (std::size_t index = 0; index < placed.size(); ++index) {
        const Placed &mark = placed[index];
        const qreal across = std::max({mark.box.left() - point.x(), point.x() - mark.box.right(), 0.0});
        const qreal down = std::max({mark.box.top() - point.y(), point.y() - mark.box.bottom(), 0.0});
        // A bar answers from anywhere in line with it, however short it is.
        const qreal distance = mark.outward.isNull()   ? QLineF(point, mark.box.center()).length() / 2
                               : mark.outward.x() == 0 ? 1.5 * across + down / 100
                                                       : 1.5 * down + across / 100;
        if (distance <= least) {
            least = distance;
            nearest = index;
        }
    }
    return nearest;
}

DrawnMark PlotArea::describe(std::size_t mark) const {
    const Placed &own = placed[mark];
    const trace::Series &series = *own.series;
    const bool isSideways = series.kind == trace::Series::Kind::HorizontalBars;
    const trace::Axis &positions = isSideways ? axes->y : axes->x;
    const trace::Axis &values = isSideways ? axes->x : axes->y;
    DrawnMark drawn{.heading = positionText(positions, own.position)};
    if (series.kind == trace::Series::Kind::Histogram) {
        const double half = series.positions.empty() ? 0.5 : own.position - series.positions[own.index];
        drawn.heading = ChartWords::tr("%1 to %2")
                            .arg(briefNumber(own.position - half), briefNumber(own.position + half));
    } else if (drawn.heading.isEmpty()) {
        drawn.facts.emplace_back(positions.label.empty() ? "x" : chartText(positions.label),
                                 positionNumber(own.position));
    }
    const std::string &name = series.name.empty() || (axes->series.size() == 1 && !values.label.empty())
                                  ? values.label
                                  : series.name;
    drawn.facts.emplace_back(name.empty() && !drawn.facts.empty() ? "y" : chartText(name),
                             fullNumber(series.values[own.index]));
    if (own.outward.isNull()) {
        const qreal radius = std::max(own.box.width() / 2, 3.0) + 2;
        drawn.outline.addEllipse(own.box.center(), radius, radius);
    } else {
        drawn.outline.addRect(own.box);
    }
    return drawn;
}

} // namespace stagelight
