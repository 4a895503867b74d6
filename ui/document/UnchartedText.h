#pragma once

#include "engine/syntax/SourceLanguage.h"
#include "engine/syntax/TextEdit.h"

namespace stagelight {

/// A program's text without its `chart:` comments. They change nothing in a run, so editing one must neither
/// make the run stale nor lose its place in the text.
struct UnchartedText {
    std::string whole;
    std::string bare;
    std::vector<TextEdit> removals;     ///< From `whole` to `bare`.
    std::vector<TextEdit> restorations; ///< And back.

    /// Takes this text, which costs little if it is the one that it has.
    const UnchartedText &of(const std::string &text, SourceLanguage language);
};

} // namespace stagelight
