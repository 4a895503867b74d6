#pragma once

#include "engine/library/python/Objects.h"
#include "engine/library/python/modules/Calendar.h"

/// The values of the `datetime` module.
namespace stagelight::py {

const Type &dateType();
const Type &dateTimeType();
const Type &timeOfDayType();
const Type &timeDeltaType();
const Type &timeZoneType();

/// Any of those five: a count of microseconds, which its type gives a meaning. A date or datetime counts from
/// the start of 1970 on its own clock, a time of day from midnight, and a time zone how far it is ahead of
/// UTC.
class Temporal final : public Object {
public:
    Temporal(const Type &type, std::int64_t micros, std::optional<std::int64_t> offset = std::nullopt)
        : ownType(type), micros(micros), offset(offset) {}

    CivilTime fields() const;
    /// What comparing and subtracting go by.
    std::int64_t instant() const { return micros - offset.value_or(0); }
    bool is(const Type &type) const { return &ownType == &type; }

    const Type *type() const override { return &ownType; }
    bool equals(const Value &other) const override;
    std::optional<std::uint64_t> keyHash() const override { return instant(); }
    void serialize(Writer &out) const override;

    const Type &ownType;
    const std::int64_t micros;
    const std::optional<std::int64_t> offset; ///< Of its time zone, if it has one.
};

Value makeTimeDelta(std::int64_t micros);
std::optional<std::partial_ordering> orderOfTemporals(const Value &left, const Value &right);

} // namespace stagelight::py
