#pragma once

#include "engine/host/Files.h"
#include "engine/sql/plan/Expr.h"

namespace stagelight {
class Rdd;
}

namespace stagelight::sql {

class FileFormat;
struct CachedTable;

enum class JoinType : std::uint8_t { Inner, Cross, Left, Right, Full, Semi, Anti, Existence };

/// What the program has asked for one side of a join.
enum class JoinHint : std::uint8_t { None, Broadcast, Merge };

/// A function of the program's over the objects of a Dataset. All three parts are serializable functions of
/// one argument, called through Object::callOnEach; rows reach `decode` as Column::fields.
struct TypedFunction {
    enum class Mode : std::uint8_t {
        Map,
        FlatMap,
        Filter,        ///< Has no `encode` and no schema.
        MapPartitions, ///< From the language's iterator to anything that has items.
        AppendColumns, ///< Adds the result's columns after the row's own, as groupByKey does with its key.
        FlatMapGroups, ///< From a pair of a key and the language's iterator to anything that has items.
    };

    Mode mode = Mode::Map;
    Value decode; ///< From a row to an object. Unbound to pass the first column as it is.
    Value function;
    Value encode;     ///< From an object to a row. Unbound where the object is the only column as it is.
    Value decodeKey;  ///< For FlatMapGroups: as `decode`, from a row of the keys.
    std::string name; ///< Of the call, where it is not the mode's: "mapGroups".
};

/// Where the rows of a leaf come from. Copies of a plan share it.
struct Source {
    Schema schema;
    std::vector<Value> rows;
    std::int64_t start = 0;
    std::int64_t end = 0;
    std::int64_t step = 1;
    int slices = 0;
    std::shared_ptr<Rdd> rdd;
    Value encode;
    std::shared_ptr<const FileFormat> format;
    std::vector<FileEntry> files;
    std::string path;
    std::shared_ptr<CachedTable> cached;
};

/// A node of a logical plan, which never changes once made. Make them with the functions in Plans.h.
struct Plan {
    enum class Kind : std::uint8_t {
        Table,  ///< Unresolved: the view `name`.
        With,   ///< Unresolved: the second child, in which `name` means the first.
        Pivot,  ///< Unresolved: `keys`, then the pivoted column as `condition`, `values` and `expressions`.
        Values, ///< Unresolved: rows of `count` `expressions` each.
        OneRow,
        LocalRelation,
        Range,
        RddRelation,
        FileRelation,
        CachedRelation,
        Project,
        Filter,
        Typed,
        Generate,  ///< Each row, with each of the rows that the generator `condition` makes from it.
        Expand,    ///< Each row once for each run of output.size() `expressions`.
        Aggregate, ///< `expressions` for each group of `keys`.
        Window,    ///< Each row with `expressions`, whose windows all partition and order alike.
        Join,
        Sort,
        Limit,
        Offset,
        Deduplicate, ///< By `keys`, or by every column.
        Union,
        Intersect,
        Except,
        Repartition, ///< Into `count` partitions, by `keys` if any, which are sort orders for ranges.
        Coalesce,
        Sample,
        Alias,
        Hint,
    };
    using enum Kind;
    /// How it came about, where Spark's rules or its way of printing plans tell the difference.
    enum class Origin : std::uint8_t { Plain, View, Subquery, WithColumns, SqlDistinct, DefaultCount };

    bool is(Kind other) const { return kind == other; }
    const PlanPtr &child() const { return children.front(); }
    Schema schema() const;

    Kind kind = OneRow;
    Origin origin = Origin::Plain;
    Span span;
    std::vector<PlanPtr> children;
    Exprs expressions;
    Exprs keys;
    ExprPtr condition;
    Exprs values;

    /// Set by analysis.
    std::int64_t id = 0;
    PlanPtr written; ///< At the root: the plan that this was resolved from.
    Exprs output;
    /// The columns that this node makes, other than by aliases.
    Exprs made;
    /// Columns that only a qualified name finds: those that USING merged.
    Exprs hidden;

    std::string name;
    std::vector<std::string> names;
    std::array<JoinHint, 2> hints{};
    std::int64_t count = 0;
    JoinType joinType = JoinType::Inner;
    bool isNatural = false;   ///< A join on all common names, or a pivot by all other columns.
    bool isNullAware = false; ///< The anti join of NOT IN.
    bool isOuter = false;     ///< A generator that keeps rows from which it makes nothing.
    bool isGlobal = true;     ///< A sort across partitions.
    bool keepsAll = false;    ///< INTERSECT ALL and EXCEPT ALL.
    bool withReplacement = false;
    double low = 0;
    double high = 0;
    std::vector<std::vector<int>> groupingSets; ///< Positions in `keys`.
    std::shared_ptr<const Source> source;
    std::shared_ptr<const TypedFunction> typed;
    int depth = 1;
    std::int64_t size = 1; ///< Counting a shared branch each time.
};

} // namespace stagelight::sql
