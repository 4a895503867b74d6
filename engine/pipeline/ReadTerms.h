#pragma once

#include "engine/pipeline/Links.h"

#include <functional>

namespace stagelight::pipeline {

/// Whether a name stands for a DataFrame, which tells `people("age")` from `upper("age")`.
using FrameTest = std::function<bool(const ast::Expression &)>;

/// An argument of a DataFrame block, as its picker shows it. What no picker can show is code.
Field readFrameField(const Program &program, const Links &links, const Parameter &parameter,
                     const FrameTest &isFrame);

} // namespace stagelight::pipeline
