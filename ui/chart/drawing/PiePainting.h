#pragma once

#include "engine/trace/Figure.h"
#include "ui/chart/drawing/DrawnMark.h"

class QPainter;

namespace stagelight {

struct Theme;

/// Paints the first series as a pie within `room`, each slice named at its side, so that it needs no legend.
DrawnMarks paintPie(QPainter &painter, const QRectF &room, const trace::Axes &axes, const Theme &theme);

} // namespace stagelight
