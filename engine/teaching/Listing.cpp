#include "engine/teaching/Listing.h"

#include <algorithm>

namespace stagelight::teaching {

Listing::Listing(const SourceFile &source, SourceLanguage language) : file(source) {
    const std::vector<int> hidden = readLesson(source, language).value_or(Lesson()).lines;
    int blank = 0; // the blank line that is held back, so that no two stand together or at an end
    for (int number = 1; number <= source.lineCount(); ++number) {
        const std::string_view line = source.text(source.line(number));
        if (line.find_first_not_of(" \t") == std::string_view::npos) {
            blank = number;
        } else if (!std::ranges::binary_search(hidden, number)) {
            if (blank > 0 && !numbers.empty()) {
                shown += '\n';
                numbers.push_back(blank);
            }
            shown.append(numbers.empty() ? "" : "\n").append(line);
            numbers.push_back(number);
            blank = 0;
        }
    }
}

std::pair<int, int> Listing::linesOf(Span span) const {
    const int last = file.locate(span.empty() ? span.end : span.end - 1).line;
    return {std::ranges::lower_bound(numbers, file.locate(span.begin).line) - numbers.begin(),
            std::ranges::upper_bound(numbers, last) - numbers.begin()};
}

} // namespace stagelight::teaching
