#include "ui/window/CourseTile.h"

#include "ui/theme/Appearance.h"
#include "ui/theme/Painting.h"
#include "ui/theme/PlainText.h"
#include "ui/window/Course.h"

#include <QPainter>

namespace stagelight {

CourseTile::CourseTile(const Sample &sample, int number, QWidget *parent)
    : QPushButton(sample.title, parent), sample(sample), number(number) {
    setToolTip(plainToolTip(sample.blurb));
    setAttribute(Qt::WA_Hover);
    setAutoDefault(true); // so that Enter presses it
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void CourseTile::showEvent(QShowEvent *event) {
    QPushButton::showEvent(event);
    isDone = isCompleted(sample.path);
    setAccessibleDescription(isDone ? tr("Completed. %1").arg(sample.blurb) : sample.blurb);
}

void CourseTile::paintEvent(QPaintEvent * /*event*/) {
    const Theme &theme = currentTheme();
    const bool isActive = underMouse() || hasFocus();
    QPainter painter(this);
    paintBox(painter, rect(), 10, theme.card, isActive ? theme.accent : theme.border, isActive ? 2 : 1);

    const QRectF badge(12, height() / 2.0 - 14, 28, 28);
    paintBox(painter, badge, 14, isDone ? theme.success : theme.accentSoft);
    if (isDone) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme.card, 2.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(QPolygonF({{-5.5, 0.5}, {-1.5, 4.5}, {5.5, -4}}).translated(badge.center()));
    } else {
        paintText(painter, badge, QString::number(number), uiFont(13, QFont::Bold), theme.accent,
                  Qt::AlignHCenter);
    }
    painter.setFont(uiFont(13, QFont::DemiBold));
    painter.setPen(theme.text);
    painter.drawText(QRectF(rect()).adjusted(50, 2, -8, -2), Qt::AlignVCenter | Qt::TextWordWrap,
                     sample.title);
}

} // namespace stagelight
