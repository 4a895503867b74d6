#pragma once

#include "engine/teaching/Lesson.h"
#include "engine/trace/Instant.h"

namespace stagelight::teaching {

/// What a placeholder stands for in a run. Only `{jobs}` depends on the instant's position. Throws Mistake.
std::string factOf(const Placeholder &placeholder, const trace::Instant &instant);

} // namespace stagelight::teaching
