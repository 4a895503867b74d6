#pragma once

#include <string>

namespace stagelight {

/// The text of a new document: it makes a SparkContext and shows as an empty canvas.
std::string newProgramText();

} // namespace stagelight
