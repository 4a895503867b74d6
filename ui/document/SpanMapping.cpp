#include "ui/document/SpanMapping.h"

#include <algorithm>

namespace stagelight {

std::optional<Span> spanAfterEdits(Span span, const std::vector<TextEdit> &edits) {
    Span moved = span;
    for (const TextEdit &edit : edits) {
        // Unsigned, so a shrinking edit wraps round to the right answer.
        const auto growth = static_cast<std::uint32_t>(edit.replacement.size() - edit.span.size());
        if (edit.span.end <= span.begin) {
            moved = {moved.begin + growth, moved.end + growth};
        } else if (edit.span.begin >= span.end) {
            break;
        } else if (edit.span.begin > span.begin && edit.span.end <= span.end) {
            moved.end += growth;
        } else {
            return std::nullopt;
        }
    }
    return moved;
}

TextEdit editBetween(std::string_view before, std::string_view after) {
    const auto shared = static_cast<std::uint32_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    before.remove_prefix(shared);
    after.remove_prefix(shared);
    const auto tail = std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend());
    return {.span = {shared, shared + static_cast<std::uint32_t>(before.rend() - tail.first)},
            .replacement = std::string(after.begin(), tail.second.base())};
}

} // namespace stagelight
