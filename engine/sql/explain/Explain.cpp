#include "engine/sql/explain/Explain.h"

#include "engine/sql/explain/Outline.h"
#include "engine/sql/optimizer/Optimizer.h"
#include "engine/sql/planner/Planner.h"
#include "engine/value/ProgramError.h"

#include <fmt/format.h>

#include <map>

namespace stagelight::sql {
namespace {

/// Steps that follow each other and can all generate code become one function, numbered after those beneath
/// it.
void numberCodeStages(Outline &node, int &latest, std::vector<Outline *> *stage) {
    const bool generates = node.generatesCode && (stage || node.name != "LocalTableScan");
    std::vector<Outline *> own;
    std::vector<Outline *> *members = !generates ? nullptr : stage ? stage : &own;
    if (members) {
        members->push_back(&node);
    }
    for (Outline &child : node.children) {
        numberCodeStages(child, latest, node.name == "SortMergeJoin" ? nullptr : members);
    }
    latest += own.empty() ? 0 : 1;
    for (Outline *member : own) {
        member->codeStage = latest;
    }
}

void reuseExchanges(Outline &node, std::map<int, std::string> &seen) {
    if (node.identity >= 0 && !seen.try_emplace(node.identity, node.line).second) {
        node = {.name = "ReusedExchange",
                .line = fmt::format("ReusedExchange {}, {}", listed(node.output), seen.at(node.identity)),
                .output = node.output,
                .facts = {counted("Output", node.output)},
                .identity = node.identity};
    }
    for (Outline &child : node.children) {
        reuseExchanges(child, seen);
    }
}

std::string plainLine(const Outline &node) {
    return (node.codeStage > 0 ? fmt::format("*({}) ", node.codeStage) : "") + node.line;
}

std::string numberedLine(const Outline &node) {
    return fmt::format("{}{}{} ({})", node.codeStage > 0 ? "* " : "", node.name, node.qualifier, node.number);
}

using LineOf = std::string (*)(const Outline &);

std::string treeText(const Outline &node, LineOf lineOf = plainLine, const std::string &indent = {}) {
    std::string text = lineOf(node) + '\n';
    const auto add = [&](const std::vector<Outline> &nodes, const std::string &margin) {
        for (const Outline &each : nodes) {
            const bool isLast = &each == &nodes.back();
            if (lineOf == plainLine || each.name != "Subquery") {
                text += margin + (isLast ? "+- " : ":- ") +
                        treeText(each, lineOf, margin + (isLast ? "   " : ":  "));
            }
        }
    };
    add(node.inner, indent + (node.children.empty() ? "   " : ":  "));
    add(node.children, indent);
    return text;
}

/// The formatted mode: a tree of numbered names, then a section for each.
class Sections {
public:
    std::string write(Outline &root) {
        std::string text = body(root);
        for (std::size_t index = 0; index < subqueries.size(); ++index) {
            const auto [host, subquery] = subqueries[index];
            text +=
                fmt::format("{}Subquery:{} Hosting operator id = {} Hosting Expression = {}\n",
                            index == 0 ? "===== Subqueries =====\n\n" : "", index + 1, host, subquery->line);
            text += (subquery->children.empty() ? "" : body(subquery->children.front())) + '\n';
        }
        return text;
    }

private:
    std::string body(Outline &root) {
        const std::string sections = describe(root);
        return treeText(root, numberedLine) + "\n\n" + sections;
    }

    std::string describe(Outline &node) {
        std::string text;
        const auto place = std::ssize(subqueries);
        for (Outline &child : node.children) {
            text += describe(child);
        }
        node.number = ++latest;
        const int first = numbers.try_emplace(node.identity, node.number).first->second;
        text += fmt::format("({}) {}{}\n", node.number, node.name,
                            node.name == "ReusedExchange" ? fmt::format(" [Reuses operator id: {}]", first)
                            : node.codeStage > 0          ? fmt::format(" [codegen id : {}]", node.codeStage)
                                                          : "");
        for (const std::string &fact : node.facts) {
            text += fact + '\n';
        }
        text += '\n';
        for (auto next = place; Outline & inner : node.inner) {
            if (inner.name == "Subquery") {
                subqueries.emplace(subqueries.begin() + next++, node.number, &inner);
            } else {
                text += describe(inner);
            }
        }
        return text;
    }

    int latest = 0;
    std::map<int, int> numbers; ///< Of the first exchange with each identity.
    std::vector<std::pair<int, Outline *>> subqueries;
};

} // namespace

void settleOutline(Outline &root) {
    int latest = 0;
    numberCodeStages(root, latest, nullptr);
    std::map<int, std::string> seen;
    reuseExchanges(root, seen);
}

std::string explain(Context &context, const PlanPtr &plan, std::string_view givenMode, bool isPython) {
    const std::string mode = foldName(givenMode);
    if (mode == "codegen") {
        unsupported("explain in the mode 'codegen'",
                    "Stagelight generates no Java. Use the mode 'formatted'.");
    }
    if (mode != "simple" && mode != "extended" && mode != "formatted" && mode != "cost") {
        fail("IllegalArgumentException", fmt::format("Unknown explain mode: {}.", givenMode),
             "Write simple, extended, formatted or cost.");
    }
    const PlanPtr optimised = optimiseForExplain(context, plan);
    Outline physical = physicalOutline(context, *Planner(context, true).planForDriver(optimised),
                                       {isPython, mode != "simple"});
    const auto logical = [&](const PlanPtr &shown, PlanPhase phase) {
        return treeText(logicalOutline(context, *shown, phase, isPython)) + '\n';
    };
    std::string text;
    if (mode == "extended") {
        std::vector<std::string> columns;
        for (const ExprPtr &column : plan->output) {
            columns.push_back(column->name + ": " + column->type.simpleString());
        }
        const std::string list = listed(std::move(columns));
        text = fmt::format("== Parsed Logical Plan ==\n{}== Analyzed Logical Plan ==\n{}\n{}",
                           logical(plan, PlanPhase::Parsed), list.substr(1, list.size() - 2),
                           logical(plan, PlanPhase::Analyzed));
    }
    if (mode == "extended" || mode == "cost") {
        text += "== Optimized Logical Plan ==\n" +
                logical(optimised, mode == "cost" ? PlanPhase::Costed : PlanPhase::Optimized);
    }
    return text + "== Physical Plan ==\n" +
           (mode == "formatted" ? Sections().write(physical)
                                : treeText(physical) + (mode == "extended" ? "" : "\n"));
}

} // namespace stagelight::sql
