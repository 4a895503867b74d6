#include "ui/window/InputPrompt.h"

#include "engine/trace/Trace.h"
#include "ui/document/Document.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/ElidedLabel.h"

#include <QHBoxLayout>
#include <QLineEdit>
#include <QPushButton>

namespace stagelight {
namespace {

/// What a terminal would show to the left of its cursor.
QString unfinishedLine(const trace::Trace &trace) {
    constexpr qsizetype longest = 200;
    QString tail;
    for (auto event = trace.driver.rbegin();
         event != trace.driver.rend() && !tail.contains(u'\n') && tail.size() < longest; ++event) {
        if (event->kind == trace::DriverEvent::Kind::Printed) {
            tail.prepend(QString::fromStdString(event->text));
        }
    }
    return tail.section(u'\n', -1).right(longest).trimmed();
}

} // namespace

InputPrompt::InputPrompt(Document &document)
    : document(document), question(new ElidedLabel({}, "title")), field(new QLineEdit) {
    setRole(this, "offer");
    field->setFont(codeFont());
    field->setMinimumWidth(240);
    field->setMaxLength(std::numeric_limits<int>::max());
    field->setAccessibleName(tr("Input"));
    auto *send = new QPushButton(tr("Send"));
    setRole(send, "primary");
    auto *end = new QPushButton(tr("End the input"));
    setRole(end, "quiet");
    end->setToolTip(tr("Tells the program that there are no more lines"));
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(pageMargin, 8, pageMargin - 8, 8);
    row->setSpacing(8);
    row->addWidget(question);
    row->addWidget(field, 1);
    row->addWidget(send);
    row->addWidget(end);

    connect(field, &QLineEdit::returnPressed, send, &QPushButton::click);
    connect(send, &QPushButton::clicked, this,
            [this] { this->document.answer(field->text().toStdString()); });
    connect(end, &QPushButton::clicked, this, [this] { this->document.answer(std::nullopt); });
    for (const auto signal : {&Document::runStarted, &Document::runChanged}) {
        connect(&document, signal, this, &InputPrompt::showState);
    }
    hide();
}

void InputPrompt::showState() {
    if (document.isAsking() == !isHidden()) {
        return;
    }
    if (document.isAsking()) {
        const QString asked = unfinishedLine(*document.runTrace());
        question->setText(asked.isEmpty() ? tr("The program is waiting for a line of input:") : asked);
        field->setAccessibleDescription(question->text());
        field->clear();
        show();
        field->setFocus();
    } else {
        if (isAncestorOf(window()->focusWidget())) {
            emit focusReleased();
        }
        hide();
    }
}

} // namespace stagelight
