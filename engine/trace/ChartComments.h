#pragma once

#include "engine/syntax/SourceLanguage.h"
#include "engine/syntax/TextEdit.h"
#include "engine/trace/ChartSettings.h"

namespace stagelight::trace {

/// The `chart:` comments of a program's text. Each belongs to the statement below it, or to the one whose
/// line it ends.
class ChartComments {
public:
    /// `actions` are the spans of the calls that have results, in any order.
    ChartComments(std::string text, SourceLanguage language, std::vector<Span> actions);

    /// False if the text does not parse, when no comment has an action.
    bool parses() const { return isParsed; }
    /// Those in the action's comment, if it has one. An error's span is in the program's text.
    std::optional<ReadSettings> settingsOf(Span action) const;
    /// Rewrites the action's comment, or makes one above its statement. Nothing where no comment can stand.
    std::optional<TextEdit> edit(Span action, ChartSettings settings) const;
    /// Where the action's comment is, if it has one.
    std::optional<Span> spanOf(Span action) const;
    /// Takes a comment away, with its line if it has that to itself.
    TextEdit removalAt(Span comment) const;

private:
    struct Comment {
        Span span;
        int owner = 0;
        ReadSettings read;
    };

    /// The line on which the innermost statement around the offset starts.
    int ownerAt(std::uint32_t offset) const;
    int ordinalOf(Span action) const;
    const Comment *commentOf(Span action) const;

    SourceFile source;
    SourceLanguage language;
    std::vector<Span> actions;
    bool isParsed = false;
    std::vector<Span> statements; ///< Each after those that hold it.
    std::vector<Span> tokens;
    std::vector<Comment> comments;
};

/// The edits, in order, that leave a text as it would be without charts, which is all that a run depends on.
std::vector<TextEdit> chartCommentRemovals(const std::string &text, SourceLanguage language);

} // namespace stagelight::trace
