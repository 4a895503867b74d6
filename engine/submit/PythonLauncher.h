#pragma once

#include <filesystem>
#include <string>

namespace stagelight::submit {

/// The script that spark-submit is given. It runs the text in `copy` as if that were at `original`, with the
/// names ready that Stagelight has ready: `sc`, `spark` and `display`. Standard error goes to the file
/// `errors`, as spark-submit would mix it into standard output.
std::string pythonLauncher(const std::filesystem::path &copy, const std::filesystem::path &original,
                           const std::filesystem::path &errors);

} // namespace stagelight::submit
