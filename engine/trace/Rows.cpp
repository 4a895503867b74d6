#include "engine/trace/Rows.h"

#include "engine/trace/Phrase.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace stagelight::trace {
namespace {

bool isDecimalDigit(char character) {
    return character >= '0' && character <= '9';
}

/// Of the number at the start of the text; 0 if there is none.
std::size_t numberLength(std::string_view text, double &number) {
    const std::size_t sign = text.starts_with('-') ? 1 : 0;
    if (text.size() <= sign || !isDecimalDigit(text[sign])) {
        return 0;
    }
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() ? static_cast<std::size_t>(end - text.data()) : 0;
}

} // namespace

Cell parsedCell(std::string_view text) {
    Cell cell{.kind = Cell::Kind::Text, .text = std::string(text)};
    if (double number = 0; !text.empty() && numberLength(text, number) == text.size()) {
        cell.kind = Cell::Kind::Number;
        cell.number = number;
    }
    return cell;
}

bool isWhole(const Cell &cell) {
    constexpr double firstInexact = 0x1p53;
    return cell.kind == Cell::Kind::Number &&
           (std::abs(cell.number) < firstInexact
                ? cell.number == std::trunc(cell.number)
                : cell.text.find_first_not_of("-0123456789") == std::string::npos);
}

std::span<const Cell> unpadded(const Row &row) {
    std::span<const Cell> cells = row;
    while (!cells.empty() && cells.back().kind == Cell::Kind::Missing) {
        cells = cells.first(cells.size() - 1);
    }
    return cells;
}

void forEachPiece(const Cell &cell, const std::function<void(const Cell &)> &visit) {
    if (!cell.isCollection) {
        visit(cell);
        return;
    }
    const std::string_view text = cell.text;
    std::size_t start = 0;
    const auto visitText = [&](std::size_t end) {
        visit({.kind = Cell::Kind::Text, .text = std::string(text.substr(start, end - start))});
    };
    bool isQuoted = false;
    for (std::size_t at = 0; at < text.size();) {
        double number = 0;
        if (const std::size_t length = isQuoted ? 0 : numberLength(text.substr(at), number)) {
            visitText(at);
            visit(
                {.kind = Cell::Kind::Number, .number = number, .text = std::string(text.substr(at, length))});
            start = at += length;
        } else {
            isQuoted ^= text[at] == '"';
            at += text[at] == '\\' ? 2 : 1;
        }
    }
    visitText(text.size());
}

void RowDigest::add(const Row &row) {
    std::string text;
    for (const Cell &cell : unpadded(row)) {
        forEachPiece(cell, [&](const Cell &piece) {
            if (piece.kind != Cell::Kind::Number) {
                fmt::format_to(std::back_inserter(text), "{}:{}:{}", static_cast<int>(piece.kind),
                               piece.text.size(), piece.text);
            } else if (isWhole(piece)) {
                text += "#" + (piece.number == 0 ? "0" : piece.text);
            } else {
                hasFractions = true;
                fmt::format_to(std::back_inserter(text), "#{:.10g}", piece.number);
            }
        });
    }
    sum += std::hash<std::string>()(text);
}

std::string rowLabel(const Row &row) {
    constexpr std::size_t longestCell = 60;
    std::string label;
    for (const Cell &cell : row) {
        const bool isMisleading = cell.kind == Cell::Kind::Text && !cell.isCollection &&
                                  (cell.text.empty() || cell.text.front() == ' ' || cell.text.back() == ' ' ||
                                   cell.text == "null" || parsedCell(cell.text).kind == Cell::Kind::Number);
        const std::string text =
            cell.kind == Cell::Kind::Missing ? "null" : shortened(cell.text, longestCell);
        label += (&cell == row.data() ? "" : " ") + (isMisleading ? '"' + text + '"' : text);
    }
    return label;
}

} // namespace stagelight::trace
