#include "engine/library/Waiting.h"

#include "engine/eval/Runtime.h"

#include <algorithm>
#include <thread>

namespace stagelight {

void waitFor(std::chrono::duration<double> time) {
    constexpr std::chrono::duration<double> slice{0.02};
    const Runtime &runtime = Runtime::current();
    const auto start = std::chrono::steady_clock::now();
    for (auto left = time; runtime.settings.host.waits && left.count() > 0;
         left = time - (std::chrono::steady_clock::now() - start)) {
        std::this_thread::sleep_for(std::min(left, slice));
        runtime.settings.host.stop.check();
        if (runtime.checkWanted) {
            runtime.checkWanted();
        }
    }
}

} // namespace stagelight
