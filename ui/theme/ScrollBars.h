#pragma once

#include <QAbstractScrollArea>
#include <QScrollBar>

namespace stagelight {

/// For text that wraps. A bar that appears would rewrap it, which can make the bar vanish again, without end.
/// So the bar always has its room, and its track is invisible.
inline void keepRoomForScrollBar(QAbstractScrollArea &area) {
    area.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area.setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    QScrollBar *bar = area.verticalScrollBar();
    bar->setEnabled(bar->maximum() > bar->minimum());
    QObject::connect(bar, &QScrollBar::rangeChanged, bar,
                     [bar](int least, int most) { bar->setEnabled(most > least); });
}

} // namespace stagelight
