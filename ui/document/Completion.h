#pragma once

#include "engine/api/Operations.h"

namespace stagelight {

namespace trace {
struct Trace;
}

/// The Spark methods and the columns whose names could be what is being typed.
struct Completion {
    std::size_t typedLength = 0;
    std::vector<OperationInfo> methods; ///< By name, after the columns.
    /// How many at the front are columns. Their descriptions are their types, and they point into the
    /// preview.
    std::size_t columnCount = 0;
};

/// `before` is all of the program up to the cursor. There are no methods in strings, comments and imports,
/// nor for what is plainly none of Spark's. Columns are those that a preview has seen.
Completion completionAfter(std::string_view before, SourceLanguage language,
                           const trace::Trace *preview = nullptr);

} // namespace stagelight
