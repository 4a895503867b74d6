#pragma once

#include "engine/trace/Trace.h"
#include "engine/value/ValueRules.h"

namespace stagelight {

/// Writes values out for the trace and for messages, in time that does not grow with their size.
struct RecordText {
    const ValueRules &rules;
    /// A flavour of list that prints as an address, and is better shown by its items.
    const Type *shownAsList = nullptr;

    trace::Record record(const Value &value, bool isSwapped) const;
    std::string text(const Value &value) const;
    std::string label(const Value &value) const;
    /// See Record::subject. A longer row is about its first field.
    std::string subject(const Value &value, bool isSwapped) const;
};

} // namespace stagelight
