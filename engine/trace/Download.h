#pragma once

#include "engine/syntax/SourceFile.h"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

/// What a run may fetch, and what came of it.
namespace stagelight::trace {

/// What the user has decided about a program's URLs. A cached copy needs no consent.
struct FetchRules {
    bool allowsAll = false;
    std::vector<std::string> agreed;
    /// URLs whose cached copy is passed over, and whether all are.
    std::vector<std::string> refreshed;
    bool refreshesAll = false;
    std::map<std::string, std::string> standIns; ///< By URL, a local file to read instead.
};

/// One URL that the program asked for.
struct Download {
    enum class State : std::uint8_t {
        Asking, ///< The run waits for consent to `location`. Wire.h has the answer.
        Receiving,
        Fetched,
        Cached,
        Local,    ///< A stand-in was read.
        Withheld, ///< There was no consent to `location`, or this is a preview.
        Failed,
    };

    State state = State::Asking;
    std::string url;      ///< As the program wrote it.
    std::string location; ///< The same, or where a redirect leads.
    Span span;
    std::int64_t received = 0;
    std::int64_t size = -1;     ///< Where the server has told it.
    std::int64_t fetchedAt = 0; ///< Seconds since 1970.
    std::string file;           ///< Holds the bytes.
    int status = 0;             ///< HTTP's, if the server answered.
    std::string contentType;
    std::string error;     ///< Why it failed, in a line.
    std::string errorPage; ///< What the server sent with a status that is not a success.
};

} // namespace stagelight::trace
