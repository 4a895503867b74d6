#pragma once

#include "ui/theme/Card.h"

class QComboBox;
class QHBoxLayout;
class QLabel;
class QPushButton;

namespace stagelight {

class Playback;

/// The narration, and the controls that move the playback.
class Transport : public Card {
    Q_OBJECT

public:
    explicit Transport(Playback &playback, QWidget *parent = nullptr);

    void togglePlaying();
    /// By that many places in the list of speeds.
    void changeSpeed(int by);
    /// At the right end of its row.
    void addControl(QWidget *control);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void showPosition();
    void showSettings();
    void fitNarration();

    Playback &playback;
    QHBoxLayout *row;
    QLabel *narration;
    QPushButton *back;
    QPushButton *play;
    QPushButton *step;
    QComboBox *grain;
    QComboBox *speed;
    QPushButton *following;
};

} // namespace stagelight
