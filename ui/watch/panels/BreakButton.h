#pragma once

#include "engine/trace/Luck.h"

#include <QPushButton>

#include <optional>

namespace stagelight {

class Document;
class Playback;

/// Offers what can fail near the step on show, reruns the program with that fault and goes to it.
class BreakButton : public QPushButton {
    Q_OBJECT

public:
    BreakButton(Document &document, Playback &playback, QWidget *parent = nullptr);

private:
    void fillMenu();
    void addFaults(const QString &title, const QString &whyNone, trace::Fault::Kind kind);
    void inflict(const trace::Fault &fault);
    void showState();
    int faultCount() const;

    Document &document;
    Playback &playback;
    std::optional<trace::Fault> awaited; ///< Its rerun is under way.
};

} // namespace stagelight
