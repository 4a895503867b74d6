#include "engine/value/ProgramError.h"

#include "engine/value/Overseer.h"

namespace stagelight {
namespace {

thread_local int valueNesting = 0;
/// Of the outermost value. One whose parts are shared can have far more than memory could hold.
thread_local unsigned partsVisited = 0;

} // namespace

void fail(std::string name, std::string message, std::string hint) {
    throw ProgramError({.name = std::move(name), .message = std::move(message), .hint = std::move(hint)});
}

void unsupported(std::string feature, std::string hint) {
    throw ProgramError({.kind = Diagnostic::Kind::Unsupported,
                        .message = std::move(feature),
                        .hint = hint.empty() ? "Apache Spark can run this: hand the file to spark-submit."
                                             : std::move(hint)});
}

void checkAllocation(double bytes) {
    if (bytes < 1e6) {
        return;
    }
    if (bytes > 2e9) {
        unsupported("a single value of more than 2 GB", "Keep large data in an RDD, spread over partitions.");
    }
    if (Overseer::active) {
        Overseer::active->admit(bytes);
    }
}

NestingGuard::NestingGuard() {
    constexpr int deepest = 1000;
    if (valueNesting >= deepest) {
        fail("RecursionError", "a value is nested more than 1000 levels deep, or contains itself");
    }
    partsVisited = valueNesting == 0 ? 1 : partsVisited + 1;
    if (partsVisited % Overseer::stretch == 0 && Overseer::active) {
        Overseer::active->noteStretch();
    }
    ++valueNesting;
}

NestingGuard::~NestingGuard() {
    --valueNesting;
}

} // namespace stagelight
