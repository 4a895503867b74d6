#pragma once

#include "ui/watch/board/Flight.h"

namespace stagelight {

constexpr qreal driverLaneHeight = 42;

/// The lane under the partitions: what the tasks sent to the driver and what it made of that, or else what
/// the driver is doing. Results that are still moving are added to `flights`.
void paintDriverLane(const DrawingFrame &frame, const BoardLayout &layout, const QRectF &box,
                     std::vector<Flight> &flights);

} // namespace stagelight
