#pragma once

#include "engine/trace/Trace.h"
#include "engine/value/Column.h"

#include <memory>

namespace stagelight {

/// The kept records that one record was made from.
using Origins = std::vector<trace::RecordId>;
/// Among a record's origins, says that it is being followed, so that they are never dropped.
constexpr trace::RecordId followedMark{};
/// Whether a record's origins are worth the gap between the `known` records that have some and its own row.
bool isWorthKeeping(const Origins &origins, std::size_t row, std::size_t known);

struct Batch {
    Column records;
    /// For the first records only, and only while the trace keeps them.
    std::vector<Origins> origins;
    /// The reduce partition of each record, at the end of a map stage.
    std::vector<int> destinations;

    std::size_t size() const { return records.size(); }
    void clear();
    void truncate(std::size_t rows);
    /// Adds the origins of the record at `row`, which is at or past the end of those known.
    void setOrigins(std::size_t row, Origins known);
    const Origins &originsOf(std::size_t row) const;
    void append(Batch more);
    /// Moves records out, with their origins.
    Batch extract(std::span<const std::uint32_t> rows);
    Batch extract(std::size_t first, std::size_t count);
};

/// The records of one partition, pulled a batch at a time.
class Stream {
public:
    virtual ~Stream() = default;
    /// Fills the empty `batch` with at most `limit` records, perhaps none. False once there are no more.
    virtual bool next(Batch &batch, std::size_t limit) = 0;
};

using StreamPtr = std::unique_ptr<Stream>;

/// A stream from a `bool(Batch &, std::size_t limit)` function.
template <class Next>
StreamPtr makeStream(Next next) {
    struct Adapter final : Stream {
        explicit Adapter(Next pull) : pull(std::move(pull)) {}
        bool next(Batch &batch, std::size_t limit) override { return pull(batch, limit); }
        Next pull;
    };
    return std::make_unique<Adapter>(std::move(next));
}

/// A stream that calls a `Batch()` function when it is first pulled, and hands out the result in pieces.
template <class Produce>
StreamPtr makeWholeStream(Produce produce) {
    return makeStream([produce = std::move(produce), all = std::optional<Batch>(),
                       given = std::size_t{0}](Batch &batch, std::size_t limit) mutable {
        if (!all) {
            all = produce();
        }
        const std::size_t count = std::min(limit, all->size() - given);
        batch = all->extract(std::exchange(given, given + count), count);
        return count > 0;
    });
}

} // namespace stagelight
