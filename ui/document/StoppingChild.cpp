#include "ui/document/StoppingChild.h"

#include <QCoreApplication>
#include <QPointer>
#include <QTimer>

namespace stagelight {
namespace {

class StoppingChild : public QObject {
public:
    StoppingChild(std::unique_ptr<QProcess> stopping, std::chrono::milliseconds patience, bool writesFiles,
                  QObject *parent)
        : QObject(parent), writesFiles(writesFiles), child(std::move(stopping)) {
        connect(child.get(), &QProcess::readyRead, this, [this] { child->skip(child->bytesAvailable()); });
        connect(child.get(), &QProcess::stateChanged, this, [this](QProcess::ProcessState state) {
            if (state == QProcess::NotRunning) {
                deleteLater();
            }
        });
        connect(&deadline, &QTimer::timeout, child.get(), &QProcess::kill);
        deadline.setSingleShot(true);
        deadline.start(patience);
    }

    ~StoppingChild() override {
        child->disconnect(this);
        if (child->state() != QProcess::NotRunning && !child->waitForFinished(deadline.remainingTime())) {
            child->kill();
            child->waitForFinished();
        }
    }

    bool isWriting() const { return writesFiles && child->state() != QProcess::NotRunning; }
    const QProcess *process() const { return child.get(); }

private:
    bool writesFiles;
    std::unique_ptr<QProcess> child;
    QTimer deadline;
};

/// It goes before the application does, since waiting for a process needs the event dispatcher.
QObject *keeperOfStoppingChildren() {
    static QPointer<QObject> keeper;
    if (!keeper) {
        keeper = new QObject;
        qAddPostRoutine([] { delete keeper; });
    }
    return keeper;
}

} // namespace

void letStop(std::unique_ptr<QProcess> child, std::chrono::milliseconds patience, bool writesFiles) {
    new StoppingChild(std::move(child), patience, writesFiles, keeperOfStoppingChildren());
}

void afterStoppingWriters(QObject &context, const std::function<void()> &start) {
    for (QObject *each : keeperOfStoppingChildren()->children()) {
        if (const auto *stopping = static_cast<StoppingChild *>(each); stopping->isWriting()) {
            QObject::connect(
                stopping->process(), &QProcess::stateChanged, &context,
                [&context, start] { afterStoppingWriters(context, start); }, Qt::SingleShotConnection);
            return;
        }
    }
    start();
}

} // namespace stagelight
