#pragma once

#include <QCoreApplication>
#include <QFileInfo>

namespace stagelight {

/// STAGELIGHT_SAMPLES, else `samples` beside the running executable, or where that leads: in an installation
/// it is a link.
inline QString samplesFolder() {
    const QFileInfo folder(
        qEnvironmentVariable("STAGELIGHT_SAMPLES", QCoreApplication::applicationDirPath() + "/samples"));
    return folder.isSymLink() ? folder.symLinkTarget() : folder.absoluteFilePath();
}

} // namespace stagelight
