#include "ui/watch/panels/CentrePanel.h"

#include "ui/theme/Tabs.h"
#include "ui/watch/CentreViews.h"
#include "ui/watch/Playback.h"
#include "ui/watch/panels/DrawingView.h"
#include "ui/watch/panels/Toggle.h"

#include <QPushButton>
#include <QScopedValueRollback>
#include <QVBoxLayout>

namespace stagelight {

CentrePanel::CentrePanel(Playback &playback, QWidget *parent)
    : Card({}, parent), playback(playback),
      tabs(new Tabs(Tabs::Look::Underlined, {tr("Records"), tr("Shuffle"), tr("Sort"), tr("Timeline")})),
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
    addTrailingWidget(allRecords);
    addTrailingWidget(follows);
    view->setNaturalSize({1000, 440});
    view->setMinimumHeight(150);
    body()->setContentsMargins(15, 4, 15, 12);
    body()->addWidget(view);

    connect(&playback, &Playback::moved, this, &CentrePanel::followStep);
    connect(&playback, &Playback::motionChanged, this, &CentrePanel::followStep);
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
    allRecords->setVisible(currentView() != WatchView::Timeline);
    view->redraw();
    view->revealFocus();
}

} // namespace stagelight
