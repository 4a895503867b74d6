#pragma once

#include <string>

namespace CLI {
class App;
}

namespace stagelight {

/// stagelight(1) in roff, made from the command line itself so that the two always agree.
std::string manPageOf(const CLI::App &app);

} // namespace stagelight
