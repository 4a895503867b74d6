#include "engine/rdd/KeyedTotals.h"

namespace stagelight {

std::span<const std::uint64_t> KeyedTotals::locate(Work &work, Batch &batch) {
    work.splitPairs(batch);
    const std::vector<Value> &keys = batch.records.fields[0].flatten();
    table.reserveMore(keys.size());
    places.resize(keys.size());
    work.eachRow(batch, [hashes = places.data(), key = keys.data()](std::size_t row) {
        hashes[row] = keyHash(key[row]);
    });
    std::size_t done = 0;
    try {
        table.locateAll(keys, std::span(places).first(keys.size()), true, done);
    } catch (ProgramError &error) {
        work.putOff(error, batch, done);
    }
    for (std::size_t row = 0; row < batch.origins.size(); ++row) {
        noteOrigins(places[row], batch.origins[row]);
    }
    return std::span(places).first(batch.size());
}

Batch KeyedTotals::take(std::size_t limit) {
    const std::size_t count = std::min(limit, table.positions() - given);
    Batch batch{.records = Column::pairs({std::vector<Value>(count)}, {std::vector<Value>(count)})};
    for (std::size_t row = 0; row < count; ++row) {
        batch.records.fields[0].values[row] = std::move(table.at(given + row).key);
        batch.records.fields[1].values[row] = std::move(table.at(given + row).value);
    }
    for (std::size_t position = given; position < std::min(given + count, origins.size()); ++position) {
        batch.origins.push_back(std::move(origins[position]));
    }
    given += count;
    return batch;
}

void KeyedTotals::noteOrigins(std::size_t position, const Origins &more) {
    if (position < origins.size() || isWorthKeeping(more, position, origins.size())) {
        origins.resize(std::max(origins.size(), position + 1));
        origins[position].insert(origins[position].end(), more.begin(), more.end());
    }
}

} // namespace stagelight
