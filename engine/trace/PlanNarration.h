#pragma once

#include "engine/trace/Phrase.h"
#include "engine/trace/Trace.h"

namespace stagelight::trace {

/// What one tree of a query's plan is, or what the rule that gave it did.
Phrase narratePlan(const Trace &trace, const QueryPlan &query, int tree);

/// "As written", a rule's name, or "Physical plan".
Phrase treeName(const QueryPlan &query, int tree);
/// "show, line 12".
Phrase queryName(const Trace &trace, const QueryPlan &query);

/// The number of shuffle partitions, and how many of them the query left empty.
Phrase describeShufflePartitions(const Trace &trace, const QueryPlan &query);
/// What Spark would do to the query with adaptive execution, which it has on by default.
Phrase describeAdaptiveExecution(const Trace &trace, const QueryPlan &query);

/// What an operator of a physical plan does to the rows of one step; none if there is nothing particular.
std::optional<Phrase> narratePlannedStep(const Trace &trace, const Step &step, std::int64_t in,
                                         std::int64_t out);

} // namespace stagelight::trace
