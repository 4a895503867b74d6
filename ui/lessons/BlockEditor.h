#pragma once

#include "engine/syntax/Span.h"

#include <QPlainTextEdit>

#include <optional>

namespace stagelight {

class Document;

/// Edits the lines that one of a lesson's tasks leaves to the student. They stay in the document, with its
/// undo history, so the same task can be done in Build.
class BlockEditor : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit BlockEditor(Document &document, QWidget *parent = nullptr);

    void showTask(int index);

signals:
    void checkRequested();

protected:
    void focusInEvent(QFocusEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void receive();
    void send();
    void colour();

    Document &program;
    int task = -1;
    std::optional<Span> block; ///< None while the lesson's comments are broken.
    bool isExchanging = false;
    bool tabLeaves = false;
};

} // namespace stagelight
