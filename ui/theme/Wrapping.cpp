#include "ui/theme/Wrapping.h"

#include "ui/theme/Painting.h"

namespace stagelight {

QStringList wrappedLines(const QString &text, const QFont &font, qreal width, int mostLines) {
    QStringList lines;
    for (const QString &paragraph : text.split(u'\n')) {
        bool startsLine = true;
        for (const QString &word : paragraph.split(u' ')) {
            if (lines.size() < mostLines &&
                (startsLine || textWidth(lines.last() + u' ' + word, font) > width)) {
                lines << word;
            } else {
                lines.last() += u' ' + word;
            }
            startsLine = false;
        }
    }
    return lines;
}

} // namespace stagelight
