#pragma once

#include "engine/trace/Table.h"

#include <optional>
#include <string_view>

/// Between a table's cells and numbers.
namespace stagelight::trace {

/// The finite number that all of the text spells, as `-1.5e3` does.
std::optional<double> numberIn(std::string_view text);
/// A cell's finite number, also where it is written as text, as a field split from a line is.
std::optional<double> numberOf(const Cell &cell);

/// The days since 1970 of `2024-03`, `2024-03-09` or `2024-03-09 14:30:05`. What follows that is passed over.
std::optional<double> daysIn(const std::string &text);

/// Puts numbers in their order, and after them text, with no regard to the case of its ASCII letters.
struct SortKey {
    double number = 0; ///< NaN for text.
    std::string_view text;

    bool operator<(const SortKey &other) const;
};

/// Missing for NaN.
Cell cellOfNumber(double number);
Cell cellOfText(std::string text);

} // namespace stagelight::trace
