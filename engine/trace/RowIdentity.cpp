#include "engine/trace/RowIdentity.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace stagelight::trace {
namespace {

constexpr double firstInexactWhole = 0x1p53;

bool isMeasured(const Cell &piece) {
    return piece.kind == Cell::Kind::Number && std::isfinite(piece.number) &&
           (std::abs(piece.number) < firstInexactWhole || !isWhole(piece));
}

double roundingOf(double number) {
    return std::max(1e-9 * std::abs(number), 1e-12);
}

/// Sorts numbers into classes of those that only rounding keeps apart. Rounding each to so many digits would
/// part two that lie either side of a digit.
class NumberClasses {
public:
    explicit NumberClasses(std::vector<double> numbers) {
        // A long chain of close neighbours must not join numbers that are far apart.
        constexpr double widestClass = 100;
        std::ranges::sort(numbers);
        double previous = 0;
        bool hasWhole = false;
        for (const double number : numbers) {
            const bool whole = number == std::trunc(number) && std::abs(number) < firstInexactWhole;
            const double rounding = roundingOf(number);
            if (starts.empty() ||
                (number != previous && (number - previous > rounding || (whole && hasWhole) ||
                                        number - starts.back() > widestClass * rounding))) {
                starts.push_back(number);
                hasWhole = false;
            }
            hasWhole |= whole;
            previous = number;
        }
    }

    std::ptrdiff_t classOf(double number) const {
        return std::ranges::upper_bound(starts, number) - starts.begin();
    }

private:
    std::vector<double> starts;
};

} // namespace

std::vector<std::vector<int>> identifyRows(const std::vector<const std::vector<Row> *> &lists) {
    std::vector<double> numbers;
    const std::function<void(const Cell &)> gather = [&](const Cell &piece) {
        if (isMeasured(piece)) {
            numbers.push_back(piece.number);
        }
    };
    for (const std::vector<Row> *rows : lists) {
        for (const Row &row : *rows) {
            std::ranges::for_each(row, [&](const Cell &cell) { forEachPiece(cell, gather); });
        }
    }
    const NumberClasses classes(std::move(numbers));

    std::string key;
    const std::function<void(const Cell &)> spell = [&](const Cell &piece) {
        if (isMeasured(piece)) {
            key += '#' + std::to_string(classes.classOf(piece.number));
        } else {
            key += static_cast<char>('a' + static_cast<int>(piece.kind));
            key += std::to_string(piece.text.size()) + ':' + piece.text;
        }
    };
    std::unordered_map<std::string, int> known;
    std::vector<std::vector<int>> identities;
    for (const std::vector<Row> *rows : lists) {
        std::vector<int> &own = identities.emplace_back();
        for (const Row &row : *rows) {
            key.clear();
            for (const Cell &cell : unpadded(row)) {
                key += cell.isCollection ? '[' : '|';
                forEachPiece(cell, spell);
            }
            own.push_back(known.try_emplace(key, static_cast<int>(known.size())).first->second);
        }
    }
    return identities;
}

} // namespace stagelight::trace
