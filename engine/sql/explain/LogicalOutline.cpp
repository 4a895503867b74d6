// Logical plans as Spark prints them. It has a few nodes that ours do without, and the other way round.

#include "engine/sql/Context.h"
#include "engine/sql/explain/Outline.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/optimizer/Estimates.h"
#include "engine/sql/plan/DistinctKeys.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/plan/FileFormat.h"
#include "engine/sql/plan/PlanTrees.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace stagelight::sql {
namespace {

std::string bytesText(double bytes) {
    constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    constexpr double step = 1024;
    double scaled = bytes;
    for (const char *unit : units) {
        if (scaled < 2 * step) {
            return fmt::format("{:.1f} {}", scaled, unit);
        }
        scaled /= step;
    }
    return fmt::format("{:.2E} B", bytes);
}

bool isUnresolved(const Plan &plan) {
    const auto isOpen = [](const Expr &part) {
        return !part.resolved && !part.is(Expr::Alias) && !part.is(Expr::SortOrder);
    };
    return plan.id == 0 &&
           (plan.origin == Plan::Origin::WithColumns || plan.is(Plan::Table) || plan.is(Plan::Values) ||
            (plan.is(Plan::Join) && !plan.names.empty()) || contains(expressionsOf(plan), isOpen) ||
            std::ranges::any_of(plan.children, [](const PlanPtr &child) { return isUnresolved(*child); }));
}

/// A select list, in which what has no name yet says so.
std::string selectList(const Exprs &items) {
    std::vector<std::string> texts = catalystTexts(items);
    for (std::size_t index = 0; index < items.size(); ++index) {
        const Expr &item = *items[index];
        if (!item.is(Expr::Name) && !item.is(Expr::Star) && !item.is(Expr::Column) && !item.is(Expr::Alias)) {
            texts[index] = "unresolvedalias(" + texts[index] + ")";
        }
    }
    return listed(std::move(texts));
}

std::string addedColumns(const Plan &plan) {
    std::vector<std::string> parts;
    const Exprs added = selected(plan.expressions, [](const Expr &item) { return item.is(Expr::Alias); });
    std::ranges::transform(added, std::back_inserter(parts), &Expr::name);
    std::ranges::move(catalystTexts(mapped(added, withoutAlias)), std::back_inserter(parts));
    return fmt::format("[unresolvedstarwithcolumns({}, None)]", fmt::join(parts, ", "));
}

std::string joinLine(const Plan &join) {
    std::string text(nameOf(join.joinType));
    if (join.id == 0 && !join.names.empty()) {
        return fmt::format("Join UsingJoin({}, {})", text, listed(join.names));
    }
    text += join.condition ? ", " + catalystText(*join.condition) : "";
    for (std::size_t side = 0; side < 2; ++side) {
        if (const JoinHint hint = join.hints.at(side); hint != JoinHint::None) {
            text += fmt::format(", {}Hint=(strategy={})", side == 0 ? "left" : "right",
                                hint == JoinHint::Broadcast ? "broadcast" : "merge");
        }
    }
    return "Join " + text;
}

class LogicalOutliner {
public:
    LogicalOutliner(Context &context, PlanPhase phase, bool isPython)
        : context(context), phase(phase), isPython(isPython) {}

    Outline outline(const Plan &plan) const {
        if (plan.is(Plan::CachedRelation)) {
            Outline cached = cachedOutline(context, *plan.source->cached, plan.output, isPython);
            cached.line += statistics(plan);
            return cached;
        }
        if (plan.is(Plan::Project) && plan.id != 0) {
            if (phase >= PlanPhase::Optimized && plan.child()->is(Plan::Generate)) {
                return prunedGenerate(plan);
            }
            if (phase < PlanPhase::Optimized && plan.child()->is(Plan::Window)) {
                return wrappedWindow(plan);
            }
        }
        Outline made = node(plan, lineOf(plan));
        for (const PlanPtr &child : plan.children) {
            made.children.push_back(outline(*child));
        }
        for (const ExprPtr &subquery : subqueriesIn(expressionsOf(plan))) {
            made.inner.push_back(outline(*subquery->plan));
        }
        addImpliedNodes(plan, made);
        return made;
    }

private:
    std::string statistics(const Plan &plan) const {
        if (phase != PlanPhase::Costed) {
            return {};
        }
        const bool countsRows = plan.is(Plan::Range) || (plan.is(Plan::Limit) && plan.isGlobal) ||
                                (plan.is(Plan::Aggregate) && plan.keys.empty());
        return fmt::format(", Statistics(sizeInBytes={}{})", bytesText(sizeInBytes(plan)),
                           countsRows ? fmt::format(", rowCount={}", mostRows(plan)) : "");
    }

    Outline node(const Plan &plan, const std::string &line, std::vector<Outline> children = {}) const {
        return {.line = (isUnresolved(plan) && !plan.is(Plan::With) ? "'" : "") + line + statistics(plan),
                .children = std::move(children)};
    }

    void addImpliedNodes(const Plan &plan, Outline &made) const {
        const auto beneath = [&](const Plan &like, const std::string &line) {
            made.children = {node(like, line, std::move(made.children))};
        };
        if (plan.is(Plan::Limit) && plan.isGlobal) {
            beneath(*plan.child(), fmt::format("LocalLimit {}", plan.count));
        } else if (plan.origin == Plan::Origin::View) {
            beneath(plan, fmt::format("View (`{}`, {})", plan.name, listed(plan.output)));
        } else if (plan.is(Plan::Window) && plan.count > 0) {
            beneath(*plan.child(),
                    "WindowGroupLimit " + groupLimitArguments(*plan.expressions[0]->children[0],
                                                              applied(plan.name, {}),
                                                              std::to_string(plan.count)));
        } else if (plan.is(Plan::With)) {
            made.inner = {node(*plan.child(), "SubqueryAlias " + plan.name, {made.children.front()})};
            made.children.erase(made.children.begin());
        }
    }

    /// Generate itself drops the columns that nothing above uses.
    Outline prunedGenerate(const Plan &project) const {
        const Plan &generate = *project.child();
        const ColumnSet used = references(project.expressions);
        std::vector<std::string> dropped;
        Exprs kept;
        for (const ExprPtr &column : generate.child()->output) {
            if (used.contains(column->id)) {
                kept.push_back(column);
            } else {
                dropped.push_back(std::to_string(kept.size() + dropped.size()));
            }
        }
        Outline made = node(generate, generateLine(generate, dropped.empty() ? "" : listed(dropped) + ", "),
                            {outline(*generate.child())});
        return sameLists(project.expressions, joinedLists(kept, generate.made))
                   ? made
                   : node(project, lineOf(project), {made});
    }

    /// Analysis leaves a projection beneath a window, and two above it.
    Outline wrappedWindow(const Plan &project) const {
        const Plan &window = *project.child();
        const ColumnSet own = idsOf(window.expressions);
        const auto isOwn = [&](const Expr &part) { return part.is(Expr::Column) && own.contains(part.id); };
        const Exprs results =
            selected(project.expressions, [&](const Expr &item) { return contains(item, isOwn); });
        const Exprs inputs = withoutRepeats(joinedLists(
            selected(project.expressions, [&](const Expr &item) { return indexOf(results, item) < 0; }),
            collected(joinedLists(window.expressions, results),
                      [&](const Expr &part) { return part.is(Expr::Column) && !isOwn(part); })));
        Outline made = node(window, "Project " + listed(inputs), {outline(*window.child())});
        made = node(window, lineOf(window), {made});
        made =
            node(window,
                 "Project " +
                     listed(joinedLists(mapped(joinedLists(inputs, window.expressions), columnFor), results)),
                 {made});
        return node(project, "Project " + listed(project.output), {made});
    }

    static std::string generateLine(const Plan &plan, std::string_view dropped) {
        return fmt::format("Generate {}, {}{}, {}", catalystText(*plan.condition), dropped, plan.isOuter,
                           listed(plan.made));
    }

    std::string lineOf(const Plan &plan) const {
        const Source *source = plan.source.get();
        switch (plan.kind) {
        case Plan::Table: return fmt::format("UnresolvedRelation [{}], [], false", plan.name);
        case Plan::With: return fmt::format("CTE [{}]", plan.name);
        case Plan::LocalRelation:
            return fmt::format("LocalRelation {}{}", source->rows.empty() ? "<empty>, " : "",
                               listed(plan.made));
        case Plan::Range:
            return fmt::format("Range ({}, {}, step={}, splits=Some({}))", source->start, source->end,
                               source->step,
                               source->slices > 0 ? source->slices : context.session->parallelism);
        case Plan::RddRelation: return "LogicalRDD " + listed(plan.made) + ", false";
        case Plan::FileRelation:
            return fmt::format("Relation {} {}", listed(plan.made, ","), source->format->name());
        case Plan::Project:
            return "Project " + (plan.id == 0 && plan.origin == Plan::Origin::WithColumns
                                     ? addedColumns(plan)
                                     : selectList(plan.expressions));
        case Plan::Filter:
            return (plan.child()->is(Plan::Aggregate) && plan.child()->id == 0 ? "UnresolvedHaving "
                                                                               : "Filter ") +
                   catalystText(*plan.condition);
        case Plan::Generate: return generateLine(plan, "");
        case Plan::Expand: return "Expand " + expandArguments(plan.expressions, plan.made);
        case Plan::Aggregate:
            return "Aggregate " + (plan.keys.empty() ? "" : listed(plan.keys) + ", ") +
                   selectList(plan.expressions);
        case Plan::Window: return "Window " + windowArguments(plan.expressions);
        case Plan::Join: return joinLine(plan);
        case Plan::Sort: return fmt::format("Sort {}, {}", listed(plan.keys), plan.isGlobal);
        case Plan::Limit: return fmt::format("{}Limit {}", plan.isGlobal ? "Global" : "Local", plan.count);
        case Plan::Deduplicate:
            return plan.origin == Plan::Origin::SqlDistinct ? "Distinct"
                                                            : "Deduplicate " + listed(distinctKeys(plan));
        case Plan::Union: return "Union false, false";
        case Plan::Intersect:
        case Plan::Except: return fmt::format("{} {}", nameOf(plan), plan.keepsAll);
        case Plan::Repartition:
        case Plan::Coalesce:
            if (plan.keys.empty()) {
                return fmt::format("Repartition {}, {}", plan.count, plan.is(Plan::Repartition));
            }
            return "RepartitionByExpression " + listed(plan.keys) +
                   (plan.count == 0 || plan.origin == Plan::Origin::DefaultCount
                        ? ""
                        : fmt::format(", {}", plan.count));

        case Plan::Hint: return fmt::format("ResolvedHint (strategy={})", plan.name);
        default: return nameOf(plan) + (detailOf(plan).empty() ? "" : " ") + detailOf(plan);
        }
    }

    Context &context;
    PlanPhase phase;
    bool isPython;
};

} // namespace

Outline logicalOutline(Context &context, const Plan &plan, PlanPhase phase, bool isPython) {
    // Spark resolves these as soon as they are called.
    const Plan *written = phase == PlanPhase::Parsed ? plan.written.get() : nullptr;
    const bool isResolvedAtOnce =
        written && (written->children.empty() || (written->is(Plan::Join) && written->condition) ||
                    (written->is(Plan::Alias) && written->name.empty()));
    return LogicalOutliner(context, phase, isPython).outline(written && !isResolvedAtOnce ? *written : plan);
}

} // namespace stagelight::sql
