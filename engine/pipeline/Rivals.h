#pragma once

#include "engine/pipeline/Pipeline.h"
#include "engine/syntax/TextEdit.h"

namespace stagelight::pipeline {

/// One way of writing a block, as edits to the program's text.
struct Wording {
    std::string name; ///< "reduceByKey", "without cache"
    std::vector<TextEdit> edits;
};

/// A block beside its usual rival. Both give the same records.
struct Rivalry {
    /// As it is written, except that a join which leaves the choice to Spark is pinned down.
    Wording own;
    Wording rival;
};

/// reduceByKey and groupByKey, coalesce and repartition, with and without cache, broadcast and shuffle join.
std::vector<Rivalry> rivalsOf(const Pipeline &pipeline, int block);

} // namespace stagelight::pipeline
