#include "ui/graph/LayoutProcess.h"

#include "ui/graph/LayoutWire.h"

#include <QCoreApplication>

#include <utility>

namespace stagelight {
namespace {

constexpr int layoutSeconds = 20;
constexpr qsizetype cachedLayoutBytes = 8 << 20;

} // namespace

LayoutProcess::LayoutProcess()
    : QObject(QCoreApplication::instance()), child(this), replies(cachedLayoutBytes) {
    child.setProgram(QCoreApplication::applicationDirPath() + "/stagelight-layout");
    child.setStandardErrorFile(QProcess::nullDevice());
    deadline.setSingleShot(true);
    deadline.setInterval(std::chrono::seconds(layoutSeconds));
    connect(&deadline, &QTimer::timeout, &child, &QProcess::kill);
    connect(&child, &QProcess::readyReadStandardOutput, this, &LayoutProcess::readReply);
    connect(&child, &QProcess::finished, this, [this] {
        mayRetry = mayRetry && deadline.isActive();
        childLost(deadline.isActive() ? tr("Graphviz crashed")
                                      : tr("Graphviz needed more than %1 seconds").arg(layoutSeconds));
    });
    connect(&child, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            finish(layoutErrorReply(tr("%1 did not start").arg(child.program())));
        }
    });
}

LayoutProcess::~LayoutProcess() {
    child.disconnect(this);
    child.kill();
    child.waitForFinished();
}

LayoutProcess &LayoutProcess::shared() {
    static auto *const process = new LayoutProcess;
    return *process;
}

std::optional<QByteArray> LayoutProcess::cachedReply(const QByteArray &request) const {
    const QByteArray *reply = replies.object(request);
    return reply ? std::optional(*reply) : std::nullopt;
}

void LayoutProcess::submit(const QByteArray &request) {
    waiting.append(request);
    sendNext();
}

void LayoutProcess::withdraw(const QByteArray &request) {
    waiting.removeOne(request);
}

QByteArray LayoutProcess::await(const QByteArray &request) {
    std::optional<QByteArray> result = cachedReply(request);
    if (result) {
        return *result;
    }
    const QObject listening;
    connect(this, &LayoutProcess::answered, &listening,
            [&](const QByteArray &asked, const QByteArray &reply) {
                if (asked == request) {
                    result = reply;
                }
            });
    submit(request);
    while (!result) {
        // No timer fires without the event loop.
        if (!child.waitForReadyRead(deadline.interval()) && child.error() == QProcess::Timedout &&
            deadline.remainingTime() == 0) {
            deadline.stop();
            child.kill();
            child.waitForFinished();
        }
    }
    return *result;
}

void LayoutProcess::sendNext() {
    if (!working.isEmpty() || waiting.isEmpty()) {
        return;
    }
    working = waiting.first();
    deadline.start();
    if (child.state() == QProcess::NotRunning) {
        child.start();
    }
    if (child.state() != QProcess::NotRunning) {
        child.write(working);
    }
}

void LayoutProcess::readReply() {
    if (child.canReadLine()) {
        const QByteArray reply = child.readLine();
        replies.insert(working, new QByteArray(reply), working.size() + reply.size());
        finish(reply);
    }
}

void LayoutProcess::childLost(const QString &reason) {
    if (working.isEmpty()) {
        mayRetry = true;
    } else if (std::exchange(mayRetry, false)) {
        // It may have died of something other than this graph.
        working.clear();
        sendNext();
    } else {
        finish(layoutErrorReply(reason));
    }
}

void LayoutProcess::finish(const QByteArray &reply) {
    deadline.stop();
    mayRetry = true;
    const QByteArray request = std::exchange(working, {});
    waiting.removeAll(request);
    emit answered(request, reply);
    sendNext();
}

} // namespace stagelight
