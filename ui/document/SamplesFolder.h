#pragma once

#include <QCoreApplication>

namespace stagelight {

/// `samples`, beside the running executable.
inline QString samplesFolder() {
    return QCoreApplication::applicationDirPath() + "/samples";
}

} // namespace stagelight
