// The basics of java.time, java.util.Date and SimpleDateFormat. The time zone is always UTC. A date is a
// tuple of its milliseconds since 1970, and a format is a tuple of its pattern.

#include "engine/library/scala/Library.h"
#include "engine/library/time/DatePattern.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

namespace stagelight::scalalib {
namespace {

using Moment = std::chrono::sys_time<std::chrono::milliseconds>;

constexpr std::int64_t millisecondsPerDay = 86'400'000;

CivilTime fieldsOf(Moment moment) {
    if (!CivilTime::ofDays(floorDivide(moment.time_since_epoch().count(), millisecondsPerDay)).isValid()) {
        unsupported("a date more than 290,000 years away");
    }
    return CivilTime::ofMicros(moment.time_since_epoch().count() * 1000);
}

Moment momentOf(std::int64_t micros) {
    return Moment(std::chrono::milliseconds(floorDivide(micros, 1000)));
}

std::string formatMoment(std::string_view pattern, Moment moment,
                         DatePattern::Style style = DatePattern::Style::Strict) {
    return DatePattern(pattern, style).format(fieldsOf(moment).micros());
}

struct DateTypes {
    const Type *localDate;
    const Type *localDateTime;
    const Type *date;
    const Type *constant; ///< A month or a day of the week.
    const Type *formatter;
    const Type *simpleFormat;
    const Type *unit;
};
const DateTypes &dateTypes();

Value makeDate(const Type *type, Moment moment) {
    const Moment kept =
        type == dateTypes().localDate ? std::chrono::floor<std::chrono::days>(moment) : moment;
    return Tuple::of(std::array{Value::integer(kept.time_since_epoch().count())}, type);
}

Moment momentAt(const Call &call, std::size_t index) {
    const bool isDate =
        call[index].is(Kind::Tuple) && scala().typeOf(call[index]).fieldIndex(Value::string("<time>")) == 0;
    if (!isDate && !call[index].isInteger()) {
        call.wrongType(index, "a date");
    }
    return Moment(std::chrono::milliseconds((isDate ? itemsOf(call[index])[0] : call[index]).asInteger()));
}

std::string patternAt(const Call &call, std::size_t index) {
    if (!call[index].is(Kind::Tuple) || itemsOf(call[index]).size() != 1) {
        call.wrongType(index, "a DateTimeFormatter");
    }
    return textOf(itemsOf(call[index])[0]);
}

Moment currentMoment() {
    return std::chrono::floor<std::chrono::milliseconds>(Runtime::current().settings.host.now());
}

template <std::int64_t CivilTime::*Field>
Value readField(Call &call) {
    return intOf(fieldsOf(momentAt(call, 0)).*Field);
}

Value makeConstant(std::int64_t index, std::span<const std::string_view> names) {
    return Tuple::of(std::array{intOf(index + 1), scalaMember(Value::string(names[index]), "toUpperCase")},
                     dateTypes().constant);
}

/// plusDays, minusMonths and the rest, told apart by name.
Value shifted(Call &call) {
    const std::string_view name = call.native.spec.name;
    const std::int64_t count =
        std::clamp<std::int64_t>(call.integer(1), INT32_MIN, INT32_MAX) * (name.starts_with("plus") ? 1 : -1);
    const Type *type = call.self<Tuple>().shape();
    if (!name.ends_with("Months") && !name.ends_with("Years")) {
        const std::int64_t unit = name.ends_with("Weeks")   ? 7 * millisecondsPerDay
                                  : name.ends_with("Days")  ? millisecondsPerDay
                                  : name.ends_with("Hours") ? 3'600'000
                                                            : 60'000;
        return makeDate(type, momentAt(call, 0) + std::chrono::milliseconds(count * unit));
    }
    const std::int64_t months =
        std::clamp<std::int64_t>(name.ends_with("Years") ? count * 12 : count, -300'000, 300'000);
    return makeDate(type, momentOf(fieldsOf(momentAt(call, 0)).plusMonths(months).micros()));
}

Value localText(Call &call) {
    const CivilTime fields = fieldsOf(momentAt(call, 0));
    const char *pattern = call.self<Tuple>().shape() == dateTypes().localDate ? "yyyy-MM-dd"
                          : fields.microsecond != 0                           ? "yyyy-MM-dd'T'HH:mm:ss.SSS"
                          : fields.second != 0                                ? "yyyy-MM-dd'T'HH:mm:ss"
                                                                              : "yyyy-MM-dd'T'HH:mm";
    return Value::string(formatMoment(pattern, momentAt(call, 0)));
}

Value localHash(Call &call) {
    const CivilTime fields = fieldsOf(momentAt(call, 0));
    const std::int64_t nanoseconds =
        (momentAt(call, 0) - std::chrono::floor<std::chrono::days>(momentAt(call, 0))).count() * 1'000'000;
    return intOf((fields.year & ~0x7FF) ^ (fields.year * 2048 + fields.month * 64 + fields.day) ^
                 hashCodeOf(Value::integer(nanoseconds)));
}

Value parseLocal(Call &call) {
    const bool isDate = call.native.owner == dateTypes().localDate;
    std::string_view text = call.text(0);
    const std::string_view full = "yyyy-MM-dd'T'HH:mm:ss.SSS";
    const std::string pattern =
        call.has(1) ? patternAt(call, 1) : std::string(full.substr(0, isDate ? 10 : text.size() + 2));
    const std::optional<CivilTime> fields = DatePattern(pattern, DatePattern::Style::Strict).take(text);
    if (!fields || !text.empty() || !fields->isValid()) {
        fail("java.time.format.DateTimeParseException",
             fmt::format("Text '{}' could not be parsed", call.text(0)),
             "It must be a date of the form " + pattern + '.');
    }
    return makeDate(call.native.owner, momentOf(fields->micros()));
}

Value localOf(Call &call) {
    const auto part = [&](std::size_t index) {
        return call.has(index)
                   ? static_cast<int>(std::clamp<std::int64_t>(call.integer(index), -30'000, 30'000))
                   : 0;
    };
    const CivilTime fields{part(0), part(1), part(2), part(3), part(4), part(5)};
    if (!fields.isValid()) {
        fail("java.time.DateTimeException",
             fmt::format("Invalid date {}-{}-{}", fields.year, fields.month, fields.day));
    }
    return makeDate(call.native.owner, momentOf(fields.micros()));
}

void addStatics(Type &type, Table table) {
    for (NativeSpec spec : table) {
        spec.role = NativeSpec::Role::Static;
        addMethods(type, {spec});
    }
}

Type &momentType(std::string name, Table table, std::string_view lacking) {
    Type &type = asCaseClass(libraryType(std::move(name), table, lacking), {"<time>"});
    addMethods(type,
               {
                   method("isBefore", "other",
                          [](Call &call) { return Value::boolean(momentAt(call, 0) < momentAt(call, 1)); }),
                   method("isAfter", "other",
                          [](Call &call) { return Value::boolean(momentAt(call, 0) > momentAt(call, 1)); }),
                   method("isEqual", "other",
                          [](Call &call) { return Value::boolean(momentAt(call, 0) == momentAt(call, 1)); }),
                   method("compareTo", "other",
                          [](Call &call) {
                              return intOf(momentAt(call, 0) < momentAt(call, 1)   ? -1
                                           : momentAt(call, 0) > momentAt(call, 1) ? 1
                                                                                   : 0);
                          }),
               });
    addAliases(type.members, {{"before", "isBefore"}, {"after", "isAfter"}});
    return type;
}

Type &localType(std::string name) {
    Type &type = momentType(
        std::move(name),
        {
            method("getYear", "", readField<&CivilTime::year>),
            method("getMonthValue", "", readField<&CivilTime::month>),
            method("getDayOfMonth", "", readField<&CivilTime::day>),
            method("getHour", "", readField<&CivilTime::hour>),
            method("getMinute", "", readField<&CivilTime::minute>),
            method("getSecond", "", readField<&CivilTime::second>),
            method(
                "getMonth", "",
                [](Call &call) { return makeConstant(fieldsOf(momentAt(call, 0)).month - 1, monthNames); }),
            method("getDayOfWeek", "",
                   [](Call &call) { return makeConstant(fieldsOf(momentAt(call, 0)).weekday(), dayNames); }),
            method(
                "toEpochDay", "",
                [](Call &call) {
                    return Value::integer(
                        std::chrono::floor<std::chrono::days>(momentAt(call, 0)).time_since_epoch().count());
                }),
            method("toLocalDate", "",
                   [](Call &call) { return makeDate(dateTypes().localDate, momentAt(call, 0)); }),
            method("atStartOfDay", "",
                   [](Call &call) { return makeDate(dateTypes().localDateTime, momentAt(call, 0)); }),
            method("format", "formatter",
                   [](Call &call) {
                       return Value::string(formatMoment(patternAt(call, 1), momentAt(call, 0)));
                   }),
            method("toString", "", localText),
            method("hashCode", "", localHash),
        },
        "getDayOfYear isLeapYear lengthOfMonth until with withDayOfMonth withYear withMonth atTime atZone "
        "toLocalTime toInstant toEpochSecond truncatedTo plus minus plusSeconds minusSeconds get ofEpochDay "
        "ofEpochSecond ofInstant");
    for (const std::string_view shift :
         {"plusMinutes", "plusHours", "plusDays", "plusWeeks", "plusMonths", "plusYears", "minusMinutes",
          "minusHours", "minusDays", "minusWeeks", "minusMonths", "minusYears"}) {
        addMethods(type, {method(shift, "amount", shifted)});
    }
    addStatics(type,
               {
                   method("parse", "text, formatter?", parseLocal),
                   method("of", "year, month, day, hour?, minute?, second?", localOf),
                   effect("now", "", [](Call &call) { return makeDate(call.native.owner, currentMoment()); }),
               });
    return type;
}

Type &oldDateType() {
    Type &type = momentType(
        "Date",
        {
            method("getTime", "", [](Call &call) { return itemsOf(call[0])[0]; }),
            method("hashCode", "", [](Call &call) { return intOf(hashCodeOf(itemsOf(call[0])[0])); }),
            method("toString", "",
                   [](Call &call) {
                       return Value::string(formatMoment("EEE MMM dd HH:mm:ss z yyyy", momentAt(call, 0)));
                   }),
        },
        "getYear getMonth getDate getDay getHours getMinutes getSeconds setTime toInstant");
    setConstructor(
        type, "date?",
        [](Call &call) {
            return makeDate(call.native.owner, call.has(0) ? momentAt(call, 0) : currentMoment());
        },
        true);
    return type;
}

/// Takes a locale too, and only English is built in.
Value makeFormat(Call &call) {
    call.text(0);
    return Tuple::of({&call[0], 1}, call.native.owner);
}

Type &formatType(std::string name) {
    return asCaseClass(libraryType(std::move(name),
                                   {
                                       method("format", "date",
                                              [](Call &call) {
                                                  return Value::string(formatMoment(
                                                      patternAt(call, 0), momentAt(call, 1),
                                                      call.native.owner == dateTypes().simpleFormat
                                                          ? DatePattern::Style::Lenient
                                                          : DatePattern::Style::Strict));
                                              }),
                                   },
                                   "setTimeZone setLenient withZone withLocale toPattern parse ISO_DATE "
                                   "ISO_LOCAL_DATE ISO_DATE_TIME ISO_LOCAL_DATE_TIME"),
                       {"<pattern>"});
}

const DateTypes &dateTypes() {
    static const DateTypes types = [] {
        Type &formatter = formatType("DateTimeFormatter");
        addStatics(formatter, {method("ofPattern", "pattern, locale?", makeFormat)});
        Type &simple = formatType("SimpleDateFormat");
        setConstructor(simple, "pattern, locale?", makeFormat);
        addMethods(simple, {method("parse", "source", [](Call &call) {
                       std::string_view text = call.text(1);
                       const std::optional<CivilTime> fields =
                           DatePattern(patternAt(call, 0), DatePattern::Style::Lenient).take(text);
                       if (!fields) {
                           fail("java.text.ParseException",
                                fmt::format("Unparseable date: \"{}\"", call.text(1)),
                                "It must be a date of the form " + patternAt(call, 0) + '.');
                       }
                       return makeDate(dateTypes().date, momentOf(fields->utcMicros()));
                   })});
        const Type &constant = asCaseClass(
            libraryType("Enum",
                        {
                            method("toString", "", [](Call &call) { return itemsOf(call[0])[1]; }),
                            method("compareTo", "other",
                                   [](Call &call) {
                                       return arithmetic(ast::BinaryOperator::Subtract, itemsOf(call[0])[0],
                                                         scalaMember(call[1], "getValue"));
                                   }),
                        },
                        "getDisplayName ordinal plus minus"),
            {"getValue", "name"});
        const Type &unit = asCaseClass(
            libraryType("ChronoUnit",
                        {
                            method("between", "start, end",
                                   [](Call &call) {
                                       return Value::integer((momentAt(call, 2) - momentAt(call, 1)).count() /
                                                             itemsOf(call[0])[0].asInteger());
                                   }),
                        }),
            {"<milliseconds>"});
        return DateTypes{&localType("LocalDate"),
                         &localType("LocalDateTime"),
                         &oldDateType(),
                         &constant,
                         &formatter,
                         &simple,
                         &unit};
    }();
    return types;
}

Value chronoUnits() {
    Module &units = libraryModule("ChronoUnit");
    using Unit = std::pair<std::string_view, std::int64_t>;
    for (const auto &[name, length] :
         {Unit{"SECONDS", 1000}, Unit{"MINUTES", 60'000}, Unit{"HOURS", 3'600'000},
          Unit{"DAYS", millisecondsPerDay}, Unit{"WEEKS", 7 * millisecondsPerDay}}) {
        units.add(name, Tuple::of(std::array{Value::integer(length)}, dateTypes().unit));
    }
    return Value(units);
}

} // namespace

void addDates(Module &package) {
    const DateTypes &types = dateTypes();
    using Home = std::pair<std::string_view, const Type *>;
    for (const auto &[name, type] :
         {Home{"java.time", types.localDate}, Home{"java.time", types.localDateTime},
          Home{"java.time.format", types.formatter}, Home{"java.text", types.simpleFormat},
          Home{"java.util", types.date}}) {
        if (name == package.name) {
            package.add(type->name(), Value(*type));
        }
    }
    if (package.name == "java.time.temporal") {
        package.add("ChronoUnit", chronoUnits());
    }
}

} // namespace stagelight::scalalib
