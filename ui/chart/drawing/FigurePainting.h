#pragma once

#include "engine/trace/Figure.h"
#include "ui/chart/drawing/DrawnMark.h"

class QPainter;

namespace stagelight {

struct Theme;

/// The one way that a chart is drawn, on screen or in a file: from the origin, filling `size`, over whatever
/// background is there.
std::vector<DrawnMarks> paintFigure(QPainter &painter, QSizeF size, const trace::Figure &figure,
                                    const Theme &theme);

/// The size that it asks for, or else one that suits what is in it.
QSizeF figureSize(const trace::Figure &figure);
/// Below this, labels have to be left out.
qreal leastFigureHeight(const trace::Figure &figure);

} // namespace stagelight
