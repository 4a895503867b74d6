#include "ui/lessons/ProseArea.h"

#include <QtMath>

#include <memory>

namespace stagelight {

ProseArea::ProseArea(const QString &name, QWidget *parent) : QTextBrowser(parent) {
    setAccessibleName(name);
    setStyleSheet("QTextBrowser { background: transparent; border: none; padding: 0; }");
    setFocusPolicy(Qt::TabFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setDocumentMargin(0);
    document()->setUseDesignMetrics(true);
}

int ProseArea::heightNeeded(const QFont &font, int width) const {
    const std::unique_ptr<QTextDocument> trial(document()->clone());
    trial->setDefaultFont(font);
    trial->setTextWidth(width);
    return qCeil(trial->size().height()) + 2;
}

} // namespace stagelight
