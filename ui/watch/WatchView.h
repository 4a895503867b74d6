#pragma once

#include <cstdint>

namespace stagelight {

/// The ways to look at a run. The first five are the centre's tabs, in order.
enum class WatchView : std::uint8_t { Records, Shuffle, Sort, Timeline, Plan, Lineage };

} // namespace stagelight
