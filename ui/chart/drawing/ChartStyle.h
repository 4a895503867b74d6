#pragma once

#include "engine/trace/Figure.h"
#include "ui/theme/Theme.h"

#include <QCoreApplication>
#include <QStringList>

class QPainter;

/// The type, numbers and colours that all charts share. Qt Charts would read labels as HTML and drop those
/// that repeat, so it is given no text at all: every word goes through paintText.
namespace stagelight {

struct ChartWords {
    Q_DECLARE_TR_FUNCTIONS(ChartWords)
};

constexpr qreal chartLineHeight = 16;
constexpr qreal chartPixelsPerPoint = 96.0 / 72;

QFont chartLabelFont();
QFont chartValueFont();
QFont chartAxisFont();

/// No more of a text than any chart has room for.
QString chartText(const std::string &text);
/// A category's name, with any spaces at its edges in quotes.
QString categoryText(const std::string &name);
/// Short enough to stand by a mark: 12,345 or 3.142.
QString briefNumber(double value);
/// With every digit that matters.
QString fullNumber(double value);
/// The same, but with no comma in what may be a year.
QString positionNumber(double value);

/// Paints a heading at the top of `room`, if there is one, and takes its height from `room`.
void paintHeading(QPainter &painter, QRectF &room, const std::string &text, const QFont &font,
                  const QColor &colour);

/// The least and the greatest of its shades, which have `shadeSteps` colours between them.
std::pair<double, double> shadeRange(const trace::Series &series);
constexpr int shadeSteps = 48;
std::vector<QColor> shadeColours(const std::string &palette, const Theme &theme);
/// The colours that the marks of one series take in turn.
std::vector<QColor> seriesColours(const trace::Axes &axes, std::size_t series, const Theme &theme);
/// A palette's colour, lightened where a dark theme would hide it.
QColor chartColour(QRgb colour, const Theme &theme);
bool isPaleColour(const QColor &colour);

} // namespace stagelight
