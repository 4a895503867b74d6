#pragma once

#include "engine/trace/RunRequest.h"
#include "engine/trace/Verdict.h"

#include <QDateTime>
#include <QFutureWatcher>
#include <QObject>

namespace stagelight {

class RunProcess;

/// One program to be compared.
struct ComparedProgram {
    /// Throws DiskError. A notebook gives the program in it.
    static ComparedProgram fromFile(const QString &path);
    /// Named by the title of its opening comment, or else after its file.
    static ComparedProgram fromRequest(RunRequest request);

    QString title;
    /// What to run. It is run as a rehearsal, whatever its mode.
    RunRequest request;
    /// Its text as it is now, where that can change. Null, or gives nothing, to keep the request's.
    std::function<std::optional<std::string>()> currentText;
    /// A run from elsewhere, such as Spark's, that is shown as it is and never run again.
    std::shared_ptr<const trace::Trace> given;
};

/// What is changed in all the programs at once. Zero or empty leaves each as it is written.
struct CompareSettings {
    QString input; ///< An absolute path.
    int partitions = 0;
    int cores = 0;
    bool withoutFilters = false;

    bool operator==(const CompareSettings &) const = default;
};

/// Programs side by side: it runs them one at a time, so that their times are fair, and has them judged.
class Comparison : public QObject {
    Q_OBJECT

public:
    static constexpr int mostPrograms = 7;

    struct Column {
        ComparedProgram program;
        RunRequest request;                        ///< The program's, with the settings applied.
        std::shared_ptr<const trace::Trace> trace; ///< Null until its run has ended.
        QList<QDateTime> inputDates; ///< When the files that it read were last changed, by then.
    };

    explicit Comparison(QObject *parent = nullptr);
    ~Comparison() override;

    const std::vector<Column> &columns() const { return all; }
    int count() const { return static_cast<int>(all.size()); }
    /// "groupBy (2)"
    QString nameOf(int column) const;
    const CompareSettings &settings() const { return chosen; }

    /// These four run whatever they leave without a trace.
    void setPrograms(std::vector<ComparedProgram> programs, CompareSettings settings = {});
    /// Those past `mostPrograms` are left out.
    void add(std::vector<ComparedProgram> programs);
    void remove(int column);
    void setSettings(CompareSettings settings);
    /// Where programs run. Each runs in its own folder unless this is set.
    void setWorkingFolder(const QString &folder) { workingFolder = folder; }

    /// Runs them all again, as their texts now are.
    void run();
    void cancel();
    bool isBusy() const { return running >= 0 || isJudging; }
    /// -1 if none is.
    int runningColumn() const { return running; }
    /// A program's text, or a file that it read, has changed since its run.
    bool isStale() const;

    /// Once every column has run.
    const std::optional<trace::Verdict> &verdict() const { return reached; }
    /// The verdict's findings, and which settings a program had no place for.
    QStringList findings() const;

signals:
    void changed();
    /// After the last `changed` of a round, whether it has a verdict or was cancelled.
    void finished();

private:
    void prepare(Column &column) const;
    void restart();
    void runNext();
    void startJudging();

    std::vector<Column> all;
    CompareSettings chosen;
    QString workingFolder;
    std::optional<trace::Luck> luck; ///< The first run's, so that all draw the same random numbers.

    std::unique_ptr<RunProcess> process;
    int running = -1;
    QFutureWatcher<trace::Verdict> judging;
    bool isJudging = false;
    std::optional<trace::Verdict> reached;
};

} // namespace stagelight
