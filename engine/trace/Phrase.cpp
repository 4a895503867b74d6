#include "engine/trace/Phrase.h"

#include <fmt/args.h>
#include <fmt/format.h>

namespace stagelight::trace {

Phrase::Phrase(std::int64_t number) : literal(fmt::to_string(fmt::group_digits(number))) {}

std::string Phrase::text(const Translator &translate) const {
    if (pattern == nullptr) {
        return literal;
    }
    fmt::dynamic_format_arg_store<fmt::format_context> store;
    for (const Phrase &argument : arguments) {
        store.push_back(argument.text(translate));
    }
    std::string sentence = fmt::vformat(translate ? translate(pattern) : pattern, store);
    if (sentence.ends_with("….")) { // a value that was cut short
        sentence.pop_back();
    }
    return sentence;
}

Phrase plural(std::int64_t count, const char *one, const char *many) {
    return say(count == 1 ? one : many, count);
}

Phrase recordCount(std::int64_t count) {
    return plural(count, "{0} record", "{0} records");
}

Phrase partitionCount(std::int64_t count) {
    return plural(count, "{0} partition", "{0} partitions");
}

Phrase taskCount(std::int64_t count) {
    return plural(count, "{0} task", "{0} tasks");
}

Phrase jobCount(std::int64_t count) {
    return plural(count, "{0} job", "{0} jobs");
}

std::string shortened(std::string_view text, std::size_t characters) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    // A string's precision counts code points.
    const std::string start = fmt::format("{:.{}}", line, characters);
    return start.size() == text.size() ? start : start + "…";
}

} // namespace stagelight::trace
