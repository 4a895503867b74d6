#pragma once

#include "engine/rdd/Rdd.h"

namespace stagelight {

/// "words MapPartitionsRDD[2] at textFile at count.scala:3"
std::string describeRdd(const Rdd &rdd);
/// The lineage as Spark's toDebugString draws it. A PySpark RDD must be sealed.
std::string debugString(Rdd &rdd);

} // namespace stagelight
