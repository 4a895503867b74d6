#pragma once

#include "engine/syntax/Diagnostic.h"
#include "engine/value/Value.h"

#include <exception>

namespace stagelight {

/// An error in the running program. It is thrown without a position; whoever catches it asks the Runtime.
/// Programs can catch a Mistake, but never a feature that Stagelight lacks.
class ProgramError : public std::exception {
public:
    explicit ProgramError(Diagnostic diagnostic, Value exception = {})
        : diagnostic(std::move(diagnostic)), exception(std::move(exception)) {}
    const char *what() const noexcept override { return diagnostic.message.c_str(); }
    bool isCatchable() const { return diagnostic.kind == Diagnostic::Kind::Mistake; }

    Diagnostic diagnostic;
    Value exception; ///< The program's own exception object, if there is one yet.
    /// Where the error began in a task: the trace's operator and task, and what was being worked on.
    int op = -1;
    int task = -1;
    int partition = -1;
    std::optional<std::string> record;
};

/// `sys.exit` and its like.
struct ProgramExit {
    int status = 0;
};

/// Raises the error that the language or Spark would raise, under their own name for it.
[[noreturn]] void fail(std::string name, std::string message, std::string hint = {});
/// Stops at something that Spark would run. `feature` completes "Not in Stagelight: ".
[[noreturn]] void unsupported(std::string feature, std::string hint = {});

/// Refuses a single string or collection of more than 2 GB before any of it is allocated.
void checkAllocation(double bytes);

/// Bounds recursion over nested values, which may be very deep or contain themselves.
class NestingGuard {
public:
    NestingGuard();
    ~NestingGuard();
    NestingGuard(const NestingGuard &) = delete;
    NestingGuard &operator=(const NestingGuard &) = delete;
};

} // namespace stagelight
