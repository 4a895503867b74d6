#pragma once

#include "engine/trace/Table.h"

#include <functional>
#include <span>
#include <string_view>

/// What comparing needs to know of cells and rows.
namespace stagelight::trace {

using Row = std::vector<Cell>;

/// A Number if all of the text is one, else Text.
Cell parsedCell(std::string_view text);
/// Whether it is a number that rounding cannot have touched.
bool isWhole(const Cell &cell);
/// Without the missing cells that pad it to the width of its table.
std::span<const Cell> unpadded(const Row &row);
/// Visits a cell as it is, but a collection as its numbers and the pieces of text between them.
void forEachPiece(const Cell &cell, const std::function<void(const Cell &)> &visit);

/// Adds up rows so that their order makes no difference, and rounding seldom does.
struct RowDigest {
    void add(const Row &row);

    std::uint64_t sum = 0;
    bool hasFractions = false;
};

/// "Humpty 3": its cells with spaces between, and quotes only where a text could be misread.
std::string rowLabel(const Row &row);

} // namespace stagelight::trace
