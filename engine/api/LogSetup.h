#pragma once

#include "engine/value/Value.h"

namespace stagelight {

/// Stands for the JVM's logging classes, which course programs use to quiet Spark. There is no log here, so
/// every member of log4j is another such object and calling one does nothing. `path` is its dotted name;
/// calling anything outside log4j stops the program as unsupported.
Value logSetup(std::string path);

} // namespace stagelight
