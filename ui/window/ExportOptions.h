#pragma once

#include <optional>
#include <stdexcept>
#include <string>

namespace stagelight {

/// What the command line may add to an export.
struct ExportOptions {
    std::optional<double> scale; ///< Of a PNG.
    bool answers = false;        ///< A lesson's handout has its answers and solutions.
    std::optional<int> result;   ///< Which of the run's results and figures to chart, from 1.
    std::string kind;
    std::string settings; ///< As in a `chart:` comment. These and `kind` win over the comment's.

    bool areForChart() const { return result || !kind.empty() || !settings.empty(); }
};

/// An option that does not fit the view or the program.
struct WrongExportOption : std::runtime_error {
    using std::runtime_error::runtime_error;
};

} // namespace stagelight
