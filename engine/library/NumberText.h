#pragma once

#include "engine/value/Value.h"

/// Numbers to and from text, whatever the locale.
namespace stagelight {

/// All of the text, with an optional sign. False if it is malformed or needs more than 64 bits.
bool parseInt64(std::string_view text, int base, std::int64_t &number);
/// Inline, since a processor stalls on an optional that a call has just returned.
STAGELIGHT_INLINE inline std::optional<std::int64_t> parseInt64(std::string_view text, int base = 10) {
    std::int64_t number = 0;
    return parseInt64(text, base, number) ? std::optional(number) : std::nullopt;
}
/// All of the text, with an optional sign. Takes "inf", "infinity" and "nan" in any case.
std::optional<double> parseDouble(std::string_view text);
/// As the JVM reads one: also with blanks around it or a last d or f, but only "NaN" and "Infinity" as words.
std::optional<double> parseJavaDouble(std::string_view text);

/// Correctly rounded, ties to even: "12.50" and "1.25e+01".
std::string fixedDigits(double number, int decimals);
std::string scientificDigits(double number, int decimals);

} // namespace stagelight
