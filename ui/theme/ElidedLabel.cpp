#include "ui/theme/ElidedLabel.h"

#include "ui/theme/Appearance.h"
#include "ui/theme/Painting.h"
#include "ui/theme/PlainText.h"

#include <QEvent>
#include <QPainter>

namespace stagelight {

ElidedLabel::ElidedLabel(const QString &text, const char *role, QWidget *parent) : QLabel(parent) {
    setTextFormat(Qt::PlainText);
    setText(text);
    setRole(this, role);
}

QSize ElidedLabel::sizeHint() const {
    const int height = QLabel::sizeHint().height(); // polishes, so the font below is the style sheet's
    return {static_cast<int>(textWidth(text(), font())), height};
}

QSize ElidedLabel::minimumSizeHint() const {
    return {0, sizeHint().height()};
}

bool ElidedLabel::event(QEvent *event) {
    if (event->type() == QEvent::ToolTip) {
        setToolTip(sizeHint().width() > width() ? plainToolTip(text()) : QString());
    }
    return QLabel::event(event);
}

void ElidedLabel::paintEvent(QPaintEvent * /*event*/) {
    QPainter painter(this);
    paintText(painter, rect(), text(), font(), palette().color(foregroundRole()), alignment());
}

} // namespace stagelight
