#include "engine/teaching/Mistake.h"

#include "engine/eval/Spelling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

namespace stagelight::teaching {

void refuse(Span span, std::string message, std::string hint) {
    throw Mistake{
        {.span = span, .name = "LessonError", .message = std::move(message), .hint = std::move(hint)}};
}

void refuseUnknown(const Word &word, std::string_view kind, std::span<const std::string> known) {
    constexpr std::size_t mostListed = 30;
    std::string hint = didYouMean(word.text, known);
    if (hint.empty() && !known.empty()) {
        hint = fmt::format("Write one of: {}.",
                           fmt::join(known.first(std::min(known.size(), mostListed)), ", "));
    }
    refuse(word.span,
           word.text.empty() ? fmt::format("the {} is missing", kind)
                             : fmt::format("there is no {} '{}'", kind, word.text),
           std::move(hint));
}

int partitionNumber(const Word &word, int partitions) {
    int number = -1;
    const char *end = word.text.data() + word.text.size();
    if (std::from_chars(word.text.data(), end, number).ptr != end || number < 0 || number >= partitions) {
        refuse(word.span, fmt::format("'{}' is not the number of a partition", word.text),
               fmt::format("There are {} here, numbered from 0.", partitions));
    }
    return number;
}

} // namespace stagelight::teaching
