#include "engine/library/time/CivilTime.h"

#include <algorithm>
#include <chrono>

namespace stagelight {
namespace {

/// The calendar repeats every 400 years, which keeps any year within the range of std::chrono's.
constexpr std::int64_t yearsPerEra = 400;
constexpr std::int64_t daysPerEra = 146'097;

} // namespace

int daysInMonth(std::int64_t year, std::int64_t month) {
    return static_cast<int>(CivilTime{year, month + 1}.days() - CivilTime{year, month}.days());
}

CivilTime CivilTime::ofDays(std::int64_t days) {
    const std::int64_t era = floorDivide(days, daysPerEra);
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(days - era * daysPerEra))};
    return {int{date.year()} + era * yearsPerEra, unsigned{date.month()}, unsigned{date.day()}};
}

CivilTime CivilTime::ofMicros(std::int64_t micros) {
    CivilTime time = ofDays(floorDivide(micros, microsPerDay));
    const std::chrono::hh_mm_ss clock{
        std::chrono::microseconds((micros % microsPerDay + microsPerDay) % microsPerDay)};
    time.hour = clock.hours().count();
    time.minute = clock.minutes().count();
    time.second = clock.seconds().count();
    time.microsecond = clock.subseconds().count();
    return time;
}

bool CivilTime::isValid() const {
    constexpr int farthestYear = 290'000; // Its microseconds fit 64 bits.
    return year >= -farthestYear && year <= farthestYear && month >= 1 && month <= 12 && day >= 1 &&
           (day <= 28 || day <= daysInMonth(year, month)) && hour >= 0 && hour < 24 && minute >= 0 &&
           minute < 60 && second >= 0 && second < 60;
}

std::int64_t CivilTime::days() const {
    const std::int64_t era = floorDivide(year, yearsPerEra);
    const std::chrono::year_month january = std::chrono::year(static_cast<int>(year - era * yearsPerEra)) / 1;
    const std::chrono::sys_days first = (january + std::chrono::months(month - 1)) / 1;
    return first.time_since_epoch().count() + era * daysPerEra + day - 1;
}

std::int64_t CivilTime::micros() const {
    return days() * microsPerDay + ((hour * 60 + minute) * 60 + second) * microsPerSecond + microsecond;
}

int CivilTime::dayOfYear() const {
    return static_cast<int>(days() - CivilTime{year}.days()) + 1;
}

std::pair<int, int> CivilTime::isoWeek() const {
    const CivilTime thursday = ofDays(days() - weekday() + 3);
    return {static_cast<int>(thursday.year), (thursday.dayOfYear() + 6) / 7};
}

CivilTime CivilTime::plusMonths(std::int64_t months) const {
    const std::int64_t total = year * 12 + month - 1 + months;
    CivilTime moved = *this;
    moved.year = floorDivide(total, 12);
    moved.month = total - moved.year * 12 + 1;
    moved.day = std::min<std::int64_t>(day, daysInMonth(moved.year, moved.month));
    return moved;
}

} // namespace stagelight
