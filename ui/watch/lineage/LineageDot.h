#pragma once

#include "engine/trace/Trace.h"

#include <QString>

namespace stagelight {

/// The lineage in Graphviz's language, with the names and lines of its calls.
QString lineageDot(const trace::Trace &trace);

} // namespace stagelight
