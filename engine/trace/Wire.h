#pragma once

#include "engine/trace/RunRequest.h"
#include "engine/trace/Update.h"

#include <istream>
#include <string_view>

/// The bytes between the window and its child, `stagelight child`. Both are the same executable, so the
/// format has no version. The window writes one request to the child's standard input and keeps that open:
/// closing it cancels the run. The child writes updates to its standard output, the last being Ended.
namespace stagelight::trace {

std::string encode(const RunRequest &request);
RunRequest readRequest(std::istream &input);

/// What the window writes for each LineWanted: a line without its end, or nothing at the end of the input.
/// It also writes one for each Download that is Asking.
struct Answer {
    std::optional<std::string> line;
    bool agrees = false;
};

std::string encode(const Answer &answer);
/// Nothing once the window has closed the stream.
std::optional<Answer> readAnswer(std::istream &input);

std::string encode(const Update &update);

/// Turns bytes that arrive in any pieces back into updates.
class UpdateDecoder {
public:
    void feed(std::string_view bytes);
    /// The next update, if all of it has arrived.
    std::optional<Update> next();

private:
    std::string buffer;
    std::size_t consumed = 0;
};

} // namespace stagelight::trace
