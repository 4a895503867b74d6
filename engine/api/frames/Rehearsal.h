#pragma once

#include "engine/api/frames/FrameObjects.h"

namespace stagelight::frames {

/// Stands in for Scala's type checker: finds what a function gives by running it on the first records,
/// unseen. No job is recorded, nothing is printed, and no accumulator, cache or shuffle is changed. The plan
/// has the program's own objects as its only column, whose schema is objectColumn().
Encoder encoderByRehearsal(const sql::Context &context, const PlanPtr &objects);

inline sql::Schema objectColumn() {
    return {{"value", sql::DataType::String}};
}

} // namespace stagelight::frames
