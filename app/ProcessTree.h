#pragma once

#include <QProcess>

namespace stagelight {

/// A process in a session of its own, so that it can be stopped with all that it started, and nothing else.
class ProcessTree : public QProcess {
public:
    ProcessTree();
    ~ProcessTree() override;

    /// Asks them all to end, and kills those that have not after a second and a half.
    void stop();
};

} // namespace stagelight
