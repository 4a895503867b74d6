#pragma once

#include "engine/trace/Instant.h"
#include "engine/trace/Phrase.h"

/// The part of the narration that tells what tasks do to records. The instant must be at a step.
namespace stagelight::trace {

Phrase narrateStep(const Instant &instant);
Phrase narrateRecord(const Instant &instant, RecordId id);

} // namespace stagelight::trace
