#include "engine/trace/Advice.h"

#include "tests/engine/api/ProgramFixture.h"

namespace stagelight {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class Advising : public ProgramFixture {
protected:
    /// "Title, operator: text" for each piece.
    std::vector<std::string> adviceOn(const std::string &program) {
        const trace::Trace trace = run(program);
        EXPECT_EQ(trace.outcome, trace::Trace::Outcome::Finished) << program;
        std::vector<std::string> lines;
        for (const trace::Advice &advice : trace::adviceFor(trace)) {
            lines.push_back(advice.title.text() + ", " + trace.operators[advice.op].name + ": " +
                            advice.text.text());
        }
        return lines;
    }

    const std::string pairs = "pairs = sc.parallelize([(n % 4, n) for n in range(40)], 2)\n";
};

TEST_F(Advising, HasNothingToSayOfAPlainWordCount) {
    EXPECT_THAT(
        adviceOn("sc.parallelize(['to be or', 'not to be'], 2).flatMap(str.split).map(lambda w: (w, 1))"
                 ".reduceByKey(lambda a, b: a + b).sortBy(lambda p: p[1]).take(4)"),
        IsEmpty());
}

TEST_F(Advising, NamesTheKeyBehindSkew) {
    const std::string skewed = "sc.parallelize([(max(0, n - 33), n) for n in range(40)], 2)";
    EXPECT_THAT(adviceOn(skewed + ".partitionBy(4).count()"),
                ElementsAre(AllOf(StartsWith("Skew, partitionBy: Partition 0 receives 35 of the 40 records"),
                                  HasSubstr("the key 0"))));
    EXPECT_THAT(adviceOn(skewed + ".reduceByKey(max, 4).count()"), IsEmpty());
    EXPECT_THAT(adviceOn(pairs + "pairs.partitionBy(4).count()"), IsEmpty());
}

TEST_F(Advising, PinsEmptyPartitionsToTheCallThatEmptiedThem) {
    EXPECT_THAT(adviceOn("sc.range(100, numSlices=10).filter(lambda n: n < 15).map(str).collect()"),
                ElementsAre(AllOf(StartsWith("Mostly empty, filter: 8 of the 10"), HasSubstr("coalesce"))));
    EXPECT_THAT(adviceOn("spark.range(3).selectExpr('id % 2 k').groupBy('k').count().collect()"),
                ElementsAre(HasSubstr("spark.sql.shuffle.partitions")));
}

TEST_F(Advising, SuggestsCombiningOnlyWhereGroupsAreBoiledDown) {
    EXPECT_THAT(adviceOn(pairs + "pairs.groupByKey().mapValues(sum).collect()"),
                ElementsAre(StartsWith(
                    "Could combine, groupByKey: groupByKey shuffles all 40 records to make 4 groups")));
    EXPECT_THAT(adviceOn(pairs + "pairs.groupByKey().mapValues(list).collect()"), IsEmpty());
    EXPECT_THAT(adviceOn(pairs + "pairs.groupByKey().mapValues(lambda v: sorted(v)[len(v) // 2]).collect()"),
                IsEmpty());
    request.path = "program.scala";
    EXPECT_THAT(adviceOn("sc.range(0, 40).groupBy(_ % 4).map { case (k, all) => (k, all.size) }.collect()"),
                ElementsAre(StartsWith("Could combine, groupBy")));
}

TEST_F(Advising, SaysWhereACacheWouldSaveWorkUntilItIsThere) {
    const std::string uses = "\nodd.count()\nodd.map(str).collect()";
    EXPECT_THAT(adviceOn(pairs + "odd = pairs.values().filter(lambda n: n % 2)" + uses),
                ElementsAre(StartsWith("Computed twice, filter: filter is computed for count on line 3, and "
                                       "again for collect on line 4")));
    EXPECT_THAT(adviceOn(pairs + "odd = pairs.values().filter(lambda n: n % 2).cache()" + uses), IsEmpty());
}

TEST_F(Advising, WarnsOfALargeCollectOncePerLoop) {
    EXPECT_THAT(adviceOn("for _ in range(2):\n    sc.range(10000).collect()"),
                ElementsAre(StartsWith("Large collect, collect: collect brings 10,000 records")));
    EXPECT_THAT(adviceOn("spark.range(10000).collect()"), ElementsAre(StartsWith("Large collect")));
    EXPECT_THAT(adviceOn("sc.range(10000).count()"), IsEmpty());
}

} // namespace
} // namespace stagelight
