#include "ui/chart/KindButton.h"

#include "ui/theme/Appearance.h"
#include "ui/theme/Painting.h"

#include <QPainter>

namespace stagelight {
namespace {

/// In a box of 24 by 18 at the origin.
void paintKindGlyph(QPainter &painter, trace::ChartKind kind, const QColor &ink) {
    const QColor second = withAlpha(ink, 0.45);
    const auto columns = [&](std::initializer_list<int> heights, int left, int width, int pitch,
                             const QColor &colour) {
        for (const int height : heights) {
            painter.fillRect(left, 18 - height, width, height, colour);
            left += pitch;
        }
    };
    painter.setPen(Qt::NoPen);
    painter.setBrush(ink);
    switch (kind) {
    case trace::ChartKind::Bar: columns({18, 12, 7}, 2, 5, 8, ink); break;
    case trace::ChartKind::HorizontalBar:
        painter.drawRects(QList{QRect(2, 0, 21, 4), QRect(2, 7, 14, 4), QRect(2, 14, 8, 4)});
        break;
    case trace::ChartKind::GroupedBar:
        columns({17, 9}, 1, 4, 13, ink);
        columns({12, 14}, 6, 4, 13, second);
        break;
    case trace::ChartKind::Line:
        painter.setPen(QPen(ink, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(QPolygonF({{1, 16}, {8, 7}, {14, 12}, {23, 2}}));
        break;
    case trace::ChartKind::Scatter:
        for (const QPointF centre :
             {QPointF(3, 15), QPointF(8, 8), QPointF(13, 13), QPointF(15, 4), QPointF(21, 7)}) {
            painter.drawEllipse(centre, 2.2, 2.2);
        }
        break;
    case trace::ChartKind::Pie:
        painter.drawPie(QRectF(3, 0, 18, 18), 90 * 16, -240 * 16);
        painter.setBrush(second);
        painter.drawPie(QRectF(2, -0.6, 18, 18), 90 * 16, 120 * 16);
        break;
    case trace::ChartKind::Histogram: columns({5, 12, 18, 11, 4}, 0, 4, 5, ink); break;
    }
}

} // namespace

KindButton::KindButton(trace::ChartKind kind, QWidget *parent) : QAbstractButton(parent), kind(kind) {
    const QStringList brief{tr("Bar"),     tr("Horizontal"), tr("Grouped"),  tr("Line"),
                            tr("Scatter"), tr("Pie"),        tr("Histogram")};
    setText(brief[static_cast<int>(kind)]);
    const bool isShortened = kind == trace::ChartKind::HorizontalBar || kind == trace::ChartKind::GroupedBar;
    setAccessibleName(isShortened ? tr("%1 bar").arg(text()) : text());
    setCheckable(true);
    setAttribute(Qt::WA_Hover);
}

void KindButton::paintEvent(QPaintEvent * /*event*/) {
    const Theme &theme = currentTheme();
    const QColor ink = !isEnabled() ? theme.faint : isChecked() ? theme.accent : theme.muted;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintBox(painter, rect(), 7,
             isChecked()                   ? theme.accentSoft
             : underMouse() && isEnabled() ? theme.well
                                           : theme.card,
             isChecked() || hasFocus() ? ink : theme.border, hasFocus() ? 2 : 1);
    paintText(painter, QRectF(1, height() - 21, width() - 2, 16), text(), uiFont(11, QFont::Medium),
              isChecked() || !isEnabled() ? ink : theme.text, Qt::AlignHCenter);
    painter.translate(std::floor(width() / 2.0) - 12, 9);
    paintKindGlyph(painter, kind, ink);
}

} // namespace stagelight
