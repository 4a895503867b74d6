#pragma once

/// Logarithms and powers of e by fdlibm's method and coefficients, which Java's StrictMath prescribes. Spark
/// prints every digit, and the C library's last one often differs.
namespace stagelight::sql {

double strictLog(double number);
double strictLog10(double number);
double strictExp(double power);

} // namespace stagelight::sql
