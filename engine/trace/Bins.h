#pragma once

#include <vector>

/// Round numbers, and counting values between them.
namespace stagelight::trace {

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
double roundStep(double least);

/// The edges of `count` equal bins from the least value to the greatest, as NumPy has them.
std::vector<double> evenBinEdges(const std::vector<double> &values, int count);
/// Edges at round numbers, as many as suit the values. Whole numbers in a short range get a bin each.
std::vector<double> roundBinEdges(const std::vector<double> &values);
/// A bin holds its lower edge, and the last one its upper edge too. Other values are not counted.
std::vector<double> countsInBins(const std::vector<double> &values, const std::vector<double> &edges);

} // namespace stagelight::trace
