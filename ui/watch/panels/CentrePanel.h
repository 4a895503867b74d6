#pragma once

#include "engine/syntax/Span.h"
#include "ui/theme/Card.h"
#include "ui/watch/WatchView.h"

class QComboBox;
class QPushButton;

namespace stagelight {

class DrawingView;
class Playback;
class Tabs;

/// The Records, Shuffle, Sort, Timeline and Plan tabs. They follow the step until the user picks one.
class CentrePanel : public Card {
    Q_OBJECT

public:
    explicit CentrePanel(Playback &playback, QWidget *parent = nullptr);

    WatchView currentView() const;
    /// Shows that tab, and stays on it.
    void choose(WatchView chosen);
    void toggleFollowing();
    void toggleAllRecords();
    /// Lets the keyboard choose a record, or anything else that can be clicked.
    void startChoosing();

signals:
    /// A span of the text that was run.
    void codeClicked(stagelight::Span span);

private:
    void followStep();
    void showTab();
    void listQueries();
    void showControls();

    Playback &playback;
    Tabs *tabs;
    QComboBox *queries;
    QPushButton *allRecords;
    QPushButton *follows;
    DrawingView *view;
    bool isFollowingStep = false; ///< The tab is being changed by the step, not by the user.
};

} // namespace stagelight
