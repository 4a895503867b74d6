#pragma once

#include "engine/library/scala/Library.h"

#include <ostream>

namespace stagelight::scalalib {

/// A PrintWriter, FileWriter or BufferedWriter. Wrapping one in another gives the same object.
Value makeFileWriter(std::unique_ptr<std::ostream> file);
bool isWriter(const Value &value);

} // namespace stagelight::scalalib
