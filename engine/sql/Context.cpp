#include "engine/sql/Context.h"

#include "engine/library/NumberText.h"
#include "engine/library/time/Scanning.h"
#include "engine/operations/Persistence.h"
#include "engine/sql/optimizer/Estimates.h"
#include "engine/sql/optimizer/Optimizer.h"
#include "engine/sql/planner/CachedTable.h"
#include "engine/sql/planner/Planner.h"
#include "engine/sql/types/Errors.h"

#include <fmt/format.h>

namespace stagelight::sql {
namespace {

void dropTable(Session &session, CachedTable &table) {
    table.isDropped = true;
    if (table.rdd) {
        operations::unpersist(session, *table.rdd);
    }
}

} // namespace

double CachedTable::sizeInBytes() const {
    if (!rdd || !rdd->cache || !rdd->cache->isComplete()) {
        return estimatedSize;
    }
    double total = 0;
    for (const CachedPartitions::Partition &partition : rdd->cache->partitions) {
        total += static_cast<double>(partition.block->bytes);
    }
    return total;
}

std::shared_ptr<Context> Context::sibling() const {
    auto other = std::make_shared<Context>(session);
    other->common = common;
    return other;
}

Context::Views &Context::viewsFor(std::string_view name) {
    return foldName(name).starts_with("global_temp.") ? common->globalViews : views;
}

bool Context::reservePlanNodes(std::int64_t count) {
    if (count > common->planNodesLeft) {
        return false;
    }
    common->planNodesLeft -= count;
    return true;
}

int Context::shufflePartitions() const {
    return checkedPartitionCount(sizeSetting("spark.sql.shuffle.partitions", 200));
}

std::int64_t Context::broadcastThreshold() const {
    return sizeSetting("spark.sql.autoBroadcastJoinThreshold", 10 << 20);
}

std::int64_t Context::sizeSetting(const std::string &key, std::int64_t otherwise) const {
    const auto found = conf.find(key);
    if (found == conf.end()) {
        return otherwise;
    }
    std::string text = foldName(trimBlanks(found->second));
    text.resize(text.size() - (text.ends_with('b') ? 1 : 0));
    const std::size_t unit = text.empty() ? text.npos : std::string_view("kmgt").find(text.back());
    const std::optional<std::int64_t> number =
        parseInt64(text.substr(0, text.size() - (unit == text.npos ? 0 : 1)));
    if (!number) {
        raise("IllegalArgumentException", "INVALID_CONF_VALUE.TYPE_MISMATCH",
              fmt::format("{} has to be a number, not '{}'.", key, found->second));
    }
    return *number << (10 * (unit + 1));
}

bool Context::usesRule(std::string_view name) const {
    const auto excluded = conf.find("spark.sql.optimizer.excludedRules");
    return excluded == conf.end() ||
           (excluded->second != "*" && excluded->second.find(name) == std::string::npos);
}

void Context::cache(const PlanPtr &plan) {
    if (!isCached(plan)) {
        const PlanPtr optimised = optimise(*this, plan);
        common->caches[cacheKey(*plan)] = std::make_shared<CachedTable>(
            CachedTable{.plan = Planner(*this).plan(optimised),
                        .explained = Planner(*this, true).plan(optimiseForExplain(*this, plan)),
                        .estimatedSize = sizeInBytes(*optimised),
                        .span = Runtime::current().at});
    }
}

void Context::uncache(const PlanPtr &plan) {
    if (const auto entry = common->caches.extract(cacheKey(*plan))) {
        dropTable(*session, *entry.mapped());
    }
}

bool Context::isCached(const PlanPtr &plan) const {
    return cachedTable(*plan) != nullptr;
}

void Context::clearCache() {
    for (const auto &[id, table] : std::exchange(common->caches, {})) {
        dropTable(*session, *table);
    }
}

std::shared_ptr<CachedTable> Context::cachedTable(const Plan &plan) const {
    const auto found = common->caches.find(cacheKey(plan));
    return found == common->caches.end() ? nullptr : found->second;
}

std::int64_t Context::cacheKey(const Plan &plan) {
    return plan.is(Plan::Alias) ? cacheKey(*plan.child()) : plan.id;
}

} // namespace stagelight::sql
