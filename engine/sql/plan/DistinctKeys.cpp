#include "engine/sql/plan/DistinctKeys.h"

#include "engine/library/scala/HashOrder.h"
#include "engine/library/scala/Library.h"
#include "engine/sql/plan/ExprTrees.h"

#include <algorithm>

namespace stagelight::sql {

Exprs distinctKeys(const Plan &plan) {
    Exprs written = withoutRepeats(plan.keys.empty() ? plan.output : plan.keys);
    // A DataFrame's methods pass the names through a Scala Set, which keeps the order of no more than four.
    constexpr std::size_t mostInOrder = 4;
    std::map<std::string, std::size_t> places;
    std::vector<Exprs> names;
    for (const ExprPtr &column : written) {
        const std::size_t place = places.emplace(column->name, names.size()).first->second;
        names.resize(places.size());
        names[place].push_back(column);
    }
    if (plan.origin == Plan::Origin::SqlDistinct || names.size() <= mostInOrder) {
        return written;
    }
    std::vector<std::int32_t> hashCodes(names.size());
    std::ranges::transform(names, hashCodes.begin(), [](const Exprs &columns) {
        return scalalib::hashCodeOf(Value::string(columns.front()->name));
    });
    Exprs keys;
    for (const std::uint32_t place : scalalib::trieOrder(hashCodes)) {
        keys = joinedLists(std::move(keys), names[place]);
    }
    return keys;
}

} // namespace stagelight::sql
