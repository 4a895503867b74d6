#include "ui/chart/drawing/ChartStyle.h"

#include "engine/trace/Palettes.h"
#include "ui/theme/Painting.h"
#include "ui/theme/Wrapping.h"

#include <QLocale>
#include <QPainter>

#include <cmath>

namespace stagelight {
namespace {

qreal brightnessOf(const QColor &colour) {
    return 0.2126 * colour.redF() + 0.7152 * colour.greenF() + 0.0722 * colour.blueF();
}

QString numberToDigits(double value, int digits) {
    const QLocale locale(QLocale::English);
    const int wholeDigits =
        std::abs(value) < 1e15 ? static_cast<int>(std::log10(std::abs(value) + 1)) + 1 : 0;
    QString text = locale.toString(value == 0 ? 0 : value, 'g', std::max(digits, wholeDigits)).toLower();
    return text.replace(u'-', u'−');
}

std::vector<QColor> shadedColours(const trace::Series &series, const std::string &palette,
                                  const Theme &theme) {
    const auto [least, most] = shadeRange(series);
    const std::vector<QColor> steps = shadeColours(palette, theme);
    std::vector<QColor> colours;
    for (const double shade : series.shades) {
        const double share = most > least ? (shade - least) / (most - least) : 0.5;
        colours.push_back(std::isfinite(share) ? steps[qRound(share * (shadeSteps - 1))] : theme.faint);
    }
    return colours;
}

} // namespace

QFont chartLabelFont() {
    return uiFont(12);
}

QFont chartValueFont() {
    return uiFont(12, QFont::DemiBold);
}

QFont chartAxisFont() {
    return uiFont(13, QFont::Medium);
}

QString chartText(const std::string &text) {
    constexpr std::size_t mostBytes = 900;
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(std::min(text.size(), mostBytes)));
}

QString categoryText(const std::string &name) {
    const QString text = chartText(name);
    return text.isEmpty()                                    ? ChartWords::tr("(empty)")
           : text.front().isSpace() || text.back().isSpace() ? u'“' + text + u'”'
                                                             : text;
}

QString briefNumber(double value) {
    return numberToDigits(value, 4);
}

QString fullNumber(double value) {
    return numberToDigits(value, 15);
}

QString positionNumber(double value) {
    return value >= 1000 && value < 3000 ? fullNumber(value).remove(u',') : fullNumber(value);
}

void paintHeading(QPainter &painter, QRectF &room, const std::string &text, const QFont &font,
                  const QColor &colour) {
    if (text.empty()) {
        return;
    }
    const qreal height = std::ceil(font.pixelSize() * 1.35);
    for (const QString &line :
         wrappedLines(chartText(text), font, room.width(), room.height() > 240 ? 3 : 1)) {
        paintText(painter, {room.topLeft(), QSizeF(room.width(), height)}, line, font, colour);
        room.adjust(0, height, 0, 0);
    }
    room.adjust(0, 10, 0, 0);
}

std::pair<double, double> shadeRange(const trace::Series &series) {
    std::pair range(HUGE_VAL, -HUGE_VAL);
    for (const double shade : series.shades) {
        if (std::isfinite(shade)) {
            range = {std::min(range.first, shade), std::max(range.second, shade)};
        }
    }
    return range;
}

std::vector<QColor> shadeColours(const std::string &palette, const Theme &theme) {
    std::vector<QColor> steps;
    steps.reserve(shadeSteps);
    for (int step = 0; step < shadeSteps; ++step) {
        steps.push_back(chartColour(
            trace::paletteColourAt(palette.empty() ? "viridis" : palette, step / (shadeSteps - 1.0)), theme));
    }
    return steps;
}

std::vector<QColor> seriesColours(const trace::Axes &axes, std::size_t series, const Theme &theme) {
    const trace::Series &own = axes.series[series];
    std::vector<QColor> colours;
    if (!own.shades.empty()) {
        colours = shadedColours(own, axes.palette, theme);
    } else if (!own.colours.empty()) {
        for (const std::string &name : own.colours) {
            colours.push_back(chartColour(QColor(QLatin1String(name.c_str())).rgb(), theme));
        }
    } else if (axes.coloursByMark || own.kind == trace::Series::Kind::Pie) {
        for (const QRgb each :
             trace::paletteColours(axes.palette, std::max<std::size_t>(own.values.size(), 1))) {
            colours.push_back(chartColour(each, theme));
        }
    } else {
        // Series that have colours of their own use up none of the palette's.
        const auto takesOne = [](const trace::Series &each) { return each.colours.empty(); };
        const auto turn = std::count_if(axes.series.data(), &own, takesOne);
        const auto all = trace::paletteColours(axes.palette, std::ranges::count_if(axes.series, takesOne));
        colours.push_back(chartColour(all[turn], theme));
    }
    for (QColor &colour : colours) {
        colour = withAlpha(colour, std::clamp(own.opacity, 0.0, 1.0));
    }
    return colours;
}

QColor chartColour(QRgb colour, const Theme &theme) {
    const qreal dimness = 0.62 - brightnessOf(colour);
    return theme.isDark && dimness > 0 ? blend(colour, theme.text, 0.62 * dimness) : QColor(colour);
}

bool isPaleColour(const QColor &colour) {
    return brightnessOf(colour) > 0.6;
}

} // namespace stagelight
