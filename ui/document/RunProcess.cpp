#include "ui/document/RunProcess.h"

#include "ui/document/StoppingChild.h"
#include "ui/document/TraceLimits.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QDir>
#include <QEventLoop>

namespace stagelight {
namespace {

using namespace std::chrono_literals;

constexpr qint64 millisecondsPerReading = 8;
constexpr qint64 longestReading = 200;
constexpr qint64 millisecondsBetweenChanges = 33;
constexpr qint64 bytesPerReading = 1 << 18;

} // namespace

RunProcess::RunProcess(const RunRequest &request, const QString &workingFolder, const QString &executable)
    : growing(std::make_shared<trace::Trace>()), child(std::make_unique<QProcess>(this)), mode(request.mode),
      runner(request.runner) {
    const QFileInfo program(QString::fromStdString(request.path));
    growing->source = SourceFile(program.fileName().toStdString(), request.text);
    RunRequest absolute = request;
    absolute.path = program.absoluteFilePath().toStdString();

    readTimer.setSingleShot(true);
    connect(&readTimer, &QTimer::timeout, this, &RunProcess::readUpdates);
    connect(child.get(), &QProcess::readyReadStandardOutput, this, &RunProcess::scheduleReading);
    connect(child.get(), &QProcess::stateChanged, this, &RunProcess::scheduleReading);
    sinceStart.start();
    sinceChange.start();

    // The program's folder may have gone since it was opened, and the program may not need it.
    if (QFileInfo::exists(workingFolder)) {
        child->setWorkingDirectory(workingFolder);
    }
    child->setProcessChannelMode(mode == RunRequest::Mode::Preview ? QProcess::SeparateChannels
                                                                   : QProcess::ForwardedErrorChannel);
    child->setProgram(executable);
    const auto start = [this, bytes = QByteArray::fromStdString(trace::encode(absolute))] {
        startChild(bytes);
    };
    // The run that this one replaces may still be removing its unfinished output.
    writesFiles() ? afterStoppingWriters(*this, start) : start();
}

// Only a running child changes the trace.
RunProcess::RunProcess(const std::shared_ptr<const trace::Trace> &ended)
    : growing(std::const_pointer_cast<trace::Trace>(ended)), child(std::make_unique<QProcess>()) {}

RunProcess::~RunProcess() {
    releaseChild();
}

bool RunProcess::writesFiles() const {
    return mode == RunRequest::Mode::Run && runner != RunRequest::Runner::EventLog;
}

std::chrono::milliseconds RunProcess::timeToStop() const {
    // The child must live until it has stopped Spark's processes, which would otherwise go on without it.
    return runner == RunRequest::Runner::Spark ? 4500ms : mode == RunRequest::Mode::Preview ? 0ms : 1000ms;
}

void RunProcess::startChild(const QByteArray &request) {
    if (cancelled) {
        return;
    }
    child->setArguments({"child"});
    child->start();
    if (child->isWritable()) {
        child->write(request);
    }
}

void RunProcess::releaseChild() {
    child->disconnect(this);
    child->closeWriteChannel();
    if (child->state() != QProcess::NotRunning) {
        child->setParent(nullptr);
        letStop(std::exchange(child, std::make_unique<QProcess>()), timeToStop(), writesFiles());
    }
}

QString RunProcess::childExecutable() {
    return QCoreApplication::applicationDirPath() + "/stagelight";
}

void RunProcess::cancel() {
    if (isRunning() && !std::exchange(cancelled, true)) {
        child->closeWriteChannel();
        QTimer::singleShot(timeToStop(), child.get(), &QProcess::kill);
        scheduleReading(); // it may not have started yet
    }
}

void RunProcess::answer(const std::optional<std::string> &line) {
    asking = false;
    child->write(QByteArray::fromStdString(trace::encode(trace::Answer{line})));
    if (line) {
        const Span asker = growing->driver.empty() ? Span() : growing->driver.back().span;
        trace::apply(*growing, trace::DriverEvent{.kind = trace::DriverEvent::Kind::Printed,
                                                  .span = asker,
                                                  .text = *line + '\n'});
    }
    emit changed();
}

void RunProcess::answerFetch(const trace::Answer &answer) {
    using State = trace::Download::State;
    if (isRunning() && !cancelled && !growing->downloads.empty() &&
        growing->downloads.back().state == State::Asking) {
        // A second answer would be taken for that to the next question.
        growing->downloads.back().state = answer.agrees ? State::Receiving : State::Withheld;
        child->write(QByteArray::fromStdString(trace::encode(answer)));
        emit changed();
    }
}

void RunProcess::scheduleReading() {
    if (isRunning() && !readTimer.isActive()) {
        // A preview is shown only when it is whole, so there is nothing to gather its updates for.
        const qint64 wait =
            mode == RunRequest::Mode::Preview ? 0 : millisecondsBetweenChanges - sinceChange.elapsed();
        readTimer.start(static_cast<int>(std::max<qint64>(0, wait)));
    }
}

void RunProcess::readUpdates() {
    // However slow the views become, reading gets as much time as they do, or it would fall ever further
    // behind.
    const qint64 away = sinceBehind.isValid() ? sinceBehind.elapsed() : 0;
    const QDeadlineTimer turn(std::clamp(away, millisecondsPerReading, longestReading));
    bool drained = false;
    while (isRunning() && !drained && !turn.hasExpired()) {
        drained = !readNext();
    }
    if (mode == RunRequest::Mode::Rehearsal && isAsking()) {
        script.emplace_back();
        answer(script.front());
        script.pop_front();
    }
    // Whoever cancels a flood does not want to wait for the rest of it.
    const bool isAbandoned = cancelled && child->bytesAvailable() > bytesPerReading;
    if (isRunning() && (drained || isAbandoned) && child->state() == QProcess::NotRunning) {
        endWithoutChild();
    }
    if (!isRunning()) {
        child->closeWriteChannel();
        emit changed();
        emit finished();
        return;
    }
    sinceBehind.invalidate();
    if (!drained) {
        sinceBehind.start();
        readTimer.start(0);
    }
    if (drained || sinceChange.hasExpired(millisecondsBetweenChanges)) {
        sinceChange.start();
        emit changed();
    }
}

bool RunProcess::readNext() {
    // A log's size is known before it is opened, and Spark's own runs are too slow to flood the window.
    if (auto excess = runner == RunRequest::Runner::Stagelight
                          ? excessOf(*growing, bytesRead + child->bytesAvailable())
                          : std::nullopt) {
        releaseChild();
        endAs(trace::Trace::Outcome::Failed, std::move(excess));
    } else if (auto update = decoder.next()) {
        asking = asking || std::holds_alternative<trace::LineWanted>(*update);
        applyWithinLimits(*growing, std::move(*update));
    } else if (child->bytesAvailable() > 0) {
        const QByteArray bytes = child->read(bytesPerReading);
        bytesRead += bytes.size();
        decoder.feed({bytes.data(), static_cast<std::size_t>(bytes.size())});
    } else {
        return false;
    }
    return true;
}

void RunProcess::endAs(trace::Trace::Outcome outcome, std::optional<trace::Failure> failure) {
    trace::apply(*growing, trace::Ended{outcome, std::move(failure), sinceStart.nsecsElapsed() / 1000});
}

void RunProcess::endWithoutChild() {
    if (cancelled) {
        endAs(trace::Trace::Outcome::Cancelled, std::nullopt);
        return;
    }
    const bool started = child->error() != QProcess::FailedToStart;
    const QString message = started ? tr("The process that ran the program stopped unexpectedly.")
                                    : tr("%1 could not be started.").arg(child->program());
    const QString hint = started ? tr("It may have run out of memory. Your program's text is safe.")
                                 : tr("Stagelight may have been moved while it was open. Start it again.");
    endAs(trace::Trace::Outcome::Failed,
          trace::Failure{.diagnostic = {.name = tr("Run stopped").toStdString(),
                                        .message = message.toStdString(),
                                        .hint = hint.toStdString()}});
}

std::shared_ptr<const trace::Trace> runToEnd(const RunRequest &request) {
    const RunProcess process(request, QDir::currentPath());
    QEventLoop loop;
    QObject::connect(&process, &RunProcess::finished, &loop, &QEventLoop::quit);
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    return process.trace();
}

} // namespace stagelight
