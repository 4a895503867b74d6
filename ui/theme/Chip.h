#pragma once

#include "ui/theme/Theme.h"

#include <QRectF>

class QPainter;

/// A record, drawn as a small rounded label.
namespace stagelight {

constexpr qreal chipHeight = 24;
constexpr qreal chipGap = 6;

enum class ChipState : std::uint8_t { Ordinary, Followed };

/// The width that shows the whole label, or `limit` if that is less.
qreal chipWidth(const QString &label, qreal limit = 220);

/// The height that shows the whole label in a chip of that width, on as many lines as it takes.
qreal wrappedChipHeight(const QString &label, qreal width);

/// Where the box is too narrow, the label wraps if the box is tall enough, and is cut with … if not. A
/// followed chip is outlined.
void paintChip(QPainter &painter, const QRectF &box, const QString &label, const KeyColour &colour,
               ChipState state = ChipState::Ordinary);

} // namespace stagelight
