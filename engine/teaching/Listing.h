#pragma once

#include "engine/teaching/Lesson.h"

namespace stagelight::teaching {

/// A program as a class sees it: without the lesson's comments, which hold its answers and solutions.
class Listing {
public:
    Listing(const SourceFile &source, SourceLanguage language);

    /// Lines end in \n, but for the last.
    const std::string &text() const { return shown; }
    /// For each of its lines, the number in the file.
    const std::vector<int> &lineNumbers() const { return numbers; }
    /// The lines that show a span of the file, from 0: the first, and one past the last.
    std::pair<int, int> linesOf(Span span) const;

private:
    SourceFile file;
    std::string shown;
    std::vector<int> numbers;
};

} // namespace stagelight::teaching
