#pragma once

#include "ui/watch/drawing/Drawing.h"

#include <functional>

namespace stagelight {

/// One number for each task of a stage, as bars in the order of their partitions.
struct TaskChart {
    QString title;
    int stage = -1; ///< Without one, the chart is just its title.
    std::function<std::int64_t(const trace::Task &)> value;
    std::function<QString(std::int64_t)> describe;
    QColor Theme::*colour = &Theme::accent;
};

/// The charts one above the other, under a note on what they cannot show.
DrawingPtr drawTaskCharts(const QString &note, std::vector<TaskChart> charts, const trace::Instant &instant,
                          const Room &room);

} // namespace stagelight
