#pragma once

#include "engine/sql/plan/Expr.h"

#include <map>
#include <set>

/// Walks, compares and rebuilds expressions. None of these looks inside a sub-query's plan.
namespace stagelight::sql {

using ColumnSet = std::set<std::int64_t>;
using Substitutions = std::map<std::int64_t, ExprPtr>;
using ExprTest = std::function<bool(const Expr &)>;
/// Null leaves the expression as it is.
using ExprRewrite = std::function<ExprPtr(const ExprPtr &)>;

/// For columns and plans alike; never 0.
std::int64_t freshId();
/// Refuses an expression that is nested too deeply.
ExprPtr share(Expr expr);

Exprs mapped(const Exprs &exprs, const ExprRewrite &change);
Exprs selected(const Exprs &exprs, const ExprTest &keep);
Exprs joinedLists(Exprs first, const Exprs &second);

/// The same pointer if the children are the same.
ExprPtr withChildren(const ExprPtr &expr, Exprs children);
ExprPtr rewriteUp(const ExprPtr &expr, const ExprRewrite &rewrite);
/// Does not go on into a replacement.
ExprPtr rewriteDown(const ExprPtr &expr, const ExprRewrite &rewrite);
ExprPtr substitute(const ExprPtr &expr, const Substitutions &substitutions);

bool contains(const Expr &expr, const ExprTest &test);
bool contains(const Exprs &exprs, const ExprTest &test);
/// The outermost parts that pass the test, from left to right.
Exprs collected(const Exprs &exprs, const ExprTest &test);
bool containsKind(const Expr &expr, Expr::Kind kind);
Exprs subqueriesIn(const Exprs &exprs);
/// By the first of the function's names.
bool isCall(const Expr &expr, std::string_view name);
bool isAggregateCall(const Expr &expr);
/// Leaves out the function of a window, which is not of the group.
bool containsAggregate(const Expr &expr);
/// The different ones.
Exprs aggregateCalls(const Exprs &exprs);
/// Those that DISTINCT is about: the first, and others unless they are constants.
Exprs distinctArguments(const Expr &call);
/// Whether an aggregate's result may differ with the order of its rows, as a sum of doubles does.
bool mindsOrder(const ExprPtr &call);
bool isGeneratorCall(const Expr &expr);
bool isDeterministic(const Expr &expr);
/// Whether it can be worked out without a row.
bool isConstant(const Expr &expr);
/// Whether they always give the same, whatever their names and places.
bool same(const Expr &left, const Expr &right);
bool sameLists(std::span<const ExprPtr> left, std::span<const ExprPtr> right);
/// The position of an expression that is the same, or -1.
int indexOf(const Exprs &exprs, const Expr &expr);
/// Without repeats, in order.
Exprs withoutRepeats(const Exprs &exprs);

ColumnSet references(const Exprs &exprs);
/// Of columns or aliases.
ColumnSet idsOf(const Exprs &columns);
bool usesOnly(const ExprPtr &expr, const ColumnSet &columns);
/// The operands of nested ANDs. None for null.
Exprs conjuncts(const ExprPtr &condition);

ExprPtr newColumn(const Field &field);
Exprs newColumns(const Schema &schema);
Schema schemaOf(const Exprs &columns);
/// A resolved alias, with a new id unless one is given.
ExprPtr named(const ExprPtr &value, std::string name, std::int64_t id = 0);
/// A column or alias as it is; anything else under its default name.
ExprPtr asNamed(const ExprPtr &value);
/// The column that an alias makes, or a column itself.
ExprPtr columnFor(const ExprPtr &namedValue);
/// A resolved sort order, with nulls least.
ExprPtr typedOrder(const ExprPtr &key, bool ascending);
ExprPtr asNullable(const ExprPtr &column);
const ExprPtr &withoutAlias(const ExprPtr &expr);
/// What each alias of the list stands for.
Substitutions aliasesIn(const Exprs &exprs);

} // namespace stagelight::sql
