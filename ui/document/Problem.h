#pragma once

#include "engine/syntax/Diagnostic.h"

#include <optional>
#include <string>

namespace stagelight {

/// What is wrong with the program as it now stands, for marking on its line and on its block.
struct Problem {
    enum class Origin : std::uint8_t { Parser, Preview, Run };

    Origin origin = Origin::Parser;
    Diagnostic diagnostic;
    std::optional<Span> call; ///< Of the Spark call whose work failed.
    int partition = -1;
    std::optional<std::string> record; ///< The one being processed.
};

} // namespace stagelight
