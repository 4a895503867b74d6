#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// Numbers to and from text, whatever the locale.
namespace stagelight {

/// All of the text, with an optional sign. Nothing if it is malformed or needs more than 64 bits.
std::optional<std::int64_t> parseInt64(std::string_view text, int base = 10);
/// All of the text, with an optional sign. Takes "inf", "infinity" and "nan" in any case.
std::optional<double> parseDouble(std::string_view text);
/// As the JVM reads one: also with blanks around it or a last d or f, but only "NaN" and "Infinity" as words.
std::optional<double> parseJavaDouble(std::string_view text);

/// Correctly rounded, ties to even: "12.50" and "1.25e+01".
std::string fixedDigits(double number, int decimals);
std::string scientificDigits(double number, int decimals);

} // namespace stagelight
