#pragma once

#include "engine/operations/Operation.h"
#include "engine/sql/Context.h"

namespace stagelight::sql {

/// A resolved plan on its way to running: it is optimized, planned and turned into RDDs when first needed.
/// Each physical operator becomes an operator of the trace. A DataFrame keeps its Query for collect(), so
/// that collecting again skips the stages that have run, as in Spark; every other action makes a new one.
class Query {
public:
    /// Rows on the driver, and the action that brought them, whose returned() the caller should call.
    struct Result {
        std::vector<Value> rows;
        Operation action;
    };

    Query(Context &context, PlanPtr plan);
    ~Query();

    /// `action` is the name of the program's call. A limit at the top reads one partition, then more.
    Result collect(std::string action);
    /// The rows as an RDD, for `.rdd`, foreach and writing. Its records are what `decode` makes of the rows:
    /// see TypedFunction. Where that is Unbound they are the rows, and batches have Column::fields. `name` is
    /// that of the operator that does so.
    RddPtr toRdd(std::string name, Value decode);

private:
    struct State;
    std::unique_ptr<State> state;
};

/// The first rows: take, head, first and show.
Query::Result take(Context &context, const PlanPtr &plan, std::int64_t count, std::string action);
/// Its only row has one column, the count.
Query::Result count(Context &context, const PlanPtr &plan);

} // namespace stagelight::sql
