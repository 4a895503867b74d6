#pragma once

#include "engine/library/python/Integers.h"

#include <gmpxx.h>

/// Python's integers as GMP's, for the few places that compute with them directly.
namespace stagelight::py {

/// Raises a TypeError for a value that is no integer.
mpz_class toMpz(const Value &integer);
Value fromMpz(const mpz_class &number);
std::size_t bitLength(const mpz_class &number);
/// Correctly rounded.
double divideToDouble(const mpz_class &numerator, const mpz_class &denominator);

} // namespace stagelight::py
