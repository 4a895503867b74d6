#pragma once

#include <QPushButton>

namespace stagelight {

class Document;

/// Counts what the latest run could do better, and lists it. Choosing an item selects its call.
class AdviceButton : public QPushButton {
    Q_OBJECT

public:
    explicit AdviceButton(Document &document, QWidget *parent = nullptr);

private:
    void readAdvice();
    void showList();

    Document &document;
};

} // namespace stagelight
