#pragma once

#include "engine/syntax/SourceFile.h"

#include <string>

namespace stagelight {

/// Something a student needs to be told about their program, and where.
struct Diagnostic {
    enum class Kind : std::uint8_t {
        Mistake,     ///< Spark would fail here too.
        Unsupported, ///< Spark would run this; Stagelight lacks the feature or has a lower limit.
        Notice,      ///< The program goes on, but probably not as was meant.
    };

    Kind kind = Kind::Mistake;
    Span span;
    std::string name; ///< Python's or Spark's own name for a mistake, such as "TypeError".
    std::string message;
    std::string hint; ///< A likely fix, as a sentence. May be empty.

    /// "TypeError: message", without position or hint.
    std::string headline() const;
    /// "file:line:column: headline", then the line with a marker under the span, then the hint.
    std::string describe(const SourceFile &source) const;
};

} // namespace stagelight
