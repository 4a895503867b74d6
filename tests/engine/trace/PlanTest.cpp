#include "engine/trace/Narration.h"
#include "engine/trace/PlanChanges.h"
#include "engine/trace/PlanLinks.h"
#include "engine/trace/PlanNarration.h"
#include "engine/trace/Steps.h"
#include "tests/engine/trace/Programs.h"

#include <gmock/gmock.h>

namespace stagelight::trace {
namespace {

using testing::HasSubstr;

TEST(Plan, IsToldTreeByTreeBeforeItsJobs) {
    const Trace trace = programs::traceOf(programs::query);
    const Replay replay(trace);
    const Replay::Extent extent = replay.planExtent(0);
    ASSERT_EQ(extent.last - extent.first + 1, treeCount(trace.queries[0]));
    EXPECT_LT(extent.last, replay.jobExtent(0).first);
    std::vector<std::string> told;
    for (int moment = extent.first; moment <= extent.last; ++moment) {
        told.push_back(narrate(Instant(replay, {.moment = moment})).text());
    }
    EXPECT_THAT(told.front(), HasSubstr("as written"));
    EXPECT_THAT(told, testing::Contains(HasSubstr("moves Filter (age > 30) below Join")));
    EXPECT_THAT(told.back(), HasSubstr("physical plan"));
    const int scan = trace.queries[0].physical.nodes.front().op;
    EXPECT_FALSE(Instant(replay, {.moment = extent.last - 1}).exists(scan));
    EXPECT_TRUE(Instant(replay, {.moment = extent.last}).exists(scan));
}

TEST(Plan, AnAggregateBecomesPartialExchangeAndFinal) {
    const Trace trace = programs::traceOf(programs::query);
    const QueryPlan &query = trace.queries[0];
    const PlanChanges changes = changesOf(query, treeCount(query) - 1);
    std::vector<std::string> heirs;
    for (std::size_t node = 0; node < changes.nodes.size(); ++node) {
        const int origin = changes.nodes[node].origin;
        if (origin >= 0 && query.logical.back().nodes[origin].name == "Aggregate") {
            heirs.push_back(query.physical.nodes[node].name);
        }
    }
    EXPECT_THAT(heirs, testing::ElementsAre("HashAggregate", "Exchange", "HashAggregate"));
}

TEST(Plan, EachSideOfAJoinIsLinkedToItsOwnRows) {
    const Trace trace =
        programs::traceOf(std::string(programs::query) + "people.join(towns, 'town').collect()\n");
    const QueryPlan &query = trace.queries[1];
    const std::vector<PlanLink> links = linksOf(trace, query);
    std::vector<std::int64_t> rows;
    for (std::size_t node = 0; node < links.size(); ++node) {
        const std::string &name = query.physical.nodes[node].name;
        if (name == "Exchange" || name == "Sort" || name == "SortMergeJoin") {
            rows.push_back(links[node].records);
            EXPECT_EQ(trace.stages[links[node].stage].job, 1);
        }
    }
    EXPECT_THAT(rows, testing::ElementsAre(3, 3, 2, 2, 3));
}

TEST(Plan, SaysWhatTheSettingsDid) {
    const Trace trace = programs::traceOf(programs::query);
    EXPECT_EQ(describeShufflePartitions(trace, trace.queries[0]).text(),
              "spark.sql.shuffle.partitions is 200, Spark's default, and 199 of them get no rows.");
    EXPECT_THAT(describeAdaptiveExecution(trace, trace.queries[0]).text(),
                HasSubstr("merge partitions this small into one, and broadcast"));
}

TEST(Plan, StepsFoldEmptyPartitions) {
    const std::string steps = describeSteps(programs::traceOf(programs::query));
    EXPECT_THAT(steps, HasSubstr("199 empty partitions"));
    EXPECT_THAT(steps, HasSubstr("+- Exchange hashpartitioning(place, 200)"));
    EXPECT_THAT(steps, testing::Not(HasSubstr("again")));
    EXPECT_LT(std::ranges::count(steps, '\n'), 250);
}

} // namespace
} // namespace stagelight::trace
