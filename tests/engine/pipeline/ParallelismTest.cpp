#include "engine/pipeline/Parallelism.h"

#include "engine/api/RunProgram.h"

#include <gtest/gtest.h>

namespace stagelight {
namespace {

std::string withFivePartitions(std::string text, SourceLanguage language = SourceLanguage::Python) {
    const auto run = [&] {
        trace::Trace trace = traceProgram(
            {.mode = RunRequest::Mode::Rehearsal, .path = "test", .text = text, .language = language});
        EXPECT_EQ(trace.outcome, trace::Trace::Outcome::Finished) << text;
        return trace;
    };
    applyEdits(text, setPartitions(run(), language, 5));
    run();
    return text;
}

TEST(Parallelism, SetsSourcesAndStatedCounts) {
    EXPECT_EQ(
        withFivePartitions("n = 2\nsc.parallelize([(1, 1)]).reduceByKey(max, numPartitions=n).coalesce(1)\n"
                           "sc.range(9).distinct().repartition(n + 1)\n"),
        "n = 2\nsc.parallelize([(1, 1)], 5).reduceByKey(max, numPartitions=5).coalesce(1)\n"
        "sc.range(9, numSlices=5).distinct().repartition(5)\n");
}

TEST(Parallelism, LeavesCallsThatAreNotSparks) {
    EXPECT_EQ(withFivePartitions("import os\nos.path.join('a', 'b')\nlist(range(1, 9, 2))\n"),
              "import os\nos.path.join('a', 'b')\nlist(range(1, 9, 2))\n");
}

TEST(Parallelism, SetsScalasPartitioners) {
    const std::string start = "import org.apache.spark.HashPartitioner\nsc.parallelize(Seq((1, 1)), ";
    EXPECT_EQ(
        withFivePartitions(start + "2).reduceByKey(new HashPartitioner(3), _ + _).foldByKey(0, 2)(_ + _)",
                           SourceLanguage::Scala),
        start + "5).reduceByKey(new HashPartitioner(5), _ + _).foldByKey(0, 5)(_ + _)");
}

TEST(Parallelism, SetsOrAddsTheShufflePartitionsOfQueries) {
    const std::string query = "spark.range(9).repartition('id').collect()\n";
    EXPECT_EQ(withFivePartitions("spark.conf.set('spark.sql.shuffle.partitions', '2')\n" + query),
              "spark.conf.set('spark.sql.shuffle.partitions', \"5\")\n" + query);
    EXPECT_EQ(withFivePartitions("x = 1\n" + query),
              "x = 1\nspark.conf.set(\"spark.sql.shuffle.partitions\", 5)\n" + query);
    const std::string builder = "from pyspark.sql import SparkSession\nspark = SparkSession.builder";
    EXPECT_EQ(withFivePartitions(builder + ".getOrCreate()\n" + query),
              builder + ".config(\"spark.sql.shuffle.partitions\", 5).getOrCreate()\n" + query);
}

TEST(Parallelism, SetsCoresWhereverTheMasterIsWritten) {
    for (auto [text, wanted] : {std::pair<std::string, std::string>("m = 'local[2,4]'\nSparkContext(m)",
                                                                    "m = 'local[6,4]'\nSparkContext(m)"),
                                {"SparkContext('local')", "SparkContext('local[6]')"},
                                {"SparkContext()", "SparkContext()"}}) {
        applyEdits(text, setCores(text, SourceLanguage::Python, 6));
        EXPECT_EQ(text, wanted);
    }
}

} // namespace
} // namespace stagelight
