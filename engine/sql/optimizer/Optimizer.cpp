#include "engine/sql/optimizer/Optimizer.h"

#include "engine/eval/Runtime.h"
#include "engine/sql/Context.h"

namespace stagelight::sql {
namespace {

struct RuleBatch {
    enum class Runs : std::uint8_t { Always, Once, UntilSettled, ForExplain };

    Runs runs = Runs::Once;
    std::vector<const Rule *> rules;
};

const std::vector<RuleBatch> &ruleBatches() {
    using namespace rules;
    using Runs = RuleBatch::Runs;
    static const RuleBatch operators{Runs::UntilSettled,
                                     {&constantFolding, &booleanSimplification, &pruneFilters,
                                      &eliminateOuterJoin, &combineFilters, &pushDownPredicates,
                                      &pushPredicateThroughJoin, &reorderJoin, &pushProjectionThroughLimit,
                                      &collapseProject, &removeNoopOperators, &collapseRepartition,
                                      &eliminateLimits, &eliminateSorts, &removeRedundantAggregates}};
    static const RuleBatch localRows{Runs::UntilSettled, {&convertToLocalRelation, &propagateEmptyRelation}};
    static const std::vector<RuleBatch> batches{
        {Runs::Always, {&eliminateAliases, &eliminateHints, &computeCurrentTime}},
        {Runs::Once, {&combineUnions, &removeNoopUnion, &replaceExceptWithFilter}},
        {Runs::Always, {&replaceIntersectAndExcept, &replaceDistinct}},
        localRows,
        operators,
        {Runs::ForExplain,
         {&replaceExpressions, &pullOutGroupingExpressions, &inferFiltersFromGenerate, &inferNullChecks}},
        {Runs::Once, {&inferFilters}},
        operators,
        {Runs::Once, {&pruneFilePartitions, &limitPushDown, &inferWindowGroupLimit, &columnPruning}},
        {Runs::UntilSettled, {&pushProjectionThroughLimit, &collapseProject, &removeNoopOperators}},
        localRows,
        {Runs::Always, {&rewriteDistinctAggregates}},
    };
    return batches;
}

class Optimisation {
public:
    Optimisation(const Context &context, PlanPtr plan, const RuleObserver &observer)
        : plan(std::move(plan)), context(context), observer(observer) {}

    void useCaches() {
        static const Rule rule{
            "UseCachedData", "Rows that were cached are read from memory instead of being worked out again."};
        adopt(rule, rewriteDown(plan, [&](const PlanPtr &node) -> PlanPtr {
                  const std::shared_ptr<CachedTable> cached = context.cachedTable(*node);
                  if (!cached) {
                      return nullptr;
                  }
                  return settle({.kind = Plan::CachedRelation,
                                 .span = node->span,
                                 .made = node->output,
                                 .source = std::make_shared<const Source>(Source{.cached = cached})});
              }));
    }

    bool run(const Rule &rule) {
        Runtime::current().step();
        switch (rule.order) {
        case Rule::Order::TopDown: return adopt(rule, rewriteDown(plan, rule.rewrite));
        case Rule::Order::BottomUp: return adopt(rule, rewriteUp(plan, rule.rewrite));
        default: return adopt(rule, rule.rewrite(plan));
        }
    }

    void run(const RuleBatch &batch) {
        constexpr int mostRounds = 100;
        bool hasChanged = true;
        for (int round = 0;
             hasChanged && round < (batch.runs == RuleBatch::Runs::UntilSettled ? mostRounds : 1); ++round) {
            hasChanged = false;
            for (const Rule *rule : batch.rules) {
                hasChanged |=
                    (batch.runs == RuleBatch::Runs::Always || context.usesRule(rule->name)) && run(*rule);
            }
        }
    }

    PlanPtr runAll(bool isForExplain) {
        useCaches();
        if (run(rules::rewriteSubqueries)) {
            useCaches();
        }
        for (const RuleBatch &batch : ruleBatches()) {
            if (isForExplain || batch.runs != RuleBatch::Runs::ForExplain) {
                run(batch);
            }
        }
        return plan;
    }

private:
    bool adopt(const Rule &rule, const PlanPtr &result) {
        if (result == plan) {
            return false;
        }
        plan = result;
        if (observer) {
            observer(rule, plan);
        }
        return true;
    }

    PlanPtr plan;
    const Context &context;
    const RuleObserver &observer;
};

} // namespace

PlanPtr optimise(const Context &context, PlanPtr plan, const RuleObserver &observer) {
    return Optimisation(context, std::move(plan), observer).runAll(false);
}

PlanPtr optimiseForExplain(const Context &context, PlanPtr plan) {
    return Optimisation(context, std::move(plan), {}).runAll(true);
}

} // namespace stagelight::sql
