#pragma once

#include "engine/trace/RunRequest.h"
#include "ui/window/ExportOptions.h"

#include <string>

/// What the command line calls. Each makes its own QApplication and returns the exit status.
namespace stagelight {

/// Opens the window on the file, or on the gallery.
int runWindow(int argc, char **argv, const std::string &fileOrEmpty);

/// Writes one view of the program to `out`, whole or not at all, without a display. Returns 1 when the
/// program fails or has nothing of that view to show and 2 for a wrong call, with a message on standard
/// error.
int runExport(const std::string &view, const RunRequest &request, const std::string &out,
              const ExportOptions &options);

/// The names that runExport takes, for the help.
std::string exportViewNames();

} // namespace stagelight
