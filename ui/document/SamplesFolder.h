#pragma once

#include <QCoreApplication>
#include <QFileInfo>

namespace stagelight {

/// `samples` beside the running executable, or where that leads: in an installation it is a link.
inline QString samplesFolder() {
    const QFileInfo beside(QCoreApplication::applicationDirPath() + "/samples");
    return beside.isSymLink() ? beside.symLinkTarget() : beside.filePath();
}

} // namespace stagelight
