#pragma once

#include "ui/compare/Sheet.h"
#include "ui/theme/Theme.h"

#include <QRectF>

class QPainter;

namespace stagelight {

/// The column's program, wrapped, with its own lines lit. Where it is too long, the
/// part around its key line shows.
void paintComparedCode(QPainter &painter, const Theme &theme, const QRectF &area,
                       const CompareSheet::Column &column);

} // namespace stagelight
