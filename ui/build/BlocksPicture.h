#pragma once

#include "engine/syntax/SourceLanguage.h"
#include "ui/graph/Picture.h"

namespace stagelight {

namespace pipeline {
struct Pipeline;
}
namespace trace {
struct Trace;
}
struct PipelineFacts;

/// The blocks of a trace's program, with their records if it is the trace of a preview. Empty where the
/// program has no blocks or does not parse. Throws LayoutError.
Picture blocksPicture(const trace::Trace &preview, SourceLanguage language);
Picture blocksPicture(pipeline::Pipeline pipeline, PipelineFacts facts);

} // namespace stagelight
