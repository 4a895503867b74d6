#pragma once

#include "engine/host/Downloads.h"

/// Fetching, as both languages' libraries need it.
namespace stagelight {

/// Those of the running program.
Downloads &programDownloads();
/// Raises the JVM's exception if the download fails.
Fetched fetchAsJava(const std::string &url);

} // namespace stagelight
