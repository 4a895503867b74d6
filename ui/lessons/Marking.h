#pragma once

#include "engine/teaching/Exercise.h"

#include <QObject>

#include <memory>

namespace stagelight {

class Document;
class RunProcess;

/// Checks a lesson's tasks after each run of the document, by rehearsing it with and without the solutions.
class Marking : public QObject {
    Q_OBJECT

public:
    explicit Marking(Document &document, QObject *parent = nullptr);
    ~Marking() override;

    /// Null until the latest run has been checked.
    const teaching::Verdict *verdict(int task) const;
    bool isChecking() const;
    int solvedCount() const;

signals:
    void changed();

private:
    void forget();
    void start();
    void conclude();

    Document &document;
    std::unique_ptr<RunProcess> attempt;
    std::unique_ptr<RunProcess> solved;
    std::vector<teaching::Verdict> verdicts;
};

} // namespace stagelight
