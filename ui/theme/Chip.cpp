#include "ui/theme/Chip.h"

#include "ui/theme/Painting.h"

namespace stagelight {
namespace {

constexpr qreal chipPadding = 8;

const QFont &chipFont() {
    static const QFont font = codeFont(13);
    return font;
}

} // namespace

qreal chipWidth(const QString &label, qreal limit) {
    return std::min(limit, textWidth(label, chipFont()) + 2 * chipPadding);
}

void paintChip(QPainter &painter, const QRectF &box, const QString &label, const KeyColour &colour,
               ChipState state) {
    paintBox(painter, box, 6, colour.fill, state == ChipState::Followed ? colour.ink : QColor(), 2);
    // A chip that is squeezed gives up half of its padding before any of its text.
    const qreal inset = chipPadding / 2;
    paintText(painter, box.adjusted(inset, 0, -inset, 0), label, chipFont(), colour.ink, Qt::AlignHCenter);
}

} // namespace stagelight
