#include "ui/document/Indentation.h"

#include "ui/document/Languages.h"

#include <algorithm>

namespace stagelight {

qsizetype indentLength(QStringView line) {
    return std::ranges::find_if(line, [](QChar each) { return each != u' ' && each != u'\t'; }) -
           line.begin();
}

QString indentAfter(QStringView line, SourceLanguage language) {
    QString indent = line.first(indentLength(line)).toString();
    const QStringView code = line.trimmed();
    const LanguageTraits &traits = traitsOf(language);
    if (!code.isEmpty() && !code.startsWith(traits.commentStart) &&
        (QStringView(u"([{").contains(code.last()) || code.endsWith(traits.bodyStart))) {
        indent += indent.endsWith(u'\t') ? QString(u'\t') : QString(traits.indentWidth, u' ');
    }
    return indent;
}

qsizetype outdentLength(QStringView line, int indentWidth) {
    return line.startsWith(u'\t') ? 1 : std::min<qsizetype>(indentLength(line), indentWidth);
}

} // namespace stagelight
