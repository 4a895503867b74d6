#pragma once

#include <QFrame>

class QLineEdit;

namespace stagelight {

class Document;
class ElidedLabel;

/// The keyboard of a running program. It shows, and takes the focus, while the program waits for a line.
class InputPrompt : public QFrame {
    Q_OBJECT

public:
    explicit InputPrompt(Document &document);

signals:
    /// It is about to hide, and has the focus.
    void focusReleased();

private:
    void showState();

    Document &document;
    ElidedLabel *question;
    QLineEdit *field;
};

} // namespace stagelight
