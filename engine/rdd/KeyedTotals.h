#pragma once

#include "engine/rdd/Work.h"

namespace stagelight {

/// The keys of a partition so far, each with a value that the caller builds up.
class KeyedTotals {
public:
    void expect(std::size_t keys) { table.reserveMore(keys); }
    std::size_t size() const { return table.size(); }
    /// Unbound for a key that is new. Good until the next call of locate().
    Value &total(std::size_t position) { return table.at(position).value; }
    /// The position of each record's key; new keys take the next ones. The batch is left as pairs, and cut
    /// short at a record without a usable key.
    std::span<const std::uint64_t> locate(Work &work, Batch &batch);

    /// Moves out the next pairs, up to `limit`.
    Batch take(std::size_t limit);

private:
    void noteOrigins(std::size_t position, const Origins &more);

    KeyTable table;
    std::vector<std::uint64_t> places; ///< Each key's hash, and then its position.
    std::vector<Origins> origins;
    std::size_t given = 0;
};

} // namespace stagelight
