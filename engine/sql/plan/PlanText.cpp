#include "engine/sql/plan/Expressions.h"
#include "engine/sql/plan/FileFormat.h"
#include "engine/sql/plan/PlanTrees.h"
#include "engine/sql/types/Cast.h"

#include <fmt/format.h>

namespace stagelight::sql {

std::string nameOf(const Plan &plan) {
    constexpr std::array kinds{"UnresolvedRelation",
                               "CTE",
                               "Pivot",
                               "UnresolvedInlineTable",
                               "OneRowRelation",
                               "LocalRelation",
                               "Range",
                               "LogicalRDD",
                               "Relation",
                               "InMemoryRelation",
                               "Project",
                               "Filter",
                               "Typed",
                               "Generate",
                               "Expand",
                               "Aggregate",
                               "Window",
                               "Join",
                               "Sort",
                               "Limit",
                               "Offset",
                               "Deduplicate",
                               "Union",
                               "Intersect",
                               "Except",
                               "Repartition",
                               "Coalesce",
                               "Sample",
                               "SubqueryAlias",
                               "ResolvedHint"};
    constexpr std::array modes{"MapElements",   "FlatMap",       "TypedFilter",
                               "MapPartitions", "AppendColumns", "MapGroups"};
    static_assert(kinds.size() == static_cast<std::size_t>(Plan::Hint) + 1);
    return plan.typed ? modes.at(static_cast<std::size_t>(plan.typed->mode))
                      : kinds.at(static_cast<std::size_t>(plan.kind));
}

std::string_view nameOf(JoinType type) {
    constexpr std::array names{"Inner",     "Cross",    "LeftOuter", "RightOuter",
                               "FullOuter", "LeftSemi", "LeftAnti",  "ExistenceJoin"};
    return names.at(static_cast<std::size_t>(type));
}

std::string detailOf(const Plan &plan) {
    const auto bracketed = [](const Exprs &exprs) { return "[" + planText(exprs) + "]"; };
    const Source *source = plan.source.get();
    switch (plan.kind) {
    case Plan::Range: return fmt::format("({}, {}, step={})", source->start, source->end, source->step);
    case Plan::FileRelation:
        return fmt::format("{} {} {}", source->format->name(), bracketed(plan.output), source->path);
    case Plan::Project:
    case Plan::Window: return bracketed(plan.expressions);
    case Plan::Filter: return planText(*plan.condition);
    case Plan::Generate:
        return fmt::format("{}{}, {}", planText(*plan.condition), plan.isOuter ? ", outer" : "",
                           bracketed(plan.made));
    case Plan::Expand:
        return fmt::format("{} rows of {}", plan.expressions.size() / plan.made.size(), bracketed(plan.made));
    case Plan::Aggregate: return bracketed(plan.keys) + ", " + bracketed(plan.expressions);
    case Plan::Join:
        return std::string(nameOf(plan.joinType)) + (plan.condition ? ", " + planText(*plan.condition) : "");
    case Plan::Sort: return bracketed(plan.keys) + (plan.isGlobal ? "" : ", within partitions");
    case Plan::Deduplicate: return bracketed(plan.keys.empty() ? plan.output : plan.keys);
    case Plan::Repartition:
    case Plan::Limit:
    case Plan::Offset:
    case Plan::Coalesce:
        return (plan.keys.empty() ? "" : bracketed(plan.keys) + ", ") + std::to_string(plan.count);
    case Plan::Intersect:
    case Plan::Except: return plan.keepsAll ? "All" : "";
    case Plan::Sample:
        return fmt::format("{}, {}, {}, {}", toText(Value::real(plan.low), DataType::Double),
                           toText(Value::real(plan.high), DataType::Double), plan.withReplacement,
                           plan.count);
    case Plan::Alias:
    case Plan::Hint: return plan.name;
    default: return plan.made.empty() ? "" : bracketed(plan.made);
    }
}

} // namespace stagelight::sql
