#pragma once

#include "ui/theme/Card.h"
#include "ui/watch/Recording.h"

#include <map>

class QPlainTextEdit;
class QPushButton;

namespace stagelight {

class Playback;

/// What the program has printed by the playback's position, with the run's notices and its failure.
class OutputPanel : public Card {
    Q_OBJECT

public:
    explicit OutputPanel(Playback &playback, QWidget *parent = nullptr);

private:
    /// All that decides the text, to tell cheaply whether it has changed.
    struct Contents {
        int lastPrint = 0; ///< A moment; the start if nothing has been printed.
        std::size_t lastPrintSize = 0;
        std::size_t notices = 0;
        bool failed = false;
        bool ended = false;
        bool operator==(const Contents &) const = default;
    };

    void findPrints();
    void showPosition();
    void write();

    Playback &playback;
    QPlainTextEdit *text;
    QPushButton *skip;
    QPushButton *copy;
    std::weak_ptr<const trace::Trace> shownTrace;
    std::map<int, std::size_t> printSizes; ///< By moment: the start, and each that prints.
    Contents shown;
};

} // namespace stagelight
