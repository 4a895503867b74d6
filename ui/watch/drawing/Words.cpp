#include "ui/watch/drawing/Words.h"

#include <QCoreApplication>

namespace stagelight {

QString words(const trace::Phrase &phrase) {
    return QString::fromStdString(phrase.text(
        [](const char *pattern) { return QCoreApplication::translate("Narration", pattern).toStdString(); }));
}

QString partitionName(int partition) {
    return words("P{0}", std::to_string(partition));
}

} // namespace stagelight
