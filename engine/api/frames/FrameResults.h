#pragma once

#include "engine/api/frames/FrameObjects.h"

namespace stagelight {
class Results;
}

namespace stagelight::frames {

/// Which of a DataFrame's rows an action brought.
struct RowsBrought {
    std::optional<std::int64_t> most; ///< It asked for only this many.
    bool isGlimpse = false;           ///< It printed the first few, and there are more.
};

/// Leaves the rows in the trace as the action's result, if the run keeps results. They are as the program
/// sees them. Call it before Operation::returned.
void keepRows(const Frame &frame, const Operation &action, std::span<const Value> rows,
              RowsBrought brought = {});

/// While it lives, the rows that are written become a result with the frame's names and values, and not in
/// their stored form, in which a date is a number and the columns of `partitionBy` come last.
class WrittenRows {
public:
    WrittenRows(const Frame &frame, const std::vector<std::string> &partitionBy);
    ~WrittenRows();
    WrittenRows(const WrittenRows &) = delete;
    WrittenRows &operator=(const WrittenRows &) = delete;

private:
    Results *results;
};

} // namespace stagelight::frames
