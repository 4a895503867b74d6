#include "app/TerminalNotes.h"

#include <fmt/format.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace stagelight {

void showDownloadProgress(const trace::Update &update) {
    static bool isLineShown = false;
    const auto *put = std::get_if<trace::Put<trace::Download>>(&update);
    const bool isReceiving = put && put->item.state == trace::Download::State::Receiving;
    if (!put || isatty(fileno(stderr)) == 0 || !(std::exchange(isLineShown, isReceiving) || isReceiving)) {
        return;
    }
    const auto megabytes = [](std::int64_t bytes) {
        return fmt::format("{:.1f} MB", static_cast<double>(bytes) / 1e6);
    };
    const std::string whole = put->item.size > 0 ? " of " + megabytes(put->item.size) : "";
    fmt::print(stderr, "\r{:40}\r",
               isReceiving ? "Downloading: " + megabytes(put->item.received) + whole : "");
}

std::vector<Diagnostic> terminalNotes(const trace::Trace &trace) {
    std::vector<Diagnostic> notes;
    for (const trace::Download &download : trace.downloads) {
        if (download.state == trace::Download::State::Withheld && !trace.failure) {
            notes.push_back({.kind = Diagnostic::Kind::Notice,
                             .span = download.span,
                             .message = download.url + " was not fetched.",
                             .hint = "Add --allow-network."});
        }
    }
    if (!trace.figures.empty()) {
        const std::size_t count = trace.figures.size();
        notes.push_back({.kind = Diagnostic::Kind::Notice,
                         .span = trace.figures.front().span,
                         .message = fmt::format("The program drew {}, which a terminal cannot show.",
                                                count == 1 ? "a chart" : fmt::format("{} charts", count)),
                         .hint = "Open the program in the window and choose Chart, or run: stagelight export "
                                 "chart FILE -o chart.png"});
    }
    return notes;
}

} // namespace stagelight
