#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace stagelight::trace {

/// Words for the student: a template with arguments, so that it can be translated before it is filled in.
class Phrase {
public:
    using Translator = std::function<std::string(const char *pattern)>;

    /// Text from the program or its data, which is neither translated nor searched for placeholders.
    Phrase(std::string text) : literal(std::move(text)) {}
    /// Written with thousands separators.
    Phrase(std::int64_t number);
    /// `{0}`, `{1}` and so on in the pattern stand for the arguments.
    Phrase(const char *pattern, std::vector<Phrase> arguments)
        : pattern(pattern), arguments(std::move(arguments)) {}

    std::string text(const Translator &translate = {}) const;

private:
    const char *pattern = nullptr;
    std::vector<Phrase> arguments;
    std::string literal;
};

template <class... Arguments>
Phrase say(const char *pattern, const Arguments &...arguments) {
    return {pattern, std::vector<Phrase>{Phrase(arguments)...}};
}

/// The pattern that suits `count`, which is its argument.
Phrase plural(std::int64_t count, const char *one, const char *many);
Phrase recordCount(std::int64_t count);
Phrase partitionCount(std::int64_t count);
Phrase taskCount(std::int64_t count);
Phrase jobCount(std::int64_t count);

/// The first line of `text`, cut with … to that many characters.
std::string shortened(std::string_view text, std::size_t characters);

} // namespace stagelight::trace
