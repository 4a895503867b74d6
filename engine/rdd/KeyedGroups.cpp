#include "engine/rdd/KeyedGroups.h"

#include <numeric>

namespace stagelight {

void KeyedGroups::add(Work &work, Batch &batch) {
    const std::span<const std::uint64_t> places = keys.locate(work, batch);
    Batch more{.records = std::move(batch.records.fields[1])};
    if (isTagged) {
        work.splitPairs(more);
    }
    const std::size_t first = rows.size();
    rows.resize(first + places.size());
    for (std::size_t row = 0; row < places.size(); ++row) {
        const std::size_t side = isTagged ? more.records.fields[0].values[row].asInteger() - 1 : 0;
        rows[first + row] = static_cast<std::uint32_t>(places[row] * sides + side);
    }
    values.append(std::move(isTagged ? more.records.fields[1] : more.records));
}

void KeyedGroups::arrange() {
    ends.resize(keys.size() * sides + 1);
    for (const std::uint32_t group : rows) {
        ++ends[group + 1];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    const std::vector<std::uint32_t> groups = std::exchange(rows, std::vector<std::uint32_t>(rows.size()));
    for (std::uint32_t row = 0; row < groups.size(); ++row) {
        rows[ends[groups[row]]++] = row;
    }
}

Batch KeyedGroups::take(std::size_t limit) {
    Batch batch = keys.take(limit);
    Column lists{.fields = std::vector<Column>(sides)};
    const std::size_t end = givenGroups + batch.size() * sides;
    const std::size_t first = startOf(givenGroups);
    Column gathered = values.extract(std::span(rows).subspan(first, startOf(end) - first));
    const auto items = std::move_iterator(gathered.flatten().begin());
    for (; givenGroups < end; ++givenGroups) {
        lists.fields[givenGroups % sides].values.push_back(
            makeList({items + (startOf(givenGroups) - first), items + (ends[givenGroups] - first)}, flavour));
    }
    batch.records.fields[1] = std::move(isTagged ? lists : lists.fields[0]);
    return batch;
}

} // namespace stagelight
