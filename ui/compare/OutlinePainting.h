#pragma once

#include "ui/compare/Sheet.h"
#include "ui/theme/Theme.h"

#include <QRectF>

class QPainter;

namespace stagelight {

/// The height in which every outline of the sheet has all the room that it can use.
qreal roomyOutlineHeight(const CompareSheet &sheet);

/// Stages as boxes, with the shuffles between them as arrows whose width follows their records. Stages line
/// up across the columns where they can; what does not fit is folded. `stop` is the column's own.
void paintOutline(QPainter &painter, const Theme &theme, const QRectF &area, const CompareSheet &sheet,
                  int column, std::optional<CompareSheet::Stop> stop);

} // namespace stagelight
