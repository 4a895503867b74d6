#include "engine/trace/Recovery.h"

#include "engine/trace/Narration.h"
#include "tests/engine/api/ProgramFixture.h"
#include "tests/engine/trace/Told.h"

#include <fmt/format.h>

namespace stagelight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using FaultKind = trace::Fault::Kind;

class Recovering : public ProgramFixture {
protected:
    /// The partitions that each stage ran, in the order of the run, such as "0: 0 1".
    static std::vector<std::string> work(const trace::Trace &trace) {
        std::vector<std::string> lines;
        for (const trace::Job &job : trace.jobs) {
            for (const int id : job.stages) {
                std::string &line = lines.emplace_back(fmt::format("{}:", trace.stages[id].sparkId));
                for (const int task : trace.stages[id].tasks) {
                    line += fmt::format(" {}{}", trace.tasks[task].partition,
                                        std::string(trace.tasks[task].attempt, '\''));
                }
            }
        }
        return lines;
    }

    /// Six numbers in three partitions, which an accumulator counts as they are computed.
    const std::string counted = "seen = sc.accumulator(0)\n"
                                "def pair(n):\n    seen.add(1)\n    return (n % 2, n)\n"
                                "pairs = sc.parallelize(range(6), 3).map(pair)\n";
    const std::string summed =
        counted + "sums = pairs.reduceByKey(lambda a, b: a + b, 2)\nprint(sums.collect(), seen.value)\n";
};

TEST_F(Recovering, RetriesOnlyTheFailedTaskAndDropsItsAccumulatorUpdates) {
    request.faults = {{FaultKind::FailTask, 0, 0, 1}};
    const trace::Trace trace = run(summed);
    EXPECT_EQ(printed(trace), "[(0, 6), (1, 9)] 6\n");
    EXPECT_THAT(work(trace), ElementsAre("0: 0 1' 2", "1: 0 1"));
    ASSERT_EQ(trace.stages[0].retried.size(), 1);
    EXPECT_EQ(trace.tasks[trace.stages[0].retried[0]].state, trace::Task::State::Failed);
    EXPECT_THAT(narrationOf(trace), HasSubstr("The task for partition 1 fails."));
}

TEST_F(Recovering, GivesUpAfterFourAttemptsOrTheMastersOwnNumber) {
    request.faults.assign(3, {FaultKind::FailTask, 0, 1, 0});
    EXPECT_EQ(output(summed), "[(0, 6), (1, 9)] 6\n");
    request.conf["spark.master"] = "local[2, 3]";
    EXPECT_THAT(output(summed), HasSubstr("made to fail 3 times"));
    request.conf["spark.master"] = "local[2]";
    request.faults.push_back(request.faults.back());
    EXPECT_THAT(output(summed), HasSubstr("made to fail 4 times"));
}

TEST_F(Recovering, RetriesAProgramsOwnErrorOnlyWhereTheMasterSaysSo) {
    const std::string program = "sc.parallelize([1, 0], 2).map(lambda n: 1 // n).collect()";
    EXPECT_THAT(work(run(program)), ElementsAre("0: 0 1"));
    request.conf["spark.master"] = "local[2,3]";
    const trace::Trace trace = run(program);
    EXPECT_THAT(work(trace), ElementsAre("0: 0 1''"));
    EXPECT_EQ(trace.failure->diagnostic.name, "ZeroDivisionError");
    request.conf["spark.master"] = "local[2,many]";
    EXPECT_THAT(output(program), HasSubstr("Could not parse Master URL"));
}

TEST_F(Recovering, AFaultCannotBeCaughtInsideTheTask) {
    request.faults = {{FaultKind::FailTask, 0, 0, 0}};
    EXPECT_EQ(output("def total(numbers):\n    try:\n        yield sum(numbers)\n    except BaseException:\n "
                     "       yield -1\n"
                     "print(sc.parallelize(range(4), 1).mapPartitions(total).collect())"),
              "[6]\n");
}

TEST_F(Recovering, RunsAMapStageAgainForItsLostOutputAlone) {
    request.faults = {{FaultKind::LoseShuffleOutput, 0, 1, 2, 0}};
    const trace::Trace trace = run(summed);
    EXPECT_EQ(printed(trace), "[(0, 6), (1, 9)] 8\n");
    EXPECT_THAT(work(trace), ElementsAre("0: 0 1 2", "0: 2", "1: 0 1"));
    EXPECT_THAT(narrationOf(trace), HasSubstr("What partition 2 wrote for reduceByKey's shuffle is lost."));
}

TEST_F(Recovering, ALaterJobNoLongerSkipsAStageWhoseOutputIsLost) {
    request.faults = {{FaultKind::LoseShuffleOutput, 1, 3, 0, 0}};
    const trace::Trace trace = run(summed + "print(sums.count(), sums.count(), seen.value)");
    EXPECT_EQ(printed(trace), "[(0, 6), (1, 9)] 6\n2 2 8\n");
    EXPECT_THAT(work(trace), ElementsAre("0: 0 1 2", "1: 0 1", "2: 0", "3: 0 1", "4:", "5: 0 1"));
}

TEST_F(Recovering, RecomputesALostCachedPartitionAndCachesItAgain) {
    request.faults = {{FaultKind::LoseCache, 1, 1, 1, 1}};
    const trace::Trace trace =
        run(counted + "pairs.cache()\nfor _ in range(3):\n    print(pairs.count(), seen.value)");
    EXPECT_EQ(printed(trace), "6 6\n6 8\n6 8\n");
    const trace::Replay replay(trace);
    EXPECT_THAT(trace::narrate({replay, trace::positionOf(replay, request.faults[0]).value()}).text(),
                HasSubstr("Partition 1 of map is lost from the cache"));
}

TEST_F(Recovering, ARerunDrawsTheSameRandomNumbers) {
    const std::string program =
        "import random\nprint(random.random(), sc.range(4).map(lambda n: (n, n)).groupByKey()"
        ".map(lambda pair: random.random()).collect(), sc.range(99).sample(False, 0.2).collect())";
    const trace::Trace first = run(program);
    EXPECT_NE(printed(run(program)), printed(first));
    request.luck = first.luck;
    request.faults = {{FaultKind::FailTask, 0, 0, 0}, {FaultKind::FailTask, 0, 1, 1}};
    EXPECT_EQ(printed(run(program)), printed(first));
}

std::string randomPairProgram(std::mt19937 &random) {
    const std::array steps{"{0}.mapValues(lambda v: v + {2})",
                           "{0}.filter(lambda p: p[1] % {2} != 1)",
                           "{0}.reduceByKey(max, {2})",
                           "{0}.groupByKey({2}).mapValues(lambda vs: next(iter(vs)))",
                           "{0}.repartition({2})",
                           "{0}.coalesce({2})",
                           "{0}.sortByKey(False, {2})",
                           "{0}.distinct({2})",
                           "{0}.union({1})",
                           "{0}.sample(False, 0.8, {2})",
                           "{0}.join({1}.reduceByKey(min), {2}).mapValues(sum)",
                           "{0}.zipWithIndex().map(lambda p: (p[0][0], p[1]))",
                           "{0}.toDF('k int, v int').groupBy('k').sum('v').rdd.map(tuple)"};
    const std::array actions{"collect()", "count()", "take(3)", "glom().collect()"};
    std::string text = "spark.conf.set('spark.sql.shuffle.partitions', 3)\nr0 = sc.parallelize([(n % 5, n) "
                       "for n in range(20)], 3)\n";
    constexpr int length = 6;
    for (int index = 1; index <= length; ++index) {
        const std::string step =
            fmt::format(fmt::runtime(steps[random() % steps.size()]), fmt::format("r{}", index - 1),
                        fmt::format("r{}", random() % index), 2 + random() % 3);
        text += fmt::format("r{} = {}{}\n", index, step, random() % 3 == 0 ? ".cache()" : "");
        if (random() % 2 == 0) {
            text += fmt::format("print(r{}.{})\n", index, actions[random() % actions.size()]);
        }
    }
    return text + fmt::format("print(r{0}.collect(), r{0}.glom().collect())\n", length);
}

TEST_F(Recovering, RandomFaultsLeaveTheResultsOfRandomProgramsUnchanged) {
    std::mt19937 random(6);
    std::map<FaultKind, int> struck;
    for (int round = 0; round < 30; ++round) {
        const std::string program = randomPairProgram(random);
        request.faults.clear();
        trace::Trace trace = run(program);
        ASSERT_FALSE(trace.failure) << program << output(program);
        const std::string expected = printed(trace);
        request.luck = trace.luck;
        // Each fault is chosen from the run that the earlier ones gave, as in the window.
        for (int count = 0; count < 3; ++count) {
            const trace::Replay before(trace);
            const trace::Position position{.moment = static_cast<int>(random() % before.moments().size())};
            const auto spots = trace::weakSpots({before, position}, static_cast<FaultKind>(random() % 3));
            if (spots.empty()) {
                continue;
            }
            const std::vector<trace::Fault> &faults = spots[random() % spots.size()].faults;
            const trace::Fault fault = request.faults.emplace_back(faults[random() % faults.size()]);
            trace = run(program);
            ASSERT_EQ(printed(trace), expected) << program;
            ASSERT_THAT(narrationOf(trace), HasSubstr("The program ends."));
            struck[fault.kind] += trace::positionOf(trace::Replay(trace), fault) ? 1 : 0;
        }
    }
    EXPECT_THAT(struck,
                testing::AllOf(testing::SizeIs(3), testing::Each(testing::Pair(testing::_, testing::Gt(5)))));
}

} // namespace
} // namespace stagelight
