#pragma once

#include "engine/operations/Session.h"
#include "engine/sql/plan/Plan.h"

namespace stagelight::sql {

/// One SparkSession: its settings, views, functions and cached tables. Used on the driver's thread.
class Context {
public:
    explicit Context(std::shared_ptr<Session> session)
        : session(std::move(session)), conf(this->session->conf) {}
    /// Another SparkSession, which has only the cached tables and the global views in common with this.
    std::shared_ptr<Context> sibling() const;

    /// Resolved plans, by foldName().
    using Views = std::map<std::string, PlanPtr>;
    /// Where a view of this name belongs: among the global ones, or this session's own.
    Views &viewsFor(std::string_view name);
    const Views &globalViews() const { return common->globalViews; }
    /// Takes room in the trace for so many nodes of plans, if it has that much left.
    bool reservePlanNodes(std::int64_t count);

    int shufflePartitions() const;
    /// In bytes; negative if no side of a join is broadcast unasked.
    std::int64_t broadcastThreshold() const;
    /// A setting such as "128m", in bytes.
    std::int64_t sizeSetting(const std::string &key, std::int64_t otherwise) const;
    /// False for those named in spark.sql.optimizer.excludedRules, where "*" stands for all that can be
    /// spared.
    bool usesRule(std::string_view name) const;

    /// From now on, queries read the rows of this resolved plan from memory, once the first has put them
    /// there.
    void cache(const PlanPtr &plan);
    void uncache(const PlanPtr &plan);
    bool isCached(const PlanPtr &plan) const;
    void clearCache();
    /// The table that holds this very node's rows, or null.
    std::shared_ptr<CachedTable> cachedTable(const Plan &plan) const;

    const std::shared_ptr<Session> session;
    Conf conf; ///< The session's, with what spark.conf.set has changed.
    Views views;
    /// By foldName().
    std::map<std::string, std::shared_ptr<const UserFunction>> functions;

private:
    struct Common {
        Views globalViews;
        std::map<std::int64_t, std::shared_ptr<CachedTable>> caches;
        std::int64_t planNodesLeft = 100'000;
    };

    /// A table's name makes no difference to its rows.
    static std::int64_t cacheKey(const Plan &plan);

    std::shared_ptr<Common> common = std::make_shared<Common>();
};

} // namespace stagelight::sql
