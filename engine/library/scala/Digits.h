#pragma once

#include <string>
#include <string_view>

namespace stagelight::scalalib {

/// A finite number as decimal digits. Java rounds these, and not the binary value, so 2.675 gives 2.68.
struct Digits {
    /// The fewest that identify the number.
    static Digits of(double number, bool isSingle = false);
    /// From text such as "-12.50".
    static Digits parse(std::string_view plain);

    /// Keeps this many digits from the first, rounding halves up.
    void roundTo(int count);
    /// Without the sign. They do not round.
    std::string wholePart() const;
    std::string fraction(int decimals) const;

    std::string digits; ///< Without leading zeros; empty for zero.
    int point = 0;      ///< How many of them stand before the decimal point.
    bool isNegative = false;
};

/// With commas between the thousands.
std::string grouped(std::string_view whole);

} // namespace stagelight::scalalib
