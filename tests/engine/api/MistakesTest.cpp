#include "tests/engine/api/ProgramFixture.h"

namespace stagelight {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Mistakes : public ProgramFixture {
protected:
    std::string noticeOf(const std::string &text) {
        const trace::Trace trace = run(text);
        return trace.notices.empty() ? "" : trace.notices.front().message;
    }
};

TEST_F(Mistakes, AFailingTaskNamesTheExpressionOperatorPartitionAndRecord) {
    EXPECT_THAT(
        output("rows = sc.parallelize(['1', '2', 'x', '4'], 2)\nrows.map(lambda s: 1 + int(s)).sum()"),
        AllOf(HasSubstr("program.py:2:24: ValueError"),
              HasSubstr("in map (line 2), in partition 1, on the record 'x'")));
}

TEST_F(Mistakes, TheFirstFailingRecordIsReportedEvenFromInsideALargeBatch) {
    // The second function fails on an earlier record than the first does.
    EXPECT_THAT(output("sc.range(90000, numSlices=1).map(lambda n: n + 0 // (n - 70003)).map(lambda n: 1 // "
                       "(n - 70001)).count()"),
                HasSubstr("on the record 70001"));
}

TEST_F(Mistakes, TakeDoesNotFailOnALaterRecord) {
    EXPECT_EQ(output("print(len(sc.range(90000, numSlices=1).flatMap(lambda n: [1 // (n - 70000)] * "
                     "2).take(140000)))"),
              "140000\n");
}

TEST_F(Mistakes, TheLowestFailingPartitionIsReported) {
    request.conf["spark.master"] = "local[8]";
    EXPECT_THAT(output("sc.range(80000, numSlices=8).map(lambda n: 1 // (n < 19999)).count()"),
                HasSubstr("in partition 1, on the record 19999"));
}

TEST_F(Mistakes, TheClassicOnesGetAHint) {
    EXPECT_THAT(output("sc.range(3).flatmap(str)"),
                AllOf(HasSubstr("1:13: AttributeError"), HasSubstr("'flatMap'?")));
    EXPECT_THAT(output("sc.range(3).reduceByKey(max).count()"),
                AllOf(HasSubstr("1:13: TypeError"), HasSubstr("needs (key, value) pairs")));
    EXPECT_THAT(output("sc.range(3).flatMap(abs).count()"), HasSubstr("use map"));
    EXPECT_THAT(output("a = sc.range(3)\na.map(lambda n: a.count()).map(str).count()"),
                AllOf(HasSubstr("2:3: PicklingError"), HasSubstr("SPARK-5063")));
    EXPECT_THAT(output("sc.range(3).map(lambda n: sc.range(n)).count()"),
                HasSubstr("CONTEXT_ONLY_VALID_ON_DRIVER"));
    EXPECT_THAT(output("for n in sc.range(3): pass"), HasSubstr("collect()"));
    EXPECT_THAT(output("lines = sc.textFile('none.txt')\nlines.count()"),
                HasSubstr("1:12: InvalidInputException"));
    EXPECT_THAT(output("for _ in 'ab': sc.range(3).saveAsTextFile('out')"),
                HasSubstr("FileAlreadyExistsException"));
    EXPECT_THAT(noticeOf("print(sc.range(3))"), HasSubstr("not its records"));
    request.path = "program.scala";
    EXPECT_THAT(noticeOf("println(sc.parallelize(1 to 3))"), HasSubstr("not its records"));
}

TEST_F(Mistakes, WhatStagelightLacksIsNamedWhereItIsFirstUsedAndCannotBeCaught) {
    EXPECT_THAT(
        output("import scipy as sp\nprint('fine')\ntry:\n    sp.stats(3)\nexcept Exception:\n    pass"),
        HasSubstr("fine\nprogram.py:4:8: Not in Stagelight: scipy"));
    EXPECT_THAT(output("from pyspark.mllib.clustering import KMeans\nKMeans.train(1)"),
                HasSubstr("2:8: Not in Stagelight: MLlib"));
    EXPECT_THAT(output("sc.range(3).pipe('cat')"), HasSubstr("Not in Stagelight"));
}

TEST_F(Mistakes, LimitsAreRefusedClearly) {
    EXPECT_THAT(output("sc.range(3, numSlices=10**9)"), HasSubstr("the limit is 20000"));
    EXPECT_THAT(output("def f(n): return f(n + 1)\nsc.range(1).map(f).count()"), HasSubstr("RecursionError"));
    EXPECT_THAT(output("import sys\nsys.setrecursionlimit(10**8)\ndef f(n): return f(n + 1)\nf(0)"),
                HasSubstr("RecursionError"));
}

TEST_F(Mistakes, TextThatIsNotUtf8GivesSparksResultAndANotice) {
    write("menu.txt", "tea\nbread\ncaf\xE9\n");
    const std::string program = "print(sc.textFile('menu.txt').collect())";
    EXPECT_EQ(output(program), "['tea', 'bread', 'caf\uFFFD']\n");
    EXPECT_THAT(noticeOf(program),
                AllOf(HasSubstr("Line 3 of "), HasSubstr("menu.txt"), HasSubstr("Latin-1")));
}

TEST_F(Mistakes, AStandInIsNoticedAtTheCallThatNamesThePath) {
    write("menu.txt", "tea\n");
    request.text = "lines = sc.textFile('/elsewhere/menu.txt')\nlines.count()";
    trace::Trace trace;
    const auto keep = [&](trace::Update update) { trace::apply(trace, std::move(update)); };
    ASSERT_EQ(runProgram(request, {.sink = keep, .workingFolder = folder}, StopSignal()), 0);
    EXPECT_EQ(trace.notices.at(0).span.begin, request.text.find("textFile"));
}

TEST_F(Mistakes, AFailedSaveLeavesNoFolder) {
    EXPECT_THAT(output("sc.range(4).map(lambda n: 1 // (n - 3)).saveAsTextFile('out')"),
                HasSubstr("ZeroDivisionError"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out"));
}

TEST_F(Mistakes, OneInAnImportedFileIsShownAtTheCallAndNamesThatFile) {
    write("helpers.py", "def parse(text):\n    text = text.strip()\n    return int(text)\n");
    EXPECT_THAT(
        output(
            "import helpers\nprint(helpers.parse(' 4'))\nsc.parallelize(['x']).map(helpers.parse).count()"),
        AllOf(HasSubstr("4\nprogram.py:3:23: ValueError"), HasSubstr("(in helpers.py:3)")));
}

} // namespace
} // namespace stagelight
