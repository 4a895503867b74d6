#pragma once

#include "ui/theme/Theme.h"

#include <QRectF>

class QPainter;

/// What the canvas says where it has no block to show.
namespace stagelight {

/// Invites the first block. It lights up while one that can start a pipeline is held over it.
void paintEmptyCanvas(QPainter &painter, const QRectF &area, bool isLit, const Theme &theme);

/// For a program that has not parsed since it was opened.
void paintUnparsedCanvas(QPainter &painter, const QRectF &area, int faultyLine, const Theme &theme);

/// The height that paintMissingAction takes.
constexpr qreal missingActionRoom = 88;
/// The outline of an action, under the last block of a pipeline that has none.
void paintMissingAction(QPainter &painter, const QRectF &lastBlock, const Theme &theme);

} // namespace stagelight
