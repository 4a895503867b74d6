#pragma once

#include "engine/teaching/Lesson.h"

#include <span>

/// What a teacher is told about a lesson that cannot be followed.
namespace stagelight::teaching {

/// Thrown within this folder, and handed out as its diagnostic.
struct Mistake {
    Diagnostic diagnostic;
};

[[noreturn]] void refuse(Span span, std::string message, std::string hint = {});

/// "There is no view 'shufle'", with the nearest of `known` or else all of them.
[[noreturn]] void refuseUnknown(const Word &word, std::string_view kind, std::span<const std::string> known);

template <class Meaning>
using Vocabulary = std::vector<std::pair<std::string, Meaning>>;

template <class Meaning>
const Meaning &lookUp(const Word &word, std::string_view kind, const Vocabulary<Meaning> &vocabulary) {
    std::vector<std::string> known;
    for (const auto &[spelling, meaning] : vocabulary) {
        if (spelling == word.text) {
            return meaning;
        }
        known.push_back(spelling);
    }
    refuseUnknown(word, kind, known);
}

/// The word as the number of one of that many partitions.
int partitionNumber(const Word &word, int partitions);

} // namespace stagelight::teaching
