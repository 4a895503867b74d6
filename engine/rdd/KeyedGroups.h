#pragma once

#include "engine/rdd/KeyedTotals.h"

namespace stagelight {

/// Values by key and side. They stay in the order they came until their lists are asked for, since adding to
/// a list for each record would be a cache miss for each.
class KeyedGroups {
public:
    /// With no sides, values have no tags and a key has a single group.
    KeyedGroups(std::size_t taggedSides, const Type *flavour)
        : isTagged(taggedSides > 0), sides(std::max<std::size_t>(taggedSides, 1)), flavour(flavour) {}

    void add(Work &work, Batch &batch);
    /// Call once, after the last add().
    void arrange();
    Batch take(std::size_t limit);

private:
    std::size_t startOf(std::size_t group) const { return group == 0 ? 0 : ends[group - 1]; }

    bool isTagged;
    std::size_t sides;
    const Type *flavour;
    KeyedTotals keys;
    Column values;
    /// Each value's group; once arranged, the values of one group after another.
    std::vector<std::uint32_t> rows;
    std::vector<std::uint32_t> ends; ///< Of each group, in `rows`.
    std::size_t givenGroups = 0;
};

} // namespace stagelight
