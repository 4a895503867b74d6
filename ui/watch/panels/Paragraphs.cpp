#include "ui/watch/panels/Paragraphs.h"

#include <QTextCharFormat>

namespace stagelight {

void addParagraph(QTextCursor &cursor, const QString &paragraph, const QFont &font, const QColor &colour) {
    if (paragraph.isEmpty()) {
        return;
    }
    if (!cursor.atStart()) {
        cursor.insertBlock();
    }
    QTextCharFormat format;
    format.setFont(font);
    format.setForeground(colour);
    cursor.insertText(paragraph, format);
}

} // namespace stagelight
