#include "engine/trace/Quantities.h"

#include <fmt/format.h>

#include <array>
#include <span>

namespace stagelight::trace {
namespace {

/// In the first unit that leaves less than 1,000. Each is 1,000 of the one before.
Phrase inBestUnit(std::int64_t count, std::span<const char *const> patterns) {
    auto amount = static_cast<double>(count);
    std::size_t unit = 0;
    for (; amount >= 999.5 && unit + 1 < patterns.size(); ++unit) {
        amount /= 1000;
    }
    return say(patterns[unit], amount < 100 ? fmt::format("{:.3g}", amount) : fmt::format("{:.0f}", amount));
}

} // namespace

Phrase byteCount(std::int64_t bytes) {
    return inBestUnit(bytes, std::array{bytes == 1 ? "{0} byte" : "{0} bytes", "{0} kB", "{0} MB", "{0} GB",
                                        "{0} TB", "{0} PB", "{0} EB"});
}

Phrase timeSpan(std::int64_t microseconds) {
    constexpr std::int64_t minute = 60'000'000;
    return microseconds < 20 * minute ? inBestUnit(microseconds, std::array{"{0} µs", "{0} ms", "{0} s"})
                                      : say("{0} min", (microseconds + minute / 2) / minute);
}

} // namespace stagelight::trace
