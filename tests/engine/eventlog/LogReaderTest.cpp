#include "engine/trace/EventLog.h"
#include "tests/engine/eventlog/Logs.h"
#include "tests/engine/trace/Told.h"

#include <random>

namespace stagelight::eventlog {
namespace {

using testing::Contains;
using testing::Field;
using testing::HasSubstr;
using Outcome = trace::Trace::Outcome;
using State = trace::Task::State;

constexpr const char *joinSchedule = "2 2 2; - 2 2";

auto hasNotice(const std::string &words) {
    return Contains(Field(&Diagnostic::message, HasSubstr(words)));
}

std::string jobOfOneStage(int tasks) {
    const std::string stage =
        fmt::format(R"({{"Stage ID":0,"Stage Name":"count at a.py:1","Number of Tasks":{}}})", tasks);
    return fmt::format(
        R"({{"Event":"SparkListenerJobStart","Job ID":0,"Submission Time":0,"Stage Infos":[{0}]}}
{{"Event":"SparkListenerStageSubmitted","Stage Info":{0}}}
)",
        stage);
}

/// A start, or with a reason an end.
std::string taskLine(int id, int index, int attempt, const std::string &reason = {}) {
    return fmt::format(
        R"({{"Event":"SparkListenerTask{}","Stage ID":0,"Task End Reason":{{"Reason":"{}"}},)"
        R"("Task Info":{{"Task ID":{},"Index":{},"Attempt":{},"Executor ID":"{}","Launch Time":{},"Finish Time":{}}}}})"
        "\n",
        reason.empty() ? "Start" : "End", reason, id, index, attempt, id % 2, id, id + 1);
}

TEST_F(LogTest, GivesTheLineageAndScheduleOfAScalaProgram) {
    const trace::Trace trace = traceOfText(joinLog);
    EXPECT_EQ(scheduleOf(trace), joinSchedule);
    EXPECT_EQ(lineageOf(trace),
              "parallelize parallelize >reduceByKey >join collect >leftOuterJoin map collect");
    EXPECT_EQ(trace.log->name, "Join");
    EXPECT_EQ(trace.log->master, "local[2]");
    EXPECT_EQ(trace.cores, 2);
    EXPECT_TRUE(trace.log->isWhole);
    EXPECT_TRUE(trace.notices.empty());
    EXPECT_THAT(narrationOf(trace), HasSubstr("for the shuffle, in 4 records"));
}

TEST_F(LogTest, NamesPySparksShufflesAfterTheProgramsCalls) {
    const trace::Trace trace = traceOfLog(recordedLog("page_rank.zstd"));
    EXPECT_THAT(lineageOf(trace), HasSubstr("parallelize PythonRDD >groupByKey PythonRDD"));
    EXPECT_THAT(narrationOf(trace), HasSubstr("is marked to be cached"));
}

TEST_F(LogTest, ReadsAdaptiveQueriesRetriesAndAFailedJob) {
    for (const char *name : {"eventlog_v2_mixed", "eventlog_v2_mixed/appstatus_mixed", "mixed_on_3_5.zstd"}) {
        const trace::Trace trace = traceOfLog(recordedLog(name));
        EXPECT_THAT(scheduleOf(trace), testing::StartsWith("2 2; 1; - 1; ")) << name;
        ASSERT_EQ(trace.stages[0].retried.size(), 1);
        EXPECT_EQ(trace.tasks[trace.stages[0].retried[0]].error, "ValueError: first try");
        EXPECT_EQ(trace.tasks[trace.stages[0].tasks[1]].attempt, 1);
        // The exchange is filled by one job and read by the next.
        EXPECT_EQ(trace.shuffles.at(trace.stages[3].shuffle).writtenBy, 2);
        EXPECT_THAT(narrationOf(trace), HasSubstr("fails. ZeroDivisionError: division by zero"));
    }
}

TEST_F(LogTest, ReplaysTwoExecutors) {
    const trace::Trace trace = traceOfLog(recordedLog("word_count_on_two_workers.zstd"));
    EXPECT_THAT(trace.tasks, Contains(Field(&trace::Task::executor, 0)));
    EXPECT_THAT(trace.tasks, Contains(Field(&trace::Task::executor, 1)));
    EXPECT_THAT(narrationOf(trace), HasSubstr("on 2 executors"));
    EXPECT_THAT(narrationOf(trace), HasSubstr("sortByKey (called at word_count.py:20) needs an answer"));
    EXPECT_THAT(narrationOf(trace), HasSubstr("sortByKey (word_count.py:20) has 3 partitions"));
}

TEST_F(LogTest, FollowsARollingLogThatArrivesInAnyPieces) {
    std::mt19937 random(7); // NOLINT(cert-msc32-c,cert-msc51-cpp)
    trace::Trace trace;
    LogReader reader([&](trace::Update update) { trace::apply(trace, std::move(update)); });
    append("eventlog_v2_a/appstatus_a.inprogress", "");
    reader.open(append("eventlog_v2_a/events_1_a.zstd", ""));
    // More than nine files, which sort differently by name and by number.
    for (std::size_t start = 0, part = 1; start < joinLog.size(); ++part) {
        const std::size_t end =
            std::min(joinLog.find('\n', start + joinLog.size() / 20), joinLog.size() - 1) + 1;
        const std::string packed = trace::packEventLog(joinLog.substr(start, end - start));
        for (std::size_t written = 0, size = 0; written < packed.size(); written += size) {
            size = 1 + random() % 400;
            append(fmt::format("eventlog_v2_a/events_{}_a.zstd", part), packed.substr(written, size));
            reader.readMore();
            EXPECT_THAT(narrationOf(trace), testing::Not(testing::IsEmpty()));
        }
        start = end;
    }
    EXPECT_TRUE(isGrowing(folder / "eventlog_v2_a"));
    EXPECT_TRUE(reader.isWhole());
    EXPECT_EQ(scheduleOf(trace), joinSchedule);
}

TEST_F(LogTest, ShowsWhatThereIsOfALogThatIsCutAnywhere) {
    for (std::size_t size = 100; size < joinLog.size() - 100; size += 2003) {
        const trace::Trace trace = traceOfText(joinLog.substr(0, size));
        EXPECT_EQ(trace.outcome, Outcome::Finished);
        EXPECT_THAT(trace.notices, testing::ElementsAre(Field(&Diagnostic::message, HasSubstr("cut short"))));
        EXPECT_THAT(narrationOf(trace), HasSubstr("The log stops before"));
    }
}

TEST_F(LogTest, SurvivesAnyNumberBeingWrong) {
    std::mt19937 random(11); // NOLINT(cert-msc32-c,cert-msc51-cpp)
    const std::array<std::string, 6> numbers{"0", "1", "5", "-1", "9223372036854775807", "\"\""};
    for (int round = 0; round < 40; ++round) {
        std::string text = joinLog;
        for (int change = 0; change < 40; ++change) {
            const std::size_t at = text.find("ID", random() % text.size());
            const std::size_t digit = text.find_first_of("0123456789", at);
            if (digit != std::string::npos) {
                text.replace(digit, 1, numbers[random() % numbers.size()]);
            }
        }
        EXPECT_THAT(narrationOf(traceOfText(text)), HasSubstr("event log"));
    }
}

TEST_F(LogTest, NamesABadLineAndGoesOn) {
    std::string text = joinLog;
    text.insert(text.find('\n') + 1, "{oops\n{\"Event\":\"SparkListenerJobEnd\"}\n");
    const trace::Trace trace = traceOfText(text);
    EXPECT_THAT(trace.notices, hasNotice("log:2: this line was passed over: it is not JSON"));
    EXPECT_THAT(trace.notices, hasNotice("log:3: this line was passed over: \"Job ID\" is missing"));
    EXPECT_EQ(scheduleOf(trace), joinSchedule);
}

TEST_F(LogTest, SaysWhyAFileCannotBeRead) {
    const auto whyNot = [&](std::string_view bytes, const std::string &name) {
        return traceOfText(bytes, name).failure.value_or(trace::Failure()).diagnostic.message;
    };
    EXPECT_THAT(whyNot("x", "app.lz4"), HasSubstr("compressed with lz4"));
    EXPECT_THAT(whyNot("x", "app.snappy.inprogress"), HasSubstr("compressed with snappy"));
    EXPECT_THAT(whyNot("x", "logs.zip"), HasSubstr("zip archive"));
    EXPECT_THAT(whyNot("not packed at all", "app.zstd"), HasSubstr("damaged"));
    EXPECT_THAT(whyNot("a,b\n", "table"), HasSubstr("table:1: this is not the start"));
    EXPECT_THAT(whyNot("", "empty"), HasSubstr("no events"));
    EXPECT_THAT(traceOfLog(folder).failure->diagnostic.message, HasSubstr("open one of them"));
}

TEST_F(LogTest, SaysWhichFileAFolderLacks) {
    append("eventlog_v2_a/events_1_a", joinLog.substr(0, joinLog.find('\n') + 1));
    EXPECT_THAT(traceOfLog(append("eventlog_v2_a/events_3_a", "")).notices,
                hasNotice("lacks the file events_2_"));
}

TEST_F(LogTest, RefusesTooManyTasksAtOnce) {
    EXPECT_THAT(traceOfText(jobOfOneStage(2'000'000'000)).notices, hasNotice("more than 2,000,000"));
}

TEST_F(LogTest, CountsTheCopyOfATaskThatFinishesFirst) {
    const trace::Trace trace = traceOfText(jobOfOneStage(1) + taskLine(0, 0, 0) + taskLine(1, 0, 1) +
                                           taskLine(1, 0, 1, "Success") + taskLine(0, 0, 0, "TaskKilled"));
    EXPECT_EQ(trace.tasks[trace.stages[0].tasks.at(0)].state, State::Done);
    EXPECT_EQ(trace.tasks[trace.stages[0].retried.at(0)].state, State::Cancelled);
}

TEST_F(LogTest, ReplaysAStageThatRunsAgainAfterAFetchFails) {
    const trace::Trace trace = traceOfText(
        jobOfOneStage(1) + taskLine(0, 0, 0, "FetchFailed") +
        R"({"Event":"SparkListenerStageSubmitted","Stage Info":{"Stage ID":0,"Stage Attempt ID":1,"Number of Tasks":1}})");
    EXPECT_THAT(narrationOf(trace), HasSubstr("Stage 0 runs again"));
}

TEST_F(LogTest, TellsALogFromAProgram) {
    EXPECT_TRUE(isEventLog(append("application_1", joinLog)));
    EXPECT_TRUE(isEventLog(recordedLog("eventlog_v2_mixed")));
    EXPECT_FALSE(isEventLog(append("listener.py", "print(\"SparkListenerJobStart\")")));
    EXPECT_FALSE(isEventLog(append("script", "print(1)")));
}

} // namespace
} // namespace stagelight::eventlog
