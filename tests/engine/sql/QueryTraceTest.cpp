#include "engine/trace/Steps.h"
#include "tests/engine/sql/QueryFixture.h"

#include <algorithm>

namespace stagelight {
namespace {

using QueryTrace = QueryFixture;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;

template <class Item>
std::vector<std::string> eachOf(const std::vector<Item> &items, std::string Item::*text) {
    std::vector<std::string> all;
    std::ranges::transform(items, std::back_inserter(all), text);
    return all;
}

TEST_F(QueryTrace, EachPhysicalStepIsAnOperator) {
    write("rhyme.txt", "Humpty\nwall\nHumpty\n");
    const trace::Trace trace =
        run("from pyspark.sql import SparkSession\n"
            "lines = SparkSession.builder.getOrCreate().read.text('rhyme.txt')\n"
            "lines.filter(lines.value != 'wall').groupBy('value').count().collect()\n");
    ASSERT_THAT(eachOf(trace.operators, &trace::Operator::name),
                ElementsAre("Scan text", "Filter", "partial count", "final count", "collect"));
    EXPECT_FALSE(trace.operators[2].inputs.at(0).wide);
    EXPECT_TRUE(trace.operators[3].inputs.at(0).wide);
    EXPECT_TRUE(trace.shuffles.at(0).combinesFirst);
    EXPECT_THAT(trace.source.text(trace.operators[1].span), testing::StartsWith("filter"));
    const trace::Record &counted = trace.tasks.at(0).outputs.back().records.at(0);
    EXPECT_EQ(counted.label, "(Humpty, 2)");
    EXPECT_EQ(counted.parents.size(), 2);

    const trace::QueryPlan &query = trace.queries.at(0);
    EXPECT_EQ(query.op, 4);
    EXPECT_EQ(query.shufflePartitions, 3);
    EXPECT_THAT(eachOf(query.physical.nodes, &trace::QueryPlan::Node::name),
                ElementsAre("FileScan", "Filter", "HashAggregate", "Exchange", "HashAggregate"));
    EXPECT_EQ(query.physical.nodes[3].op, 3);
}

TEST_F(QueryTrace, ARuleMarksTheNodeThatItMoved) {
    const trace::Trace trace =
        run(withTables("pets.join(houses, 'house').filter('age > 3').select('town').collect()"));
    const std::vector<trace::QueryPlan::Tree> &trees = trace.queries.at(0).logical;
    EXPECT_THAT(eachOf(trees, &trace::QueryPlan::Tree::rule), Contains("ColumnPruning"));
    const auto pushed = std::ranges::find(trees, "PushPredicateThroughJoin", &trace::QueryPlan::Tree::rule);
    ASSERT_NE(pushed, trees.end());
    EXPECT_EQ(pushed->nodes.at(1).name, "Filter");
    EXPECT_TRUE(pushed->nodes.at(1).changed);
    EXPECT_FALSE(pushed->nodes.at(0).changed);
}

TEST_F(QueryTrace, JobsThatComeFirstSayWhy) {
    const trace::Trace trace =
        run(withTables("pets.join(F.broadcast(houses), 'house').orderBy('age').collect()"));
    using Purpose = trace::Job::Purpose;
    EXPECT_THAT(trace.jobs, ElementsAre(Field(&trace::Job::purpose, Purpose::Broadcast),
                                        Field(&trace::Job::purpose, Purpose::SampleForSort),
                                        Field(&trace::Job::purpose, Purpose::Action)));
    EXPECT_THAT(describeSteps(trace), testing::HasSubstr("small side"));
}

TEST_F(QueryTrace, OnlyAStringOfDigitsIsQuotedInEitherLanguage) {
    for (const char *path : {"program.py", "program.scala"}) {
        request.path = path;
        const trace::Trace trace =
            run(R"q(spark.sql("SELECT id + 0.50, float(1.1), '7' FROM range(1)").collect())q");
        EXPECT_THAT(trace.tasks.back().outputs.back().records.at(0).label,
                    testing::MatchesRegex(R"(\(0\.50, 1\.1, ["']7["']\))"));
    }
}

TEST_F(QueryTrace, DatesAndDecimalsShowAsText) {
    const trace::Trace trace =
        run(withTables("spark.range(1).selectExpr(\"DATE '2024-02-29' + int(id)\", 'id + 0.50').collect()"));
    EXPECT_EQ(trace.tasks.back().outputs.back().records.at(0).label, "(2024-02-29, 0.50)");
}

} // namespace
} // namespace stagelight
