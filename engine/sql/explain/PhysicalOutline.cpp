// Physical plans as Spark prints them. It has a few steps that ours do as part of others.

#include "engine/sql/Context.h"
#include "engine/sql/explain/Outline.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/planner/Assembler.h"
#include "engine/sql/planner/CachedTable.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

/// A step that has one input, passes its columns on, and shows its arguments after its name.
Outline stepAbove(Outline child, const std::string &name, const std::string &arguments,
                  bool generatesCode = false) {
    Outline made{.name = name,
                 .line = name + " " + arguments,
                 .output = child.output,
                 .facts = {counted("Input", child.output), "Arguments: " + arguments},
                 .generatesCode = generatesCode};
    made.children.push_back(std::move(child));
    return made;
}

Outline sortAbove(Outline child, const Exprs &orders, bool isGlobal = false) {
    return stepAbove(std::move(child), "Sort", fmt::format("{}, {}, 0", listed(orders), isGlobal), true);
}

/// An expression that prints as this text.
ExprPtr verbatim(std::string_view text) {
    return stringLiteral(text);
}

/// Spark makes all zeros and all NaNs alike before it hashes them.
ExprPtr normalized(const ExprPtr &key) {
    return key->type.isReal()
               ? verbatim("knownfloatingpointnormalized(normalizenanandzero(" + catalystText(*key) + "))")
               : key;
}

Exprs ascendingBy(const Exprs &keys) {
    return mapped(keys, [](const ExprPtr &key) { return typedOrder(key, true); });
}

bool isAlreadyOrdered(const PhysicalPlan &step, const Exprs &orders) {
    const auto startsWithOrders = [&](const Exprs &own) {
        return own.size() >= orders.size() && sameLists(std::span(own).first(orders.size()), orders);
    };
    if (step.name == "Sort") {
        return startsWithOrders(step.expressions);
    }
    if (step.name == "SortMergeJoin" || step.name == "SortAggregate") {
        const std::string &type = step.shown.mode;
        return (type != "FullOuter" && type != "RightOuter" &&
                startsWithOrders(ascendingBy(step.shown.keys[0]))) ||
               ((type == "Inner" || type == "RightOuter") &&
                startsWithOrders(ascendingBy(step.shown.keys[1])));
    }
    if (step.name == "Range") {
        return step.partitioning.follows(orders);
    }
    return (step.name == "Project" || step.name == "Filter" || step.name == "Window") &&
           isAlreadyOrdered(*step.child(), orders);
}

/// What Spark calls the parts of an aggregate's state.
Schema stateFields(const Expr &call) {
    const Aggregation &how = *call.function->aggregation;
    Schema fields = how.holdsObjects ? Schema{{"buf"}} : how.stateOf(call);
    if (fields.front().name == "moment") {
        return {{"n"}, {"avg"}, {"m2"}};
    }
    fields.back().name = fields.back().name == "seen" ? "valueSet" : fields.back().name;
    return fields;
}

class PhysicalOutliner {
public:
    PhysicalOutliner(Context &context, PhysicalStyle style)
        : context(context), assembler(context), style(style) {}

    /// `filters` are those directly above a scan, and `wanted` the columns that the steps above it name.
    Outline outline(const PhysicalPlan &step, const Exprs &filters = {}, const Exprs &wanted = {}) {
        const std::string &name = step.name;
        if (name == "FileScan") {
            return scanOutline(step, filters);
        }
        if (name == "InMemoryTableScan") {
            return cacheScan(step, filters, wanted);
        }
        if (step.children.empty()) {
            return source(step);
        }
        if (name == "Project" || name == "Filter") {
            return rowByRow(step, wanted);
        }
        if (name.ends_with("Aggregate")) {
            return aggregate(step);
        }
        if (name == "Union") {
            return {.name = name,
                    .line = name,
                    .children = outlines(step.children),
                    .output = catalystTexts(step.output)};
        }
        return step.children.size() == 2 ? join(step) : other(step, outline(*step.child()));
    }

private:
    std::vector<Outline> outlines(const std::vector<PhysicalPtr> &steps) {
        std::vector<Outline> made;
        std::ranges::transform(steps, std::back_inserter(made),
                               [&](const PhysicalPtr &step) { return outline(*step); });
        return made;
    }

    Outline source(const PhysicalPlan &step) const {
        Outline made{.name = step.name,
                     .line = step.name + listed(step.output, ","),
                     .output = catalystTexts(step.output),
                     .generatesCode = true};
        std::string arguments = listed(step.output);
        const Source *read = step.shown.source.get();
        if (step.name == "Range") {
            const int slices = read->slices > 0 ? read->slices : context.session->parallelism;
            const std::string numbers =
                fmt::format("Range ({}, {}, step={}, splits=", read->start, read->end, read->step);
            made.line = fmt::format("{}{})", numbers, slices);
            arguments = fmt::format("{}Some({}))", numbers, slices);
        } else if (step.name == "LocalTableScan") {
            arguments = (read->rows.empty() ? "<empty>, " : "") + arguments;
            made.line = step.name + " " + arguments;
        } else if (step.existing) {
            arguments += fmt::format(
                ", MapPartitionsRDD[{}] at {}, ExistingRDD, UnknownPartitioning(0)", step.existing->spark.id,
                style.isPython ? "applySchemaToPythonRDD at NativeMethodAccessorImpl.java:0"
                               : "createDataFrame");
        }
        made.facts = {counted("Output", made.output), "Arguments: " + arguments};
        return made;
    }

    Outline cacheScan(const PhysicalPlan &step, const Exprs &filters, const Exprs &wanted) const {
        const auto isColumn = [](const Expr &part) { return part.is(Expr::Column); };
        Exprs columns = wanted.empty() ? step.shown.results
                                       : withoutRepeats(collected(joinedLists(wanted, filters), isColumn));
        if (!wanted.empty() && !sameLists(columns, wanted)) {
            std::ranges::sort(columns, {}, &Expr::name);
        }
        const std::string arguments = listed(columns) + (filters.empty() ? "" : ", " + listed(filters));
        return {.name = step.name,
                .line = step.name + " " + arguments,
                .inner = {cachedOutline(context, *step.cached, step.output, style.isPython)},
                .output = catalystTexts(columns),
                .facts = {counted("Output", catalystTexts(columns)), "Arguments: " + arguments}};
    }

    /// Python's functions run in a step of their own, whose results the expressions then name.
    Outline withPythonStep(Outline child, Exprs &exprs) const {
        Exprs calls;
        Exprs results;
        exprs = mapped(exprs, [&](const ExprPtr &expr) {
            return rewriteDown(expr, [&](const ExprPtr &part) -> ExprPtr {
                if (!style.isPython || !part->is(Expr::UserCall)) {
                    return nullptr;
                }
                calls.push_back(newColumn({catalystText(*part), part->type}));
                return results.emplace_back(
                    newColumn({fmt::format("pythonUDF{}", results.size()), part->type}));
            });
        });
        if (calls.empty()) {
            return child;
        }
        Outline made = stepAbove(std::move(child), "BatchEvalPython", listed(calls) + ", " + listed(results));
        std::ranges::move(catalystTexts(results), std::back_inserter(made.output));
        return made;
    }

    std::vector<Outline> takeSubqueries(const PhysicalPlan &step, Exprs &exprs) {
        std::vector<Outline> found;
        exprs = mapped(exprs, [&](const ExprPtr &expr) {
            return rewriteDown(expr, [&](const ExprPtr &part) -> ExprPtr {
                if (!part->plan) {
                    return nullptr;
                }
                Outline inner = outline(*step.subqueries.at(part->plan.get()));
                settleOutline(inner);
                found.push_back(
                    {.name = "Subquery",
                     .line = fmt::format("Subquery scalar-subquery#{}, [id=#{}]", part->plan->id, freshId()),
                     .children = {inner}});
                // The scan beneath has the same filter, and gets the sub-query first.
                return verbatim(
                    (step.name == "Filter" && step.child()->name == "FileScan" ? "ReusedSubquery " : "") +
                    found.back().line);
            });
        });
        return found;
    }

    Outline rowByRow(const PhysicalPlan &step, const Exprs &wanted) {
        const bool isFilter = step.name == "Filter";
        const bool isOverScan =
            isFilter && step.child()->name.ends_with("Scan") && step.child()->name != "LocalTableScan";
        Exprs exprs = isOverScan ? Exprs{conjunction(conjuncts(step.expressions[0]))} : step.expressions;
        std::vector<Outline> subqueries = takeSubqueries(step, exprs);
        Outline child = withPythonStep(
            outline(*step.child(), isOverScan ? conjuncts(exprs[0]) : Exprs(), isFilter ? wanted : exprs),
            exprs);
        if (isFilter && step.child()->name == "FileScan") {
            exprs = {conjunction(selected(
                conjuncts(exprs[0]), [&](const Expr &each) { return !isOfFolders(*step.child(), each); }))};
        }
        if (isFilter ? !exprs[0] : catalystTexts(exprs) == child.output) {
            return child;
        }
        if (child.line.starts_with("FileScan") && isFilter) {
            child.inner = subqueries;
            for (Outline &subquery : subqueries) {
                subquery = {.name = "Subquery", .line = "ReusedSubquery " + subquery.line};
            }
        }
        const std::string text = isFilter ? catalystText(*exprs[0]) : listed(exprs);
        Outline made = stepAbove(std::move(child), step.name, text,
                                 !contains(exprs, [](const Expr &part) { return part.is(Expr::Lambda); }));
        made.inner = std::move(subqueries);
        if (isFilter) {
            made.facts.back() = "Condition : " + text;
        } else {
            made.facts = {counted("Output", catalystTexts(exprs)), made.facts.front()};
            made.output = catalystTexts(step.output);
        }
        return made;
    }

    Outline aggregate(const PhysicalPlan &step) {
        const PhysicalPlan::Shown &shown = step.shown;
        const bool isFinal = shown.mode == "final";
        const bool isFirst = !isFinal && step.child()->shown.mode != "partial" &&
                             step.setting.find("merge") == std::string::npos;
        const bool sorts = step.name == "SortAggregate";
        Outline child = outline(*step.child());
        if (sorts && !shown.keys[0].empty() && !isAlreadyOrdered(*step.child(), ascendingBy(shown.keys[0]))) {
            child = sortAbove(std::move(child), ascendingBy(shown.keys[0]));
        }
        std::vector<std::string> keys = catalystTexts(shown.keys[0]);
        for (std::size_t key = 0; isFirst && key < keys.size(); ++key) {
            keys[key] = shown.keys[0][key]->type.isReal()
                            ? catalystText(*normalized(shown.keys[0][key])) + " AS " + keys[key]
                            : keys[key];
        }
        std::vector<std::string> functions;
        Exprs attributes;
        for (const ExprPtr &call : shown.calls) {
            functions.push_back((isFinal                     ? ""
                                 : isFirst || call->distinct ? "partial_"
                                                             : "merge_") +
                                catalystText(*call));
            attributes = joinedLists(attributes, newColumns(isFinal ? Schema{{functions.back(), call->type}}
                                                                    : stateFields(*call)));
        }
        const Exprs results =
            !isFinal
                ? joinedLists(shown.keys[0], attributes)
                : mapped(shown.results, [&](const ExprPtr &item) {
                      if (withoutAlias(item)->is(Expr::Column) && withoutAlias(item)->name == item->name) {
                          return columnFor(item);
                      }
                      return rewriteDown(item, [&](const ExprPtr &part) {
                          return isAggregateCall(*part) ? attributes[indexOf(shown.calls, *part)] : nullptr;
                      });
                  });
        Outline made = stepAbove(std::move(child), step.name, "",
                                 step.name == "HashAggregate" || (sorts && keys.empty()));
        made.output = catalystTexts(isFinal ? step.output : results);
        made.line = fmt::format("{}({}={}, functions={}{})", step.name, sorts ? "key" : "keys", listed(keys),
                                listed(functions), style.isVerbose ? ", output=" + listed(made.output) : "");
        made.facts = {made.facts.front(), counted("Keys", keys), counted("Functions", functions),
                      counted("Aggregate Attributes", catalystTexts(attributes)),
                      counted("Results", catalystTexts(results))};
        return made;
    }

    /// The keys by their positions in the rows that are sent.
    static std::string broadcastMode(const PhysicalPlan &side, const Exprs &keys, bool isNullAware) {
        if (keys.empty()) {
            return "IdentityBroadcastMode";
        }
        const Exprs tests = side.name == "Filter" ? conjuncts(side.expressions[0]) : Exprs();
        const auto positional = [&](const ExprPtr &part) -> ExprPtr {
            if (!part->is(Expr::Column)) {
                return nullptr;
            }
            const bool mayBeNull = part->nullable && indexOf(tests, *applied("isnotnull", {part})) < 0;
            return verbatim(fmt::format("input[{}, {}, {}]", indexOf(side.output, *part),
                                        part->type.simpleString(), mayBeNull));
        };
        const Exprs bound = mapped(keys, [&](const ExprPtr &key) {
            const ExprPtr wide =
                keys.size() == 1 && key->type.isIntegral() ? converted(key, DataType::Long) : key;
            return rewriteDown(wide, positional);
        });
        return fmt::format("HashedRelationBroadcastMode(List({}),{})", fmt::join(catalystTexts(bound), ", "),
                           isNullAware);
    }

    Outline join(const PhysicalPlan &step) {
        const PhysicalPlan::Shown &shown = step.shown;
        const std::string type = shown.mode.substr(0, shown.mode.find(' '));
        const bool isNullAware = type != shown.mode;
        Outline made{.name = step.name, .generatesCode = step.name != "CartesianProduct"};
        std::string build;
        for (std::size_t side = 0; side < 2; ++side) {
            const PhysicalPlan &input = *step.children[side];
            const bool isSent = input.name == "BroadcastExchange";
            Outline child = outline(isSent ? *input.child() : input);
            if (isSent) {
                build = side == 0 ? "BuildLeft" : "BuildRight";
                child = exchange(std::move(child), input,
                                 broadcastMode(*input.child(), shown.keys.at(side), isNullAware));
            }
            made.children.push_back(std::move(child));
        }
        const std::string condition = shown.calls.empty() ? "" : catalystText(*shown.calls[0]);
        const std::string ending = condition.empty() ? "" : ", " + condition;
        const std::array keys{catalystTexts(mapped(shown.keys[0], normalized)),
                              catalystTexts(mapped(shown.keys[1], normalized))};
        made.output = catalystTexts(step.output);
        made.qualifier = " " + type + (build.empty() ? "" : " " + build);
        if (!keys[0].empty()) {
            made.line =
                fmt::format("{} {}, {}, {}{}", step.name, listed(keys[0]), listed(keys[1]), type,
                            build.empty() ? ending : fmt::format(", {}{}, {}", build, ending, isNullAware));
            made.facts = {counted("Left keys", keys[0]), counted("Right keys", keys[1])};
        } else {
            made.line = step.name + (build.empty() ? (condition.empty() ? "" : " " + condition)
                                                   : fmt::format(" {}, {}{}", build, type, ending));
        }
        made.facts.insert(made.facts.end(), {"Join type: " + type,
                                             "Join condition: " + (condition.empty() ? "None" : condition)});
        return made;
    }

    Outline exchange(Outline child, const PhysicalPlan &step, const std::string &how) {
        Outline made =
            stepAbove(std::move(child), step.name, fmt::format("{}, [plan_id={}]", how, freshId()));
        made.identity = assembler.identityOf(step);
        return made;
    }

    static std::string placing(const PhysicalPlan &step) {
        if (step.expressions.empty()) {
            return step.detail;
        }
        const bool isHashed = step.partitioning.kind == Partitioning::Kind::Hash;
        return fmt::format("{}partitioning({}, {})", isHashed ? "hash" : "range",
                           fmt::join(catalystTexts(step.expressions), ", "), step.setting);
    }

    static Outline top(const PhysicalPlan &step, Outline child) {
        // Spark's one step holds the shuffle that ours has between two.
        if (step.label.starts_with("final")) {
            return child.name == "Exchange" ? child.children[0] : child;
        }
        const Exprs &orders = step.shown.keys[0];
        const Exprs &items = step.shown.results.empty() ? step.output : step.shown.results;
        Outline made = stepAbove(std::move(child), step.name,
                                 fmt::format("{}, {}, {}", step.setting, listed(orders), listed(items)));
        made.line = fmt::format("{}(limit={}, orderBy={}, output={})", step.name,
                                step.setting + (step.shown.mode.empty() ? "" : ", offset=" + step.shown.mode),
                                listed(orders, ","), listed(mapped(items, columnFor), ","));
        return made;
    }

    Outline other(const PhysicalPlan &step, Outline child) {
        const std::string &name = step.name;
        const Exprs &exprs = step.expressions;
        if (name == "Exchange") {
            return exchange(std::move(child), step, placing(step) + ", " + step.shown.mode);
        }
        if (name == "Sort") {
            return isAlreadyOrdered(*step.child(), exprs)
                       ? child
                       : sortAbove(std::move(child), exprs, step.shown.mode == "global");
        }
        if (name == "TakeOrderedAndProject") {
            return top(step, std::move(child));
        }
        std::string arguments = step.detail;
        if (name == "Window") {
            if (!step.shown.calls.empty()) {
                child = stepAbove(std::move(child), "WindowGroupLimit",
                                  groupLimitArguments(*exprs[0]->children[0], step.shown.calls[0],
                                                      step.shown.mode + ", Final"));
            }
            arguments = windowArguments(exprs);
        } else if (name == "WindowGroupLimit") {
            arguments = groupLimitArguments(*exprs[0], exprs[0]->children[0], step.setting + ", Partial");
        } else if (name == "Generate") {
            const Exprs kept(exprs.begin(), exprs.end() - 1);
            arguments = fmt::format("{}, {}{}, {}", catalystText(*exprs.back()),
                                    kept.empty() ? "" : listed(kept) + ", ", !step.setting.empty(),
                                    listed(Exprs(step.output.begin() + std::ssize(kept), step.output.end())));
        } else if (name == "Expand") {
            arguments = expandArguments(exprs, step.output);
        } else if (name == "GlobalLimit") {
            arguments += ", 0";
        } else if (!step.shown.mode.empty()) {
            arguments += ", " + step.shown.mode;
        }
        Outline made = stepAbove(std::move(child), name, arguments,
                                 name == "Generate" || name == "Expand" || name == "Sample" ||
                                     name.ends_with("alLimit"));
        if (!sameLists(step.output, step.child()->output)) {
            made.output = catalystTexts(step.output);
        }
        return made;
    }

    Context &context;
    Assembler assembler;
    PhysicalStyle style;
};

} // namespace

Outline physicalOutline(Context &context, const PhysicalPlan &plan, PhysicalStyle style) {
    Outline root = PhysicalOutliner(context, style).outline(plan);
    settleOutline(root);
    return root;
}

Outline cachedOutline(Context &context, const CachedTable &table, const Exprs &columns, bool isPython) {
    const std::string arguments = listed(columns) + ", StorageLevel(disk, memory, deserialized, 1 replicas)";
    return {.name = "InMemoryRelation",
            .line = "InMemoryRelation " + arguments,
            .inner = {physicalOutline(context, *table.explained, {isPython, true})},
            .facts = {"Arguments: " + arguments}};
}

} // namespace stagelight::sql
