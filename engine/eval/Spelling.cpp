#include "engine/eval/Spelling.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace stagelight {
namespace {

/// Case and underscores are the commonest slips, so they cost nothing.
std::string foldSpelling(std::string_view name) {
    std::string folded;
    for (const char letter : name) {
        if (letter != '_') {
            folded += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
    }
    return folded;
}

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> older;
    std::vector<std::size_t> previous(to.size() + 1);
    std::iota(previous.begin(), previous.end(), 0);
    for (std::size_t row = 1; row <= from.size(); ++row) {
        std::vector<std::size_t> current(to.size() + 1, row);
        for (std::size_t at = 1; at <= to.size(); ++at) {
            current[at] = std::min({previous[at] + 1, current[at - 1] + 1,
                                    previous[at - 1] + (from[row - 1] == to[at - 1] ? 0 : 1)});
            if (row > 1 && at > 1 && from[row - 1] == to[at - 2] && from[row - 2] == to[at - 1]) {
                current[at] = std::min(current[at], older[at - 2] + 1);
            }
        }
        older = std::exchange(previous, std::move(current));
    }
    return previous.back();
}

} // namespace

std::string didYouMean(std::string_view typed, std::span<const std::string> known) {
    constexpr std::size_t longestName = 60;
    const std::string folded = foldSpelling(typed.substr(0, longestName));
    const std::string *best = nullptr;
    std::size_t tooFar = folded.size() / 3 + 1;
    for (const std::string &candidate : known) {
        const std::size_t distance = editDistance(folded, foldSpelling(candidate));
        if (distance < tooFar && candidate != typed) {
            best = &candidate;
            tooFar = distance;
        }
    }
    return best ? "Did you mean '" + *best + "'?" : "";
}

} // namespace stagelight
