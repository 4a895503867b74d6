#include "ui/build/EmptyCanvas.h"

#include "ui/build/BlockPainter.h"
#include "ui/graph/Arrow.h"
#include "ui/theme/Painting.h"

#include <QCoreApplication>
#include <QPainter>

namespace stagelight {
namespace {

struct CanvasWords {
    Q_DECLARE_TR_FUNCTIONS(CanvasWords)
};

void paintCanvasWords(QPainter &painter, const QRectF &firstLine, const QString &headline,
                      const QString &advice, const Theme &theme) {
    paintText(painter, firstLine, headline, uiFont(18, QFont::Bold), theme.text, Qt::AlignHCenter);
    painter.save();
    painter.setFont(uiFont(13));
    painter.setPen(theme.muted);
    painter.drawText(firstLine.adjusted(0, 34, 0, 110), Qt::AlignHCenter | Qt::TextWordWrap, advice);
    painter.restore();
}

} // namespace

void paintEmptyCanvas(QPainter &painter, const QRectF &area, bool isLit, const Theme &theme) {
    const QRectF zone = area.adjusted(14, 2, -14, -12);
    paintBox(painter, zone, 12, isLit ? theme.accentSoft : QColor(Qt::transparent),
             isLit ? theme.accent : theme.track, 1.5, Qt::DashLine);

    const std::pair<QString, QColor> steps[] = {{CanvasWords::tr("Read some records"), theme.source},
                                                {CanvasWords::tr("Change them"), theme.narrow},
                                                {CanvasWords::tr("Ask for a result"), theme.action}};
    QRectF box(zone.center().x() - 95, zone.center().y() - 160, 190, 40);
    for (const auto &[title, colour] : steps) {
        if (&title != &steps[0].first) {
            const QPointF port(box.center().x(), box.top());
            paintArrow(painter, curveBetween(port - QPointF(0, 26), port, Qt::Vertical), theme.faint);
        }
        paintStripedBox(painter, box, 8, colour, theme.card, theme.border);
        paintText(painter, box, title, uiFont(13, QFont::DemiBold), theme.muted, Qt::AlignHCenter);
        box.translate(0, 66);
    }
    paintCanvasWords(painter, {zone.left() + 24, box.top() + 6, zone.width() - 48, 26},
                     CanvasWords::tr("Start with a Read block"),
                     CanvasWords::tr("Drag one here, double-click it, or type its name.\n"
                                     "You can also drop a text, CSV or JSON file from your desktop."),
                     theme);
}

void paintUnparsedCanvas(QPainter &painter, const QRectF &area, int faultyLine, const Theme &theme) {
    paintCanvasWords(painter, {area.left() + 38, area.center().y() - 70, area.width() - 76, 26},
                     CanvasWords::tr("Line %1 cannot be read").arg(faultyLine),
                     CanvasWords::tr("The program, on the right, says why. Once that is fixed, its blocks "
                                     "appear here."),
                     theme);
}

void paintMissingAction(QPainter &painter, const QRectF &lastBlock, const Theme &theme) {
    const QRectF box(lastBlock.left(), lastBlock.bottom() + 30, lastBlock.width(), missingActionRoom - 34);
    paintBox(painter, box, 8, Qt::transparent, theme.action, 1, Qt::DashLine);
    const QRectF line(box.left() + 8, box.top() + 8, box.width() - 16, 19);
    paintText(painter, line, CanvasWords::tr("Nothing runs without an action"), uiFont(13, QFont::DemiBold),
              theme.action, Qt::AlignHCenter);
    paintText(painter, line.translated(0, 19), CanvasWords::tr("End with one, such as collect or Show."),
              uiFont(12), theme.muted, Qt::AlignHCenter);
}

} // namespace stagelight
