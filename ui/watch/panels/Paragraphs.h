#pragma once

#include <QTextCursor>

class QColor;
class QFont;

namespace stagelight {

/// Adds plain text to a panel's document, on a line of its own. Empty text adds nothing.
void addParagraph(QTextCursor &cursor, const QString &paragraph, const QFont &font, const QColor &colour);

} // namespace stagelight
