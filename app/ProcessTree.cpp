#include "app/ProcessTree.h"

#include <QDeadlineTimer>
#include <QTextStream>
#include <QThread>

#include <algorithm>
#include <map>
#include <set>

#ifdef Q_OS_UNIX
#include <unistd.h>

#include <csignal>
#endif

namespace stagelight {

#ifdef Q_OS_UNIX

namespace {

/// The root's group and those of its descendants: PySpark's daemon makes one of its own. A process can join
/// only a group of its own session, so no stranger is in any of them.
std::set<pid_t> groupsUnder(pid_t root) {
    QProcess lister;
    lister.start("ps", {"-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid="});
    lister.waitForFinished(1000);
    std::multimap<pid_t, std::pair<pid_t, pid_t>> children;
    std::vector<pid_t> pending;
    QTextStream table(lister.readAllStandardOutput());
    for (pid_t id = 0, parent = 0, group = 0; (table >> id >> parent >> group).status() == QTextStream::Ok;) {
        children.emplace(parent, std::pair(id, group));
        if (group == root) {
            pending.push_back(id);
        }
    }
    std::set<pid_t> groups{root};
    while (!pending.empty()) {
        const pid_t parent = pending.back();
        pending.pop_back();
        while (const auto child = children.extract(parent)) {
            pending.push_back(child.mapped().first);
            groups.insert(child.mapped().second);
        }
    }
    // To kill(), these would mean this process's own group, and every process.
    std::erase_if(groups, [](pid_t group) { return group <= 1; });
    return groups;
}

} // namespace

ProcessTree::ProcessTree() {
    setChildProcessModifier([] {
        setsid();
        std::signal(SIGPIPE, SIG_DFL);
    });
}

void ProcessTree::stop() {
    if (state() != Running) {
        return;
    }
    std::set<pid_t> groups = groupsUnder(static_cast<pid_t>(processId()));
    const auto send = [&](int signal) {
        std::erase_if(groups, [&](pid_t group) { return ::kill(-group, signal) != 0; });
    };
    send(SIGTERM);
    for (const QDeadlineTimer patience(1500); !groups.empty() && !patience.hasExpired(); send(0)) {
        waitForFinished(0);
        QThread::msleep(20);
    }
    send(SIGKILL);
    waitForFinished();
}

#else

ProcessTree::ProcessTree() = default;

void ProcessTree::stop() {
    if (state() == Running) {
        execute("taskkill", {"/T", "/F", "/PID", QString::number(processId())});
        waitForFinished();
    }
}

#endif

ProcessTree::~ProcessTree() {
    stop();
}

} // namespace stagelight
