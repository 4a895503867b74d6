#include "engine/library/Waiting.h"
#include "engine/library/python/Classes.h"
#include "engine/library/python/Integers.h"
#include "engine/library/python/modules/Calendar.h"
#include "engine/library/python/modules/Modules.h"

namespace stagelight::py {
namespace {

const Type &timeTupleType() {
    static const Type &type = constantShape(
        "time.struct_time", "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst",
        "tm_gmtoff tm_zone");
    return type;
}

CivilTime clockAt(const Call &call, std::size_t index, bool isLocal) {
    const std::int64_t micros = call.given(index) ? microsFromSeconds(toDouble(call[index])) : microsNow();
    return checkedTimeAt(micros + (isLocal ? localOffsetAt(micros) : 0));
}

CivilTime timeFromTuple(const Value &tuple) {
    std::array<Value, 9> fields;
    python().unpack(tuple, fields);
    return checkedTimeAt(checkedMicros({toIndex(fields[0]), toIndex(fields[1]), toIndex(fields[2]),
                                        toIndex(fields[3]), toIndex(fields[4]), toIndex(fields[5])}));
}

Value secondsNow(Call & /*call*/) {
    return Value::real(static_cast<double>(microsNow()) / microsPerSecond);
}

Value nanosecondsNow(Call & /*call*/) {
    return Value::integer(microsNow() * 1000);
}

Value sleepFor(Call &call) {
    const std::chrono::duration<double> wanted(toDouble(call[0]));
    if (!(wanted.count() >= 0)) {
        fail("ValueError", "sleep length must be non-negative");
    }
    waitFor(wanted);
    return Value::none();
}

} // namespace

Value makeTimeTuple(const CivilTime &time, int isSummerTime) {
    std::vector<Value> fields;
    for (const std::int64_t field :
         std::to_array<std::int64_t>({time.year, time.month, time.day, time.hour, time.minute, time.second,
                                      time.weekday(), time.dayOfYear(), isSummerTime})) {
        fields.push_back(Value::integer(field));
    }
    return Tuple::of(fields, &timeTupleType());
}

void defineTime(StandardModule &module) {
    module.hasEffects = true;
    module.addTypes({&timeTupleType()});
    module.addFunctions({
        withEffects({"time", "", "Seconds since 1970.", "", secondsNow}),
        withEffects({"perf_counter", "", "Seconds, for timing something.", "", secondsNow}),
        withEffects({"monotonic", "", "Seconds, for timing something.", "", secondsNow}),
        withEffects({"time_ns", "", "Nanoseconds since 1970.", "", nanosecondsNow}),
        withEffects({"perf_counter_ns", "", "Nanoseconds, for timing something.", "", nanosecondsNow}),
        withEffects({"sleep", "seconds", "Waits.", "", sleepFor}),
        withEffects({"gmtime", "seconds?", "The fields of a time in UTC.", "",
                     [](Call &call) { return makeTimeTuple(clockAt(call, 0, false), 0); }}),
        withEffects({"localtime", "seconds?", "The fields of a time on this computer's clock.", "",
                     [](Call &call) { return makeTimeTuple(clockAt(call, 0, true), 0); }}),
        withEffects({"ctime", "seconds?", "A time as text.", "",
                     [](Call &call) { return Value::string(formatTime(clockAt(call, 0, true), "%c")); }}),
        withEffects({"strftime", "format, t?", "A time as text in a format.", "time.strftime('%H:%M')",
                     [](Call &call) {
                         if (call.text(0).find("%z") != std::string_view::npos ||
                             call.text(0).find("%Z") != std::string_view::npos) {
                             unsupported("the time zone in time.strftime");
                         }
                         return Value::string(formatTime(
                             call.has(1) ? timeFromTuple(call[1]) : clockAt(call, 1, true), call.text(0)));
                     }}),
        {"strptime", "string, format", "The fields of a time that is written in a format.", "",
         [](Call &call) { return makeTimeTuple(parseTime(call.text(0), call.text(1)), -1); }},
        {"mktime", "t", "Seconds since 1970, from the fields of a local time.", "",
         [](Call &call) {
             return Value::real(static_cast<double>(utcFromLocal(timeFromTuple(call[0]).micros())) /
                                microsPerSecond);
         }},
    });
}

} // namespace stagelight::py
