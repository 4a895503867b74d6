#pragma once

#include <string_view>

namespace stagelight::py {

/// Writes to standard output, or to wherever `contextlib.redirect_stdout` has sent that for now.
void printOutput(std::string_view text);

} // namespace stagelight::py
