#include "engine/rdd/Stream.h"

#include <algorithm>

namespace stagelight {

bool isWorthKeeping(const Origins &origins, std::size_t row, std::size_t known) {
    // A stray kept record far into a large partition is not worth a gap of that size.
    constexpr std::size_t widestGap = 4096;
    return !origins.empty() && (row <= known + widestGap || std::ranges::count(origins, followedMark) > 0);
}

void Batch::clear() {
    records.clear();
    origins.clear();
    destinations.clear();
}

void Batch::truncate(std::size_t rows) {
    records.truncate(rows);
    origins.resize(std::min(rows, origins.size()));
}

void Batch::setOrigins(std::size_t row, Origins known) {
    if (isWorthKeeping(known, row, origins.size())) {
        origins.resize(row + 1);
        origins[row] = std::move(known);
    }
}

const Origins &Batch::originsOf(std::size_t row) const {
    static const Origins unknown;
    return row < origins.size() ? origins[row] : unknown;
}

void Batch::append(Batch more) {
    for (std::size_t row = 0; row < more.origins.size(); ++row) {
        setOrigins(size() + row, std::move(more.origins[row]));
    }
    records.append(std::move(more.records));
}

Batch Batch::extract(std::span<const std::uint32_t> rows) {
    Batch taken{.records = records.extract(rows)};
    for (std::size_t index = 0; index < rows.size() && !origins.empty(); ++index) {
        taken.setOrigins(index, originsOf(rows[index]));
    }
    return taken;
}

Batch Batch::extract(std::size_t first, std::size_t count) {
    Batch taken{.records = records.extract(first, count)};
    for (std::size_t row = first; row < std::min(first + count, origins.size()); ++row) {
        taken.origins.push_back(std::move(origins[row]));
    }
    return taken;
}

} // namespace stagelight
