#include "engine/pipeline/NewProgram.h"

namespace stagelight {

std::string newProgramText(SourceLanguage language) {
    if (language == SourceLanguage::Scala) {
        return "import org.apache.spark.SparkContext\n\nval sc = SparkContext.getOrCreate()\n";
    }
    return "from pyspark import SparkContext\n\nsc = SparkContext.getOrCreate()\n";
}

} // namespace stagelight
