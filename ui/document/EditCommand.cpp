#include "ui/document/EditCommand.h"

#include "ui/document/Document.h"

namespace stagelight {

EditCommand::EditCommand(Document &document, const QString &label, std::vector<TextEdit> edits, bool typed)
    : QUndoCommand(label), document(document), edits(std::move(edits)), typed(typed) {}

void EditCommand::redo() {
    edits = document.change(std::move(edits));
}

bool EditCommand::mergeWith(const QUndoCommand *next) {
    // Both have been done, so each holds its undo: the span that was typed, and the text that went.
    auto &[typedSoFar, erasedSoFar] = edits.front();
    const auto &[added, erased] = static_cast<const EditCommand *>(next)->edits.front();
    const bool erasesBackwards = added.empty() && added.begin + erased.size() == typedSoFar.end;

    if (erased.empty() && added.begin == typedSoFar.end &&
        document.source().text(added).find_first_of("\r\n") == std::string_view::npos) {
        typedSoFar.end = added.end;
    } else if (erasesBackwards && added.begin >= typedSoFar.begin) {
        typedSoFar.end = added.begin;
    } else if (erasesBackwards && typedSoFar.empty()) {
        typedSoFar = added;
        erasedSoFar.insert(0, erased);
    } else if (added.empty() && added == typedSoFar) {
        erasedSoFar += erased;
    } else {
        return false;
    }
    setObsolete(typedSoFar.empty() && erasedSoFar.empty());
    return true;
}

} // namespace stagelight
