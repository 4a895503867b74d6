#pragma once

#include "engine/syntax/SourceLanguage.h"

#include <string>

namespace stagelight {

/// The text of a new document: it makes a SparkContext and shows as an empty canvas.
std::string newProgramText(SourceLanguage language = SourceLanguage::Python);

} // namespace stagelight
