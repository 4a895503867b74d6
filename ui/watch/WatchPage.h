#pragma once

#include "ui/graph/Picture.h"
#include "ui/watch/WatchView.h"

#include <QWidget>

class QSplitter;
class QStackedLayout;

namespace stagelight {

class CentrePanel;
class Document;
class FollowPanel;
class Playback;
class Transport;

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

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    QWidget *makeInvitation();
    QWidget *makeStaleBanner();
    QWidget *makeWhatIf();
    QWidget *makePanels();
    QWidget *makeSideColumn();
    void addKeys();
    void showRun();
    void fitLineage(int height);

    Document &document;
    Playback *player;
    QStackedLayout *states;
    QSplitter *mainColumn = nullptr;
    CentrePanel *centre = nullptr;
    FollowPanel *follow = nullptr;
    Transport *transport = nullptr;
    bool lineageWasResized = false;
};

} // namespace stagelight
