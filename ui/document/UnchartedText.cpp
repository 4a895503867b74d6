#include "ui/document/UnchartedText.h"

#include "engine/trace/ChartComments.h"

namespace stagelight {

const UnchartedText &UnchartedText::of(const std::string &text, SourceLanguage language) {
    if (text != whole) {
        whole = bare = text;
        removals = trace::chartCommentRemovals(text, language);
        restorations = applyEdits(bare, removals);
    }
    return *this;
}

} // namespace stagelight
