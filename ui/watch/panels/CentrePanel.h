#pragma once

#include "ui/theme/Card.h"
#include "ui/watch/WatchView.h"

class QPushButton;

namespace stagelight {

class DrawingView;
class Playback;
class Tabs;

/// The Records, Shuffle, Sort and Timeline tabs. They follow the step until the user picks one.
class CentrePanel : public Card {
    Q_OBJECT

public:
    explicit CentrePanel(Playback &playback, QWidget *parent = nullptr);

    WatchView currentView() const;
    /// Shows that tab, and stays on it.
    void choose(WatchView chosen);
    void toggleFollowing();
    void toggleAllRecords();

private:
    void followStep();
    void showTab();

    Playback &playback;
    Tabs *tabs;
    QPushButton *allRecords;
    QPushButton *follows;
    DrawingView *view;
    bool isFollowingStep = false; ///< The tab is being changed by the step, not by the user.
};

} // namespace stagelight
