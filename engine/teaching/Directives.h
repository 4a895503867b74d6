#pragma once

#include "engine/teaching/Lesson.h"

/// The lowest level of the notation: comments as directives, and their text as words and placeholders.
namespace stagelight::teaching {

/// A comment that starts with `@name`, and the comment lines right under it.
struct Directive {
    Word name;
    Word rest;              ///< Of its first line.
    std::vector<Word> body; ///< Each line after its comment marker and one space.
    int line = 0;
};

/// Only comments that have a line to themselves count.
std::vector<Directive> findDirectives(const SourceFile &source, SourceLanguage language);

Word trimmed(const Word &word);
/// What stands before the first `separator`, and what follows it. Both are trimmed.
std::pair<Word, Word> splitAt(const Word &word, char separator);

/// Lines run on, and an empty one starts a paragraph. Throws Mistake.
Wording readWording(const std::vector<Word> &lines);

} // namespace stagelight::teaching
