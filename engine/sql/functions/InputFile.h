#pragma once

#include <string>

namespace stagelight::sql {

/// The file that a task's scan is in, kept in its Runtime. Empty outside a scan.
struct InputFile {
    std::string address;
};

} // namespace stagelight::sql
