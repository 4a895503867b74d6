#include "tests/engine/api/ProgramFixture.h"

namespace stagelight {
namespace {

class Previewing : public ProgramFixture {
protected:
    Previewing() { request.mode = RunRequest::Mode::Preview; }
};

TEST_F(Previewing, ShowsEachOperatorThoughNoActionNeedsIt) {
    const trace::Trace trace = run("sc.parallelize(['a b', 'b']).flatMap(str.split).distinct().cache()");
    ASSERT_EQ(trace.previews.size(), 4);
    EXPECT_EQ(trace.previews[1].count, 3);
    EXPECT_EQ(trace.previews[1].records[2].label, "b");
    EXPECT_EQ(trace.previews[3].count, 2);
    EXPECT_FALSE(trace.previews[3].sampled);
    EXPECT_TRUE(trace.jobs.empty());
}

TEST_F(Previewing, CapsALargeSourceAndSaysSoOfAllThatFollowsIt) {
    const trace::Trace trace = run("sc.range(10**12).map(str).count()\nsc.range(5)");
    ASSERT_EQ(trace.previews.size(), 4);
    EXPECT_EQ(trace.previews[1].count, 1000);
    EXPECT_TRUE(trace.previews[2].sampled);
    EXPECT_FALSE(trace.previews[3].sampled);
}

TEST_F(Previewing, MarksTheOperatorThatFailsAndThoseAfterIt) {
    const trace::Trace trace = run("sc.parallelize(['x']).map(int).map(str).collect()");
    ASSERT_EQ(trace.previews.size(), 4);
    EXPECT_FALSE(trace.previews[0].failure);
    for (const trace::Preview &preview : std::span(trace.previews).subspan(1)) {
        ASSERT_TRUE(preview.failure);
        EXPECT_EQ(preview.failure->op, 1);
        EXPECT_EQ(preview.failure->record, "'x'");
    }
}

TEST_F(Previewing, GivesUpOnAnEndlessLoopAndKeepsWhatCameBefore) {
    const trace::Trace trace = run("sc.range(3)\nwhile True: pass");
    EXPECT_EQ(trace.outcome, trace::Trace::Outcome::Finished);
    EXPECT_EQ(trace.previews.at(0).count, 3);
    EXPECT_EQ(trace.notices.size(), 1);
}

TEST_F(Previewing, ShowsALoopsFirstRoundWithThatRoundsVariables) {
    const trace::Trace trace =
        run("x = sc.parallelize([0])\nfor i in (1, 2, 3): x = x.map(lambda n: n + i).distinct()");
    EXPECT_EQ(trace.previews.at(1).records.at(0).text, "1");
    EXPECT_EQ(trace.previews.at(2).records.at(0).text, "1");
}

TEST_F(Previewing, WritesNoRealFile) {
    const trace::Trace trace = run("sc.range(3).saveAsTextFile('out')\nsc.textFile('out')");
    EXPECT_EQ(trace.previews.back().count, 3);
    EXPECT_FALSE(std::filesystem::exists(folder / "out"));
}

} // namespace
} // namespace stagelight
