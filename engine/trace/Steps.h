#pragma once

#include "engine/trace/Trace.h"

#include <string>

namespace stagelight {

/// A whole replay as text: the narration, with each operator's records per partition. Records that a later
/// job computes again are listed only the first time.
std::string describeSteps(const trace::Trace &trace);

} // namespace stagelight
