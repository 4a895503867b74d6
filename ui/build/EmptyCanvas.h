#pragma once

#include "ui/theme/Theme.h"

#include <QRectF>

class QPainter;

namespace stagelight {

/// Invites the first block. It lights up while one that can start a pipeline is held over it.
void paintEmptyCanvas(QPainter &painter, const QRectF &area, bool isLit, const Theme &theme);

} // namespace stagelight
