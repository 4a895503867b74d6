#include "tests/engine/trace/JudgedRuns.h"

#include <gmock/gmock.h>

namespace stagelight::trace {
namespace {

using testing::HasSubstr;

std::string verdictText(const std::vector<std::string> &texts) {
    return programs::wordsOf(programs::verdictOn(texts));
}

std::string onOnes(const std::string &rest) {
    return "ones = sc.parallelize('aaab', 1).map(lambda w: (w, 1))\n" + rest;
}

std::string reducing() {
    return onOnes("ones.reduceByKey(lambda a, b: a + b).collect()");
}

TEST(Verdict, SaysWhoMovesMostAndWhy) {
    EXPECT_EQ(verdictText({reducing(), onOnes("ones.groupByKey().mapValues(sum).collect()"),
                           onOnes("ones.toDF().groupBy('_1').count().show()")}),
              "All three agree: a 3, b 1. B moves most data: 4 records against 2. Its groupByKey sends every "
              "record "
              "across the shuffle, while the others combine equal keys first.");
    EXPECT_THAT(verdictText({onOnes("ones.coalesce(1).count()"), onOnes("ones.repartition(1).count()")}),
                HasSubstr("Its repartition needs a shuffle, while A keeps every record in its partition."));
    EXPECT_THAT(
        verdictText({onOnes("ones.count()\nones.count()"), onOnes("ones.cache().count()\nones.count()")}),
        HasSubstr("A reads 8 records from its sources against 4"));
}

TEST(Verdict, NamesTheOddOneOut) {
    const Verdict verdict =
        programs::verdictOn({onOnes("ones.reduceByKey(max).collect()"), reducing(), reducing()});
    EXPECT_EQ(verdict.kind, Verdict::Kind::Differ);
    EXPECT_THAT(programs::wordsOf(verdict),
                HasSubstr("A differs from the other two. B has “a 3” where A has “a 1”."));
    EXPECT_TRUE(verdict.entries[0].differs && !verdict.entries[1].differs);
}

TEST(Verdict, GoesThroughSeveralActions) {
    EXPECT_THAT(
        verdictText({onOnes("ones.count()\nones.first()"), onOnes("ones.distinct().count()\nones.first()")}),
        HasSubstr("In action 1 of 2 (count): B has “2” where A has “4”."));
    EXPECT_THAT(verdictText({reducing(), onOnes("ones.count()\nones.countByKey()")}),
                testing::AllOf(HasSubstr("Both agree"), HasSubstr("only the last of each")));
}

TEST(Verdict, LeavesOutThoseThatFailOrDoNothing) {
    const Verdict verdict = programs::verdictOn({reducing(), "\n1 / 0", onOnes(""), reducing()});
    EXPECT_EQ(verdict.kind, Verdict::Kind::AgreeInPart);
    EXPECT_THAT(programs::wordsOf(verdict),
                HasSubstr("2 of 4 agree: a 3, b 1. B fails at line 2: division by zero. "
                          "C runs no action, so it has no result to compare."));
    EXPECT_EQ(programs::verdictOn({reducing(), "x = ("}).kind, Verdict::Kind::Undecided);
}

TEST(Verdict, FallsBackOnWhatWasPrinted) {
    EXPECT_THAT(
        verdictText({"print('a', 3)\nprint('b', 1)",
                     onOnes("print(ones.reduceByKey(lambda a, b: a + b).collect())")}),
        testing::AllOf(HasSubstr("Both agree: a 3, b 1."), HasSubstr("What they printed was compared")));
}

} // namespace
} // namespace stagelight::trace
