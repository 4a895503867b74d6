#pragma once

#include "engine/trace/Figure.h"
#include "ui/chart/drawing/DrawnMark.h"

class QPainter;

namespace stagelight {

struct Theme;

/// Paints series on an x and a y axis, with a legend, ticks and labels, all within `room`.
DrawnMarks paintAxes(QPainter &painter, QRectF room, const trace::Axes &axes, const Theme &theme);

} // namespace stagelight
