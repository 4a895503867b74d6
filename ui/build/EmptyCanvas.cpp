#include "ui/build/EmptyCanvas.h"

#include "ui/build/BlockPainter.h"
#include "ui/graph/Arrow.h"
#include "ui/theme/Painting.h"

#include <QCoreApplication>
#include <QPainter>

namespace stagelight {

void paintEmptyCanvas(QPainter &painter, const QRectF &area, bool isLit, const Theme &theme) {
    const QRectF zone = area.adjusted(14, 2, -14, -12);
    paintBox(painter, zone, 12, isLit ? theme.accentSoft : QColor(Qt::transparent),
             isLit ? theme.accent : theme.track, 1.5, Qt::DashLine);

    const std::pair<QString, QColor> steps[] = {
        {QCoreApplication::translate("EmptyCanvas", "Read some records"), theme.source},
        {QCoreApplication::translate("EmptyCanvas", "Change them"), theme.narrow},
        {QCoreApplication::translate("EmptyCanvas", "Ask for a result"), theme.action}};
    QRectF box(zone.center().x() - 95, zone.center().y() - 160, 190, 40);
    painter.save();
    for (const auto &[title, colour] : steps) {
        if (&title != &steps[0].first) {
            const QPointF port(box.center().x(), box.top());
            paintArrow(painter, curveBetween(port - QPointF(0, 26), port, Qt::Vertical), theme.faint);
        }
        paintStripedBox(painter, box, 8, colour, theme.card, theme.border);
        paintText(painter, box, title, uiFont(13, QFont::DemiBold), theme.muted, Qt::AlignHCenter);
        box.translate(0, 66);
    }
    const QRectF words(zone.left() + 24, box.top() + 6, zone.width() - 48, 26);
    paintText(painter, words, QCoreApplication::translate("EmptyCanvas", "Start with a Read block"),
              uiFont(18, QFont::Bold), theme.text, Qt::AlignHCenter);
    painter.setFont(uiFont(13));
    painter.setPen(theme.muted);
    painter.drawText(words.adjusted(0, 34, 0, 110), Qt::AlignHCenter | Qt::TextWordWrap,
                     QCoreApplication::translate(
                         "EmptyCanvas", "Drag one here, double-click it, or type its name.\n"
                                        "You can also drop a text, CSV or JSON file from your desktop."));
    painter.restore();
}

} // namespace stagelight
