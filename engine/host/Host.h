#pragma once

#include "engine/host/Files.h"
#include "engine/value/StopSignal.h"

#include <chrono>
#include <functional>
#include <string_view>

namespace stagelight {

class Downloads;

/// The terminal of a program, or what stands in for one. Calls never overlap.
struct Console {
    std::function<void(std::string_view)> output = [](std::string_view) {};
    std::function<void(std::string_view)> error = [](std::string_view) {};
    /// A line without its end, or nothing at the end of the input.
    std::function<std::optional<std::string>()> readLine = [] { return std::nullopt; };
};

/// The outside world, as far as a running program has one.
struct Host {
    Files &files;
    Console console;
    const StopSignal &stop;
    /// Stands in for the system's randomness wherever a program gives no seed.
    std::uint64_t seed = 0;
    std::function<std::chrono::system_clock::time_point()> now = std::chrono::system_clock::now;
    /// Whether sleeping takes time. A preview does not wait.
    bool waits = true;
    Downloads *downloads = nullptr; ///< Null where there is no fetching at all.
};

} // namespace stagelight
