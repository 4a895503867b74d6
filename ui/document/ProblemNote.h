#pragma once

#include "ui/document/Problem.h"

#include <QFrame>

class QLabel;

namespace stagelight {

/// A tinted box that says what went wrong, on which record, and what to try.
class ProblemNote : public QFrame {
    Q_OBJECT

public:
    explicit ProblemNote(QWidget *parent = nullptr);

    void setProblem(const Problem &problem);
    /// Everything that it shows, a line for each part.
    QString text() const { return accessibleDescription(); }

private:
    QLabel *headline;
    QLabel *details;
};

} // namespace stagelight
