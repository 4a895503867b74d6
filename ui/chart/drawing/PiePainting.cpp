#include "ui/chart/drawing/PiePainting.h"

#include "ui/chart/drawing/ChartStyle.h"
#include "ui/chart/drawing/Marks.h"
#include "ui/theme/Painting.h"

#include <QPainter>
#include <QtMath>

#include <memory>

namespace stagelight {
namespace {

constexpr qreal pieLabelPitch = 19;
constexpr qreal pieLeader = 30;
constexpr qreal pieAmountGap = 6;

class Pie {
public:
    Pie(const trace::Axes &axes, const QRectF &room, const Theme &theme);

    void paint(QPainter &painter, const Theme &theme) const;
    std::size_t sliceCount() const { return slices.size(); }
    std::optional<std::size_t> sliceAt(QPointF point) const;
    DrawnMark describe(std::size_t slice) const;

private:
    struct Slice {
        std::size_t index = 0;
        SliceMark mark;
        qreal start = 0; ///< In degrees clockwise from north.

        /// Of length 1, from the centre through its middle.
        QPointF heading() const {
            const qreal angle = qDegreesToRadians(start + mark.share * 180);
            return {std::sin(angle), -std::cos(angle)};
        }
    };

    QString nameOf(const Slice &slice) const;
    QString amountOf(const Slice &slice) const;
    /// The largest slices on one side, as many as there is room to name, from the top down.
    std::vector<const Slice *> labelled(int side) const;
    void paintLabels(QPainter &painter, int side, const Theme &theme) const;

    const trace::Axes *axes;
    QRectF room;
    std::vector<Slice> slices; ///< Clockwise.
    qreal radius = 0;
    qreal reach = 1; ///< Of the slice that stands out furthest, in radii.
};

Pie::Pie(const trace::Axes &axes, const QRectF &room, const Theme &theme) : axes(&axes), room(room) {
    const trace::Series &series = axes.series.front();
    const std::vector<QColor> colours = seriesColours(axes, 0, theme);
    long double total = 0;
    for (std::size_t index = 0; index < series.values.size(); ++index) {
        if (const double value = series.values[index]; std::isfinite(value) && value > 0) {
            const double offset = index < series.offsets.size() && series.offsets[index] > 0
                                      ? std::min(series.offsets[index], 1.0)
                                      : 0;
            slices.push_back({index, {value, offset, colours[index % colours.size()]}});
            total += value;
            reach = std::max(reach, 1 + offset);
        }
    }
    if (axes.startAngle) {
        std::ranges::reverse(slices);
    }
    qreal start =
        axes.startAngle && std::isfinite(*axes.startAngle) ? std::fmod(90 - *axes.startAngle, 360) : 0;
    for (Slice &slice : slices) {
        slice.mark.share = static_cast<double>(slice.mark.share / total);
        slice.start = start;
        start += 360 * slice.mark.share;
    }
    qreal widest = 0;
    for (const int side : {-1, 1}) {
        for (const Slice *slice : labelled(side)) {
            widest = std::max(widest, textWidth(nameOf(*slice), chartLabelFont()) + pieAmountGap +
                                          textWidth(amountOf(*slice), chartValueFont()));
        }
    }
    const qreal beside = std::min(widest + pieLeader, room.width() * 0.32);
    radius = std::max(4.0, std::min({room.width() / 2 - beside, room.height() / 2 - 18, 240.0}) / reach);
}

QString Pie::nameOf(const Slice &slice) const {
    return slice.index < axes->x.categories.size() ? categoryText(axes->x.categories[slice.index])
                                                   : QString();
}

QString Pie::amountOf(const Slice &slice) const {
    const trace::Series &series = axes->series.front();
    QStringList parts;
    if (series.valueLabels) {
        parts << briefNumber(series.values[slice.index]);
    }
    if (axes->percentDecimals) {
        parts << QString::number(100 * slice.mark.share, 'f', std::clamp(*axes->percentDecimals, 0, 6)) +
                     u'%';
    }
    return parts.join(" · ");
}

std::vector<const Pie::Slice *> Pie::labelled(int side) const {
    std::vector<const Slice *> chosen;
    for (const Slice &slice : slices) {
        if ((slice.heading().x() >= 0) == (side > 0)) {
            chosen.push_back(&slice);
        }
    }
    std::ranges::stable_sort(chosen, std::greater(), [](const Slice *each) { return each->mark.share; });
    chosen.resize(
        std::min(chosen.size(), static_cast<std::size_t>(std::max(0.0, room.height() / pieLabelPitch))));
    std::erase_if(chosen,
                  [this](const Slice *each) { return nameOf(*each).isEmpty() && amountOf(*each).isEmpty(); });
    std::ranges::sort(chosen, {}, [](const Slice *each) { return each->heading().y(); });
    return chosen;
}

void Pie::paintLabels(QPainter &painter, int side, const Theme &theme) const {
    const std::vector<const Slice *> chosen = labelled(side);
    const QPointF centre = room.center();
    const qreal orbit = radius * reach + 12;
    // Each is level with its slice, but pushed down by those above, then up by those below.
    std::vector<qreal> levels;
    for (const Slice *slice : chosen) {
        const qreal highest = levels.empty() ? room.top() + pieLabelPitch / 2 : levels.back() + pieLabelPitch;
        levels.push_back(std::max(centre.y() + orbit * slice->heading().y(), highest));
    }
    qreal lowest = room.bottom() - pieLabelPitch / 2;
    for (std::size_t index = chosen.size(); index-- > 0;) {
        const Slice &slice = *chosen[index];
        const qreal level = std::min(levels[index], lowest);
        lowest = level - pieLabelPitch;
        const qreal clear = std::sqrt(std::max(0.0, orbit * orbit - std::pow(level - centre.y(), 2)));
        const QPointF elbow(centre.x() + side * std::max(clear, orbit * std::abs(slice.heading().x())),
                            level);
        const QPointF end = elbow + QPointF(side * 10, 0);
        painter.save();
        painter.setPen(QPen(theme.faint, 1));
        painter.drawPolyline(
            QPolygonF({centre + slice.heading() * (radius * (1 + slice.mark.offset) + 1), elbow, end}));
        painter.restore();

        const QString name = nameOf(slice);
        const QString amount = amountOf(slice);
        const qreal amountWidth =
            amount.isEmpty() ? 0 : textWidth(amount, chartValueFont()) + (name.isEmpty() ? 0 : pieAmountGap);
        const qreal nameWidth =
            std::clamp(room.width() / 2 - std::abs(end.x() - centre.x()) - 6 - amountWidth, 0.0,
                       textWidth(name, chartLabelFont()));
        const QRectF box(end.x() + (side > 0 ? 6 : -6 - nameWidth - amountWidth), level - 8,
                         nameWidth + amountWidth, 16);
        paintText(painter, box.adjusted(0, 0, -amountWidth, 0), name, chartLabelFont(), theme.text,
                  side > 0 ? Qt::AlignLeft : Qt::AlignRight);
        paintText(painter, box, amount, chartValueFont(), theme.text, Qt::AlignRight);
    }
}

void Pie::paint(QPainter &painter, const Theme &theme) const {
    if (slices.empty()) {
        return;
    }
    std::vector<SliceMark> marks(slices.size());
    std::ranges::transform(slices, marks.begin(), &Slice::mark);
    const QRectF circle(room.center() - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
    paintSlices(painter, marks, circle, slices.front().start, theme.card);
    paintLabels(painter, -1, theme);
    paintLabels(painter, 1, theme);
}

std::optional<std::size_t> Pie::sliceAt(QPointF point) const {
    const QLineF spoke(room.center(), point);
    if (slices.empty() || spoke.length() > radius * reach) {
        return std::nullopt;
    }
    const qreal first = slices.front().start;
    const qreal angle = first + std::fmod(90 - spoke.angle() - first + 1080, 360);
    return std::ranges::upper_bound(slices, angle, {}, &Slice::start) - slices.begin() - 1;
}

DrawnMark Pie::describe(std::size_t slice) const {
    const Slice &own = slices[slice];
    const QPointF tip = room.center() + own.heading() * radius * own.mark.offset;
    const trace::Series &series = axes->series.front();
    DrawnMark drawn{
        .outline = QPainterPath(tip),
        .heading = nameOf(own),
        .facts = {{series.name.empty() ? ChartWords::tr("value") : chartText(series.name),
                   fullNumber(series.values[own.index])},
                  {ChartWords::tr("share"), QString::number(100 * own.mark.share, 'g', 3) + u'%'}}};
    drawn.outline.arcTo({tip - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)}, 90 - own.start,
                        -360 * own.mark.share);
    drawn.outline.closeSubpath();
    return drawn;
}

} // namespace

DrawnMarks paintPie(QPainter &painter, const QRectF &room, const trace::Axes &axes, const Theme &theme) {
    const auto pie = std::make_shared<const Pie>(axes, room, theme);
    pie->paint(painter, theme);
    return {room, pie->sliceCount(), std::bind_front(&Pie::sliceAt, pie),
            std::bind_front(&Pie::describe, pie)};
}

} // namespace stagelight
