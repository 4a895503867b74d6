#include "ui/lessons/LessonPage.h"

#include "ui/document/Document.h"
#include "ui/lessons/EditButton.h"
#include "ui/lessons/LessonCard.h"
#include "ui/lessons/Marking.h"
#include "ui/lessons/Presentation.h"
#include "ui/lessons/SingleView.h"
#include "ui/lessons/TaskCard.h"
#include "ui/lessons/Tour.h"
#include "ui/lessons/Views.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/OfferBar.h"
#include "ui/theme/PlainText.h"
#include "ui/watch/Playback.h"
#include "ui/watch/WatchPage.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScreen>
#include <QShortcut>

namespace stagelight {

LessonPage::LessonPage(Document &document, WatchPage *watch, QWidget *parent)
    : QStackedWidget(parent), document(document), watch(watch),
      guide(new Tour(document, watch->playback(), this)), marking(new Marking(document, this)),
      task(new TaskCard(document, *guide, *marking)),
      view(new SingleView(watch->playback(), document.language())), card(new LessonCard(*guide)),
      code(new SingleView(watch->playback(), document.language())),
      exploreButton(new QPushButton(tr("Explore this step"))) {
    addWidget(makeWatch());
    addWidget(makeLesson());
    connect(guide, &Tour::changed, this, &LessonPage::showPage);
    connect(&document, &Document::runFinished, this, &LessonPage::presentIfReady);
    connect(marking, &Marking::changed, this, &LessonPage::showProgress);
    connect(card, &LessonCard::sequelRequested, this, &LessonPage::sequelRequested);
}

void LessonPage::setSequel(const QString &label) {
    card->setSequel(label);
}

void LessonPage::present() {
    if (!document.isRunning() && (!document.runTrace() || document.isRunStale())) {
        document.run();
    }
    wantsToPresent = true;
    presentIfReady();
}

/// A run may need an answer or consent from the window, so the screen is taken only once it is over.
void LessonPage::presentIfReady() {
    if (document.isRunning() || document.isRerunning() || !std::exchange(wantsToPresent, false)) {
        return;
    }
    Playback &playback = watch->playback();
    if (!guide->lesson() && playback.isAtEnd() && !document.runTrace()->failure) {
        playback.seek({});
    }
    explore(false);
    auto *presentation = new Presentation(document, *watch, *guide, this);
    presentation->setScreen(screen());
    presentation->setGeometry(screen()->geometry());
    presentation->showFullScreen();
}

QWidget *LessonPage::makeWatch() {
    auto *back = new QPushButton(tr("Back to the &lesson"));
    setRole(back, "primary");
    connect(back, &QPushButton::clicked, this, [this] { explore(false); });
    wayBack = new QFrame;
    setRole(wayBack, "offer");
    wayBack->hide();
    auto *row = new QHBoxLayout(wayBack);
    row->setContentsMargins(pageMargin, 4, pageMargin, 4);
    row->addWidget(plainLabel(tr("Step through the run as you like. The lesson keeps your place.")), 1);
    row->addWidget(back);

    if (!document.isEventLog()) {
        watch->addProgramControl(makeEditButton());
    }

    auto *page = new QWidget;
    auto *column = new QVBoxLayout(page);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(wayBack);
    column->addWidget(watch, 1);
    return page;
}

QWidget *LessonPage::makeLesson() {
    view->setObjectName("lessonView");
    editInView = makeEditButton();
    view->addTrailingWidget(editInView);
    view->addTrailingWidget(exploreButton);
    code->addTrailingWidget(makeEditButton());
    setRole(exploreButton, "quiet");
    exploreButton->setToolTip(tr("See this step with all of Watch's panels and controls"));
    connect(exploreButton, &QPushButton::clicked, this, [this] { explore(true); });
    code->body()->setContentsMargins(6, 0, 6, 10);
    task->hide();

    auto *page = new QWidget;
    auto *row = new QHBoxLayout(page);
    row->setContentsMargins(pageMargin, cardGap, pageMargin, cardGap);
    row->setSpacing(cardGap);
    auto *words = new QVBoxLayout;
    auto *pictures = new QVBoxLayout;
    row->addLayout(words);
    row->addLayout(pictures, 1);
    words->addWidget(card);
    words->addWidget(code, 1);
    pictures->addWidget(makeStaleOffer());
    pictures->addWidget(task);
    pictures->addWidget(view, 1);

    const auto onKey = [this, page](Qt::Key key, int by) {
        connect(new QShortcut(key, page), &QShortcut::activated, this,
                [this, by] { guide->turnTo(guide->index() + by); });
    };
    onKey(Qt::Key_PageDown, 1);
    onKey(Qt::Key_Right, 1);
    onKey(Qt::Key_PageUp, -1);
    onKey(Qt::Key_Left, -1);
    return page;
}

QWidget *LessonPage::makeStaleOffer() {
    auto *bar = new OfferBar;
    connect(&document, &Document::staleChanged, bar, [this, bar] {
        // A task has Check for this.
        if (document.isRunStale() && guide->task() == nullptr) {
            bar->offer(tr("The program has changed since this run."), tr("Run again"),
                       [this] { document.run(); });
        } else {
            bar->hide();
        }
    });
    return bar;
}

QWidget *LessonPage::makeEditButton() {
    auto *button = new EditButton(document);
    connect(button, &QPushButton::clicked, this, [this] {
        const trace::Instant instant = watch->playback().instant();
        const bool teaches = guide->page() != nullptr && !isExploring;
        if (const std::optional<Span> lit = teaches ? guide->page()->litCode() : instant.span()) {
            document.select(document.currentSpan(instant.trace(), *lit));
        }
        emit editRequested();
    });
    return button;
}

void LessonPage::explore(bool freely) {
    isExploring = freely;
    guide->setLeading(!freely);
    showPage();
}

void LessonPage::showPage() {
    const bool teaches = guide->lesson() && !isExploring;
    const teaching::Page *page = guide->page();
    wayBack->setVisible(guide->lesson() && isExploring);
    setCurrentIndex(teaches ? 1 : 0);
    if (teaches && page != nullptr) {
        task->setVisible(guide->task() != nullptr);
        view->choose(page->view, page->litCode());
        view->setNarration(narrationOf(*page, watch->playback().recording()->replay));
        code->choose(teaching::View::Code, page->litCode());
        code->setHidden(page->view == teaching::View::Code);
        editInView->setVisible(code->isHidden());
        exploreButton->setVisible(!guide->isAsking() && !page->mistake);
        if (page->mistake) {
            document.select(document.currentSpan(*document.runTrace(), page->mistake->span));
        }
        fitText();
        showProgress();
    }
    if (isVisible()) {
        passFocus();
    }
}

/// Not by a focus proxy: changing that reorders Tab's chain, and Tab then goes round in a circle.
void LessonPage::passFocus() {
    if (currentIndex() == 0) {
        watch->setFocus();
    } else if (task->isHidden()) {
        card->takeFocus();
    } else {
        task->takeFocus();
    }
}

void LessonPage::focusInEvent(QFocusEvent * /*event*/) {
    passFocus();
}

void LessonPage::showProgress() {
    if (guide->page() == nullptr) {
        return;
    }
    const teaching::Verdict *verdict = marking->verdict(guide->page()->task);
    card->setUrgesOn(guide->task() == nullptr || (verdict != nullptr && verdict->isSolved));
    const auto tasks = std::ssize(guide->lesson()->tasks());
    if (tasks > 0 ? marking->solvedCount() == tasks : guide->isAtLastPage() && !guide->page()->mistake) {
        emit completed();
    }
}

void LessonPage::resizeEvent(QResizeEvent *event) {
    QStackedWidget::resizeEvent(event);
    fitText();
}

void LessonPage::showEvent(QShowEvent *event) {
    QStackedWidget::showEvent(event);
    fitText();
}

void LessonPage::fitText() {
    constexpr QSizeF natural(1280, 640);
    const qreal scale =
        std::clamp(std::min(width() / natural.width(), height() / natural.height()), 1.0, 1.5);
    card->fit(scale, height());
    task->setFixedHeight(std::clamp(height() / 3, 150, 204));
    card->setSizePolicy(QSizePolicy::Fixed, code->isHidden() ? QSizePolicy::Expanding : QSizePolicy::Fixed);
    code->setMagnification(scale, scale);
    view->setMagnification(scale * (view->shownView() == teaching::View::Code ? 1.3 : 1), scale * 0.92);
}

} // namespace stagelight
