#include "ui/chart/drawing/Marks.h"

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QPainter>
#include <QPieSeries>
#include <QScatterSeries>
#include <QValueAxis>

#include <cmath>
#include <map>
#include <numbers>
#include <tuple>

namespace stagelight {
namespace {

constexpr std::size_t mostBarItems = 60;
constexpr std::size_t mostPointItems = 500;
constexpr qsizetype mostLinePoints = 1000;

/// A bare QChart over part of the painter, whose axes count the painter's own units.
class SeriesSheet {
public:
    explicit SeriesSheet(const QRectF &area)
        : area(area), chart(new QChart), across(new QValueAxis), up(new QValueAxis) {
        scene.setItemIndexMethod(QGraphicsScene::NoIndex);
        scene.addItem(chart);
        chart->setBackgroundVisible(false);
        chart->legend()->hide();
        chart->setMargins({});
        chart->layout()->setContentsMargins(0, 0, 0, 0);
        across->setRange(area.left(), area.right());
        up->setRange(area.top(), area.bottom());
        up->setReverse(true);
        across->hide();
        up->hide();
        chart->addAxis(across, Qt::AlignBottom);
        chart->addAxis(up, Qt::AlignLeft);
    }

    void add(QAbstractSeries *series) {
        chart->addSeries(series);
        if (series->type() != QAbstractSeries::SeriesTypePie) {
            series->attachAxis(across);
            series->attachAxis(up);
        }
    }

    void paint(QPainter &painter) {
        const QRectF own({}, area.size());
        chart->resize(own.size());
        chart->setPlotArea(own);
        chart->layout()->activate();
        scene.render(&painter, area, own, Qt::IgnoreAspectRatio);
    }

private:
    QRectF area;
    QGraphicsScene scene;
    QChart *chart;
    QValueAxis *across;
    QValueAxis *up;
};

QRectF withRoomAround(const QRectF &box, qreal room) {
    return box.adjusted(-room, -room, room, room);
}

QPen edgePen(const QColor &edge, qreal width = 1) {
    return edge.isValid() ? QPen(edge, width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin) : QPen(Qt::NoPen);
}

/// Bars that are thinner than a pixel and share one become one.
std::vector<BarMark> mergedBars(const std::vector<BarMark> &bars, Qt::Orientation direction) {
    std::map<int, BarMark> thin;
    std::vector<BarMark> merged;
    for (BarMark bar : bars) {
        const bool stands = direction == Qt::Vertical;
        if ((stands ? bar.box.width() : bar.box.height()) >= 1) {
            merged.push_back(bar);
            continue;
        }
        const int pixel = qFloor(stands ? bar.box.left() : bar.box.top());
        bar.box = stands ? QRectF(pixel, bar.box.top(), 1, bar.box.height())
                         : QRectF(bar.box.left(), pixel, bar.box.width(), 1);
        bar.edge = {};
        thin.try_emplace(pixel, bar).first->second.box |= bar.box;
    }
    for (const auto &[pixel, bar] : thin) {
        merged.push_back(bar);
    }
    return merged;
}

/// The part of a segment that is inside the box, by Liang and Barsky's method.
std::optional<QLineF> segmentWithin(const QLineF &segment, const QRectF &box) {
    qreal from = 0;
    qreal to = 1;
    for (const auto &[step, room] : {std::pair(-segment.dx(), segment.x1() - box.left()),
                                     {segment.dx(), box.right() - segment.x1()},
                                     {-segment.dy(), segment.y1() - box.top()},
                                     {segment.dy(), box.bottom() - segment.y1()}}) {
        if (!std::isfinite(step + room) || (step == 0 && room < 0)) {
            return std::nullopt;
        }
        from = step < 0 ? std::max(from, room / step) : from;
        to = step > 0 ? std::min(to, room / step) : to;
    }
    return from > to ? std::nullopt : std::optional(QLineF(segment.pointAt(from), segment.pointAt(to)));
}

/// Of each run of points in one column of pixels, the first, the last and the two extremes.
QPolygonF thinnedLine(const QPolygonF &points) {
    QPolygonF thinned;
    for (auto run = points.begin(); run != points.end();) {
        const auto end = std::find_if(run, points.end(),
                                      [&](QPointF each) { return qFloor(each.x()) != qFloor(run->x()); });
        const auto [top, bottom] =
            std::minmax_element(run, end, [](QPointF a, QPointF b) { return a.y() < b.y(); });
        for (const auto kept : {run, std::min(top, bottom), std::max(top, bottom), end - 1}) {
            if (thinned.isEmpty() || thinned.last() != *kept) {
                thinned << *kept;
            }
        }
        run = end;
    }
    return thinned;
}

/// Points that look alike and fall on one spot become one, as opaque as they would be together.
std::vector<PointMark> mergedPoints(const std::vector<PointMark> &points) {
    constexpr int deepest = 48;
    std::map<std::tuple<QRgb, int, int, int>, std::pair<PointMark, int>> spots;
    for (const PointMark &point : points) {
        const qreal cell = std::max(point.radius * 0.8, 1.0);
        const std::tuple key(point.colour.rgba(), qRound(point.radius * 2), qRound(point.centre.x() / cell),
                             qRound(point.centre.y() / cell));
        ++spots.try_emplace(key, point, 0).first->second.second;
    }
    std::vector<PointMark> merged;
    for (auto &[key, spot] : spots) {
        auto &[point, depth] = spot;
        point.colour.setAlphaF(
            static_cast<float>(1 - std::pow(1 - point.colour.alphaF(), std::min(depth, deepest))));
        merged.push_back(point);
    }
    // A vector file repeats its whole style at each change of colour.
    std::ranges::stable_sort(merged, {}, [](const PointMark &point) { return point.colour.rgba(); });
    return merged;
}

} // namespace

/// Each bar is an area: a QBarSet has one colour, and only whole positions.
void paintBars(QPainter &painter, const std::vector<BarMark> &bars, Qt::Orientation direction) {
    if (bars.size() > mostBarItems) {
        painter.save();
        for (const BarMark &bar : mergedBars(bars, direction)) {
            painter.setPen(edgePen(bar.edge));
            painter.setBrush(bar.colour);
            painter.drawRect(bar.box);
        }
        painter.restore();
        return;
    }
    QRectF area;
    for (const BarMark &bar : bars) {
        area |= bar.box;
    }
    SeriesSheet sheet(withRoomAround(area, 4));
    for (const BarMark &bar : bars) {
        auto *series = new QAreaSeries;
        series->setUpperSeries(new QLineSeries(series));
        series->setLowerSeries(new QLineSeries(series));
        series->upperSeries()->append({bar.box.topLeft(), bar.box.topRight()});
        series->lowerSeries()->append({bar.box.bottomLeft(), bar.box.bottomRight()});
        series->setBrush(bar.colour);
        series->setPen(edgePen(bar.edge));
        sheet.add(series);
    }
    sheet.paint(painter);
}

void paintLine(QPainter &painter, const QPolygonF &points, const QPen &pen, const QRectF &plot) {
    std::vector<QPolygonF> pieces;
    for (qsizetype index = 1; index < points.size(); ++index) {
        if (const auto segment =
                segmentWithin({points[index - 1], points[index]}, withRoomAround(plot, 0.5))) {
            if (pieces.empty() || pieces.back().last() != segment->p1()) {
                pieces.emplace_back() << segment->p1();
            }
            pieces.back() << segment->p2();
        }
    }
    if (points.size() > mostLinePoints || pieces.size() > mostBarItems) {
        painter.save();
        painter.setPen(pen);
        for (const QPolygonF &piece : pieces) {
            // Stroking a path that crosses itself takes time that grows with the square of its length.
            constexpr qsizetype stretch = 32;
            const QPolygonF thinned = thinnedLine(piece);
            for (qsizetype start = 0; start + 1 < thinned.size(); start += stretch) {
                painter.drawPolyline(&thinned[start],
                                     static_cast<int>(std::min(stretch + 1, thinned.size() - start)));
            }
        }
        painter.restore();
        return;
    }
    SeriesSheet sheet(withRoomAround(plot, 4 + pen.widthF()));
    for (const QPolygonF &piece : pieces) {
        auto *series = new QLineSeries;
        series->replace(piece);
        series->setPen(pen);
        sheet.add(series);
    }
    sheet.paint(painter);
}

void paintPoints(QPainter &painter, const std::vector<PointMark> &points, trace::Series::Marker marker,
                 const QColor &edge) {
    if (points.empty()) {
        return;
    }
    const PointMark &first = points.front();
    const bool areRound =
        marker == trace::Series::Marker::Automatic || marker == trace::Series::Marker::Circle;
    const bool areFew = points.size() <= mostPointItems;
    const auto isLikeFirst = [&](const PointMark &each) {
        return each.radius == first.radius && each.colour == first.colour;
    };
    if (areFew && areRound && std::ranges::all_of(points, isLikeFirst)) {
        QPolygonF centres;
        std::ranges::transform(points, std::back_inserter(centres), &PointMark::centre);
        SeriesSheet sheet(withRoomAround(centres.boundingRect(), first.radius + 4));
        auto *series = new QScatterSeries;
        series->setMarkerSize(2 * first.radius);
        series->setBrush(first.colour);
        series->setPen(edgePen(edge));
        series->replace(centres);
        sheet.add(series);
        sheet.paint(painter);
        return;
    }
    painter.save();
    painter.setPen(edgePen(areFew ? edge : QColor()));
    for (const PointMark &point : areFew ? points : mergedPoints(points)) {
        if (painter.brush() != QBrush(point.colour)) {
            painter.setBrush(point.colour);
        }
        if (areRound) {
            painter.drawEllipse(point.centre, point.radius, point.radius);
        } else {
            painter.drawPath(markerShape(marker, point.centre, point.radius));
        }
    }
    painter.restore();
}

void paintSlices(QPainter &painter, const std::vector<SliceMark> &slices, const QRectF &circle, qreal start,
                 const QColor &edge) {
    constexpr double sliver = 0.002;
    auto *series = new QPieSeries;
    series->setPieSize(0.5);
    series->setPieStartAngle(start);
    series->setPieEndAngle(start + 360);
    QList<QPieSlice *> made;
    for (const SliceMark &slice : slices) {
        // Neighbours too thin to see are drawn as one.
        if (slice.share < sliver && !made.isEmpty() && made.last()->value() < 2 * sliver) {
            made.last()->setValue(made.last()->value() + slice.share);
            continue;
        }
        made << new QPieSlice({}, slice.share);
        made.last()->setBrush(slice.colour);
        made.last()->setPen(
            edgePen(slice.share < 2 * sliver || slices.size() == 1 ? slice.colour : edge, 1.5));
        made.last()->setExploded(slice.offset > 0);
        made.last()->setExplodeDistanceFactor(slice.offset);
    }
    series->append(made);
    SeriesSheet sheet(withRoomAround(circle, circle.width() / 2));
    sheet.add(series);
    sheet.paint(painter);
}

QPainterPath markerShape(trace::Series::Marker marker, QPointF centre, qreal radius) {
    using Marker = trace::Series::Marker;
    QPainterPath shape;
    // Each corner may be followed by a notch; the first is `turn` of the way round from north.
    const auto addCorners = [&](int corners, qreal reach, qreal turn, qreal notch = 0) {
        QPolygonF outline;
        for (int step = 0; step < 2 * corners; step += notch > 0 ? 1 : 2) {
            const qreal angle = 2 * std::numbers::pi * (turn + step / (2.0 * corners));
            outline << centre + radius * (step % 2 == 0 ? reach : notch) *
                                    QPointF(std::sin(angle), -std::cos(angle));
        }
        shape.addPolygon(outline);
        shape.closeSubpath();
    };
    switch (marker) {
    case Marker::Square: addCorners(4, 1.3, 0.125); break;
    case Marker::Triangle: addCorners(3, 1.4, 0); break;
    case Marker::Diamond: addCorners(4, 1.3, 0); break;
    case Marker::Cross: addCorners(4, 1.7, 0.125, 0.55); break;
    case Marker::Plus: addCorners(4, 1.7, 0, 0.55); break;
    case Marker::Star: addCorners(5, 1.6, 0, 0.7); break;
    default: shape.addEllipse(centre, radius, radius);
    }
    return shape;
}

} // namespace stagelight
