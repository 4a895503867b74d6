#include "ui/watch/WatchPage.h"

#include "ui/document/Document.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/PlainText.h"
#include "ui/theme/Splitter.h"
#include "ui/watch/Playback.h"
#include "ui/watch/WatchPictures.h"
#include "ui/watch/drawing/Words.h"
#include "ui/watch/follow/FollowPanel.h"
#include "ui/watch/logged/ApplicationPanel.h"
#include "ui/watch/panels/AdviceButton.h"
#include "ui/watch/panels/BreakButton.h"
#include "ui/watch/panels/CentrePanel.h"
#include "ui/watch/panels/DrawingView.h"
#include "ui/watch/panels/LineagePanel.h"
#include "ui/watch/panels/OutputPanel.h"
#include "ui/watch/panels/ProgramPanel.h"
#include "ui/watch/panels/Transport.h"
#include "ui/watch/tasks/TaskList.h"
#include "ui/watch/whatif/WhatIfBar.h"

#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QShortcut>
#include <QStackedLayout>
#include <QTabBar>

namespace stagelight {
namespace {

Card *makeTasksPanel(Playback &playback) {
    auto *card = new Card(WatchPage::tr("Tasks"));
    auto *view = new DrawingView(
        playback, WatchPage::tr("Task progress"),
        [](const trace::Instant &instant, QSizeF room) { return drawTaskList(instant, {room}); });
    view->setMinimumHeight(50);
    card->body()->setContentsMargins(15, 0, 15, 10);
    card->body()->addWidget(view);
    QObject::connect(&playback, &Playback::recordingChanged, card, [card, &playback] {
        const int cores = playback.recording()->trace->cores;
        card->setNote(cores > 0 ? words(trace::plural(cores, "{0} core", "{0} cores")) : QString());
    });
    return card;
}

} // namespace

WatchPage::WatchPage(Document &document, QWidget *parent)
    : QWidget(parent), document(document), player(new Playback(this)), states(new QStackedLayout(this)) {
    setFocusPolicy(Qt::ClickFocus);
    states->addWidget(makeInvitation());
    states->addWidget(makePanels());
    addKeys();

    connect(&document, &Document::runStarted, this, &WatchPage::showRun);
    connect(&document, &Document::runReplaced, this, [this] { player->replace(this->document.runTrace()); });
    connect(&document, &Document::runFinished, player, &Playback::refresh);
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget *before, QWidget *now) {
        if (before != nullptr) {
            before->removeEventFilter(this);
        }
        if (now != nullptr) {
            now->installEventFilter(this);
        }
    });
    if (document.runTrace()) {
        showRun();
    }
}

WatchView WatchPage::currentView() const {
    return centre->currentView();
}

Picture WatchPage::picture(WatchView view) const {
    return watchPicture(view, player->recording()->trace, player->instant().position(), player->followed(),
                        player->family());
}

void WatchPage::addProgramControl(QWidget *control) {
    program->addTrailingWidget(control);
}

QWidget *WatchPage::makeInvitation() {
    auto *title = plainLabel(tr("Nothing has run yet"), "invitation");
    auto *run = new QPushButton(tr("Run and watch"));
    setRole(run, "primary");
    connect(run, &QPushButton::clicked, &document, &Document::run);

    auto *page = new QWidget;
    auto *column = new QVBoxLayout(page);
    column->setSpacing(14);
    column->addStretch(2);
    column->addWidget(title, 0, Qt::AlignHCenter);
    column->addWidget(
        plainLabel(tr("Run the program to see its lineage grow, its tasks work and its records move.")), 0,
        Qt::AlignHCenter);
    column->addWidget(run, 0, Qt::AlignHCenter);
    column->addStretch(3);
    return page;
}

QWidget *WatchPage::makeStaleBanner() {
    auto *run = new QPushButton(tr("Run again"));
    setRole(run, "primary");
    auto *row = new QHBoxLayout;
    row->addWidget(
        plainLabel(tr("This is an earlier run: the program, its cores or its input has changed since."),
                   "lack"),
        1);
    row->addWidget(run);
    auto *banner = new Card;
    banner->body()->setContentsMargins(15, 5, 6, 5);
    banner->body()->addLayout(row);
    banner->hide();
    connect(run, &QPushButton::clicked, &document, &Document::run);
    for (const auto change : {&Document::staleChanged, &Document::runStarted}) {
        connect(&document, change, banner, [this, banner] { banner->setVisible(document.isRunStale()); });
    }
    return banner;
}

WhatIfBar &WatchPage::placeWhatIf(QBoxLayout *column) {
    const bool wasHidden = whatIf->isHidden();
    (column != nullptr ? column : panels)->insertWidget(0, whatIf);
    whatIf->setHidden(wasHidden);
    return *whatIf;
}

void WatchPage::makeWhatIf() {
    whatIf = new WhatIfBar(document, *player);
    auto *opener = new QPushButton(tr("What if"));
    opener->setToolTip(tr("Try other partitions or cores, and see the same step (W)"));
    opener->setCheckable(true);
    opener->setShortcut(Qt::Key_W);
    transport->addControl(opener);
    connect(opener, &QPushButton::clicked, whatIf, &WhatIfBar::setOpen);
    connect(whatIf, &WhatIfBar::openChanged, opener, &QPushButton::setChecked);
    const auto offer = [this, opener] { opener->setEnabled(document.canRerun()); };
    connect(&document, &Document::runStarted, opener, offer);
    connect(&document, &Document::runFinished, opener, offer);
    opener->setHidden(document.isEventLog());
    offer();
}

QWidget *WatchPage::makeSideColumn() {
    program = document.isEventLog() ? static_cast<Card *>(new ApplicationPanel(*player))
                                    : new ProgramPanel(document, *player);
    Card *tasks = makeTasksPanel(*player);
    auto *output = new OutputPanel(*player);
    follow = new FollowPanel(document, *player);
    QSplitter *column = makeSplitter(Qt::Vertical, {{program, 40}, {tasks, 35}, {output, 25}, {follow, 110}});
    auto *breaker = new BreakButton(document, *player);
    tasks->addTrailingWidget(breaker);
    // A journey needs the height of both.
    connect(follow, &FollowPanel::presenceChanged, this, [this, tasks, output, breaker](bool isPresent) {
        (isPresent ? program : tasks)->addTrailingWidget(breaker);
        tasks->setHidden(isPresent);
        output->setHidden(isPresent);
    });
    // A mistake is explained in the program, which borrows the room for that from the tasks.
    connect(&document, &Document::runFinished, column, [this, column, before = QList<int>()]() mutable {
        if (!before.isEmpty()) {
            column->setSizes(std::exchange(before, {}));
        }
        if (document.runTrace()->failure && !document.isEventLog() && follow->isHidden()) {
            before = column->sizes();
            column->setSizes({before[0] + before[1], 1, before[2], before[3]});
        }
    });
    column->setMinimumWidth(280);
    return column;
}

QWidget *WatchPage::makePanels() {
    auto *lineage = new LineagePanel(document, *player);
    lineage->addTrailingWidget(new AdviceButton(document));
    centre = new CentrePanel(*player);
    connect(centre, &CentrePanel::codeClicked, this,
            [this](Span span) { document.select(document.currentSpan(*player->recording()->trace, span)); });
    mainColumn = makeSplitter(Qt::Vertical, {{lineage, 21}, {centre, 79}});
    connect(lineage, &LineagePanel::heightWanted, this, &WatchPage::fitLineage);
    connect(mainColumn, &QSplitter::splitterMoved, this, [this] { lineageWasResized = true; });
    QSplitter *columns = makeSplitter(Qt::Horizontal, {{mainColumn, 74}, {makeSideColumn(), 26}});
    transport = new Transport(*player);
    makeWhatIf();

    auto *page = new QWidget;
    panels = new QVBoxLayout(page);
    panels->setContentsMargins(pageMargin, cardGap, pageMargin, cardGap);
    panels->setSpacing(cardGap);
    panels->addWidget(whatIf);
    panels->addWidget(makeStaleBanner());
    panels->addWidget(columns, 1);
    panels->addWidget(transport);
    return page;
}

void WatchPage::addKeys() {
    const auto onKey = [this](Qt::Key key, auto action) {
        connect(new QShortcut(key, states->widget(1)), &QShortcut::activated, this, action);
    };
    onKey(Qt::Key_Right, [this] { player->stepForward(player->grain()); });
    onKey(Qt::Key_Left, [this] { player->stepBack(player->grain()); });
    onKey(Qt::Key_PageDown, [this] { player->stepForward(trace::Grain::Job); });
    onKey(Qt::Key_PageUp, [this] { player->stepBack(trace::Grain::Job); });
    onKey(Qt::Key_Home, [this] { player->seek({}); });
    onKey(Qt::Key_End, [this] { player->seek(player->recording()->replay.end()); });
    onKey(Qt::Key_Space, [this] { transport->togglePlaying(); });
    onKey(Qt::Key_BracketLeft, [this] { transport->changeSpeed(-1); });
    onKey(Qt::Key_BracketRight, [this] { transport->changeSpeed(1); });
    onKey(Qt::Key_R, [this] { player->setGrain(trace::Grain::Record); });
    onKey(Qt::Key_O, [this] { player->setGrain(trace::Grain::Operator); });
    onKey(Qt::Key_S, [this] { player->setGrain(trace::Grain::Stage); });
    onKey(Qt::Key_J, [this] { player->setGrain(trace::Grain::Job); });
    onKey(Qt::Key_1, [this] { centre->choose(WatchView::Records); });
    onKey(Qt::Key_2, [this] { centre->choose(WatchView::Shuffle); });
    onKey(Qt::Key_3, [this] { centre->choose(WatchView::Sort); });
    onKey(Qt::Key_4, [this] { centre->choose(WatchView::Timeline); });
    onKey(Qt::Key_5, [this] { centre->choose(WatchView::Plan); });
    onKey(Qt::Key_K, [this] { follow->askForKey(); });
    onKey(Qt::Key_T, [this] { centre->toggleFollowing(); });
    onKey(Qt::Key_A, [this] { centre->toggleAllRecords(); });
    onKey(Qt::Key_F, [this] {
        if (const std::optional<trace::RecordId> newest = player->instant().record()) {
            player->followRecord(*newest);
        } else {
            centre->startChoosing();
        }
    });

    // Escape is left to the window unless there is something to stop following.
    auto *escape = new QShortcut(Qt::Key_Escape, states->widget(1));
    escape->setEnabled(false);
    connect(escape, &QShortcut::activated, this, [this] { player->follow(std::nullopt); });
    connect(player, &Playback::settingsChanged, escape,
            [this, escape] { escape->setEnabled(player->followed().has_value()); });
}

/// A control with the keyboard's focus keeps the keys that work it.
bool WatchPage::eventFilter(QObject *watched, QEvent *event) {
    if (event->type() == QEvent::ShortcutOverride && isVisible()) {
        const int key = static_cast<QKeyEvent *>(event)->key();
        const bool presses = key == Qt::Key_Space && (qobject_cast<QAbstractButton *>(watched) != nullptr ||
                                                      qobject_cast<QComboBox *>(watched) != nullptr);
        if (presses ||
            ((key == Qt::Key_Left || key == Qt::Key_Right) && qobject_cast<QTabBar *>(watched) != nullptr)) {
            event->accept();
        }
    }
    return false;
}

void WatchPage::hideEvent(QHideEvent * /*event*/) {
    if (player->isPlaying()) {
        player->pause();
    }
}

void WatchPage::showRun() {
    states->setCurrentIndex(1);
    player->load(document.runTrace());
    if (isVisible()) { // Else another page has the keys.
        setFocus();
    }
}

/// The lineage gets what it needs, up to three eighths, until the user says otherwise.
void WatchPage::fitLineage(int height) {
    const int whole = mainColumn->height() - cardGap;
    const int lineage = std::min(height, whole * 3 / 8);
    if (!lineageWasResized && isVisible()) {
        mainColumn->setSizes({lineage, whole - lineage});
    }
}

} // namespace stagelight
