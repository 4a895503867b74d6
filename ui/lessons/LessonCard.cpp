#include "ui/lessons/LessonCard.h"

#include "ui/lessons/ProseArea.h"
#include "ui/lessons/Tour.h"
#include "ui/theme/Appearance.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>

namespace stagelight {

LessonCard::LessonCard(Tour &tour, QWidget *parent)
    : Card(tr("Lesson"), parent), tour(tour), text(new ProseArea(tr("Lesson text"))),
      prediction(new QLineEdit), back(new QPushButton(tr("Back"))), next(new QPushButton) {
    text->setObjectName("lessonText");
    prediction->setObjectName("prediction");
    prediction->setAccessibleName(tr("Your prediction"));
    prediction->setPlaceholderText(tr("Your prediction"));
    prediction->setMaxLength(200);
    back->setToolTip(tr("The page before (Page Up)"));
    next->setObjectName("next");
    next->setToolTip(tr("Go on (Page Down)"));
    next->setMinimumWidth(96);
    setUrgesOn(true);

    auto *row = new QHBoxLayout;
    row->setSpacing(8);
    row->addWidget(back);
    row->addWidget(prediction, 1);
    row->addStretch();
    row->addWidget(next);
    body()->setSpacing(10);
    body()->addWidget(text);
    body()->addLayout(row);
    body()->addStretch();

    for (QPushButton *button : {back, next}) {
        button->setAutoDefault(true); // so that Enter presses it
    }
    connect(back, &QPushButton::clicked, this, [this] { this->tour.turnTo(this->tour.index() - 1); });
    connect(next, &QPushButton::clicked, this, &LessonCard::goOn);
    connect(prediction, &QLineEdit::returnPressed, this, &LessonCard::goOn);
    connect(prediction, &QLineEdit::textEdited, &tour, &Tour::predict);
    connect(&tour, &Tour::changed, this, &LessonCard::showPage);
    connect(&Appearance::instance(), &Appearance::changed, this, &LessonCard::showPage);
}

void LessonCard::setSequel(const QString &label) {
    sequel = label;
    showPage();
}

void LessonCard::setUrgesOn(bool urges) {
    setRole(next, urges ? "primary" : "");
}

void LessonCard::goOn() {
    if (!tour.isAtLastPage()) {
        tour.turnTo(tour.index() + 1);
    } else if (tour.page() != nullptr && !sequel.isEmpty()) {
        emit sequelRequested();
    }
}

void LessonCard::fit(qreal scale, int pageHeight) {
    setFixedWidth(qRound(410 * scale));
    text->setFont(uiFont(qRound(16 * scale)));
    const QMargins margins = body()->contentsMargins();
    const int needed = text->heightNeeded(text->font(), width() - margins.left() - margins.right() - 4);
    const int usual = std::min(qRound(214 * scale), pageHeight * 3 / 10);
    text->setFixedHeight(std::clamp(needed, usual, pageHeight / 2));
}

void LessonCard::showPage() {
    // During a run the last page stays, so that checking a task does not make it flicker.
    if (!tour.lesson() || (tour.page() == nullptr && !note().isEmpty())) {
        return;
    }
    const int pages = static_cast<int>(tour.pages().size());
    setTitle(tour.lesson()->title.empty() ? tr("Lesson") : QString::fromStdString(tour.lesson()->title));
    setNote(pages > 0 ? tr("%1 of %2").arg(tour.index() + 1).arg(pages) : QString());
    text->setHtml(tour.html());
    prediction->setVisible(tour.isAsking());
    prediction->setText(tour.predictionAt(tour.index()));
    back->setEnabled(tour.index() > 0);
    const bool leadsOut = pages > 0 && tour.isAtLastPage() && !sequel.isEmpty();
    next->setText(tour.isAsking() ? tr("Reveal") : leadsOut ? sequel : tr("Next"));
    next->setEnabled(leadsOut || !tour.isAtLastPage());
}

void LessonCard::takeFocus() {
    (tour.isAsking() ? static_cast<QWidget *>(prediction) : next->isEnabled() ? next : back)->setFocus();
}

} // namespace stagelight
