#pragma once

#include "engine/sql/planner/PhysicalPlan.h"

namespace stagelight::sql {

class Context;

/// One node of a plan, in the words of Spark's explain.
struct Outline {
    std::string name;
    std::string line;
    std::vector<Outline> children;
    std::vector<Outline> inner; ///< Sub-queries and cached plans, which are set further in.
    std::vector<std::string> output;
    /// For the formatted mode: what follows the name in the tree, and the lines of its section.
    std::string qualifier;
    std::vector<std::string> facts;
    bool generatesCode = false;
    int codeStage = 0; ///< From 1: the generated function that it is part of.
    int identity = -1; ///< The same for exchanges that can stand in for each other.
    int number = 0;
};

enum class PlanPhase : std::uint8_t { Parsed, Analyzed, Optimized, Costed };
Outline logicalOutline(Context &context, const Plan &plan, PlanPhase phase, bool isPython);

struct PhysicalStyle {
    bool isPython = false;
    bool isVerbose = false; ///< Aggregates list their output.
};
Outline physicalOutline(Context &context, const PhysicalPlan &plan, PhysicalStyle style);
Outline cachedOutline(Context &context, const CachedTable &table, const Exprs &columns, bool isPython);
Outline scanOutline(const PhysicalPlan &scan, const Exprs &conditions);
/// Whether it uses only columns that come from the names of folders.
bool isOfFolders(const PhysicalPlan &scan, const Expr &expr);
/// Numbers the stages of generated code, and puts ReusedExchange in place of repeats.
void settleOutline(Outline &root);

/// As Catalyst prints an expression, resolved or not: "(salary#3 > 10)".
std::string catalystText(const Expr &expr);
std::vector<std::string> catalystTexts(const Exprs &exprs);
/// In square brackets, with only the first of very many.
std::string listed(std::vector<std::string> items, std::string_view separator = ", ");
inline std::string listed(const Exprs &exprs, std::string_view separator = ", ") {
    return listed(catalystTexts(exprs), separator);
}
/// "Input [2]: [a#1, b#2]"
std::string counted(std::string_view label, const std::vector<std::string> &items);
/// A window's functions, then its keys and its order.
std::string windowArguments(const Exprs &windows);
/// The rows that Expand makes of each row, then its columns.
std::string expandArguments(const Exprs &cells, const Exprs &columns);
/// The call of rank, row_number or dense_rank for a window, with its keys and order before it.
std::string groupLimitArguments(const Expr &window, const ExprPtr &ranking, std::string_view limit);

} // namespace stagelight::sql
