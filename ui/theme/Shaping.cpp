#include "ui/theme/Shaping.h"

#include <algorithm>

namespace stagelight {

QFont shapedFor(const QString &text, QFont font) {
    const auto needsShaping = [](QChar each) {
        return each.unicode() >= 0x300 &&
               (each.isMark() || each.direction() == QChar::DirAL || each.isSurrogate());
    };
    if (std::ranges::any_of(text, needsShaping)) {
        font.setStyleStrategy(QFont::PreferDefault);
    }
    return font;
}

} // namespace stagelight
