#include "ui/theme/Chip.h"

#include "ui/theme/Painting.h"

namespace stagelight {
namespace {

constexpr qreal chipPadding = 8;

const QFont &chipFont() {
    static const QFont font = codeFont(13);
    return font;
}

const QFont &wrappedChipFont() {
    static const QFont font = codeFont(11);
    return font;
}

} // namespace

qreal wrappedChipHeight(const QString &label, qreal width) {
    return std::max(chipHeight, paragraphSize(label, wrappedChipFont(), width - chipPadding).height() + 2);
}

qreal chipWidth(const QString &label, qreal limit) {
    return std::min(limit, textWidth(label, chipFont()) + 2 * chipPadding);
}

void paintChip(QPainter &painter, const QRectF &box, const QString &label, const KeyColour &colour,
               ChipState state) {
    paintBox(painter, box, 6, colour.fill, state == ChipState::Followed ? colour.ink : QColor(), 2);
    // A chip that is squeezed gives up half of its padding before any of its text.
    const qreal inset = chipPadding / 2;
    const QRectF inside = box.adjusted(inset, 0, -inset, 0);
    if (textWidth(label, chipFont()) > inside.width() + 0.5) {
        const QSizeF wrapped = paragraphSize(label, wrappedChipFont(), inside.width());
        if (wrapped.height() <= inside.height() && wrapped.width() <= inside.width() + 0.5) {
            const QPointF slack((inside.width() - wrapped.width()) / 2,
                                (inside.height() - wrapped.height()) / 2);
            paintParagraph(painter, inside.translated(slack), label, wrappedChipFont(), colour.ink);
            return;
        }
    }
    paintText(painter, inside, label, chipFont(), colour.ink, Qt::AlignHCenter);
}

} // namespace stagelight
