#include "ui/watch/panels/BreakButton.h"

#include "engine/trace/Recovery.h"
#include "ui/document/Document.h"
#include "ui/theme/Appearance.h"
#include "ui/watch/Playback.h"
#include "ui/watch/drawing/Words.h"

#include <QMenu>
#include <QShortcut>

#include <span>

namespace stagelight {

BreakButton::BreakButton(Document &document, Playback &playback, QWidget *parent)
    : QPushButton(parent), document(document), playback(playback) {
    setRole(this, "quiet");
    setFocusPolicy(Qt::TabFocus);
    setAccessibleName(tr("Break it"));
    setToolTip(tr("Fail a task or lose some data, and watch Spark recover (B)"));
    setMenu(new QMenu(this));
    connect(new QShortcut(Qt::Key_B, this), &QShortcut::activated, this, &QPushButton::showMenu);
    connect(menu(), &QMenu::aboutToShow, this, &BreakButton::fillMenu);
    connect(&document, &Document::runStarted, this, &BreakButton::showState);
    connect(&document, &Document::runFinished, this, [this] {
        showState();
        const trace::Replay &replay = this->playback.recording()->replay;
        if (const std::optional<trace::Fault> fault = std::exchange(awaited, std::nullopt)) {
            // A task that has used up its attempts ends the run, which is then what there is to see.
            const std::optional<trace::Position> struck = trace::positionOf(replay, *fault);
            this->playback.seek(struck && !replay.trace().failure ? *struck : replay.end());
        }
    });
    showState();
}

int BreakButton::faultCount() const {
    return document.runRequest() ? static_cast<int>(document.runRequest()->faults.size()) : 0;
}

void BreakButton::showState() {
    const Document::TracePtr trace = document.runTrace();
    // Without a parent yet, showing it would open a window.
    if (const bool isLog = trace && trace->log; isLog || parentWidget() != nullptr) {
        setHidden(isLog);
    }
    setEnabled(document.canRerun());
    setText(faultCount() == 0 ? tr("Break it") : tr("Broken (%1)").arg(faultCount()));
}

void BreakButton::fillMenu() {
    playback.pause();
    qDeleteAll(menu()->findChildren<QMenu *>(Qt::FindDirectChildrenOnly));
    menu()->clear();
    using Kind = trace::Fault::Kind;
    addFaults(tr("&Fail a task of %1"), tr("No task has run"), Kind::FailTask);
    addFaults(tr("&Lose part of %1"), tr("No job reads a cache"), Kind::LoseCache);
    addFaults(tr("L&ose part of %1"), tr("No job reads a shuffle"), Kind::LoseShuffleOutput);
    menu()->addSeparator();
    menu()
        ->addAction(tr("&Mend everything"), this,
                    [this] { document.rerun([](RunRequest &request) { request.faults.clear(); }); })
        ->setEnabled(faultCount() > 0);
}

void BreakButton::addFaults(const QString &title, const QString &whyNone, trace::Fault::Kind kind) {
    constexpr std::size_t mostPartitions = 24;
    const std::vector<trace::WeakSpot> spots = trace::weakSpots(playback.instant(), kind);
    if (spots.empty()) {
        menu()->addAction(whyNone)->setEnabled(false);
    }
    for (const trace::WeakSpot &spot : spots) {
        QMenu *partitions = menu()->addMenu(title.arg(words(spot.what).replace('&', "&&")));
        for (const trace::Fault &fault :
             std::span(spot.faults).first(std::min(spot.faults.size(), mostPartitions))) {
            partitions->addAction(tr("Partition %1").arg(fault.partition), this,
                                  [this, fault] { inflict(fault); });
        }
    }
}

void BreakButton::inflict(const trace::Fault &fault) {
    awaited = fault;
    document.rerun([&](RunRequest &request) { request.faults.push_back(fault); });
}

} // namespace stagelight
