#pragma once

#include "engine/value/Type.h"

namespace stagelight {

/// MLlib's StopWordsRemover, as far as RDD programs use it: as a source of English stop words.
const Type &stopWordsRemoverType();

} // namespace stagelight
