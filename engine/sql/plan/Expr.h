#pragma once

#include "engine/sql/types/DataType.h"
#include "engine/syntax/Span.h"
#include "engine/value/Value.h"

#include <functional>

namespace stagelight::sql {

struct Expr;
struct Function;
struct Plan;
using ExprPtr = std::shared_ptr<const Expr>;
using Exprs = std::vector<ExprPtr>;
using PlanPtr = std::shared_ptr<const Plan>;

/// The rows that a window function sees, counted from the current one, which is 0.
struct WindowFrame {
    static constexpr std::int64_t unboundedPreceding = INT64_MIN;
    static constexpr std::int64_t unboundedFollowing = INT64_MAX;

    bool byRows = true; ///< Otherwise a range of the ordering's values.
    std::int64_t start = unboundedPreceding;
    std::int64_t end = unboundedFollowing;
    bool operator==(const WindowFrame &) const = default;
};

/// A function of the program's, used as a column.
struct UserFunction {
    std::string name;
    Field result;
    /// The types that the arguments are cast to. Empty to take them as they are.
    std::vector<DataType> parameters;
    /// Called on the driver with the arguments' types. It gives a serializable function from one row of
    /// arguments to one value, both held as DataType describes. It is called through Object::callOnEach.
    std::function<Value(const Schema &arguments)> bind;
};

/// A node of an expression, which never changes once made. Analysis turns one that is as the program wrote it
/// into one whose columns, functions and types are known. Make them with the functions in Expressions.h.
struct Expr {
    enum class Kind : std::uint8_t {
        Name,    ///< An unresolved column: `path`.
        Star,    ///< Unresolved: every column, of the table or struct at `path` if there is one.
        Ordinal, ///< Unresolved: the position `id`, from 1, in GROUP BY or ORDER BY.
        Item,    ///< Unresolved: a field, element or map value of the first child, named by the second.
        Literal,
        Column,   ///< A resolved column: `id`, called `name`, of the table at `path`.
        Outer,    ///< The same, of the query around a sub-query.
        Call,     ///< The function or operator `name`.
        UserCall, ///< `user`; once resolved, `value` is what its bind() gave.
        Cast,
        Case, ///< Children: condition, result, condition, result…, and perhaps a last result.
        Alias,
        SortOrder,
        Window,         ///< Children: the function, `id` partition keys, then sort orders.
        ScalarSubquery, ///< `plan`
        Exists,         ///< `plan`
        InSubquery,     ///< `plan`; the children are what is looked for.
        Lambda,         ///< Children: the body, then a Variable for each name in `path` once resolved.
        Variable, ///< A lambda's parameter `name`; `id` counts the parameters that are in scope before it.
    };
    using enum Kind;

    bool is(Kind other) const { return kind == other; }

    Kind kind = Literal;
    Span span;
    Exprs children;
    std::string name;
    std::vector<std::string> path;
    std::int64_t id = 0;
    std::int64_t planId = 0; ///< Of the DataFrame that a Column was taken from, as in `df["age"]`.

    bool resolved = false;
    DataType type;
    bool nullable = true;

    Value value;
    const Function *function = nullptr;
    std::shared_ptr<const UserFunction> user;
    PlanPtr plan;
    std::optional<WindowFrame> frame;
    bool distinct = false; ///< count(DISTINCT x)
    bool isTry = false;    ///< A cast that gives null instead of failing.
    /// A cast or alias that names leave out, a call whose `name` is all its text, or a window whose frame is
    /// from SQL.
    bool isImplicit = false;
    bool isMethod = false; ///< A call that was written as a method or an operator of a Column.
    bool ascending = true;
    bool nullsFirst = true;
    int depth = 1;
    std::int64_t size = 1; ///< A shared part counts each time it is used.
};

} // namespace stagelight::sql
