#include "engine/library/python/modules/DateTimes.h"

#include "engine/library/python/Classes.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Integers.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/modules/Modules.h"
#include "engine/value/Serialization.h"
#include "engine/value/python/PythonHash.h"

#include <algorithm>

/// `date`, `time` and `datetime`.
namespace stagelight::py {
namespace {

constexpr std::int64_t ordinalOf1970 = 719163;
constexpr std::array civilFields{&CivilTime::year,       &CivilTime::month,  &CivilTime::day,
                                 &CivilTime::hour,       &CivilTime::minute, &CivilTime::second,
                                 &CivilTime::microsecond};

const Temporal &moment(const Call &call) {
    return call.self<Temporal>();
}

/// Keeps only what the type has: a date no time of day, a time of day no date.
Value makeMoment(const Type &type, std::int64_t micros, std::optional<std::int64_t> offset = std::nullopt) {
    checkedTimeAt(micros);
    const std::int64_t midnight = floorDivide(micros, microsPerDay) * microsPerDay;
    return &type == &dateType()
               ? make<Temporal>(type, midnight)
               : make<Temporal>(type, &type == &timeOfDayType() ? micros - midnight : micros, offset);
}

std::optional<std::int64_t> zoneArgument(const Call &call, std::size_t index) {
    if (call.given(index) && !exactly<Temporal>(call[index], timeZoneType())) {
        call.wrongType(index, "a timezone");
    }
    return call.given(index) ? std::optional(call[index].as<Temporal>().micros) : std::nullopt;
}

/// From the fields that are passed from argument `first` on, and then the zone, with the rest as in `time`.
Value momentFromFields(const Type &type, CivilTime time, const Call &call, std::size_t first) {
    std::size_t index = first;
    for (const auto field : std::span(civilFields)
                                .first(&type == &dateType() ? 3 : 7)
                                .subspan(&type == &timeOfDayType() ? 3 : 0)) {
        time.*field = call.has(index) ? toIndex(call[index]) : time.*field;
        ++index;
    }
    return makeMoment(type, checkedMicros(time), call.has(index) ? zoneArgument(call, index) : time.offset);
}

template <const Type &(*Made)()>
Value newMoment(Call &call) {
    return momentFromFields(Made(), pythonStart, call, 0);
}

Value replaceFields(Call &call) {
    return momentFromFields(moment(call).ownType, moment(call).fields(), call, 1);
}

/// On the clock of a zone, or of this computer.
Value momentAt(const Type &type, std::int64_t utcMicros, std::optional<std::int64_t> zone) {
    return makeMoment(type, utcMicros + (zone ? *zone : localOffsetAt(utcMicros)), zone);
}

std::int64_t utcMicrosOf(const Temporal &time) {
    return time.offset ? time.instant() : utcFromLocal(time.micros);
}

template <std::size_t Field>
Value momentField(Call &call) {
    return Value::integer(moment(call).fields().*civilFields[Field]);
}

std::string isoText(const Temporal &self, std::string_view separator, std::string_view precision) {
    const CivilTime time = self.fields();
    std::string text =
        self.is(timeOfDayType()) ? "" : fmt::format("{:04}-{:02}-{:02}", time.year, time.month, time.day);
    if (self.is(dateType())) {
        return text;
    }
    constexpr auto lengths = std::to_array<std::pair<std::string_view, std::size_t>>(
        {{"hours", 2}, {"minutes", 5}, {"seconds", 8}, {"milliseconds", 12}, {"microseconds", 15}});
    precision = precision != "auto" ? precision : time.microsecond == 0 ? "seconds" : "microseconds";
    for (const auto &[name, length] : lengths) {
        if (name == precision) {
            text.append(text.empty() ? "" : separator).append(formatTime(time, "%T.%f").substr(0, length));
            return self.offset ? text + offsetText(*self.offset, ":") : text;
        }
    }
    fail("ValueError", "Unknown timespec value");
}

template <const Type &(*Made)()>
Value momentFromIsoText(Call &call) {
    const std::string_view text = call.text(0);
    const bool hasDate = &Made() != &timeOfDayType();
    const std::string_view clock = text.substr(std::min<std::size_t>(text.size(), hasDate ? 11 : 0));
    const std::string_view digits = clock.substr(0, clock.find_first_of("+-Z"));
    std::string format = hasDate ? "%Y-%m-%d" : "";
    if (!clock.empty() && &Made() != &dateType()) {
        format.append(hasDate ? text.substr(10, 1) : "")
            .append(std::string_view("%H:%M:%S.%f").substr(0, digits.size()))
            .append(digits == clock ? "" : "%z");
    }
    CivilTime time;
    if ((hasDate && text.size() < 10) || raises("ValueError", [&] { time = parseTime(text, format); })) {
        if (text.size() >= 8 && text.find_first_not_of("0123456789TW") >= 8) {
            unsupported("ISO dates and times without separators", "Use strptime with a format.");
        }
        fail("ValueError", "Invalid isoformat string: " + repr(call[0]),
             "It must look like 2024-03-31 or 2024-03-31 18:30:00. For anything else use strptime.");
    }
    return makeMoment(Made(), checkedMicros(time), time.offset);
}

Value zoneOf(Call &call) {
    return moment(call).offset ? Value(make<Temporal>(timeZoneType(), *moment(call).offset)) : Value::none();
}

Value momentRepr(Call &call) {
    const Temporal &self = moment(call);
    const CivilTime time = self.fields();
    const std::size_t end = self.is(dateType()) ? 3 : time.microsecond != 0 ? 7 : time.second != 0 ? 6 : 5;
    std::vector<Value> fields;
    for (std::size_t index = self.is(timeOfDayType()) ? 3 : 0; index < end; ++index) {
        fields.push_back(Value::integer(time.*civilFields[index]));
    }
    return Value::string(fmt::format("{}({}{})", qualifiedName(self.ownType), reprList(fields),
                                     self.offset ? ", tzinfo=" + repr(zoneOf(call)) : ""));
}

/// CPython hashes the bytes in which it keeps the fields, and so places such keys in partitions.
Value momentHash(Call &call) {
    const Temporal &self = moment(call);
    if (self.offset) {
        return Value::integer(hashOf(
            makeTimeDelta(self.instant() + (self.is(dateTimeType()) ? ordinalOf1970 * microsPerDay : 0))));
    }
    const CivilTime time = self.fields();
    std::string bytes;
    for (const std::int64_t byte :
         {time.year >> 8, time.year, time.month, time.day, time.hour, time.minute, time.second,
          time.microsecond >> 16, time.microsecond >> 8, time.microsecond}) {
        bytes += static_cast<char>(byte);
    }
    return Value::integer(
        hashBytes(self.is(dateType()) ? bytes.substr(0, 4) : bytes.substr(self.is(timeOfDayType()) ? 4 : 0)));
}

template <int Sign>
Value shiftedMoment(Call &call) {
    const Temporal &self = moment(call);
    if (const Temporal *delta = exactly<Temporal>(call[1], timeDeltaType())) {
        const std::int64_t micros =
            self.is(dateType()) ? floorDivide(delta->micros, microsPerDay) * microsPerDay : delta->micros;
        return makeMoment(self.ownType, self.micros + Sign * micros, self.offset);
    }
    const Temporal *other = Sign < 0 ? exactly<Temporal>(call[1], self.ownType) : nullptr;
    if (other && other->offset.has_value() != self.offset.has_value()) {
        fail("TypeError", "can't subtract offset-naive and offset-aware datetimes",
             "Give both a time zone, or neither.");
    }
    return other ? makeTimeDelta(self.instant() - other->instant()) : notImplemented();
}

Value formatMoment(Call &call) {
    CivilTime time = moment(call).fields();
    time.year = moment(call).is(timeOfDayType()) ? pythonStart.year : time.year;
    return Value::string(formatTime(time, call.text(1)));
}

Type &withMomentMethods(Type &type) {
    addMethods(
        type,
        {
            {"strftime", "format", "As text in a format.", "day.strftime('%Y-%m')", formatMoment},
            special("__format__", "format",
                    [](Call &call) { return call.text(1).empty() ? strValue(call[0]) : formatMoment(call); }),
            special("__str__", "",
                    [](Call &call) { return Value::string(isoText(moment(call), " ", "auto")); }),
            special("__repr__", "", momentRepr),
            special("__hash__", "", momentHash),
        });
    return withOrder<orderOfTemporals>(type);
}

Type &withClockFields(Type &type) {
    addMethods(type, {
                         property("hour", "From 0 to 23.", momentField<3>),
                         property("minute", "From 0 to 59.", momentField<4>),
                         property("second", "From 0 to 59.", momentField<5>),
                         property("microsecond", "From 0 to 999999.", momentField<6>),
                         property("tzinfo", "Its time zone, or None.", zoneOf),
                         {"utcoffset", "", "How far its zone is ahead of UTC, or None.", "",
                          [](Call &call) {
                              return moment(call).offset ? makeTimeDelta(*moment(call).offset)
                                                         : Value::none();
                          }},
                     });
    return type;
}

Value isoCalendarDate(Call &call) {
    static const Type &shape = constantShape("datetime.IsoCalendarDate", "year week weekday");
    const CivilTime time = moment(call).fields();
    return Tuple::of(std::array{Value::integer(time.isoWeek().first), Value::integer(time.isoWeek().second),
                                Value::integer(time.weekday() + 1)},
                     &shape);
}

template <const Type &(*Made)()>
Value momentNow(Call &call) {
    return momentAt(Made(), microsNow(), zoneArgument(call, 0));
}

template <const Type &(*Made)()>
Value momentFromTimestamp(Call &call) {
    return momentAt(Made(), microsFromSeconds(toDouble(call[0])), zoneArgument(call, 1));
}

template <const Type &(*Made)()>
Value momentFromOrdinal(Call &call) {
    return makeMoment(Made(), (std::clamp<std::int64_t>(toIndex(call[0]), 0, 10'000'000) - ordinalOf1970) *
                                  microsPerDay);
}

Value combineDateAndTime(Call &call) {
    const Temporal *time = exactly<Temporal>(call[1], timeOfDayType());
    if (!time || !isInstance(call[0], dateType())) {
        call.wrongType(time ? 0 : 1, time ? "a date" : "a time");
    }
    return makeMoment(dateTimeType(),
                      floorDivide(moment(call).micros, microsPerDay) * microsPerDay + time->micros,
                      time->offset);
}

/// Adds `min` and `max`, and the ways to make one that dates and datetimes share.
template <const Type &(*Made)()>
Type &withCalendarMakers(Type &type, std::int64_t resolution) {
    type.members[Value::string("min")] = forever(make<Temporal>(type, CivilTime{.year = 1}.micros()));
    type.members[Value::string("max")] =
        forever(make<Temporal>(type, CivilTime{9999, 12, 31}.micros() + microsPerDay - resolution));
    addMethods(type, {
                         withEffects(staticMethod(
                             {"today", "", "The present, by this computer's clock.", "", momentNow<Made>})),
                         staticMethod({"fromtimestamp", "timestamp, tz?", "From seconds since 1970.", "",
                                       momentFromTimestamp<Made>}),
                         staticMethod({"fromordinal", "ordinal",
                                       "From the number of a day, counted from the year 1.", "",
                                       momentFromOrdinal<Made>}),
                         staticMethod({"fromisoformat", "text", "From text such as 2024-03-31.", "",
                                       momentFromIsoText<Made>}),
                     });
    return type;
}

} // namespace

CivilTime Temporal::fields() const {
    CivilTime time = checkedTimeAt(micros);
    time.offset = offset;
    return time;
}

bool Temporal::equals(const Value &other) const {
    const Temporal *same = exactly<Temporal>(other, ownType);
    return same && same->offset.has_value() == offset.has_value() && same->instant() == instant();
}

void Temporal::serialize(Writer &out) const {
    out.begin([](Reader &in) -> Value {
        const Value type = in.read();
        const auto micros = in.readPlain<std::int64_t>();
        const Value offset = in.read();
        return make<Temporal>(type.as<Type>(), micros,
                              offset.isBound() ? std::optional(offset.asInteger()) : std::nullopt);
    });
    out.write(Value(ownType));
    out.writePlain(micros);
    out.write(offset ? Value::integer(*offset) : Value());
}

std::optional<std::partial_ordering> orderOfTemporals(const Value &left, const Value &right) {
    const auto &self = left.as<Temporal>();
    const Temporal *other = exactly<Temporal>(right, self.ownType);
    if (!other && isInstance(left, dateType()) && isInstance(right, dateType())) {
        fail("TypeError", "can't compare datetime.datetime to datetime.date",
             "Take the datetime's .date() first.");
    }
    if (other && other->offset.has_value() != self.offset.has_value()) {
        fail("TypeError", "can't compare offset-naive and offset-aware datetimes",
             "Give both a time zone, or neither.");
    }
    return other ? std::optional<std::partial_ordering>(self.instant() <=> other->instant()) : std::nullopt;
}

const Type &dateType() {
    static const Type &type = withCalendarMakers<dateType>(withMomentMethods(builtinType({
        .name = "datetime.date",
        .constructor = {"date", "year, month, day", "A day of the calendar.", "date(2024, 3, 31)", newMoment<dateType>},
        .methods = {
            property("year", "From 1 to 9999.", momentField<0>), property("month", "From 1 to 12.", momentField<1>), property("day", "From 1 to 31.", momentField<2>),
            {"weekday", "", "0 for Monday, up to 6 for Sunday.", "", [](Call &call) { return Value::integer(moment(call).fields().weekday()); }},
            {"isoweekday", "", "1 for Monday, up to 7 for Sunday.", "", [](Call &call) { return Value::integer(moment(call).fields().weekday() + 1); }},
            {"isocalendar", "", "Its year, week and weekday.", "", isoCalendarDate},
            {"isoformat", "", "As text such as 2024-03-31.", "", [](Call &call) { return Value::string(isoText(moment(call), "T", "auto")); }},
            {"toordinal", "", "The number of its day, counted from the year 1.", "", [](Call &call) { return Value::integer(floorDivide(moment(call).micros, microsPerDay) + ordinalOf1970); }},
            {"timetuple", "", "Its fields, as the time module has them.", "", [](Call &call) { return makeTimeTuple(moment(call).fields(), -1); }},
            {"ctime", "", "As text with the names of its day and month.", "", [](Call &call) { return Value::string(formatTime(moment(call).fields(), "%c")); }},
            {"replace", "year?, month?, day?", "A copy with some fields changed.", "", replaceFields},
            special("__add__", "other", shiftedMoment<1>), special("__radd__", "other", shiftedMoment<1>), special("__sub__", "other", shiftedMoment<-1>),
        },
        .lacking = "fromisocalendar resolution",
    })), microsPerDay);
    return type;
}

const Type &dateTimeType() {
    static const Type &type = withCalendarMakers<dateTimeType>(withClockFields(builtinType({
        .name = "datetime.datetime",
        .parent = &dateType(),
        .constructor = {"datetime", "year, month, day, hour?, minute?, second?, microsecond?, tzinfo?", "A day with a time of day.", "datetime(2024, 3, 31, 18, 30)", newMoment<dateTimeType>},
        .methods = {
            withEffects(staticMethod({"now", "tz?", "The present.", "", momentNow<dateTimeType>})),
            withEffects(staticMethod({"utcnow", "", "The present in UTC.", "", [](Call &) { return makeMoment(dateTimeType(), microsNow()); }})),
            staticMethod({"utcfromtimestamp", "timestamp", "From seconds since 1970, in UTC.", "", [](Call &call) { return makeMoment(dateTimeType(), microsFromSeconds(toDouble(call[0]))); }}),
            staticMethod({"strptime", "text, format", "From text in a format.", "datetime.strptime(field, '%Y-%m-%d')", [](Call &call) {
                const CivilTime time = parseTime(call.text(0), call.text(1));
                return makeMoment(dateTimeType(), checkedMicros(time), time.offset);
            }}),
            staticMethod({"combine", "date, time", "From a date and a time of day.", "", combineDateAndTime}),
            {"date", "", "Its day.", "", [](Call &call) { return makeMoment(dateType(), moment(call).micros); }},
            {"time", "", "Its time of day.", "", [](Call &call) { return makeMoment(timeOfDayType(), moment(call).micros); }},
            {"timestamp", "", "Seconds since 1970.", "", [](Call &call) { return Value::real(static_cast<double>(utcMicrosOf(moment(call))) / microsPerSecond); }},
            {"astimezone", "tz?", "The same instant in another zone.", "", [](Call &call) {
                 const std::int64_t utc = utcMicrosOf(moment(call));
                 return momentAt(dateTimeType(), utc, zoneArgument(call, 1).value_or(localOffsetAt(utc)));
             }},
            {"isoformat", "sep?, timespec?", "As text such as 2024-03-31T18:30:00.", "", [](Call &call) { return Value::string(isoText(moment(call), textOr(call, 1, "T"), textOr(call, 2, "auto"))); }},
            {"replace", "year?, month?, day?, hour?, minute?, second?, microsecond?, tzinfo?", "A copy with some fields changed.", "", replaceFields},
        },
        .lacking = "dst fold timetz tzname utctimetuple",
    })), 1);
    return type;
}

const Type &timeOfDayType() {
    static const Type &type = withClockFields(withMomentMethods(builtinType({
        .name = "datetime.time",
        .constructor = {"time", "hour?, minute?, second?, microsecond?, tzinfo?", "A time of day.",
                        "time(18, 30)", newMoment<timeOfDayType>},
        .methods =
            {
                staticMethod({"fromisoformat", "text", "From text such as 18:30:00.", "",
                              momentFromIsoText<timeOfDayType>}),
                {"isoformat", "timespec?", "As text such as 18:30:00.", "",
                 [](Call &call) {
                     return Value::string(isoText(moment(call), "", textOr(call, 1, "auto")));
                 }},
                {"replace", "hour?, minute?, second?, microsecond?, tzinfo?",
                 "A copy with some fields changed.", "", replaceFields},
            },
        .lacking = "dst fold max min resolution tzname",
    })));
    return type;
}

void defineDateTime(StandardModule &module) {
    module.hasEffects = true;
    module.addTypes({&dateType(), &dateTimeType(), &timeOfDayType(), &timeDeltaType(), &timeZoneType()});
    module.add("UTC", *timeZoneType().find(Value::string("utc")));
    module.add("MINYEAR", Value::integer(1));
    module.add("MAXYEAR", Value::integer(9999));
}

} // namespace stagelight::py
