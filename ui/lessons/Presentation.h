#pragma once

#include "engine/syntax/SourceLanguage.h"

#include <QWidget>

class QComboBox;
class QPushButton;

namespace stagelight {

class ElidedLabel;
class Playback;
class ProseArea;
class SingleView;
class Tour;

/// A finished run on the whole screen: one view and the narration, or a lesson's pages. It moves the same
/// playback as Watch, which is therefore at the same step afterwards.
class Presentation : public QWidget {
    Q_OBJECT

public:
    /// It deletes itself when it is closed.
    Presentation(Playback &playback, Tour &tour, SourceLanguage language, QWidget *parent);

protected:
    void resizeEvent(QResizeEvent *event) override;
    void closeEvent(QCloseEvent *event) override;

private:
    QLayout *makeControls();
    void addKeys();
    bool teaches() const;
    void step(int by);
    void goToEnd(bool last);
    void togglePlaying();
    void changeTextSize(int by);
    void showPage();
    void showPosition();
    void fit();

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
