#include "ui/watch/panels/CentrePanel.h"

#include "engine/trace/PlanLinks.h"
#include "engine/trace/PlanNarration.h"
#include "ui/theme/Tabs.h"
#include "ui/watch/CentreViews.h"
#include "ui/watch/Playback.h"
#include "ui/watch/drawing/Words.h"
#include "ui/watch/panels/DrawingView.h"
#include "ui/watch/panels/Toggle.h"

#include <QComboBox>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QVBoxLayout>

namespace stagelight {

CentrePanel::CentrePanel(Playback &playback, QWidget *parent)
    : Card({}, parent), playback(playback),
      tabs(new Tabs(Tabs::Look::Underlined,
                    {tr("Records"), tr("Shuffle"), tr("Sort"), tr("Timeline"), tr("Plan")})),
      queries(new QComboBox),
      allRecords(makeToggle(tr("All records"), tr("Make room for every record, and scroll (A)"))),
      follows(makeToggle(tr("Follows the step"), tr("Change to the tab that shows each step best (T)"))),
      view(new DrawingView(
          playback, tr("Partitions and their records"), [this](const trace::Instant &instant, QSizeF room) {
              const Room::Fit fit = allRecords->isChecked() ? Room::Fit::AllRecords : Room::Fit::Fill;
              return drawCentre(currentView(), instant, {room, fit}, this->playback.clock());
          })) {
    tabs->setAccessibleName(tr("View"));
    follows->setChecked(true);
    addLeadingWidget(tabs);
    queries->setAccessibleName(tr("Query"));
    queries->setToolTip(tr("Go to the plan of another query"));
    queries->setFocusPolicy(Qt::TabFocus);
    queries->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    queries->setStyleSheet("min-height: 22px");
    queries->hide();
    addTrailingWidget(queries);
    addTrailingWidget(allRecords);
    addTrailingWidget(follows);
    view->setNaturalSize({1000, 440});
    view->setMinimumHeight(100);
    body()->setContentsMargins(15, 4, 15, 12);
    body()->addWidget(view);

    connect(&playback, &Playback::moved, this, &CentrePanel::followStep);
    connect(&playback, &Playback::motionChanged, this, &CentrePanel::followStep);
    connect(&playback, &Playback::recordingChanged, this, &CentrePanel::listQueries);
    connect(&playback, &Playback::moved, this, &CentrePanel::showControls);
    connect(queries, &QComboBox::activated, &playback, [&playback](int query) {
        playback.seek({.moment = std::max(0, playback.recording()->replay.planExtent(query).first)});
    });
    connect(view, &DrawingView::codeClicked, this, &CentrePanel::codeClicked);
    connect(view, &DrawingView::recordsWanted, this, [this] { follows->setChecked(true); });
    connect(follows, &QPushButton::toggled, this, &CentrePanel::followStep);
    connect(allRecords, &QPushButton::toggled, view, &DrawingView::redraw);
    connect(view, &DrawingView::moreClicked, this, [this] { allRecords->setChecked(true); });
    connect(tabs, &Tabs::tabBarClicked, this, [this] { follows->setChecked(false); });
    connect(tabs, &Tabs::currentChanged, this, &CentrePanel::showTab);
}

WatchView CentrePanel::currentView() const {
    return static_cast<WatchView>(tabs->currentIndex());
}

void CentrePanel::choose(WatchView chosen) {
    follows->setChecked(false);
    tabs->setCurrentIndex(static_cast<int>(chosen));
}

void CentrePanel::toggleFollowing() {
    follows->toggle();
}

void CentrePanel::toggleAllRecords() {
    allRecords->toggle();
}

void CentrePanel::startChoosing() {
    view->startChoosing();
}

void CentrePanel::listQueries() {
    const trace::Trace &trace = *playback.recording()->trace;
    queries->clear();
    for (const trace::QueryPlan &query : trace.queries) {
        queries->addItem(words("Query {0} of {1}: {2}", queries->count() + 1, trace.queries.size(),
                               trace::queryName(trace, query)));
    }
}

void CentrePanel::showControls() {
    allRecords->setVisible(currentView() != WatchView::Timeline && currentView() != WatchView::Plan &&
                           !playback.recording()->trace->log);
    queries->setVisible(currentView() == WatchView::Plan && queries->count() > 1);
    queries->setCurrentIndex(trace::queryAt(playback.instant()));
}

void CentrePanel::followStep() {
    if (follows->isChecked()) {
        const QScopedValueRollback guard(isFollowingStep, true);
        tabs->setCurrentIndex(static_cast<int>(viewFollowing(playback.shownInstant())));
    }
}

void CentrePanel::showTab() {
    if (!isFollowingStep) {
        follows->setChecked(false);
    }
    showControls();
    view->redraw();
    view->revealFocus();
}

} // namespace stagelight
