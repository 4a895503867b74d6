#pragma once

#include <optional>

namespace stagelight {

/// What the command line may add to an export.
struct ExportOptions {
    std::optional<double> scale; ///< Of a PNG.
    bool answers = false;        ///< A lesson's handout has its answers and solutions.
};

} // namespace stagelight
