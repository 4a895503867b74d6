#pragma once

#include "ui/watch/board/BoardLayout.h"

namespace stagelight {

constexpr std::int64_t mostSingleRibbons = 48;

/// Joins the two sides of a board: a ribbon for each record while there are few, else one for each pair of
/// partitions, as wide as its traffic.
void paintRibbons(const DrawingFrame &frame, const BoardLayout &layout);

/// How many of a partition's records have crossed the shuffle. None have before its reader fetches them.
std::int64_t recordsArrived(const trace::Instant &instant, int shuffle, int reader, int task);

/// "P0 → P2: 14 records, 1.2 kB".
QString describeTraffic(int from, const trace::Traffic &traffic);

} // namespace stagelight
