#include "engine/sql/functions/StrictMath.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <numbers>
#include <numeric>

namespace stagelight::sql {
namespace {

/// The logarithm of 2 in two parts, so that whole multiples of the first are exact.
constexpr double lnTwoHigh = 6.93147180369123816490e-01;
constexpr double lnTwoLow = 1.90821492927058770002e-10;

/// With the coefficients of x, x², x³…
double seriesIn(double x, std::initializer_list<double> coefficients) {
    return std::accumulate(std::rbegin(coefficients), std::rend(coefficients), 0.0,
                           [x](double total, double each) { return x * (each + total); });
}

} // namespace

double strictLog(double number) {
    if (!std::isfinite(number) || number <= 0) {
        return std::log(number);
    }
    // It is a power of two times 1 + f, near 1. The top 20 bits of the fraction choose the formula.
    const double fraction = std::scalbn(number, -std::ilogb(number));
    const std::uint64_t top = std::bit_cast<std::uint64_t>(fraction) >> 32 & 0xFFFFF;
    const bool isHalved = top >= 0x6A09C;
    const double twos = std::ilogb(number) + (isHalved ? 1 : 0);
    const double f = (isHalved ? fraction / 2 : fraction) - 1;
    const double low = twos * lnTwoLow;
    if (((top + 2) & 0xFFFFF) < 3) {
        return twos * lnTwoHigh - ((f * f * (0.5 - (1.0 / 3) * f) - low) - f);
    }
    const double s = f / (2 + f);
    const double z = s * s;
    const double rest =
        z * (6.666666666666735130e-01 + seriesIn(z * z, {2.857142874366239149e-01, 1.818357216161805012e-01,
                                                         1.479819860511658591e-01})) +
        seriesIn(z * z, {3.999999999940941908e-01, 2.222219843214978396e-01, 1.531383769920937332e-01});
    const double halfSquare = 0.5 * f * f;
    const bool isFar = top >= 0x6147A && top <= 0x6B851;
    return twos * lnTwoHigh -
           ((isFar ? halfSquare - (s * (halfSquare + rest) + low) : s * (f - rest) - low) - f);
}

double strictLog10(double number) {
    if (!std::isfinite(number) || number <= 0) {
        return std::log10(number);
    }
    const int twos = std::ilogb(number) + (number < 1 ? 1 : 0);
    return (twos * 3.69423907715893078616e-13 +
            std::numbers::log10e * strictLog(std::scalbn(number, -twos))) +
           twos * 3.01029995663611771306e-01;
}

double strictExp(double power) {
    constexpr double farthest = 700;
    if (!(std::abs(power) < farthest)) {
        return std::exp(power);
    }
    const double twos = std::round(power * std::numbers::log2e);
    const double high = power - twos * lnTwoHigh;
    const double low = twos * lnTwoLow;
    const double r = high - low;
    const double c = r - seriesIn(r * r, {1.66666666666666019037e-01, -2.77777777770155933842e-03,
                                          6.61375632143793436117e-05, -1.65339022054652515390e-06,
                                          4.13813679705723846039e-08});
    return std::scalbn(1 - ((low - r * c / (2 - c)) - high), static_cast<int>(twos));
}

} // namespace stagelight::sql
