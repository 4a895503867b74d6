#pragma once

#include "engine/api/Operations.h"

namespace stagelight {

/// The Spark methods whose names could be what is being typed after a dot.
struct Completion {
    std::size_t typedLength = 0;
    std::vector<OperationInfo> methods; ///< By name.
};

/// `before` is all of the program up to the cursor. There are no methods in strings, comments and imports,
/// nor for what is plainly neither an RDD nor the context.
Completion completionAfter(std::string_view before, SourceLanguage language);

} // namespace stagelight
