#pragma once

#include "engine/eventlog/Events.h"

#include <memory>
#include <stdexcept>

namespace stagelight::eventlog {

/// What is wrong with one line. The lines after it may be fine.
class BadEvent : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Turns a line of JSON into an event.
class EventParser {
public:
    EventParser();
    ~EventParser();

    /// Throws BadEvent.
    Event parse(std::string_view line);

private:
    struct Buffers;
    std::unique_ptr<Buffers> buffers;
};

} // namespace stagelight::eventlog
