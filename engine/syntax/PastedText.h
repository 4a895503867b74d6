#pragma once

#include "engine/syntax/SourceLanguage.h"

#include <optional>
#include <string>

namespace stagelight {

/// Text copied from a shell or a web page, as code: without prompts, with the shell's answers as comments,
/// and, in Python, without a common indent or stray ones. Nothing if there is nothing to tidy, as in valid
/// code.
std::optional<std::string> tidyPasted(std::string_view text, SourceLanguage language);

} // namespace stagelight
