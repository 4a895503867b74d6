#include "engine/library/python/Builtins.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Integers.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/modules/DateTimes.h"

/// `timedelta` and `timezone`.
namespace stagelight::py {
namespace {

std::int64_t microsOf(const Call &call) {
    return call.self<Temporal>().micros;
}

/// Days, and the seconds and microseconds beyond them, which are never negative.
std::array<std::int64_t, 3> deltaParts(std::int64_t micros) {
    const std::int64_t days = floorDivide(micros, microsPerDay);
    const std::int64_t rest = micros - days * microsPerDay;
    return {days, rest / microsPerSecond, rest % microsPerSecond};
}

template <std::size_t Part>
Value deltaPart(Call &call) {
    return Value::integer(deltaParts(microsOf(call))[Part]);
}

Value deltaFromNumber(const Value &micros) {
    return makeTimeDelta(toIndex(roundNumber(micros, Value::none())));
}

Value newTimeDelta(Call &call) {
    constexpr std::int64_t second = microsPerSecond;
    constexpr auto units = std::to_array<std::int64_t>(
        {microsPerDay, second, 1, 1000, 60 * second, 3600 * second, 7 * microsPerDay});
    Value total = Value::integer(0);
    for (std::size_t index = 0; index < units.size(); ++index) {
        const Value amount = call.valueOr(index, Value::integer(0));
        if (!isNumeric(amount)) {
            fail("TypeError", fmt::format("unsupported type for timedelta {} component: {}",
                                          call.native.parameterName(index), shownTypeName(amount)));
        }
        total = add(total, arithmetic(BinaryOperator::Multiply, amount, Value::integer(units[index])));
    }
    return deltaFromNumber(total);
}

template <BinaryOperator Op>
Value deltaArithmetic(Call &call) {
    using enum BinaryOperator;
    const Temporal *other = exactly<Temporal>(call[1], timeDeltaType());
    if (other ? Op == Multiply : !isNumeric(call[1]) || Op == Add || Op == Subtract || Op == Modulo) {
        return notImplemented();
    }
    const Value result =
        arithmetic(Op, Value::integer(microsOf(call)), other ? Value::integer(other->micros) : call[1]);
    return other && (Op == Divide || Op == FloorDivide) ? result : deltaFromNumber(result);
}

Value deltaText(Call &call) {
    const auto [days, seconds, micros] = deltaParts(microsOf(call));
    return Value::string(fmt::format(
        "{}{}:{:02}:{:02}{}",
        days == 0 ? "" : fmt::format("{} day{}, ", days, std::abs(days) == 1 ? "" : "s"), seconds / 3600,
        seconds / 60 % 60, seconds % 60, micros == 0 ? "" : fmt::format(".{:06}", micros)));
}

Value deltaRepr(Call &call) {
    const auto [days, seconds, micros] = deltaParts(microsOf(call));
    std::string parts;
    for (const auto &[name, amount] :
         {std::pair{"days", days}, {"seconds", seconds}, {"microseconds", micros}}) {
        parts += amount == 0 ? "" : fmt::format("{}{}={}", parts.empty() ? "" : ", ", name, amount);
    }
    return Value::string("datetime.timedelta(" + (parts.empty() ? "0" : parts) + ")");
}

Value newTimeZone(Call &call) {
    refuseArguments(call, {1});
    const Temporal *offset = exactly<Temporal>(call[0], timeDeltaType());
    if (!offset || std::abs(offset->micros) >= microsPerDay || offset->micros % (60 * microsPerSecond) != 0) {
        call.wrongType(0, "a timedelta of whole minutes, less than a day");
    }
    return make<Temporal>(timeZoneType(), offset->micros);
}

} // namespace

Value makeTimeDelta(std::int64_t micros) {
    // Two of them can then always be added.
    if (micros > INT64_MAX / 2 || micros < INT64_MIN / 2) {
        unsupported("a timedelta of more than 140,000 years");
    }
    return make<Temporal>(timeDeltaType(), micros);
}

const Type &timeDeltaType() {
    using enum BinaryOperator;
    static const Type &type = withOrder<orderOfTemporals>(builtinType({
        .name = "datetime.timedelta",
        .constructor = {"timedelta", "days?, seconds?, microseconds?, milliseconds?, minutes?, hours?, weeks?", "A length of time.", "timedelta(days=7)", newTimeDelta},
        .methods = {
            property("days", "Its whole days.", deltaPart<0>),
            property("seconds", "The seconds beyond its whole days.", deltaPart<1>),
            property("microseconds", "The microseconds beyond its whole seconds.", deltaPart<2>),
            {"total_seconds", "", "Its whole length in seconds.", "", [](Call &call) { return arithmetic(Divide, Value::integer(microsOf(call)), Value::integer(microsPerSecond)); }},
            special("__add__", "other", deltaArithmetic<Add>), special("__sub__", "other", deltaArithmetic<Subtract>),
            special("__mul__", "other", deltaArithmetic<Multiply>), special("__rmul__", "other", deltaArithmetic<Multiply>),
            special("__truediv__", "other", deltaArithmetic<Divide>), special("__floordiv__", "other", deltaArithmetic<FloorDivide>),
            special("__mod__", "other", deltaArithmetic<Modulo>),
            special("__neg__", "", [](Call &call) { return makeTimeDelta(-microsOf(call)); }),
            special("__abs__", "", [](Call &call) { return makeTimeDelta(std::abs(microsOf(call))); }),
            special("__bool__", "", [](Call &call) { return Value::boolean(microsOf(call) != 0); }),
            special("__hash__", "", [](Call &call) { return Value::integer(hashOf(makeTuple(deltaPart<0>(call), deltaPart<1>(call), deltaPart<2>(call)))); }),
            special("__str__", "", deltaText),
            special("__repr__", "", deltaRepr),
        },
        .lacking = "max min resolution",
    }));
    return type;
}

const Type &timeZoneType() {
    static const Type &type = []() -> const Type & {
        Type &zone = builtinType({
            .name = "datetime.timezone",
            .constructor = {"timezone", "offset, name?", "A fixed distance from UTC.",
                            "timezone(timedelta(hours=-5))", newTimeZone},
            .methods = {special("__str__", "",
                                [](Call &call) { return Value::string(zoneName(microsOf(call))); }),
                        special("__repr__", "",
                                [](Call &call) {
                                    return Value::string(microsOf(call) == 0
                                                             ? "datetime.timezone.utc"
                                                             : "datetime.timezone(" +
                                                                   repr(makeTimeDelta(microsOf(call))) + ")");
                                })},
            .lacking = "dst fromutc max min tzname utcoffset",
        });
        zone.members[Value::string("utc")] = forever(make<Temporal>(zone, 0));
        return zone;
    }();
    return type;
}

} // namespace stagelight::py
