#include "engine/api/RunProgram.h"
#include "engine/trace/LogNarration.h"
#include "engine/trace/ScheduleCheck.h"
#include "engine/trace/Verdict.h"
#include "tests/engine/eventlog/Logs.h"

namespace stagelight::eventlog {
namespace {

class OwnLogTest : public LogTest {
protected:
    /// The run, and what its own log reads back as.
    std::pair<trace::Trace, trace::Trace> roundTrip(std::vector<trace::Fault> faults) const {
        RunRequest request{
            .path = "sums.py",
            .text = "pairs = sc.parallelize(range(8), 2).map(lambda n: (n % 3, n))\n"
                    "sums = pairs.reduceByKey(max)\n"
                    "sums.collect()\n"
                    "sums.count()\n",
            .conf = {{"spark.eventLog.enabled", "true"}, {"spark.eventLog.dir", folder.string()}},
            .faults = std::move(faults)};
        trace::Trace run = traceProgram(request, folder);
        return {std::move(run), traceOfLog(contentsOf(folder).at(0))};
    }
};

TEST_F(OwnLogTest, HoldsTheLineageAndTheSchedule) {
    const auto [run, log] = roundTrip({});
    EXPECT_EQ(scheduleOf(log), "2 2; - 2");
    EXPECT_EQ(lineageOf(log), lineageOf(run));
    EXPECT_EQ(log.operators.at(2).detail, "sums.py:2");
}

TEST_F(OwnLogTest, IsNotTakenForSparks) {
    EXPECT_EQ(trace::runnerName(*roundTrip({}).second.log).text(), "Stagelight");
    EXPECT_EQ(trace::runnerName(*traceOfLog(recordedLog("join")).log).text(), "Spark 4.1.2");
}

TEST_F(OwnLogTest, HoldsFailedAttempts) {
    const auto [run, log] = roundTrip({{.kind = trace::Fault::Kind::FailTask, .partition = 1}});
    const trace::Task &failed = log.tasks.at(log.stages.at(0).retried.at(0));
    EXPECT_EQ(failed.partition, 1);
    EXPECT_THAT(failed.error, testing::HasSubstr(run.tasks.at(run.stages[0].retried.at(0)).error));
    EXPECT_EQ(scheduleOf(log), scheduleOf(run));
}

TEST_F(OwnLogTest, HoldsAStageThatRanAgain) {
    const auto [run, log] = roundTrip(
        {{.kind = trace::Fault::Kind::LoseShuffleOutput, .sparkStage = 1, .partition = 1, .target = 0}});
    EXPECT_THAT(log.stages, testing::Contains(testing::Field(&trace::Stage::attempt, 1)));
    EXPECT_EQ(scheduleOf(log), scheduleOf(run));
}

TEST_F(OwnLogTest, ChecksARunAgainstSparksLog) {
    RunRequest request{.path = "join.scala", .text = bytesOf(STAGELIGHT_SOURCE_DIR "/samples/join.scala")};
    const auto finding = [&] {
        return checkSchedule(traceProgram(request), traceOfLog(recordedLog("join"))).at(1).text();
    };
    EXPECT_EQ(finding(), "The schedules are the same, job for job: 2 jobs, 5 stages and 10 tasks.");
    request.text.replace(request.text.find("_ + _"), 5, "_ + _, 3");
    EXPECT_THAT(finding(),
                testing::HasSubstr("job 1 run [2, 2, 3] tasks in Stagelight, and [2, 2, 2] on Spark"));
}

TEST_F(OwnLogTest, TheSameOutputFromAnotherScheduleAgreesOnlyInPart) {
    RunRequest request{.path = "join.scala", .text = bytesOf(STAGELIGHT_SOURCE_DIR "/samples/join.scala")};
    const auto verdict = [&] {
        const auto ours = std::make_shared<trace::Trace>(traceProgram(request));
        const auto sparks = std::make_shared<trace::Trace>(traceOfLog(recordedLog("join")));
        std::ranges::copy_if(ours->driver, std::back_inserter(sparks->driver), [](const auto &event) {
            return event.kind == trace::DriverEvent::Kind::Printed;
        });
        return trace::judge({{"Stagelight", ours}, {"Spark", sparks}});
    };
    EXPECT_EQ(verdict().kind, trace::Verdict::Kind::Agree);
    request.text.replace(request.text.find("_ + _"), 5, "_ + _, 3");
    EXPECT_EQ(verdict().kind, trace::Verdict::Kind::AgreeInPart);
    EXPECT_THAT(verdict().headline.text(), testing::HasSubstr("schedules differ"));
}

} // namespace
} // namespace stagelight::eventlog
