#pragma once

#include "engine/syntax/TextEdit.h"
#include "engine/trace/Differences.h"
#include "ui/theme/Card.h"

class QPushButton;
class QSpinBox;
class QTimer;

namespace stagelight {

class Document;
class ElidedLabel;
class Playback;

/// Runs the program again with other partitions or cores, and says what that changed. The document's text
/// stays as it is unless the user keeps the change. It is hidden until it is opened.
class WhatIfBar : public Card {
    Q_OBJECT

public:
    WhatIfBar(Document &document, Playback &playback, QWidget *parent = nullptr);

    /// Closing it takes back what it changed.
    void setOpen(bool isOpen);

signals:
    void openChanged(bool isOpen);

protected:
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    struct Counts {
        int partitions = 1;
        int cores = 1;
        bool operator==(const Counts &) const = default;
    };

    Counts chosen() const;
    void fill(Counts counts);
    /// What gives the text of the last real run the counts that are being tried.
    std::vector<TextEdit> edits() const;
    void rerun();
    void keep();
    void compare();
    void showChanges();

    Document &document;
    Playback &playback;
    QSpinBox *partitions;
    QSpinBox *cores;
    ElidedLabel *verdict;
    ElidedLabel *work;
    ElidedLabel *spread;
    QPushButton *keeper;
    QTimer *pause;
    Counts original; ///< Those of the last real run.
    Counts kept;     ///< Those that the document has.
    Counts tried;    ///< Those of the latest rerun.
    Counts shown;    ///< Those of the latest that was not cancelled.
    std::optional<trace::Differences> differences;
};

} // namespace stagelight
