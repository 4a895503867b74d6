#pragma once

namespace stagelight {

class ComparePage;
class SparkBar;

/// Has Compare run the open document here and on Spark. Returns false if the user declines.
bool checkAgainstSpark(SparkBar &spark, ComparePage &page);

} // namespace stagelight
