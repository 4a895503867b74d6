#pragma once

#include "engine/syntax/TextEdit.h"

#include <QUndoCommand>

namespace stagelight {

class Document;

/// One step of a Document's history. It holds whichever edits take the text to the other side of that step.
class EditCommand : public QUndoCommand {
public:
    EditCommand(Document &document, const QString &label, std::vector<TextEdit> edits, bool typed);

    void undo() override { redo(); }
    void redo() override;
    int id() const override { return typed ? 1 : -1; }
    bool mergeWith(const QUndoCommand *next) override;

private:
    Document &document;
    std::vector<TextEdit> edits;
    bool typed;
};

} // namespace stagelight
