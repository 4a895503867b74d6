#pragma once

#include <QPushButton>

namespace stagelight {

class Document;

/// Stands over a program that is only shown, for the way to where it can be changed. It names the line of the
/// document's problem, if there is one.
class EditButton : public QPushButton {
    Q_OBJECT

public:
    explicit EditButton(Document &document, QWidget *parent = nullptr);

private:
    void showProblem();

    Document &document;
};

} // namespace stagelight
