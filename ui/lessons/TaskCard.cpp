#include "ui/lessons/TaskCard.h"

#include "ui/document/Document.h"
#include "ui/lessons/BlockEditor.h"
#include "ui/lessons/Marking.h"
#include "ui/lessons/PageText.h"
#include "ui/lessons/ProseArea.h"
#include "ui/lessons/Tour.h"
#include "ui/theme/Appearance.h"
#include "ui/watch/drawing/Words.h"
#include "ui/watch/panels/Toggle.h"

#include <QBoxLayout>
#include <QPushButton>

namespace stagelight {

TaskCard::TaskCard(Document &document, Tour &tour, Marking &marking, QWidget *parent)
    : Card(tr("Your code"), parent), document(document), tour(tour), marking(marking),
      editor(new BlockEditor(document)), feedback(new ProseArea(tr("Feedback"))),
      hint(makeToggle(tr("Hint"), tr("Show the lesson's hint"))),
      solution(makeToggle(tr("Solution"), tr("Show one way to do it, once you have tried"))) {
    auto *checkButton = new QPushButton(tr("Check"));
    checkButton->setToolTip(tr("Run the program and check its whole result (Ctrl+Enter)"));
    setRole(checkButton, "primary");
    feedback->setObjectName("feedback");
    feedback->setFont(uiFont(14));
    addTrailingWidget(hint);
    addTrailingWidget(solution);
    auto *side = new QVBoxLayout;
    side->addWidget(feedback, 1);
    side->addWidget(checkButton, 0, Qt::AlignLeft);
    auto *row = new QHBoxLayout;
    row->setSpacing(16);
    row->addWidget(editor, 14);
    row->addLayout(side, 9);
    body()->addLayout(row);

    connect(checkButton, &QPushButton::clicked, this, &TaskCard::check);
    connect(editor, &BlockEditor::checkRequested, this, &TaskCard::check);
    connect(&tour, &Tour::changed, this, &TaskCard::showPage);
    connect(&document, &Document::runStarted, this, [this] { attempted.insert(task); });
    connect(&document, &Document::staleChanged, this, &TaskCard::showFeedback);
    connect(&marking, &Marking::changed, this, &TaskCard::showFeedback);
    connect(&Appearance::instance(), &Appearance::changed, this, &TaskCard::showFeedback);
    for (QPushButton *toggle : {hint, solution}) {
        connect(toggle, &QPushButton::toggled, this, [this, toggle](bool isOn) {
            if (isOn) {
                (toggle == hint ? solution : hint)->setChecked(false);
            }
            showFeedback();
        });
    }
}

void TaskCard::takeFocus() {
    editor->setFocus();
}

void TaskCard::check() {
    hint->setChecked(false);
    solution->setChecked(false);
    document.run();
}

void TaskCard::showPage() {
    if (tour.page() != nullptr && std::exchange(task, tour.page()->task) != task) {
        hint->setChecked(false);
        solution->setChecked(false);
        editor->showTask(task);
    }
    showFeedback();
}

QString TaskCard::verdictHtml() const {
    const Theme &theme = currentTheme();
    const teaching::Verdict *verdict = marking.verdict(task);
    if (marking.isChecking()) {
        return paragraphHtml(tr("Checking…"), theme.muted);
    }
    if (verdict == nullptr || (!verdict->isSolved && !attempted.contains(task))) {
        return paragraphHtml(
            tr("Change the code, then press Check or Ctrl+Enter. The records below show what it gives."),
            theme.muted);
    }
    const QString headline =
        document.isRunStale() ? paragraphHtml(tr("Changed since the last check."), theme.muted, true)
        : verdict->isSolved   ? paragraphHtml(tr("✓ Solved: the result is right."), theme.success, true)
                              : paragraphHtml(tr("Not yet."), theme.warning, true);
    QString reason = words(verdict->reason);
    reason.replace(0, 1, reason.left(1).toUpper());
    const bool followsUnsolved = !verdict->isSolved && task > 0 && !marking.verdict(task - 1)->isSolved;
    const QString advice = verdict->hint.empty() && followsUnsolved
                               ? tr("The task before this one is not solved yet, which may be why.")
                               : QString::fromStdString(verdict->hint);
    return headline + paragraphHtml(reason, theme.text) + paragraphHtml(advice, theme.muted);
}

void TaskCard::showFeedback() {
    const teaching::Task *open = tour.task();
    if (open != nullptr) {
        const teaching::Verdict *verdict = marking.verdict(task);
        hint->setVisible(!tour.page()->hint.empty());
        solution->setEnabled(attempted.contains(task) || (verdict != nullptr && verdict->isSolved));
    }
    if (open != nullptr && hint->isChecked()) {
        feedback->setHtml(proseHtml(tour.page()->hint, currentTheme()));
    } else if (open != nullptr && solution->isChecked()) {
        feedback->setHtml(solutionHtml(*open, 12));
    } else {
        feedback->setHtml(verdictHtml());
    }
}

} // namespace stagelight
