#include "engine/api/results/Results.h"

#include "engine/trace/Measures.h"
#include "tests/engine/trace/JudgedRuns.h"

#include <gmock/gmock.h>

namespace stagelight {
namespace {

using programs::judgedRun;
using testing::ElementsAre;

std::vector<std::string> labelsOf(const std::vector<trace::Row> &rows) {
    std::vector<std::string> labels;
    std::ranges::transform(rows, std::back_inserter(labels), trace::rowLabel);
    return labels;
}

std::vector<std::string> lastRows(const std::string &text, bool judges = false) {
    const trace::Trace trace = judgedRun(text, judges);
    EXPECT_FALSE(trace.failure) << trace.failure->diagnostic.message;
    return trace.results.empty() ? std::vector<std::string>{"no result"}
                                 : labelsOf(trace.results.back().table.rows);
}

TEST(Results, EveryActionOfAnRddLeavesOne) {
    const std::string pairs = "pairs = sc.parallelize([('a', 1), ('b', 2)], 2)\n";
    for (const bool judges : {false, true}) {
        for (const char *action :
             {"collect()", "take(5)", "takeOrdered(2)", "collectAsMap()", "foreach(print)",
              "foreachPartition(list)", "saveAsTextFile('out')", "reduceByKeyLocally(max)"}) {
            EXPECT_THAT(lastRows(pairs + "pairs." + action, judges), ElementsAre("a 1", "b 2")) << action;
        }
    }
    EXPECT_THAT(lastRows(pairs + "pairs.count()"), ElementsAre("2"));
    EXPECT_THAT(lastRows(pairs + "pairs.first()"), ElementsAre("a 1"));
    EXPECT_THAT(lastRows(pairs + "pairs.max()"), ElementsAre("b 2"));
    EXPECT_THAT(lastRows(pairs + "pairs.countByValue()"), ElementsAre("a 1 1", "b 2 1"));
    EXPECT_THAT(lastRows(pairs + "pairs.values().stats()"), ElementsAre("2 1.5 0.5 2 1"));
    EXPECT_THAT(lastRows(pairs + "pairs.values().histogram([0, 2, 4])"), ElementsAre("0 2 1", "2 4 1"));
    EXPECT_THAT(lastRows(pairs + "list(pairs.toLocalIterator())", true), ElementsAre("a 1", "b 2"));
}

TEST(Results, EveryActionOfADataFrameLeavesOne) {
    const std::string frame = "df = spark.sql(\"select 'a' as k, date'2020-02-03' as d, 1.50 as n\")\n";
    for (const bool judges : {false, true}) {
        for (const char *action :
             {"df.collect()", "df.show()", "display(df)", "df.first()", "df.take(3)", "df.tail(1)",
              "df.foreach(print)", "df.write.csv('out')", "df.write.partitionBy('K').json('out')"}) {
            const trace::Trace trace = judgedRun(frame + action, judges);
            ASSERT_EQ(trace.results.size(), 1) << action;
            const trace::Table &table = trace.results[0].table;
            EXPECT_THAT(labelsOf(table.rows), ElementsAre("a 2020-02-03 1.50")) << action;
            EXPECT_THAT(table.columns, ElementsAre("k", "d", "n")) << action;
        }
    }
}

TEST(Results, SpreadsScalaValuesAndScaldingPipes) {
    const trace::Trace trace = judgedRun(
        "//\ncase class Pet(name: String, age: Option[Int])\n"
        "sc.parallelize(Seq((Pet(\"Rex\", Some(3)), Set(2, 1)), (Pet(\"Tom\", None), Set(5)))).collect");
    EXPECT_THAT(trace.results.at(0).table.columns, ElementsAre("name", "age", ""));
    EXPECT_THAT(labelsOf(trace.results[0].table.rows), ElementsAre("Rex 3 [1, 2]", "Tom null [5]"));
    EXPECT_THAT(
        lastRows("//\nimport com.twitter.scalding._\nTypedPipe.from(List((1, 2), (1, 3))).sumByKey.dump"),
        ElementsAre("1 5"));
}

TEST(Results, SurviveAListThatHoldsItself) {
    EXPECT_THAT(lastRows("def loop(a, b):\n    x = [1]\n    x += [x, x]\n    return (0, x)\n"
                         "sc.parallelize([1, 2], 2).reduce(loop)[1].clear()"),
                ElementsAre("0 [1, …, …]"));
}

TEST(Results, CompleteWhatShowLeftOutWithoutAnotherJob) {
    const std::string text =
        "hits = sc.accumulator(0)\n"
        "def see(n):\n    hits.add(1)\n    return (n % 50, 1)\n"
        "rdd = sc.parallelize(range(200), 4).map(see).reduceByKey(lambda a, b: a + b).cache()\n"
        "rdd.toDF().show()\nprint(rdd.count(), hits.value)\n";
    const trace::Trace plain = judgedRun(text, false);
    const trace::Trace judged = judgedRun(text);
    EXPECT_TRUE(plain.results.at(0).isGlimpse);
    EXPECT_EQ(plain.results[0].table.rowCount, 20);
    EXPECT_FALSE(judged.results.at(0).isGlimpse);
    EXPECT_EQ(judged.results[0].table.rows.size(), 50);
    EXPECT_EQ(judged.jobs.size(), plain.jobs.size());
    EXPECT_EQ(trace::measure(judged).tasks, trace::measure(plain).tasks);
    EXPECT_EQ(judged.operators.size(), plain.operators.size());
    EXPECT_EQ(judged.driver.back().text, plain.driver.back().text);
}

TEST(Results, ARecordThatTheProgramNeverReachedDoesNotFailIt) {
    const trace::Trace trace =
        judgedRun("sc.parallelize(range(100), 2).map(lambda n: (1 // (99 - n),)).toDF('n int').show()");
    EXPECT_FALSE(trace.failure);
    EXPECT_TRUE(trace.results.at(0).isGlimpse);
    EXPECT_FALSE(judgedRun("sc.textFile('missing').take(0)").failure);
}

TEST(Results, KnowTiesThroughLaterMapsAndFilters) {
    const trace::Trace trace =
        judgedRun("words = sc.parallelize(['bb', 'a', 'x', 'cc', 'ddd', 'ee'], 2)\n"
                  "words.sortBy(len).filter(lambda w: w != 'x').map(str.upper).take(2)");
    const trace::Result &result = trace.results.at(0);
    EXPECT_TRUE(result.sortedBy);
    EXPECT_THAT(labelsOf(result.table.rows), ElementsAre("A", "BB"));
    EXPECT_THAT(labelsOf(result.runnersUp), ElementsAre("CC", "EE"));
    EXPECT_FALSE(judgedRun("sc.parallelize([2, 1]).sortBy(abs).distinct().collect()").results.at(0).sortedBy);
}

TEST(Results, KeepTheFirstRowsOfALongOneAndCountTheRest) {
    const trace::Table table =
        judgedRun("sc.parallelize(range(100_500), 3).foreach(abs)", false).results.at(0).table;
    EXPECT_EQ(table.rowCount, 100'500);
    ASSERT_EQ(std::ssize(table.rows), Results::rowsKept);
    EXPECT_EQ(table.rows.back().at(0).text, "99999");
}

TEST(Results, ALoopDoesNotStarveTheActionAfterIt) {
    const trace::Trace trace =
        judgedRun("long = sc.parallelize(['x' * 100_000] * 10, 1)\n"
                  "for turn in range(24):\n    long.collect()\nlong.map(str.upper).collect()",
                  false);
    EXPECT_LT(trace.results.at(23).table.rows.size(), 10);
    EXPECT_EQ(trace.results[23].table.rowCount, 10);
    EXPECT_EQ(trace.results.at(24).table.rows.size(), 10);
}

} // namespace
} // namespace stagelight
