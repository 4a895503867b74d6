#include "app/Signals.h"

#include <csignal>

namespace stagelight {
namespace {

std::atomic<StopSignal *> signalled = nullptr;
std::atomic<int> receivedSignal = 0;

void cancelRun(int number) {
    receivedSignal = number;
    signalled.load()->raise(Stopped::Reason::Cancelled);
}

void handleUnlessIgnored(int number) {
    // As under nohup, or in a script's background.
    if (std::signal(number, cancelRun) == SIG_IGN) {
        std::signal(number, SIG_IGN);
    }
}

} // namespace

void cancelOnSignals(StopSignal &stop) {
    signalled = &stop;
    handleUnlessIgnored(SIGINT);
    handleUnlessIgnored(SIGTERM);
#ifdef SIGHUP
    handleUnlessIgnored(SIGHUP);
    std::signal(SIGPIPE, cancelRun);
#endif
}

void endIfSignalled() {
    if (const int number = receivedSignal; number != 0) {
        std::signal(number, SIG_DFL);
        std::raise(number);
    }
}

} // namespace stagelight
