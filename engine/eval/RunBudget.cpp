#include "engine/eval/RunBudget.h"

#include "engine/eval/Runtime.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace stagelight {

std::int64_t RunBudget::megabytesIn(const std::map<std::string, std::string> &conf) {
    constexpr std::int64_t usual = 4096;
    const auto setting = conf.find(memoryKey);
    const std::int64_t given = setting == conf.end() ? 0 : std::strtoll(setting->second.c_str(), nullptr, 10);
    return given > 0 ? std::min<std::int64_t>(given, INT32_MAX) : usual;
}

void RunBudget::noteStretch() {
    // Enough for the runtime to look at its limits.
    constexpr int stepsInStretch = 1025;
    for (int step = 0; step < stepsInStretch; ++step) {
        Runtime::current().step();
    }
}

void RunBudget::admit(double wanted) {
    constexpr double largestInPreview = 256e6;
    const Runtime &runtime = Runtime::current();
    const StopSignal &stop = runtime.settings.host.stop;
    if (wanted > static_cast<double>(bytes()) || reasonToStop(stop) == Stopped::Reason::OutOfMemory) {
        throw exceeded(runtime.at);
    }
    if (wanted > largestInPreview && runtime.settings.stepBudget != INT64_MAX) {
        throw Stopped{Stopped::Reason::OutOfSteps};
    }
    stop.check();
}

ProgramError RunBudget::exceeded(Span span, std::string_view call) const {
    return ProgramError(
        {.kind = Diagnostic::Kind::Unsupported,
         .span = span,
         .message =
             fmt::format("more than {} MB of memory{}{}", megabytes, call.empty() ? "" : ", in ", call),
         .hint = fmt::format("Hold less at once: take a few records rather than all, and combine before "
                             "grouping. Or raise {}, or hand the file to spark-submit.",
                             memoryKey)});
}

Stopped::Reason reasonToStop(const StopSignal &stop) {
    try {
        stop.check();
        return Stopped::Reason::None;
    } catch (const Stopped &stopped) {
        return stopped.reason;
    }
}

} // namespace stagelight
