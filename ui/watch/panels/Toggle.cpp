#include "ui/watch/panels/Toggle.h"

#include "ui/theme/Appearance.h"

#include <QPushButton>

namespace stagelight {

QPushButton *makeToggle(const QString &text, const QString &tip) {
    auto *button = new QPushButton(text);
    button->setCheckable(true);
    button->setFocusPolicy(Qt::TabFocus);
    button->setToolTip(tip);
    setRole(button, "quiet");
    return button;
}

} // namespace stagelight
