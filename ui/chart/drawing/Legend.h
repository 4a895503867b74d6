#pragma once

#include "engine/trace/Figure.h"

#include <QRectF>

class QPainter;

namespace stagelight {

struct Theme;

/// Paints the key to the series, if they need one, in rows at the top of `room`, where it hides no mark, and
/// takes its height from `room`.
void paintLegend(QPainter &painter, QRectF &room, const trace::Axes &axes, const Theme &theme);

} // namespace stagelight
