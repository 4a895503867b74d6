#pragma once

#include "engine/sql/plan/Plan.h"

/// Makes unresolved plans, over children that may be resolved or not; analyse() resolves them.
/// Each takes the span of what the current Runtime is evaluating; see at() for SQL text.
namespace stagelight::sql {

PlanPtr table(std::string name);
/// `WITH name AS (definition) body`. Nest them for several, the first outermost.
PlanPtr with(std::string name, PlanPtr definition, PlanPtr body);
/// What a SELECT without FROM reads.
PlanPtr oneRow();
/// Rows that the driver holds, as from Scala's `Seq(…).toDF`. PySpark parallelizes its lists instead.
PlanPtr localRelation(Schema schema, std::vector<Value> rows);
/// SQL's VALUES, whose columns are col1, col2…
PlanPtr inlineTable(const std::vector<Exprs> &rows);
/// 0 slices asks for the default.
PlanPtr range(std::int64_t start, std::int64_t end, std::int64_t step, int slices);
/// `encode` is as in TypedFunction.
PlanPtr rddRelation(Schema schema, std::shared_ptr<Rdd> rdd, Value encode);
/// `path` is as the program wrote it, for showing.
PlanPtr fileRelation(Schema schema, std::shared_ptr<const FileFormat> format, std::vector<FileEntry> files,
                     std::string path);

/// Its expressions may hold stars, generators such as explode, window functions and aggregates of all rows.
PlanPtr project(PlanPtr child, Exprs expressions);
/// WHERE, and HAVING over an aggregate.
PlanPtr filter(PlanPtr child, ExprPtr condition);
/// `schema` is that of what `encode` makes. `keys` are for FlatMapGroups, and are the child's last columns,
/// which `decode` does not get.
PlanPtr typed(PlanPtr child, TypedFunction function, const Schema &schema = {}, Exprs keys = {});
/// LATERAL VIEW [OUTER] generator qualifier AS names
PlanPtr generate(PlanPtr child, ExprPtr generator, bool isOuter, std::string qualifier,
                 std::vector<std::string> names);

enum class Grouping : std::uint8_t { Plain, Rollup, Cube };
using GroupingSetList = std::vector<std::vector<int>>;
/// Positions among so many keys. None for Plain.
GroupingSetList groupingSetsFor(Grouping grouping, int keys);
/// `outputs` is the whole select list, so a DataFrame's groupBy repeats its keys there.
PlanPtr aggregate(PlanPtr child, Exprs keys, Exprs outputs, Grouping grouping = Grouping::Plain);
/// Gives the keys, then a column for each of the literal `values` and each of the aggregates.
PlanPtr pivot(PlanPtr child, Exprs keys, ExprPtr column, Exprs values, Exprs aggregates);

/// The condition may be null.
PlanPtr join(PlanPtr left, PlanPtr right, JoinType type, ExprPtr condition);
PlanPtr joinUsing(PlanPtr left, PlanPtr right, JoinType type, std::vector<std::string> names);
PlanPtr naturalJoin(PlanPtr left, PlanPtr right, JoinType type);

/// Keys that are not sort orders are ascending.
PlanPtr sort(PlanPtr child, const Exprs &orders, bool isGlobal = true);
PlanPtr limit(PlanPtr child, std::int64_t count);
PlanPtr offset(PlanPtr child, std::int64_t count);
PlanPtr distinct(PlanPtr child);
PlanPtr dropDuplicates(PlanPtr child, Exprs keys);

/// Columns match by position. SQL's plain UNION is distinct(unionAll(…)).
PlanPtr unionAll(PlanPtr left, PlanPtr right);
PlanPtr intersect(PlanPtr left, PlanPtr right, bool keepsAll);
PlanPtr except(PlanPtr left, PlanPtr right, bool keepsAll);

/// 0 partitions asks for spark.sql.shuffle.partitions. Without keys rows are dealt in turn; with sort orders
/// as keys they go by range.
PlanPtr repartition(PlanPtr child, int partitions, Exprs keys = {});
PlanPtr coalesce(PlanPtr child, int partitions);
/// The rows whose draw falls in [low, high): from 0 to the fraction, or one part of randomSplit.
PlanPtr sample(PlanPtr child, double low, double high, bool withReplacement, std::int64_t seed);

/// `df.alias(name)`, or `(…) AS name(columns)`. With an empty name it only renames the columns, as toDF does.
PlanPtr alias(PlanPtr child, std::string name, std::vector<std::string> columns = {});
/// "broadcast", "merge"… `tables` are those that a hint in SQL names; without any, it is about the child.
PlanPtr hint(PlanPtr child, std::string name, std::vector<std::string> tables = {});

} // namespace stagelight::sql
