#include "ui/document/DocumentEdit.h"

#include "ui/document/Document.h"
#include "ui/document/Indentation.h"
#include "ui/document/Languages.h"

#include <QKeyEvent>
#include <QMenu>
#include <QMimeData>
#include <QScopedValueRollback>
#include <QTextBlock>
#include <QUndoStack>

namespace stagelight {

DocumentEdit::DocumentEdit(Document &document, QWidget *parent)
    : QTextEdit(parent), edited(document), map(document.text()) {
    setUndoRedoEnabled(false);
    setAcceptRichText(false);
    // A dropped file is for the window, and a dragged selection would be two edits reported as one.
    setAcceptDrops(false);
    chooseWrapping(map.text());
    setPlainText(map.text());
    connect(this->document(), &QTextDocument::contentsChange, this, &DocumentEdit::sendEdit);
    connect(this, &QTextEdit::cursorPositionChanged, this, &DocumentEdit::sendCursor);
    connect(&edited, &Document::textChanged, this, &DocumentEdit::receiveEdits);
}

QTextCursor DocumentEdit::cursorOver(Span span) const {
    const int last = document()->characterCount() - 1;
    QTextCursor cursor(document());
    cursor.setPosition(std::min(last, positionAt(span.begin)));
    cursor.setPosition(std::min(last, positionAt(span.end)), QTextCursor::KeepAnchor);
    return cursor;
}

QString DocumentEdit::shownText() const {
    // toPlainText would also turn no-break spaces into spaces.
    return document()->toRawText().replace(QChar::ParagraphSeparator, u'\n');
}

void DocumentEdit::sendEdit(int position) {
    if (receiving) {
        return;
    }
    // Qt reports changes of format too, and often more text than changed.
    TextChange change = changeBetween(map.text(), shownText(), position);
    if (change.removed == 0 && change.added.isEmpty()) {
        return;
    }
    const QScopedValueRollback guard(sending, true);
    edited.type({.span = {map.offsetAt(change.position), map.offsetAt(change.position + change.removed)},
                 .replacement = change.added.replace(u'\n', edited.lineEnd().c_str()).toStdString()});
}

void DocumentEdit::sendCursor() {
    if (!receiving) {
        const QScopedValueRollback guard(sending, true);
        const std::uint32_t offset = map.offsetAt(textCursor().position());
        edited.select(Span{offset, offset});
    }
}

void DocumentEdit::receiveEdits(const std::vector<TextEdit> &edits) {
    map = TextMap(edited.text());
    if (sending) {
        // A QTextDocument must not be touched while it is reporting a change.
        QMetaObject::invokeMethod(this, &DocumentEdit::synchronise, Qt::QueuedConnection);
        return;
    }
    synchronise();
    if (hasFocus() && edits.size() == 1) {
        const QScopedValueRollback guard(receiving, true);
        const auto end =
            static_cast<std::uint32_t>(edits.front().span.begin + edits.front().replacement.size());
        setTextCursor(cursorOver({end, end}));
    }
}

void DocumentEdit::synchronise() {
    const QScopedValueRollback guard(receiving, true);
    const TextChange change = changeBetween(shownText(), map.text(), map.text().size());
    chooseWrapping(map.text());
    QTextCursor cursor(document());
    cursor.setPosition(static_cast<int>(change.position));
    cursor.setPosition(static_cast<int>(change.position + change.removed), QTextCursor::KeepAnchor);
    cursor.insertText(change.added);
    emit synchronised();
}

/// Before the text goes in, which lays it out.
void DocumentEdit::chooseWrapping(QStringView text) {
    for (const QStringView line : text.tokenize(u'\n')) {
        if (line.size() > longestStyledLine) {
            setWordWrapMode(QTextOption::WrapAnywhere);
        }
    }
}

/// Tabbing through the window must not indent the program on the way.
void DocumentEdit::focusInEvent(QFocusEvent *event) {
    setTabChangesFocus(event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason);
    QTextEdit::focusInEvent(event);
}

void DocumentEdit::keyPressEvent(QKeyEvent *event) {
    // Escape and then Tab is the keyboard's way out.
    if (event->key() != Qt::Key_Shift) {
        setTabChangesFocus(event->key() == Qt::Key_Escape);
    }
    if (event->matches(QKeySequence::Undo)) {
        edited.undoStack().undo();
    } else if (event->matches(QKeySequence::Redo)) {
        edited.undoStack().redo();
    } else if (isReadOnly() || !handleIndentKey(*event)) {
        QTextEdit::keyPressEvent(event);
    }
}

bool DocumentEdit::handleIndentKey(const QKeyEvent &event) {
    QTextCursor cursor = textCursor();
    const QTextBlock first = document()->findBlock(cursor.selectionStart());
    const QString before = first.text().left(cursor.selectionStart() - first.position());
    const int indentWidth = traitsOf(edited.language()).indentWidth;
    switch (event.key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter: insertPlainText(u'\n' + indentAfter(before, edited.language())); break;
    case Qt::Key_Backtab: shiftLines(false); break;
    case Qt::Key_Tab:
        if (cursor.hasSelection()) {
            shiftLines(true);
        } else {
            insertPlainText(QString(indentWidth - before.size() % indentWidth, u' '));
        }
        break;
    case Qt::Key_Backspace:
        if (cursor.hasSelection() || before.isEmpty() || before.count(u' ') != before.size()) {
            return false;
        }
        cursor.movePosition(QTextCursor::PreviousCharacter, QTextCursor::KeepAnchor,
                            static_cast<int>((before.size() - 1) % indentWidth + 1));
        cursor.removeSelectedText();
        break;
    default: return false;
    }
    ensureCursorVisible();
    return true;
}

void DocumentEdit::shiftLines(bool inwards) {
    const QTextCursor selection = textCursor();
    const int first = document()->findBlock(selection.selectionStart()).blockNumber();
    const int last =
        document()->findBlock(selection.selectionEnd() - (selection.hasSelection() ? 1 : 0)).blockNumber();
    const int indentWidth = traitsOf(edited.language()).indentWidth;
    std::vector<TextEdit> edits;
    for (int number = first; number <= last; ++number) {
        const QString line = document()->findBlockByNumber(number).text();
        const std::uint32_t start = edited.source().line(number + 1).begin;
        if (!inwards) {
            edits.push_back(
                {.span = {start, start + static_cast<std::uint32_t>(outdentLength(line, indentWidth))}});
        } else if (!line.isEmpty()) {
            edits.push_back({.span = {start, start}, .replacement = std::string(indentWidth, ' ')});
        }
    }
    edited.apply(inwards ? tr("Indent") : tr("Unindent"), std::move(edits));
    if (selection.hasSelection()) {
        setTextCursor(
            cursorOver({edited.source().line(first + 1).begin, edited.source().line(last + 1).end}));
    }
}

void DocumentEdit::contextMenuEvent(QContextMenuEvent *event) {
    QMenu *menu = createStandardContextMenu();
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (QAction *standard : menu->actions()) {
        const bool isUndo = standard->objectName() == "edit-undo";
        if (isUndo || standard->objectName() == "edit-redo") {
            const QUndoStack &history = edited.undoStack();
            menu->insertAction(standard,
                               isUndo ? history.createUndoAction(menu) : history.createRedoAction(menu));
            menu->removeAction(standard);
        }
    }
    menu->popup(event->globalPos());
}

void DocumentEdit::insertFromMimeData(const QMimeData *source) {
    chooseWrapping(source->text());
    insertPlainText(source->text());
    ensureCursorVisible();
}

} // namespace stagelight
