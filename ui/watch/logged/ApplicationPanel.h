#pragma once

#include "ui/theme/Card.h"

class QPlainTextEdit;

namespace stagelight {

class Playback;

/// Stands in for the program, which an event log does not hold: whose log it is, its executors, and what
/// failed.
class ApplicationPanel : public Card {
    Q_OBJECT

public:
    explicit ApplicationPanel(Playback &playback, QWidget *parent = nullptr);

private:
    void describe();

    Playback &playback;
    QPlainTextEdit *text;
};

} // namespace stagelight
