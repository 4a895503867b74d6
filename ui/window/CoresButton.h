#pragma once

#include <QPushButton>

class QActionGroup;

namespace stagelight {

class Document;

/// Shows and sets how many tasks run at once. If the program sets its own master, that is what it edits.
class CoresButton : public QPushButton {
    Q_OBJECT

public:
    explicit CoresButton(Document &document, QWidget *parent = nullptr);

private:
    void choose(int count);
    void refresh();

    Document &document;
    QActionGroup *choices;
};

} // namespace stagelight
