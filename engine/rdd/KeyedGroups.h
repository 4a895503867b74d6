#pragma once

#include "engine/rdd/KeyedTotals.h"

#include <numeric>

namespace stagelight {

/// Values by key and side. They stay in the order they came until their lists are asked for, since adding to
/// a list for each record would be a cache miss for each.
class KeyedGroups {
public:
    /// With no sides, values have no tags and a key has a single group.
    KeyedGroups(std::size_t taggedSides, const Type *flavour)
        : isTagged(taggedSides > 0), sides(std::max<std::size_t>(taggedSides, 1)), flavour(flavour) {}

    void add(Work &work, Batch &batch) {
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
    /// Call once, after the last add().
    void arrange() {
        ends.resize(keys.size() * sides + 1);
        for (const std::uint32_t group : rows) {
            ++ends[group + 1];
        }
        std::partial_sum(ends.begin(), ends.end(), ends.begin());
        const std::vector<std::uint32_t> groups =
            std::exchange(rows, std::vector<std::uint32_t>(rows.size()));
        for (std::uint32_t row = 0; row < groups.size(); ++row) {
            rows[ends[groups[row]]++] = row;
        }
    }
    Batch take(std::size_t limit) {
        Batch batch = keys.take(limit);
        Column lists{.fields = std::vector<Column>(sides)};
        const std::size_t end = givenGroups + batch.size() * sides;
        const std::size_t first = startOf(givenGroups);
        Column gathered = values.extract(std::span(rows).subspan(first, startOf(end) - first));
        const auto items = std::move_iterator(gathered.flatten().begin());
        for (; givenGroups < end; ++givenGroups) {
            lists.fields[givenGroups % sides].values.push_back(makeList(
                {items + (startOf(givenGroups) - first), items + (ends[givenGroups] - first)}, flavour));
        }
        batch.records.fields[1] = std::move(isTagged ? lists : lists.fields[0]);
        return batch;
    }

private:
    std::size_t startOf(std::size_t group) const { return group == 0 ? 0 : ends[group - 1]; }

    bool isTagged;
    std::size_t sides;
    const Type *flavour;
    KeyedTotals keys;
    Column values;
    std::vector<std::uint32_t>
        rows; ///< Each value's group; once arranged, the values of one group after another.
    std::vector<std::uint32_t> ends; ///< Of each group, in `rows`.
    std::size_t givenGroups = 0;
};

} // namespace stagelight
