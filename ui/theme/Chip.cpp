#include "ui/theme/Chip.h"

#include "ui/theme/Painting.h"

#include <QFontMetricsF>

#include <optional>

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

/// As much of the label as wraps into the room. Its middle goes first, since a key may be at either end.
std::optional<QString> wrappedLabel(const QString &label, QSizeF room) {
    const auto fits = [room](const QString &text) {
        const QSizeF size = paragraphSize(text, wrappedChipFont(), room.width());
        return size.height() <= room.height() && size.width() <= room.width() + 0.5;
    };
    if (fits(label)) {
        return label;
    }
    const QFontMetricsF metrics(wrappedChipFont());
    for (int halves = 2 * static_cast<int>(room.height() / metrics.height()); halves > 2; --halves) {
        if (QString cut = metrics.elidedText(label, Qt::ElideMiddle, halves * room.width() / 2); fits(cut)) {
            return cut;
        }
    }
    return std::nullopt;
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
        if (const std::optional<QString> text = wrappedLabel(label, inside.size())) {
            const QSizeF wrapped = paragraphSize(*text, wrappedChipFont(), inside.width());
            const QPointF slack((inside.width() - wrapped.width()) / 2,
                                (inside.height() - wrapped.height()) / 2);
            paintParagraph(painter, inside.translated(slack), *text, wrappedChipFont(), colour.ink);
            return;
        }
    }
    paintText(painter, inside, label, chipFont(), colour.ink, Qt::AlignHCenter);
}

} // namespace stagelight
