#pragma once

#include "engine/trace/Phrase.h"
#include "engine/trace/Trace.h"

namespace stagelight::trace {

/// Whether two results are the same, whatever their form as tuples, Rows or dicts, and allowing for rounding.
struct Agreement {
    enum class Kind : std::uint8_t {
        Same,
        SameInPart, ///< No difference was found, but not every row could be judged.
        Different,
    };

    Kind kind = Kind::Same;
    /// The first difference, or what could not be judged, as a sentence.
    Phrase reason = std::string();
    /// Only one of the two sorts its rows, and the other does not have them in that order.
    /// They still count as the same: a caller that demands the order asks this.
    bool missesOrder = false;

    bool differs() const { return kind == Kind::Different; }
};

/// Order is minded where both results are sorted, ties aside, as is a tie at the cut of a take, top or limit.
/// That, and the rows behind a `show`, need runs with RunRequest::judgesResults.
/// The names stand for the two in `reason`: "{name} has ...".
Agreement compareResults(const Result &first, const Result &second, const Phrase &firstName,
                         const Phrase &secondName);

/// What a run printed, as a result: a row for each line, table row or listed tuple, and a cell for each word
/// or number. For runs that have no results, such as those read from an event log.
Result printedResult(const Trace &trace);

} // namespace stagelight::trace
