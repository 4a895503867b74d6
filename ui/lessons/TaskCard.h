#pragma once

#include "ui/theme/Card.h"

#include <QSet>

class QPushButton;

namespace stagelight {

class BlockEditor;
class Document;
class Marking;
class ProseArea;
class Tour;

/// Where the student does the open page's task: its code, Check with its verdict, a hint and the solution.
class TaskCard : public Card {
    Q_OBJECT

public:
    TaskCard(Document &document, Tour &tour, Marking &marking, QWidget *parent = nullptr);

    void takeFocus();

private:
    void check();
    void showPage();
    void showFeedback();
    QString verdictHtml() const;

    Document &document;
    Tour &tour;
    Marking &marking;
    BlockEditor *editor;
    ProseArea *feedback;
    QPushButton *hint;
    QPushButton *solution;
    int task = -1;
    QSet<int> attempted; ///< The tasks that were open when the student ran the program.
};

} // namespace stagelight
