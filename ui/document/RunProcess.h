#pragma once

#include "engine/trace/Wire.h"

#include <QElapsedTimer>
#include <QProcess>
#include <QTimer>

#include <deque>
#include <memory>

namespace stagelight {

/// Runs a program once in a child process and builds its trace as the updates arrive. Whatever becomes of
/// the child, the trace ends. Destroying this ends the child, without waiting for it.
class RunProcess : public QObject {
    Q_OBJECT

public:
    /// The signals come later, from the event loop.
    RunProcess(const RunRequest &request, const QString &workingFolder,
               const QString &executable = childExecutable());
    /// Stands for a run that has ended, with no child.
    explicit RunProcess(const std::shared_ptr<const trace::Trace> &ended);
    ~RunProcess() override;

    /// `stagelight`, beside the running executable.
    static QString childExecutable();

    /// Always the same object. It grows only while the event loop runs.
    std::shared_ptr<const trace::Trace> trace() const { return growing; }
    bool isRunning() const { return growing->outcome == trace::Trace::Outcome::Running; }
    /// Asks the child to stop, and kills it if it has not after a second.
    void cancel();
    /// The program waits for a line of its standard input.
    bool isAsking() const { return asking && isRunning() && !cancelled; }
    /// Gives it that line, which joins its output as in a terminal, or the end of its input.
    void answer(const std::optional<std::string> &line);
    /// The lines that a rehearsal is given when it asks. After them, its input ends.
    void answerWith(const std::vector<std::optional<std::string>> &lines) {
        script.assign(lines.begin(), lines.end());
    }
    /// Answers the Download that is Asking, if there is one.
    void answerFetch(const trace::Answer &answer);

signals:
    /// The trace has grown. Updates are gathered, so this comes at most about 30 times a second.
    void changed();
    /// Once, after the last `changed`.
    void finished();

private:
    bool writesFiles() const;
    std::chrono::milliseconds timeToStop() const;
    void startChild(const QByteArray &request);
    void releaseChild();
    void scheduleReading();
    void readUpdates();
    /// Returns whether the child has more for the trace just now.
    bool readNext();
    void endAs(trace::Trace::Outcome outcome, std::optional<trace::Failure> failure);
    void endWithoutChild();

    std::shared_ptr<trace::Trace> growing;
    std::unique_ptr<QProcess> child;
    trace::UpdateDecoder decoder;
    QTimer readTimer;
    QElapsedTimer sinceStart;
    QElapsedTimer sinceChange;
    QElapsedTimer sinceBehind; ///< Since a reading that left some unread.
    bool asking = false;
    bool cancelled = false;
    RunRequest::Mode mode = RunRequest::Mode::Run;
    RunRequest::Runner runner = RunRequest::Runner::Stagelight;
    std::int64_t bytesRead = 0;
    std::deque<std::optional<std::string>> script;
};

/// Runs the program to its end in the current folder, as the command line does, and returns the trace.
std::shared_ptr<const trace::Trace> runToEnd(const RunRequest &request);

} // namespace stagelight
