#include "tests/engine/api/ProgramFixture.h"

namespace stagelight {
namespace {

using StepRole = trace::Step::Role;
using testing::ElementsAre;

class Tracing : public ProgramFixture {
protected:
    static std::vector<StepRole> rolesOf(const trace::Stage &stage) {
        std::vector<StepRole> roles;
        roles.reserve(stage.steps.size());
        for (const trace::Step &step : stage.steps) {
            roles.push_back(step.role);
        }
        return roles;
    }

    /// The source records that a record goes back to.
    static std::set<std::string> ancestors(const trace::Trace &trace, const trace::Record &record) {
        std::set<std::string> found;
        for (const trace::RecordId parent : record.parents) {
            found.merge(ancestors(trace, trace.record(parent)));
        }
        return found.empty() ? std::set{record.label} : found;
    }

    const std::string wordCount =
        "counts = (sc.parallelize(['to be or', 'not to be', 'so be it'], 3).flatMap(str.split)\n"
        "    .map(lambda w: (w, 1)).reduceByKey(lambda a, b: a + b))\n";
};

TEST_F(Tracing, AResultGoesBackThroughTheShuffleToTheLinesThatHoldItsWord) {
    const trace::Trace trace = run(wordCount + "counts.filter(lambda p: p[0] == 'to').collect()");
    ASSERT_EQ(trace.stages.size(), 2);
    EXPECT_THAT(rolesOf(trace.stages[0]),
                ElementsAre(StepRole::Read, StepRole::Transform, StepRole::Transform, StepRole::Combine));
    EXPECT_THAT(rolesOf(trace.stages[1]),
                ElementsAre(StepRole::Receive, StepRole::Merge, StepRole::Transform, StepRole::Result));
    std::vector<trace::Record> results;
    for (const int task : trace.stages[1].tasks) {
        std::ranges::copy(trace.tasks[task].outputs.back().records, std::back_inserter(results));
    }
    ASSERT_EQ(results.size(), 1);
    EXPECT_EQ(results[0].text, "('to', 2)");
    EXPECT_EQ(results[0].label, "(to, 2)");
    EXPECT_THAT(ancestors(trace, results[0]), ElementsAre("not to be", "to be or"));
}

TEST_F(Tracing, AStringThatReadsAsANumberKeepsItsQuotes) {
    const trace::Trace trace = run("sc.parallelize([('7', '81', 81, '-1.5', '2nd', 'nan')], 1).collect()");
    const trace::Record &record = trace.tasks.at(0).outputs.at(0).records.at(0);
    EXPECT_EQ(record.label, "('7', '81', 81, '-1.5', 2nd, nan)");
    EXPECT_EQ(record.subject, "7");
}

TEST_F(Tracing, EachSentRecordArrivesWhereItsDestinationSays) {
    const trace::Trace trace = run(wordCount + "counts.count()");
    int received = 0;
    for (const int task : trace.stages[1].tasks) {
        for (const trace::Record &record : trace.tasks[task].outputs[0].records) {
            const trace::RecordId sent = record.parents.at(0);
            EXPECT_EQ(trace.tasks[sent.task].destinations.at(sent.index), trace.tasks[task].partition);
            ++received;
        }
    }
    EXPECT_EQ(received, 9);
}

TEST_F(Tracing, ASortRunsItsJobsAtOnceAndLaterJobsSkipStages) {
    const trace::Trace trace =
        run(wordCount + "ranked = counts.map(lambda p: (p[1], p[0])).sortByKey(False)");
    ASSERT_EQ(trace.jobs.size(), 2);
    EXPECT_EQ(trace.jobs[0].purpose, trace::Job::Purpose::CountForSort);
    EXPECT_EQ(trace.jobs[1].purpose, trace::Job::Purpose::SampleForSort);
    EXPECT_TRUE(trace.stages[trace.jobs[1].stages[0]].skipped);
    EXPECT_TRUE(trace.operators[4].swapsPairs);
    EXPECT_TRUE(trace.operators[5].inputs[0].wide);
    EXPECT_EQ(trace.sorts.at(5).bounds.size(), 2);
}

TEST_F(Tracing, ALargeInputKeepsFewRecordsAndExactCounts) {
    const trace::Trace trace = run("sc.range(300000, numSlices=2).filter(lambda n: n % 3).count()");
    EXPECT_EQ(trace.tasks[0].outputs[0].count, 150'000);
    EXPECT_EQ(trace.tasks[0].outputs[1].count, 100'000);
    EXPECT_LT(trace.tasks[0].outputs[0].records.size(), 1000);
}

TEST_F(Tracing, TracingChangesNoRddId) {
    EXPECT_EQ(output("a = sc.range(3).map(str)\na\nprint(sc.emptyRDD().id())"), "1\n");
}

TEST_F(Tracing, ResultsAreTheSameForAnyCoresAndWhenBlocksSpill) {
    const std::string program =
        "pairs = sc.range(60000, numSlices=5).map(lambda n: (str(n * n % 9973), [n])).cache()\n"
        "print(pairs.reduceByKey(lambda a, b: a[:2] + b[:1], 3).sortByKey().take(40), pairs.count())";
    const std::string expected = output(program);
    ASSERT_THAT(expected, testing::EndsWith(" 60000\n"));
    for (const char *master : {"local", "local[8]"}) {
        request.conf = {{"spark.master", master}, {"spark.stagelight.blockMemory", "1000"}};
        EXPECT_EQ(output(program), expected) << master;
    }
}

TEST_F(Tracing, EveryReadOfAFileGivesItsLinesWhateverTheSplitsAndLineEnds) {
    std::mt19937 random(4);
    for (int round = 0; round < 12; ++round) {
        std::string bytes = round % 2 == 0 ? "\xEF\xBB\xBF" : "";
        std::string lengths;
        for (int line = 0; line < 40; ++line) {
            const std::size_t length = 1 + (random() % 5 == 0 ? random() % 40'000 : random() % 9);
            bytes += std::string(length, 'x') + std::array{"\n", "\r\n", "\r"}[random() % 3];
            lengths += std::to_string(length) + " ";
        }
        write("lines.txt", bytes);
        EXPECT_EQ(output("print(*sc.textFile('lines.txt', " + std::to_string(1 + random() % 60) +
                         ").map(len).collect(), end=' ')"),
                  lengths);
    }
}

TEST_F(Tracing, CancellingEndsAnEndlessTask) {
    StopSignal stop;
    trace::Trace trace;
    request.text = "def spin(n):\n    while True: pass\nsc.range(2).foreach(spin)";
    const auto cancelOnceRunning = [&](trace::Update update) {
        const auto *task = std::get_if<trace::Put<trace::Task>>(&update);
        if (task && task->item.state == trace::Task::State::Running) {
            stop.raise(Stopped::Reason::Cancelled);
        }
        trace::apply(trace, std::move(update));
    };
    EXPECT_EQ(runProgram(request, {.sink = cancelOnceRunning, .traces = true}, stop), 1);
    EXPECT_EQ(trace.outcome, trace::Trace::Outcome::Cancelled);
}

} // namespace
} // namespace stagelight
