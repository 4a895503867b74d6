#pragma once

#include "ui/compare/Sheet.h"
#include "ui/theme/Theme.h"

#include <QRectF>

class QPainter;

namespace stagelight {

/// How the columns of a comparison are being looked at.
struct ColumnLook {
    std::optional<CompareSheet::Stop> stop; ///< While stepping together.
    bool showsCode = false;                 ///< In place of the outline.
};

/// Where the parts of a column lie. They are the same for every column of one size.
struct ColumnLayout {
    /// From this width on, a column has its whole code beside its outline.
    static constexpr qreal widthForCode = 520;

    ColumnLayout(const CompareSheet &sheet, const QRectF &card, bool showsCode);
    /// The height of a card that has all the room that it can use.
    static qreal roomyHeight(const CompareSheet &sheet);

    QRectF title;
    QRectF kind;
    QRectF keyCode; ///< These three are null where they are not shown.
    QRectF code;
    QRectF outline;
    QRectF measures;
    QRectF result;
};

/// The screen and exports paint the same columns.
void paintColumn(QPainter &painter, const Theme &theme, const QRectF &card, const CompareSheet &sheet,
                 int column, const ColumnLook &look);

/// The fill and the ink of the verdict.
KeyColour verdictColour(CompareSheet::Tone tone, const Theme &theme);

} // namespace stagelight
