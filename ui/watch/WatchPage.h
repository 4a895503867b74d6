#pragma once

#include "ui/graph/Picture.h"
#include "ui/watch/WatchView.h"

#include <QWidget>

class QBoxLayout;
class QSplitter;
class QStackedLayout;

namespace stagelight {

class Card;
class CentrePanel;
class Document;
class FollowPanel;
class Playback;
class Transport;
class WhatIfBar;

/// Replays the document's latest run, and follows one that is under way.
class WatchPage : public QWidget {
    Q_OBJECT

public:
    explicit WatchPage(Document &document, QWidget *parent = nullptr);

    Playback &playback() const { return *player; }
    /// The centre's tab.
    WatchView currentView() const;
    /// The view at the present position, for export; empty before the first run. See watchPicture.
    Picture picture(WatchView view) const;
    /// Moves the What if bar, open or not, to the top of `column`, or else back to this page. There is one,
    /// since it alone knows what the run on show has changed.
    WhatIfBar &placeWhatIf(QBoxLayout *column);
    /// Puts it in the header of the panel that shows the program.
    void addProgramControl(QWidget *control);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    QWidget *makeInvitation();
    QWidget *makeStaleBanner();
    void makeWhatIf();
    QWidget *makePanels();
    QWidget *makeSideColumn();
    void addKeys();
    void showRun();
    void fitLineage(int height);

    Document &document;
    Playback *player;
    QStackedLayout *states;
    QSplitter *mainColumn = nullptr;
    Card *program = nullptr;
    CentrePanel *centre = nullptr;
    FollowPanel *follow = nullptr;
    Transport *transport = nullptr;
    WhatIfBar *whatIf = nullptr;
    QBoxLayout *panels = nullptr;
    bool lineageWasResized = false;
};

} // namespace stagelight
