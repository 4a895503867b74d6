#pragma once

#include "tests/bench/window/Workloads.h"

#include <string>

/// Each function works the real window, or starts the real program, and prints one table.
namespace stagelight::bench {

void timeStart(const Workloads &workloads);
void timeTyping(const Workloads &workloads);
void timeReplay(const Workloads &workloads);
void timeLargeViews(const Workloads &workloads);
void timeExports(const Workloads &workloads);

/// `timeStart` starts this program again with this argument and a file, or an empty one for the gallery.
constexpr auto firstPaintArgument = "--until-painted";
/// Opens the window as `stagelight` does, and ends the process once it is painted, with its preview if it has
/// a file.
int runUntilPainted(int argc, char **argv, const std::string &fileOrEmpty);

} // namespace stagelight::bench
