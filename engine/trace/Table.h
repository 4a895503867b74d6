#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace stagelight::trace {

/// One value of a table, whatever language it came from.
struct Cell {
    enum class Kind : std::uint8_t { Missing, Number, Text };

    Kind kind = Kind::Missing;
    bool isCollection = false; ///< Its text lists items, in one style for every language: `[1, 2]`.
    double number = 0;
    /// A string itself, unquoted and uncut; a number with all its digits; anything else as it prints.
    std::string text;
};

/// Records as rows. Tuples, Rows and case classes are spread over columns, nested ones too; a dict gives a
/// row per entry, and a single value one cell.
struct Table {
    std::vector<std::string> columns;    ///< Their names, each empty where the program gave none.
    std::vector<std::vector<Cell>> rows; ///< The first of `rowCount`, each as long as `columns`.
    std::int64_t rowCount = 0;
    std::vector<std::string> types; ///< In a preview, each column's SQL type: "int", "array<string>".
};

} // namespace stagelight::trace
