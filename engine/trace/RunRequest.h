#pragma once

#include "engine/syntax/SourceLanguage.h"
#include "engine/trace/Luck.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace stagelight {

/// Everything needed to run a program once.
struct RunRequest {
    enum class Mode : std::uint8_t {
        Run,       ///< Writes real files.
        Rehearsal, ///< A full run that writes to a throwaway overlay: for steps and exports.
        Preview,   ///< Capped sources, a step budget and the overlay. Gives Trace::previews.
    };

    /// Where the trace comes from.
    enum class Runner : std::uint8_t {
        Stagelight,
        Spark,    ///< `sparkSubmit` runs the program. In a rehearsal it writes to scratch copies.
        EventLog, ///< Nothing runs: `path` is an event log. Mode::Run follows one that is still growing.
    };

    Mode mode = Mode::Run;
    std::string path; ///< Names the program in messages and locates its folder. It need not exist.
    std::string text;
    std::optional<SourceLanguage> language; ///< If the path does not tell, as for a notebook.
    std::vector<std::string> arguments;
    /// Spark settings, `spark.master` among them. As with spark-submit, the program's own win.
    std::map<std::string, std::string> conf;
    std::optional<trace::Luck> luck; ///< An earlier run's, for a rerun.
    std::vector<trace::Fault> faults;
    /// Completes Trace::results for a comparison, in jobs that are neither shown nor counted: all the rows
    /// behind a `show`, and which rows tie in a sort.
    bool judgesResults = false;
    /// A Record::subject. Its records are kept too, however far into a large input they are.
    std::optional<std::string> followed;
    trace::FetchRules fetching;
    Runner runner = Runner::Stagelight;
    std::string sparkSubmit; ///< Its path, for Runner::Spark.
};

} // namespace stagelight
