#pragma once

#include "engine/library/Regex.h"
#include "engine/value/Value.h"

namespace stagelight::scalalib {

/// Goes through the matches of one of Java's regular expressions in a string, as its Matcher does.
class JavaMatcher {
public:
    /// Raises a PatternSyntaxException.
    JavaMatcher(std::string_view pattern, Value subject);

    /// The next match. After an empty one, the search moves on by a character.
    bool find(Regex::Anchor anchor = Regex::Anchor::None);
    /// The match, then its groups.
    const std::vector<Regex::Group> &groups() const { return found; }
    /// Null where the group took no part.
    Value group(std::size_t number) const;
    /// Raises if there is none of that name.
    std::size_t groupNamed(std::string_view name) const;
    std::size_t groupCount() const { return regex->groupCount(); }
    /// Adds a replacement, in which `$1` and `${name}` stand for groups.
    void appendReplacement(std::string &text, std::string_view replacement) const;

    const Value subject;

private:
    std::shared_ptr<const Regex> regex;
    std::vector<Regex::Group> found;
    std::size_t next = 0;
};

} // namespace stagelight::scalalib
