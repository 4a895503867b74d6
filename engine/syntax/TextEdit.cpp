#include "engine/syntax/TextEdit.h"

#include <algorithm>
#include <stdexcept>

namespace stagelight {

std::vector<TextEdit> applyEdits(std::string &text, std::vector<TextEdit> edits) {
    std::ranges::stable_sort(edits, {}, &TextEdit::span);
    std::string edited;
    std::vector<TextEdit> undo;
    std::size_t copied = 0;
    for (const TextEdit &edit : edits) {
        if (edit.span.begin < copied || edit.span.end > text.size()) {
            throw std::invalid_argument("text edits overlap or lie outside the text");
        }
        edited.append(text, copied, edit.span.begin - copied);
        const auto begin = static_cast<std::uint32_t>(edited.size());
        edited += edit.replacement;
        undo.push_back({.span = {begin, static_cast<std::uint32_t>(edited.size())},
                        .replacement = text.substr(edit.span.begin, edit.span.size())});
        copied = edit.span.end;
    }
    text = edited.append(text, copied);
    return undo;
}

} // namespace stagelight
