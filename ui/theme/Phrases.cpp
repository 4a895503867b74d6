#include "ui/theme/Phrases.h"

#include <QCoreApplication>

namespace stagelight {

QString words(const trace::Phrase &phrase) {
    return QString::fromStdString(phrase.text(
        [](const char *pattern) { return QCoreApplication::translate("Narration", pattern).toStdString(); }));
}

} // namespace stagelight
