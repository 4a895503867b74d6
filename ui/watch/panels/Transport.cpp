#include "ui/watch/panels/Transport.h"

#include "engine/trace/Narration.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/Painting.h"
#include "ui/theme/PlainText.h"
#include "ui/watch/Playback.h"
#include "ui/watch/drawing/Words.h"
#include "ui/watch/panels/Scrubber.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace stagelight {

Transport::Transport(Playback &playback, QWidget *parent)
    : Card({}, parent), playback(playback), row(new QHBoxLayout), narration(plainLabel({})),
      back(new QPushButton(tr("Back"))), play(new QPushButton), step(new QPushButton(tr("Step"))),
      grain(new QComboBox), speed(new QComboBox), following(new QPushButton) {
    narration->setObjectName("narration");
    narration->setWordWrap(true);
    narration->setFixedHeight(40);
    narration->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    back->setToolTip(tr("One step back (Left)"));
    play->setToolTip(tr("Play or pause (Space)"));
    step->setToolTip(tr("One step forward (Right)"));
    play->setMinimumWidth(76);
    setRole(step, "primary");
    grain->addItems({tr("by record"), tr("by operator"), tr("by stage"), tr("by job")});
    grain->setAccessibleName(tr("Step size"));
    grain->setToolTip(tr("Step size (R, O, S, J)"));
    for (const qreal factor : {0.25, 0.5, 1.0, 2.0, 4.0, 8.0}) {
        speed->addItem(tr("%L1×").arg(factor), factor);
    }
    speed->setCurrentIndex(speed->findData(1.0));
    speed->setAccessibleName(tr("Speed"));
    speed->setToolTip(tr("Speed ([ and ])"));
    following->setObjectName("following");
    following->setToolTip(tr("Stop following (Esc)"));
    setRole(following, "quiet");

    row->setSpacing(6);
    for (QWidget *control : std::initializer_list<QWidget *>{back, play, step, grain, speed}) {
        // A click must leave Space and the arrows to the replay.
        control->setFocusPolicy(Qt::TabFocus);
        row->addWidget(control);
    }
    following->setFocusPolicy(Qt::TabFocus);
    row->insertSpacing(row->indexOf(grain), 8);
    row->addSpacing(12);
    row->addWidget(new Scrubber(playback), 1);
    row->addWidget(following);
    body()->setContentsMargins(18, 6, 18, 12);
    body()->setSpacing(2);
    body()->addWidget(narration);
    body()->addLayout(row);
    setAccessibleName(tr("Replay"));

    connect(back, &QPushButton::clicked, &playback, [&playback] { playback.stepBack(playback.grain()); });
    connect(step, &QPushButton::clicked, &playback, [&playback] { playback.stepForward(playback.grain()); });
    connect(play, &QPushButton::clicked, this, &Transport::togglePlaying);
    connect(following, &QPushButton::clicked, &playback, [&playback] { playback.follow(std::nullopt); });
    connect(grain, &QComboBox::activated, &playback,
            [&playback](int index) { playback.setGrain(static_cast<trace::Grain>(index)); });
    connect(speed, &QComboBox::currentIndexChanged, this,
            [this] { this->playback.setSpeed(speed->currentData().toReal()); });
    connect(&playback, &Playback::moved, this, &Transport::showPosition);
    connect(&playback, &Playback::settingsChanged, this, &Transport::showSettings);
    showSettings();
}

void Transport::addControl(QWidget *control) {
    control->setFocusPolicy(Qt::TabFocus);
    row->addWidget(control);
}

void Transport::togglePlaying() {
    if (playback.isPlaying()) {
        playback.pause();
    } else {
        playback.play();
    }
}

void Transport::changeSpeed(int by) {
    speed->setCurrentIndex(std::clamp(speed->currentIndex() + by, 0, speed->count() - 1));
}

void Transport::resizeEvent(QResizeEvent *event) {
    Card::resizeEvent(event);
    fitNarration();
}

void Transport::showPosition() {
    narration->setText(words(trace::narrate(playback.instant())));
    fitNarration();
    back->setEnabled(!playback.isAtStart());
    step->setEnabled(!playback.isAtEnd());
}

void Transport::showSettings() {
    play->setText(playback.isPlaying() ? tr("Pause") : tr("Play"));
    grain->setCurrentIndex(static_cast<int>(playback.grain()));
    following->setVisible(playback.followed().has_value());
    if (playback.followed()) {
        following->setText(
            words("Follow: “{0}”  ×", trace::shortened(*playback.followed(), 24)).replace('&', "&&"));
    }
}

/// As large as the window allows on one line; a longer sentence takes two smaller ones, so that nothing
/// moves.
void Transport::fitNarration() {
    const QFont large = uiFont(std::clamp(width() / 80, 17, 26), QFont::Medium);
    const bool fits = textWidth(narration->text(), large) < narration->width();
    narration->setFont(fits ? large : uiFont(15, QFont::Medium));
}

} // namespace stagelight
