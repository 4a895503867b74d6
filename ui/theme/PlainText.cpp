#include "ui/theme/PlainText.h"

#include "ui/theme/Appearance.h"

#include <QLabel>

namespace stagelight {

QString plainToolTip(const QString &text) {
    if (text.isEmpty()) {
        return {};
    }
    // Qt wraps a rich tooltip very narrowly, so only long ones are allowed to wrap.
    const QString spacing = text.size() > 80 ? "pre-wrap" : "pre";
    return "<p style='white-space:" + spacing + "'>" + text.toHtmlEscaped() + "</p>";
}

QLabel *plainLabel(const QString &text, const char *role, QWidget *parent) {
    auto *label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setRole(label, role);
    return label;
}

} // namespace stagelight
