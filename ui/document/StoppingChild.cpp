#include "ui/document/StoppingChild.h"

#include <QCoreApplication>
#include <QPointer>
#include <QTimer>

namespace stagelight {
namespace {

class StoppingChild : public QObject {
public:
    StoppingChild(std::unique_ptr<QProcess> stopping, std::chrono::milliseconds patience, QObject *parent)
        : QObject(parent), child(std::move(stopping)) {
        connect(child.get(), &QProcess::finished, this, &QObject::deleteLater);
        connect(&deadline, &QTimer::timeout, child.get(), &QProcess::kill);
        deadline.start(patience);
    }

    ~StoppingChild() override {
        child->disconnect(this);
        if (child->state() != QProcess::NotRunning && !child->waitForFinished(deadline.remainingTime())) {
            child->kill();
            child->waitForFinished();
        }
    }

private:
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

void letStop(std::unique_ptr<QProcess> child, std::chrono::milliseconds patience) {
    new StoppingChild(std::move(child), patience, keeperOfStoppingChildren());
}

} // namespace stagelight
