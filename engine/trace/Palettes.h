#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

/// The colours of charts, under matplotlib's and seaborn's names. `_r` after a name reverses it; the empty
/// name is "default", which is safe for colour blindness.
namespace stagelight::trace {

using Rgb = std::uint32_t; ///< 0xrrggbb.

/// "default", then those that run from one colour to another, then those of distinct colours.
std::vector<std::string_view> paletteNames();
bool isPalette(std::string_view name);
/// Whether it runs from one colour to another.
bool isRamp(std::string_view name);

/// Distinct colours in turn, or even steps along a ramp that leave out its ends, as seaborn does.
std::vector<Rgb> paletteColours(std::string_view name, std::size_t count);
/// The colour at a share from 0 to 1 of the way through.
Rgb paletteColourAt(std::string_view name, double share);

} // namespace stagelight::trace
