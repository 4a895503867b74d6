#pragma once

#include <QWidget>

class QBoxLayout;
class QComboBox;
class QPushButton;

namespace stagelight {

class Document;
class ElidedLabel;
class Playback;
class ProseArea;
class SingleView;
class Tour;
class WatchPage;

/// A finished run on the whole screen: one view and the narration, or a lesson's pages. It moves the same
/// playback as Watch, which is therefore at the same step afterwards.
class Presentation : public QWidget {
    Q_OBJECT

public:
    /// It deletes itself when it is closed.
    Presentation(Document &document, WatchPage &watch, Tour &tour, QWidget *parent);

protected:
    void resizeEvent(QResizeEvent *event) override;
    void closeEvent(QCloseEvent *event) override;

private:
    QBoxLayout *makeControls();
    /// Break it and What if.
    void addExperiments(Document &document, QBoxLayout &column, QBoxLayout &controls);
    void addKeys();
    bool teaches() const;
    void step(int by);
    void goToEnd(bool last);
    void togglePlaying();
    void changeTextSize(int by);
    void showPage();
    void showPosition();
    void fit();

    WatchPage &watch;
    Playback &playback;
    Tour &tour;
    ElidedLabel *heading;
    ElidedLabel *counter;
    SingleView *view;
    ProseArea *text;
    QComboBox *views;
    QComboBox *speed;
    QPushButton *play;
    QPushButton *motion;
    QPushButton *smaller;
    QPushButton *larger;
    int textSize;
    qreal speedBefore;
};

} // namespace stagelight
