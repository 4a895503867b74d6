#include "engine/eval/Runtime.h"

namespace stagelight {

Runtime::Runtime(const RunSettings &settings, Console console, std::uint64_t seed)
    : settings(settings), language(settings.language), console(std::move(console)), seed(seed),
      outer(std::exchange(active, this)), stackStart(std::bit_cast<std::intptr_t>(&seed)),
      stepsLeft(settings.stepBudget) {}

Runtime::~Runtime() {
    for (const Value &object : adopted) {
        object.object().dropReferences();
    }
    adopted.clear();
    states.clear();
    active = outer;
}

void Runtime::locate(ProgramError &error) const {
    if (error.diagnostic.span == Span{}) {
        error.diagnostic.span = at;
    }
}

void Runtime::checkLimits() {
    constexpr int stepsPerCheck = 1024;
    stepsUntilCheck = stepsPerCheck;
    // A task listens to the host's signal itself.
    if (checkWanted) {
        checkWanted();
    } else {
        settings.host.stop.check();
    }
    stepsLeft -= stepsPerCheck;
    if (stepsLeft < 0) {
        throw Stopped{Stopped::Reason::OutOfSteps};
    }
}

void Runtime::CallScope::tooDeep() {
    fail("RecursionError", "maximum recursion depth exceeded",
         "Check that the function stops calling itself, or use a loop.");
}

} // namespace stagelight
