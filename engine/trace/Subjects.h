#pragma once

#include "engine/trace/Instant.h"

/// Which stage, shuffle and sort a view should show at an instant: the one at hand, else the next in the
/// same job, else the latest, else the first to come. Each is -1 where the trace has none.
namespace stagelight::trace {

/// The latest operator to be created, if no job has started since.
int lazyOperatorAt(const Instant &instant);
/// Never one that is skipped, nor one of a job that has not started.
int stageAt(const Instant &instant);
int shuffleAt(const Instant &instant);
/// The sort's operator.
int sortAt(const Instant &instant);

/// The stage whose tasks fetch the shuffle: the latest that has started, else the first to come.
int readerAt(const Instant &instant, int shuffle);
/// The step of the stage that fetches the shuffle, or -1.
int receivingStep(const Stage &stage, int shuffle);

} // namespace stagelight::trace
