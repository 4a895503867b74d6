#include "engine/pipeline/NewProgram.h"

namespace stagelight {

std::string newProgramText() {
    return "from pyspark import SparkContext\n\nsc = SparkContext.getOrCreate()\n";
}

} // namespace stagelight
