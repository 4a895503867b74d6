#pragma once

#include "tests/ui/Scratch.h"
#include "ui/document/CodeEditor.h"
#include "ui/document/Document.h"

#include <QApplication>
#include <QClipboard>
#include <QTextBlock>

namespace stagelight {

/// An editor on a document of its own, worked with key events.
struct ShownEditor {
    explicit ShownEditor(std::string text, SourceLanguage language = SourceLanguage::Python)
        : document(std::move(text), language), editor(document) {
        editor.resize(340, 300);
        editor.show();
        QCoreApplication::processEvents();
    }
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(&editor, key, modifiers);
    }
    void type(const QString &text) { QTest::keyClicks(&editor, text); }
    void paste(const QString &text) {
        QApplication::clipboard()->setText(text);
        press(Qt::Key_V, Qt::ControlModifier);
    }
    QRect lineBox(int number) const {
        return editor.cursorRect(QTextCursor(editor.document()->findBlockByNumber(number - 1)));
    }

    Document document;
    CodeEditor editor;
};

} // namespace stagelight
