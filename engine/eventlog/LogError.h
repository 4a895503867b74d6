#pragma once

#include <stdexcept>

namespace stagelight::eventlog {

/// Why a log cannot be read any further, as a sentence for the user.
class LogError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace stagelight::eventlog
