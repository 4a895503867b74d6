#include "ui/theme/Tabs.h"

#include "ui/theme/Appearance.h"
#include "ui/theme/Painting.h"

#include <QPainter>

namespace stagelight {
namespace {

constexpr int underlinedTabGap = 24;

QFont tabFont() {
    return uiFont(13, QFont::DemiBold);
}

} // namespace

Tabs::Tabs(Look look, const QStringList &labels, QWidget *parent) : QTabBar(parent), look(look) {
    setDrawBase(false);
    setExpanding(false);
    setUsesScrollButtons(false);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    for (const QString &label : labels) {
        addTab(label);
    }
}

QSize Tabs::tabSizeHint(int index) const {
    const int label = static_cast<int>(textWidth(tabText(index), tabFont()));
    return look == Look::Segmented ? QSize(std::max(92, label + 28), 34)
                                   : QSize(label + underlinedTabGap, 32);
}

QSize Tabs::minimumTabSizeHint(int index) const {
    return tabSizeHint(index);
}

void Tabs::paintEvent(QPaintEvent * /*event*/) {
    const Theme &theme = currentTheme();
    QPainter painter(this);
    if (look == Look::Segmented) {
        paintBox(painter, rect(), 9, theme.well);
    }
    const int hovered = underMouse() ? tabAt(mapFromGlobal(QCursor::pos())) : -1;
    for (int index = 0; index < count(); ++index) {
        if (!isTabVisible(index)) {
            continue;
        }
        QRectF box = tabRect(index);
        if (look == Look::Underlined) {
            box.adjust(0, 0, -underlinedTabGap, 0);
        }
        QColor ink = index == hovered ? theme.text : theme.muted;
        if (!isEnabled() || !isTabEnabled(index)) {
            ink = theme.faint;
        } else if (index == currentIndex()) {
            ink = theme.accent;
            if (look == Look::Segmented) {
                paintBox(painter, box.adjusted(3, 3, -3, -3), 7, theme.isDark ? theme.accentSoft : theme.card,
                         hasFocus() ? theme.accent : theme.border);
            } else {
                const qreal thickness = hasFocus() ? 4 : 2;
                paintBox(painter, {box.left(), box.bottom() - thickness, box.width(), thickness}, 1, ink);
            }
        }
        paintText(painter, box, tabText(index), tabFont(), ink, Qt::AlignHCenter);
    }
}

} // namespace stagelight
