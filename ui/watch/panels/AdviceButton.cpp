#include "ui/watch/panels/AdviceButton.h"

#include "engine/trace/Advice.h"
#include "ui/document/Document.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/Card.h"
#include "ui/theme/Phrases.h"
#include "ui/theme/PlainText.h"

#include <QBoxLayout>
#include <QLabel>
#include <QScrollArea>

namespace stagelight {

AdviceButton::AdviceButton(Document &document, QWidget *parent) : QPushButton(parent), document(document) {
    setRole(this, "advice");
    setFocusPolicy(Qt::TabFocus);
    setAccessibleName(tr("Advice"));
    setToolTip(tr("What this run shows could be done better"));
    connect(this, &QPushButton::clicked, this, &AdviceButton::showList);
    for (const auto change : {&Document::runStarted, &Document::runFinished}) {
        connect(&document, change, this, &AdviceButton::readAdvice);
    }
    // Without a parent yet, showing it would open a window.
    hide();
    QMetaObject::invokeMethod(this, &AdviceButton::readAdvice, Qt::QueuedConnection);
}

void AdviceButton::readAdvice() {
    const std::vector<trace::Advice> &advice = document.adviceOn(document.runTrace());
    setText(advice.size() == 1 ? tr("Advice: %1").arg(words(advice.front().title).toLower())
                               : tr("Advice (%1)").arg(advice.size()));
    setHidden(advice.empty());
}

void AdviceButton::showList() {
    constexpr int listWidth = 420;
    const Document::TracePtr trace = document.runTrace();
    auto *popup = new Card({}, this);
    popup->setWindowFlag(Qt::Popup);
    // It lies over cards of its own colour.
    popup->setObjectName("adviceList");
    popup->setStyleSheet(
        QString("#adviceList { border: 1px solid %1; border-radius: 0; }").arg(currentTheme().muted.name()));
    popup->setAttribute(Qt::WA_DeleteOnClose);
    auto *list = new QWidget;
    auto *column = new QVBoxLayout(list);
    column->setContentsMargins(14, 6, 14, 6);
    for (const trace::Advice &item : document.adviceOn(trace)) {
        const trace::Operator &op = trace->operators[item.op];
        auto *heading = new QPushButton(tr("%1: %2, line %3")
                                            .arg(words(item.title), QString::fromStdString(op.name))
                                            .arg(trace->source.locate(op.span.begin).line));
        setRole(heading, "advice");
        heading->setAutoDefault(true); // so that Enter presses it
        connect(heading, &QPushButton::clicked, this, [this, trace, popup, span = op.span] {
            document.select(document.currentSpan(*trace, span));
            popup->close();
        });
        QLabel *text = plainLabel(words(item.text));
        text->setWordWrap(true);
        column->addSpacing(6);
        column->addWidget(heading, 0, Qt::AlignLeft);
        column->addWidget(text);
    }
    auto *scroller = new QScrollArea;
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidget(list);
    popup->body()->setContentsMargins(2, 4, 2, 4);
    popup->body()->addWidget(scroller);
    list->ensurePolished();
    popup->resize(listWidth, std::min(list->heightForWidth(listWidth - 8) + 16, window()->height() * 2 / 3));
    popup->move(mapToGlobal(QPoint(width() - listWidth, height() + 4)));
    popup->show();
    list->findChild<QPushButton *>()->setFocus();
}

} // namespace stagelight
