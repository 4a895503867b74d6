#include "ui/document/FindField.h"

#include <QKeyEvent>
#include <QTextEdit>

namespace stagelight {

FindField::FindField(QTextEdit &editor, QWidget *parent) : QLineEdit(parent), editor(editor) {
    setAccessibleName(tr("Find"));
    setPlaceholderText(tr("Find"));
    setFixedWidth(130);
    hide();
    connect(this, &QLineEdit::textEdited, this,
            [this] { findFrom(this->editor.textCursor().selectionStart(), false); });
}

void FindField::open() {
    if (const QString selected = editor.textCursor().selectedText();
        !selected.isEmpty() && !selected.contains(QChar::ParagraphSeparator)) {
        setText(selected);
    }
    show();
    setFocus();
    selectAll();
}

void FindField::keyPressEvent(QKeyEvent *event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        const bool backwards = event->modifiers().testFlag(Qt::ShiftModifier);
        findFrom(backwards ? editor.textCursor().selectionStart() : editor.textCursor().selectionEnd(),
                 backwards);
    } else if (event->key() == Qt::Key_Escape) {
        editor.setFocus();
        hide();
        emit searched(false);
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void FindField::findFrom(int position, bool backwards) {
    const QTextDocument &document = *editor.document();
    const QTextDocument::FindFlags way = backwards ? QTextDocument::FindBackward : QTextDocument::FindFlags();
    QTextCursor found = document.find(text(), position, way);
    if (found.isNull()) {
        found = document.find(text(), backwards ? document.characterCount() - 1 : 0, way);
    }
    if (!found.isNull()) {
        editor.setTextCursor(found);
    }
    emit searched(found.isNull() && !text().isEmpty());
}

} // namespace stagelight
