#include "ui/document/RunProcess.h"

#include "ui/document/StoppingChild.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QDir>
#include <QEventLoop>

namespace stagelight {
namespace {

using namespace std::chrono_literals;

constexpr auto timeToStop = 1000ms;
/// The child must live until it has stopped Spark's processes, which would otherwise go on without it.
constexpr auto timeToStopSpark = 4500ms;
constexpr qint64 millisecondsPerReading = 8;
constexpr qint64 millisecondsBetweenChanges = 33;
constexpr qint64 bytesPerReading = 1 << 18;

} // namespace

RunProcess::RunProcess(const RunRequest &request, const QString &workingFolder, const QString &executable)
    : growing(std::make_shared<trace::Trace>()), child(std::make_unique<QProcess>(this)),
      isPreview(request.mode == RunRequest::Mode::Preview),
      isRehearsal(request.mode == RunRequest::Mode::Rehearsal),
      isOnSpark(request.runner == RunRequest::Runner::Spark) {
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
    child->setProcessChannelMode(isPreview ? QProcess::SeparateChannels : QProcess::ForwardedErrorChannel);
    child->start(executable, {"child"});
    if (child->isWritable()) {
        child->write(QByteArray::fromStdString(trace::encode(absolute)));
    }
}

// Only a running child changes the trace.
RunProcess::RunProcess(const std::shared_ptr<const trace::Trace> &ended)
    : growing(std::const_pointer_cast<trace::Trace>(ended)), child(std::make_unique<QProcess>()),
      isPreview(false), isOnSpark(false) {}

RunProcess::~RunProcess() {
    child->disconnect(this);
    child->closeWriteChannel();
    if (child->state() == QProcess::NotRunning) {
        return;
    }
    // A run here gets a moment to remove its temporary files, before the next one writes.
    if (isOnSpark) {
        child->setParent(nullptr);
        letStop(std::move(child), timeToStopSpark);
    } else if (isPreview || !child->waitForFinished(250)) {
        child->kill();
        child->waitForFinished();
    }
}

QString RunProcess::childExecutable() {
    return QCoreApplication::applicationDirPath() + "/stagelight";
}

void RunProcess::cancel() {
    if (isRunning() && !std::exchange(cancelled, true)) {
        child->closeWriteChannel();
        QTimer::singleShot(isOnSpark ? timeToStopSpark : timeToStop, child.get(), &QProcess::kill);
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
        const qint64 wait = isPreview ? 0 : millisecondsBetweenChanges - sinceChange.elapsed();
        readTimer.start(static_cast<int>(std::max<qint64>(0, wait)));
    }
}

void RunProcess::readUpdates() {
    const QDeadlineTimer turn(millisecondsPerReading);
    bool drained = false;
    while (isRunning() && !drained && !turn.hasExpired()) {
        if (auto update = decoder.next()) {
            asking = asking || std::holds_alternative<trace::LineWanted>(*update);
            trace::apply(*growing, std::move(*update));
        } else if (child->bytesAvailable() > 0) {
            decoder.feed(child->read(bytesPerReading).toStdString());
        } else {
            drained = true;
        }
    }
    if (isRehearsal && isAsking()) {
        script.emplace_back();
        answer(script.front());
        script.pop_front();
    }
    if (drained && child->state() == QProcess::NotRunning) {
        endWithoutChild();
    }
    if (!isRunning()) {
        child->closeWriteChannel();
        emit changed();
        emit finished();
        return;
    }
    if (!drained) {
        readTimer.start(0);
    }
    if (drained || sinceChange.hasExpired(millisecondsBetweenChanges)) {
        sinceChange.start();
        emit changed();
    }
}

void RunProcess::endWithoutChild() {
    trace::Ended ended{.outcome = trace::Trace::Outcome::Cancelled,
                       .duration = sinceStart.nsecsElapsed() / 1000};
    if (!cancelled) {
        const bool started = child->error() != QProcess::FailedToStart;
        const QString message = started ? tr("The process that ran the program stopped unexpectedly.")
                                        : tr("%1 could not be started.").arg(child->program());
        const QString hint = started
                                 ? tr("It may have run out of memory. Your program's text is safe.")
                                 : tr("Stagelight may have been moved while it was open. Start it again.");
        ended.outcome = trace::Trace::Outcome::Failed;
        ended.failure = trace::Failure{.diagnostic = {.name = tr("Run stopped").toStdString(),
                                                      .message = message.toStdString(),
                                                      .hint = hint.toStdString()}};
    }
    trace::apply(*growing, std::move(ended));
}

std::shared_ptr<const trace::Trace> runToEnd(const RunRequest &request) {
    const RunProcess process(request, QDir::currentPath());
    QEventLoop loop;
    QObject::connect(&process, &RunProcess::finished, &loop, &QEventLoop::quit);
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    return process.trace();
}

} // namespace stagelight
