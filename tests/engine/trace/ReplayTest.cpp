#include "engine/trace/Narration.h"
#include "engine/trace/Subjects.h"
#include "engine/trace/Totals.h"
#include "tests/engine/trace/Programs.h"

#include <gmock/gmock.h>

#include <set>

namespace stagelight::trace {
namespace {

using programs::stops;
using programs::traceOf;

TEST(Replay, StepsBackThroughTheSamePositions) {
    const Trace trace = traceOf(programs::wordCount);
    const Replay replay(trace);
    for (const Grain grain : {Grain::Record, Grain::Operator, Grain::Stage, Grain::Job}) {
        const std::vector<Position> forward = stops(replay, grain);
        for (std::size_t index = 1; index < forward.size(); ++index) {
            ASSERT_LT(forward[index - 1], forward[index]);
            ASSERT_EQ(replay.previous(forward[index], grain), forward[index - 1]);
        }
        EXPECT_EQ(replay.previous({}, grain), Position{});
        EXPECT_EQ(replay.next(replay.end(), grain), replay.end());
    }
}

TEST(Replay, StopsOncePerJobAndPerStage) {
    const Trace trace = traceOf(programs::wordCount);
    const Replay replay(trace);
    EXPECT_EQ(stops(replay, Grain::Job).size(), trace.jobs.size() + 2);
    EXPECT_EQ(stops(replay, Grain::Stage).size(), trace.stages.size() + 2);
}

TEST(Replay, ShowsEveryKeptRecordOnceAndAfterItsParents) {
    for (const char *program : {programs::wordCount, programs::join, programs::cached}) {
        const Trace trace = traceOf(program);
        const Replay replay(trace);
        std::set<RecordId> seen;
        for (const Position position : stops(replay, Grain::Record)) {
            const Instant instant(replay, position);
            if (const std::optional<RecordId> id = instant.record()) {
                EXPECT_EQ(instant.produced(id->task, id->step), id->index + 1);
                EXPECT_THAT(trace.record(*id).parents, testing::IsSubsetOf(seen));
                EXPECT_TRUE(seen.insert(*id).second);
            }
        }
        std::size_t kept = 0;
        for (const Task &task : trace.tasks) {
            for (const StepOutput &output : task.outputs) {
                kept += output.records.size();
            }
        }
        EXPECT_EQ(seen.size(), kept);
    }
}

TEST(Replay, PartitionsTakeTurns) {
    const Trace trace = traceOf("print(sc.parallelize(range(5), 2).count())\n");
    const Replay replay(trace);
    const int reading = programs::firstStep(replay, Step::Role::Read).moment;
    std::vector<std::string> order;
    order.reserve(5);
    for (int record = 0; record < 5; ++record) {
        order.push_back(trace.record(*Instant(replay, {reading, record}).record()).text);
    }
    EXPECT_THAT(order, testing::ElementsAre("0", "2", "1", "3", "4"));
}

TEST(Replay, TheLineageGrowsBeforeAnythingRuns) {
    const Trace trace = traceOf(programs::wordCount);
    const Replay replay(trace);
    const Instant atMap(replay, {.moment = replay.creation(2)});
    EXPECT_TRUE(atMap.exists(2));
    EXPECT_FALSE(atMap.exists(3));
    EXPECT_EQ(atMap.jobPhase(0), Phase::Ahead);
    EXPECT_EQ(atMap.taskProgress(0), 0);
    EXPECT_EQ(lazyOperatorAt(atMap), 2);
    EXPECT_THAT(std::string(trace.source.text(*atMap.span())), testing::HasSubstr("map(lambda word"));
}

TEST(Replay, TasksNeverLoseProgress) {
    const Trace trace = traceOf(programs::join);
    const Replay replay(trace);
    std::vector<double> progress(trace.tasks.size());
    for (const Position position : stops(replay, Grain::Record)) {
        for (int task = 0; task < std::ssize(trace.tasks); ++task) {
            const double now = Instant(replay, position).taskProgress(task);
            ASSERT_GE(now, progress[task]);
            progress[task] = now;
        }
    }
    EXPECT_THAT(progress, testing::Each(1));
}

TEST(Replay, OutputAppearsWhenItIsPrinted) {
    const Trace trace = traceOf("for n in range(50):\n    print(n)\nprint(sc.parallelize([7]).count())\n");
    const Replay replay(trace);
    std::set<std::size_t> lengths;
    for (const Position position : stops(replay, Grain::Record)) {
        lengths.insert(Instant(replay, position).output().size());
    }
    EXPECT_THAT(lengths, testing::ElementsAre(0, 140, 142));
}

TEST(Replay, WhatTasksPrintAppearsWithTheirStage) {
    const Trace trace = traceOf("print('a')\nsc.parallelize([1, 2], 2).foreach(print)\nprint('b')\n");
    const Replay replay(trace);
    EXPECT_EQ(Instant(replay, programs::firstStep(replay, Step::Role::Read)).output(), "a\n");
    EXPECT_EQ(Instant(replay, replay.end()).output(), "a\n1\n2\nb\n");
}

TEST(Replay, AFailedRunEndsAtTheStepThatFailed) {
    const Trace trace = traceOf(programs::failing);
    const Replay replay(trace);
    const Instant end(replay, replay.end());
    ASSERT_NE(end.failure(), nullptr);
    ASSERT_NE(end.step(), nullptr);
    EXPECT_EQ(trace.operators[end.step()->op].name, "map");
    EXPECT_EQ(Instant(replay, replay.previous(replay.end(), Grain::Operator)).failure(), nullptr);
}

TEST(Replay, CountsRecordsThatWereNotKept) {
    const Trace trace = traceOf(programs::manyRecords);
    const Replay replay(trace);
    const Position reading = programs::firstStep(replay, Step::Role::Read);
    const Instant lastKept(replay, replay.previous(reading, Grain::Record));
    EXPECT_LT(lastKept.produced(0, 0), 12000);
    EXPECT_EQ(Instant(replay, reading).produced(0, 0), 12000);
}

TEST(KeyRange, MirrorsForADescendingSort) {
    SortPlan plan{.bounds = {{.label = "2"}, {.label = "2"}, {.label = "5"}}};
    EXPECT_EQ(keyRange(plan, 0, 4), "key ≤ 2");
    EXPECT_EQ(keyRange(plan, 1, 4), "");
    EXPECT_EQ(keyRange(plan, 2, 4), "2 < key ≤ 5");
    plan.ascending = false;
    EXPECT_EQ(keyRange(plan, 0, 4), "key > 5");
}

} // namespace
} // namespace stagelight::trace
