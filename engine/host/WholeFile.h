#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace stagelight {

/// All of a file, or nothing if it cannot be read. A device, which may never end, counts as empty.
std::optional<std::string> readFileBytes(const std::filesystem::path &file);

} // namespace stagelight
