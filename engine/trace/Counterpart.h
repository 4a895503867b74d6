#pragma once

#include "engine/trace/Instant.h"

namespace stagelight::trace {

/// The same step in another run of the same program, which may have other partitions, jobs or attempts.
/// Where that run never takes it, the nearest one before it that both runs take.
Position counterpart(const Instant &instant, const Replay &other);

} // namespace stagelight::trace
