#include "engine/trace/Family.h"

#include "engine/trace/Placement.h"
#include "engine/trace/Totals.h"
#include "tests/engine/trace/Programs.h"

#include <gmock/gmock.h>

#include <set>

namespace stagelight::trace {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// The kept records with that text from steps in that role, in the order of the run.
std::vector<RecordId> recordsLike(const Trace &trace, Step::Role role, const std::string &text) {
    std::vector<RecordId> found;
    for (int task = 0; task < std::ssize(trace.tasks); ++task) {
        for (int step = 0; step < std::ssize(trace.tasks[task].outputs); ++step) {
            for (int index = 0; index < std::ssize(trace.tasks[task].outputs[step].records); ++index) {
                if (const RecordId id{task, step, index};
                    stepOf(trace, id).role == role && trace.record(id).text == text) {
                    found.push_back(id);
                }
            }
        }
    }
    return found;
}

std::vector<std::string> textsOf(const Trace &trace, const Family::Generation &generation) {
    std::vector<std::string> texts;
    std::ranges::transform(generation.records, std::back_inserter(texts),
                           [&](RecordId id) { return trace.record(id).text; });
    return texts;
}

std::string placementOf(const Trace &trace, Step::Role role, const std::string &text) {
    return explainPlacement(trace, recordsLike(trace, role, text).at(0)).text();
}

TEST(Family, HasAncestorsAndDescendantsButNoSiblings) {
    const Trace trace = programs::traceOf(programs::wordCount);
    const Family family(trace, recordsLike(trace, Step::Role::Combine, "('or', 1)").at(1));
    EXPECT_THAT(textsOf(trace, family.generations().front()), ElementsAre("'to see or not to see'"));
    EXPECT_THAT(textsOf(trace, family.generations()[1]), ElementsAre("'or'"));
    EXPECT_FALSE(family.has(recordsLike(trace, Step::Role::Combine, "('or', 1)").at(0)));
    EXPECT_TRUE(family.has(recordsLike(trace, Step::Role::Sort, "(2, 'or')").at(0)));
    EXPECT_TRUE(family.reachesSource());
}

TEST(Family, HasTheSameRecordsInEveryJobThatComputesThem) {
    const Trace trace =
        programs::traceOf("squares = sc.range(4).map(lambda n: n * n)\nsquares.count()\nsquares.collect()\n");
    const std::vector<RecordId> nines = recordsLike(trace, Step::Role::Transform, "9");
    ASSERT_EQ(nines.size(), 2U);
    const Family family(trace, nines[0]);
    EXPECT_TRUE(family.has(nines[1]));
    EXPECT_TRUE(family.has(recordsLike(trace, Step::Role::Result, "9").at(0)));
    EXPECT_FALSE(family.has(recordsLike(trace, Step::Role::Result, "4").at(0)));
}

TEST(Family, ARowOfAJoinComesFromBothSides) {
    const Trace trace = programs::traceOf(programs::query);
    const Family family(trace, recordsLike(trace, Step::Role::Merge, "('Oslo', 2)").at(0));
    std::set<std::string> sources;
    for (const Family::Generation &generation : family.generations()) {
        if (trace.stages[generation.stage].steps[generation.step].role == Step::Role::Read) {
            std::ranges::copy(textsOf(trace, generation), std::inserter(sources, sources.end()));
        }
    }
    EXPECT_THAT(sources, ElementsAre("(1, 'Oslo')", "(1, 'ann', 31)", "(1, 'cy', 40)"));
}

TEST(Subject, IsTheKeyUnlessThePairWasSwapped) {
    const Trace joined =
        programs::traceOf("sc.parallelize([(1, 'ann')]).join(sc.parallelize([(1, 31)])).collect()\n");
    EXPECT_EQ(joined.record(recordsLike(joined, Step::Role::Read, "(1, 'ann')").at(0)).subject, "1");
    const Trace ranked = programs::traceOf(programs::wordCount);
    EXPECT_EQ(ranked.record(recordsLike(ranked, Step::Role::Sort, "(5, 'to')").at(0)).subject, "to");
    EXPECT_EQ(ranked.record(recordsLike(ranked, Step::Role::Result, "('to', 5)").at(0)).subject, "to");
}

TEST(Placement, GivesEachKindOfHash) {
    EXPECT_THAT(placementOf(programs::traceOf("sc.parallelize([(-7, 1)]).groupByKey(3).collect()\n"),
                            Step::Role::Receive, "(-7, 1)"),
                HasSubstr("in partition 2, because portable_hash(-7) is -7, and that mod 3 is 2."));
    const Trace scala =
        traceProgram({.mode = RunRequest::Mode::Rehearsal,
                      .path = "test.scala",
                      .text = R"(sc.parallelize(Seq(("to", 1))).reduceByKey(_ + _, 4).collect())"});
    EXPECT_THAT(placementOf(scala, Step::Role::Merge, R"(("to", 1))"),
                HasSubstr("is 3707, and that mod 4 is 3."));
    EXPECT_THAT(placementOf(programs::traceOf(programs::query), Step::Role::Receive, "(1, 'Oslo')"),
                HasSubstr("the Murmur3 hash of 1 is -1712319331, and that mod 200 is 69."));
}

TEST(Placement, GivesTheRangeOrTheFunction) {
    EXPECT_THAT(placementOf(programs::traceOf(programs::wordCount), Step::Role::Sort, "(3, 'see')"),
                HasSubstr("its key is 3, and partition 1 takes 2 < key ≤ 3."));
    EXPECT_THAT(placementOf(programs::traceOf("sc.parallelize([('abc', 1)]).partitionBy(2, len).collect()\n"),
                            Step::Role::Receive, "('abc', 1)"),
                HasSubstr("function gives 3 for 'abc', and that mod 2 is 1."));
}

TEST(Placement, GivesAQuerysRangesOverAllItsKeysAndEitherWay) {
    const std::string rows =
        "from pyspark.sql import SparkSession\n"
        "rows = SparkSession(sc).createDataFrame([(1, 'a'), (1, 'b'), (2, 'a')], ['n', 'w'])\n";
    EXPECT_THAT(placementOf(programs::traceOf(rows + "rows.orderBy('n', 'w').collect()\n"), Step::Role::Sort,
                            "(1, 'b')"),
                HasSubstr("partition 1 takes (1, a) < key ≤ (1, b)."));
    EXPECT_THAT(placementOf(programs::traceOf(rows + "rows.orderBy(rows.n.desc()).collect()\n"),
                            Step::Role::Sort, "(2, 'a')"),
                HasSubstr("its key is 2, and partition 0 takes key ≥ 2."));
}

TEST(Placement, NumbersLinesAcrossSplitsHeadersAndBlanks) {
    const Trace trace = programs::traceOf(R"(from pyspark.sql import SparkSession
open('rows.csv', 'w', newline='').write('n,word\r\n\r\n' + ''.join(f'{n},w{n}\r\n' for n in range(3, 60)))
sc.textFile('rows.csv', 5).collect()
SparkSession(sc).read.csv('rows.csv', header=True).collect()
)");
    for (const auto &[text, line] : {std::pair("'3,w3'", "3"), {"'47,w47'", "47"}, {"('59', 'w59')", "59"}}) {
        const RecordId id = recordsLike(trace, Step::Role::Read, text).at(0);
        EXPECT_EQ(describeInputLine(trace, id).value_or(say("none")).text(),
                  std::string("rows.csv, line ") + line);
    }
}

TEST(Following, KeepsALateKeyFromItsLineToTheResult) {
    RunRequest request{
        .mode = RunRequest::Mode::Rehearsal, .path = "test.py", .text = programs::withContext(R"(
open('long.txt', 'w').write(''.join(f'W{n}' + ' ' * 200 + '\n' for n in range(1, 7001)))
counts = sc.textFile('long.txt', 1).flatMap(str.split).map(lambda word: (word.lower(), 1)).reduceByKey(max, 2)
print(counts.map(lambda pair: pair[0] + '!').count())
)")};
    const Trace plain = traceProgram(request);
    EXPECT_FALSE(keptAllRecords(plain));
    EXPECT_FALSE(Family(plain, "w6876").reachesSource());

    request.followed = "w6876";
    const Trace trace = traceProgram(request);
    const Family family(trace, "w6876");
    std::vector<std::string> texts;
    for (const Family::Generation &generation : family.generations()) {
        texts.push_back(textsOf(trace, generation).front());
    }
    EXPECT_THAT(texts, testing::IsSupersetOf({"'W6876'", "('w6876', 1)", "'w6876!'"}));
    EXPECT_EQ(
        describeInputLine(trace, family.generations().front().records.front()).value_or(say("none")).text(),
        "long.txt, line 6,876");
    EXPECT_THAT(explainFamily(trace, family, family.head().value_or(RecordId())).text(),
                testing::AllOf(HasSubstr("portable_hash('w6876') is "),
                               HasSubstr("the run kept long.txt, line 6,876.")));
    EXPECT_EQ(trace.driver.back().text, plain.driver.back().text);
}

} // namespace
} // namespace stagelight::trace
