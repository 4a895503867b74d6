#include "ui/document/Indentation.h"

#include <algorithm>

namespace stagelight {

qsizetype indentLength(QStringView line) {
    return std::ranges::find_if(line, [](QChar each) { return each != u' ' && each != u'\t'; }) -
           line.begin();
}

QString indentAfter(QStringView line) {
    QString indent = line.first(indentLength(line)).toString();
    const QStringView code = line.trimmed();
    if (!code.isEmpty() && !code.startsWith(u'#') && QStringView(u":([{").contains(code.last())) {
        indent += indent.endsWith(u'\t') ? QString(u'\t') : QString(indentWidth, u' ');
    }
    return indent;
}

qsizetype outdentLength(QStringView line) {
    return line.startsWith(u'\t') ? 1 : std::min<qsizetype>(indentLength(line), indentWidth);
}

} // namespace stagelight
