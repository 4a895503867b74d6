#include "ui/lessons/BlockEditor.h"

#include "engine/teaching/Lesson.h"
#include "ui/document/Document.h"
#include "ui/document/Highlighting.h"
#include "ui/document/Indentation.h"
#include "ui/document/Languages.h"
#include "ui/document/SpanMapping.h"
#include "ui/document/TextMap.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/ScrollBars.h"

#include <QScopedValueRollback>
#include <QTextBlock>
#include <QUndoStack>

namespace stagelight {

BlockEditor::BlockEditor(Document &document, QWidget *parent) : QPlainTextEdit(parent), program(document) {
    setAccessibleName(tr("Your code"));
    setAccessibleDescription(tr("Ctrl+Enter checks it. Esc and then Tab leaves the editor."));
    setFont(codeFont(13));
    setUndoRedoEnabled(false);
    keepRoomForScrollBar(*this);
    connect(this, &QPlainTextEdit::textChanged, this, &BlockEditor::send);
    connect(&document, &Document::textChanged, this, &BlockEditor::receive);
    connect(&Appearance::instance(), &Appearance::changed, this, &BlockEditor::colour);
}

void BlockEditor::showTask(int index) {
    if (std::exchange(task, index) != index) {
        receive();
        moveCursor(QTextCursor::End);
    }
}

void BlockEditor::receive() {
    if (isExchanging || task < 0) {
        return;
    }
    const QScopedValueRollback guard(isExchanging, true);
    const teaching::Lesson lesson =
        teaching::readLesson(program.source(), program.language()).value_or(teaching::Lesson());
    const std::vector<const teaching::Task *> tasks = lesson.tasks();
    block = task < std::ssize(tasks) ? std::optional(tasks[task]->block) : std::nullopt;
    setReadOnly(!block);
    if (block) {
        const QString code = TextMap(program.source().text(*block)).text();
        const int position = textCursor().position();
        setPlainText(code.endsWith(u'\n') ? code.chopped(1) : code);
        QTextCursor cursor = textCursor();
        cursor.setPosition(std::min(position, document()->characterCount() - 1));
        setTextCursor(cursor);
        colour();
    }
}

void BlockEditor::send() {
    if (isExchanging || !block) {
        return;
    }
    const QScopedValueRollback guard(isExchanging, true);
    const std::string code =
        toPlainText().append(u'\n').replace(u'\n', QString::fromStdString(program.lineEnd())).toStdString();
    if (code != program.source().text(*block)) {
        TextEdit edit = editBetween(program.source().text(*block), code);
        edit.span = {block->begin + edit.span.begin, block->begin + edit.span.end};
        block->end = block->begin + static_cast<std::uint32_t>(code.size());
        program.type(edit);
        colour();
    }
}

void BlockEditor::colour() {
    const std::string code = toPlainText().toStdString();
    const TextMap map(code);
    QList<QTextEdit::ExtraSelection> colours;
    for (const ColouredSpan &each : highlight(code, program.language(), currentTheme())) {
        QTextEdit::ExtraSelection &selection = colours.emplace_back();
        selection.cursor = QTextCursor(document());
        selection.cursor.setPosition(map.positionAt(each.span.begin));
        selection.cursor.setPosition(map.positionAt(each.span.end), QTextCursor::KeepAnchor);
        selection.format.setForeground(each.colour);
    }
    setExtraSelections(colours);
}

/// Tabbing through the window must not indent the code on the way.
void BlockEditor::focusInEvent(QFocusEvent *event) {
    tabLeaves = event->reason() == Qt::TabFocusReason;
    QPlainTextEdit::focusInEvent(event);
}

void BlockEditor::keyPressEvent(QKeyEvent *event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const bool leaves = std::exchange(tabLeaves, event->key() == Qt::Key_Escape) || isReadOnly();
    if (event->matches(QKeySequence::Undo)) {
        program.undoStack().undo();
    } else if (event->matches(QKeySequence::Redo)) {
        program.undoStack().redo();
    } else if (isEnter && event->modifiers().testFlag(Qt::ControlModifier)) {
        emit checkRequested();
    } else if (event->key() == Qt::Key_Backtab || (event->key() == Qt::Key_Tab && leaves)) {
        QWidget::focusNextPrevChild(event->key() == Qt::Key_Tab); // NOLINT(bugprone-parent-virtual-call)
    } else if (event->key() == Qt::Key_Tab) {
        insertPlainText(QString(traitsOf(program.language()).indentWidth, u' '));
    } else if (isEnter && !isReadOnly()) {
        const QTextCursor cursor = textCursor();
        insertPlainText(
            u'\n' + indentAfter(cursor.block().text().left(cursor.positionInBlock()), program.language()));
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

} // namespace stagelight
