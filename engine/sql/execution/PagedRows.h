#pragma once

#include "engine/value/Value.h"

namespace stagelight::sql {

/// Many rows of one width. They lie in pages, so that adding more moves none, and each lies in one piece, so
/// that fetching it from anywhere costs one cache miss.
class PagedRows {
public:
    /// One value of each row.
    struct Cells {
        const PagedRows *rows = nullptr;
        std::size_t column = 0;

        const Value &operator[](std::size_t row) const { return rows->at(row)[column]; }
    };

    explicit PagedRows(std::size_t width)
        : width(width), shift(std::bit_width(std::max<std::size_t>(valuesPerPage / width, 1)) - 1) {}

    std::size_t size() const { return count; }
    /// The new rows' values are Unbound.
    void grow(std::size_t more) {
        count += more;
        while (pages.size() << shift < count) {
            pages.emplace_back(width << shift);
        }
    }
    const Value *at(std::size_t row) const {
        return pages[row >> shift].data() + (row & ((std::size_t{1} << shift) - 1)) * width;
    }
    Value *at(std::size_t row) { return const_cast<Value *>(std::as_const(*this).at(row)); }

private:
    static constexpr std::size_t valuesPerPage = 4096;

    std::size_t width;
    std::size_t shift;
    std::size_t count = 0;
    std::vector<std::vector<Value>> pages;
};

} // namespace stagelight::sql
