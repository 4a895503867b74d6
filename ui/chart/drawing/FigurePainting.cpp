#include "ui/chart/drawing/FigurePainting.h"

#include "ui/chart/drawing/AxesPainting.h"
#include "ui/chart/drawing/ChartStyle.h"
#include "ui/chart/drawing/PiePainting.h"
#include "ui/theme/Painting.h"
#include "ui/theme/Wrapping.h"

#include <QPainter>

#include <cmath>

namespace stagelight {
namespace {

constexpr qreal figureMargin = 20;
constexpr qreal largestFigureSide = 6000;

bool hasAnyValue(const trace::Axes &axes) {
    return std::ranges::any_of(axes.series, [](const trace::Series &series) {
        return std::ranges::any_of(series.values, [&](double value) {
            return std::isfinite(value) && (series.kind != trace::Series::Kind::Pie || value > 0);
        });
    });
}

void paintNoData(QPainter &painter, const QRectF &room, const std::string &reason, const Theme &theme) {
    paintBox(painter, room, 8, {}, theme.border, 1, Qt::DashLine);
    QRectF line(room.left() + 8, room.center().y() - (reason.empty() ? 10 : 22), room.width() - 16, 20);
    paintText(painter, line, ChartWords::tr("Nothing to draw"), uiFont(14, QFont::DemiBold), theme.muted,
              Qt::AlignHCenter);
    for (const QString &text : wrappedLines(chartText(reason), uiFont(), line.width(), 3)) {
        line.translate(0, 22);
        paintText(painter, line, text, uiFont(), theme.muted, Qt::AlignHCenter);
    }
}

/// The height that lets every horizontal bar keep its label, with each bar given `pitch`.
qreal heightForBars(const trace::Figure &figure, qreal pitch) {
    constexpr std::size_t mostNamedBars = 100;
    qreal tallest = 0;
    for (const trace::Axes &axes : figure.axes) {
        const std::size_t count = axes.y.categories.size();
        const qreal lanes =
            axes.stacked ? 1 : std::clamp(0.7 * static_cast<qreal>(axes.series.size()), 1.0, 3.0);
        tallest = std::max(tallest, count == 0 || count > mostNamedBars
                                        ? 0
                                        : 140 + pitch * lanes * static_cast<qreal>(count));
    }
    return tallest;
}

} // namespace

std::vector<DrawnMarks> paintFigure(QPainter &painter, QSizeF size, const trace::Figure &figure,
                                    const Theme &theme) {
    constexpr qreal gap = 24;
    const QFont titleFont = uiFont(17, QFont::DemiBold);
    const bool isAlone = figure.axes.size() == 1;
    QRectF room = QRectF({}, size).adjusted(figureMargin, figureMargin - 4, -figureMargin, 4 - figureMargin);
    paintHeading(painter, room, figure.title, titleFont, theme.text);
    if (figure.axes.empty()) {
        paintNoData(painter, room, figure.note, theme);
        return {};
    }
    if (!figure.note.empty() && std::ranges::any_of(figure.axes, hasAnyValue)) {
        const QStringList lines = wrappedLines(chartText(figure.note), uiFont(11), room.width(), 2);
        for (qsizetype line = lines.size() - 1; line >= 0; --line) {
            paintText(painter, {room.left(), room.bottom() - 12, room.width(), 14}, lines[line], uiFont(11),
                      theme.muted);
            room.adjust(0, 0, 0, -15);
        }
        room.adjust(0, 0, 0, -8);
    }
    const QSizeF pitch(std::floor((room.width() + gap) / std::max(figure.columns, 1)),
                       std::floor((room.height() + gap) / std::max(figure.rows, 1)));
    std::vector<DrawnMarks> drawn;
    for (const trace::Axes &axes : figure.axes) {
        QRectF cell(room.topLeft() + QPointF(axes.column * pitch.width(), axes.row * pitch.height()),
                    pitch - QSizeF(gap, gap));
        paintHeading(painter, cell, axes.title,
                     isAlone && figure.title.empty() ? titleFont : uiFont(14, QFont::DemiBold), theme.text);
        if (!hasAnyValue(axes)) {
            paintNoData(painter, cell, figure.note, theme);
        } else if (axes.series.front().kind == trace::Series::Kind::Pie) {
            drawn.push_back(paintPie(painter, cell, axes, theme));
        } else {
            drawn.push_back(paintAxes(painter, cell, axes, theme));
        }
    }
    std::erase_if(drawn, [](const DrawnMarks &each) { return each.count == 0; });
    return drawn;
}

QSizeF figureSize(const trace::Figure &figure) {
    QSizeF size(figure.width * 96, figure.height * 96);
    if (const bool isGiven = size.width() > 0 && size.height() > 0; !isGiven) {
        const qreal forBars = heightForBars(figure, 24);
        const qreal height = forBars > 0 ? std::max(forBars, 260.0) : figure.rows > 1 ? 320 : 460;
        size = {figure.columns > 1 ? 440.0 * figure.columns : 760, height * figure.rows};
    }
    return size.expandedTo({160, 120}).boundedTo({largestFigureSide, largestFigureSide});
}

qreal leastFigureHeight(const trace::Figure &figure) {
    return std::min(figure.rows * std::max(heightForBars(figure, 16), 220.0), largestFigureSide);
}

} // namespace stagelight
