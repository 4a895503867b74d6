#pragma once

#include "engine/trace/Instant.h"
#include "engine/trace/Phrase.h"

namespace stagelight::trace {

/// What happened at this instant, and why.
Phrase narrate(const Instant &instant);

/// A few words on where the run is, such as "job 1 of 3: sortByKey counts its input first".
Phrase jobNote(const Instant &instant);

/// The operator as the lineage names it: "reduceByKey", "map (swap)".
Phrase operatorName(const Operator &op);

/// A heading for the step's records: "flatMap", "reduceByKey: combined".
Phrase stepName(const Trace &trace, const Step &step);

} // namespace stagelight::trace
