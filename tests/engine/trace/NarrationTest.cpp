#include "engine/trace/Narration.h"

#include "engine/trace/Steps.h"
#include "tests/engine/trace/Programs.h"

#include <gmock/gmock.h>

#include <sstream>

namespace stagelight::trace {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string> sentencesOf(const std::string &program, Grain grain = Grain::Operator) {
    const Trace trace = programs::traceOf(program);
    const Replay replay(trace);
    std::vector<std::string> sentences;
    for (const Position position : programs::stops(replay, grain)) {
        sentences.push_back(narrate(Instant(replay, position)).text());
    }
    return sentences;
}

auto tells(const std::string &words) {
    return Contains(HasSubstr(words));
}

TEST(Phrase, IsTranslatedBeforeItIsFilledIn) {
    const auto german = [](const std::string &pattern) {
        return pattern == "{0} records" ? "{0} Sätze" : "{1}: {0}";
    };
    EXPECT_EQ(say("{0} in {1}", recordCount(1200), std::string("{0} records")).text(german),
              "{0} records: 1,200 Sätze");
}

TEST(Phrase, ShortensByCharactersAndAtALineEnd) {
    EXPECT_EQ(shortened("größer", 4), "größ…");
    EXPECT_EQ(shortened("größer", 6), "größer");
    EXPECT_EQ(shortened("a\nb", 6), "a…");
}

TEST(Narration, ExplainsTheWordCount) {
    const std::vector<std::string> sentences = sentencesOf(programs::wordCount);
    EXPECT_THAT(sentences, tells("flatMap is lazy"));
    EXPECT_THAT(sentences, tells("sortByKey is a transformation, yet it starts 2 jobs"));
    EXPECT_THAT(sentences, tells("flatMap turns 3 records into 16"));
    EXPECT_THAT(sentences,
                tells("hash(key) mod 3. Thanks to combining, the shuffle carries 12 records instead of 16."));
    EXPECT_THAT(sentences, tells("is skipped: the shuffle output that job 1 wrote"));
    EXPECT_THAT(sentences, tells("picks 2 bounds, which cut the keys into 3 ranges"));
    EXPECT_THAT(sentences, tells("largest key first"));
    EXPECT_THAT(sentences, tells("take does not have enough records yet"));
    EXPECT_THAT(sentences, tells("take returns [('to', 5)"));
}

TEST(Narration, FollowsSingleRecords) {
    const std::vector<std::string> sentences = sentencesOf(programs::wordCount, Grain::Record);
    EXPECT_THAT(sentences, Contains("In partition 2, flatMap makes 'here' from 'be here to see'."));
    EXPECT_THAT(sentences,
                Contains("In partition 0, reduceByKey merges ('be', 1) and ('be', 1) into ('be', 2)."));
    EXPECT_THAT(sentences, Contains("('see', 2) goes from map partition 1 to partition 0, because "
                                    "portable_hash('see') is -4154751599700434154, and that mod 3 is 0."));
    EXPECT_THAT(sentences, Contains("(5, 'to') goes from map partition 2 to partition 0, because its key is "
                                    "5, and partition 0 takes key > 3."));
}

TEST(Narration, ExplainsTheCacheAndTheDriversPart) {
    const std::vector<std::string> sentences = sentencesOf(programs::cached);
    EXPECT_THAT(sentences, tells("map is marked to be cached"));
    EXPECT_THAT(sentences, tells("The result stays in the cache"));
    EXPECT_THAT(sentences, tells("The cache supplies 6 records"));
    EXPECT_THAT(sentences, tells("The driver combines the results of 2 tasks, and reduce returns 55."));
    EXPECT_THAT(sentences, Not(tells("no cache holds")));
}

TEST(Narration, SaysWhenNothingIsCombinedOrShuffled) {
    const auto sentences =
        sentencesOf("groups = sc.parallelize([(1, 2), (1, 3)], 2).groupByKey(2).mapValues(len)\n"
                    "groups.reduceByKey(max, 2).collect()\n");
    EXPECT_THAT(sentences, tells("groupByKey does not combine first"));
    EXPECT_THAT(sentences, tells("already partitioned by key"));
}

TEST(Narration, UsesTheSingular) {
    const auto sentences =
        sentencesOf("sc.parallelize([(1, 1)], 1).reduceByKey(max).filter(bool).collect()\n");
    EXPECT_THAT(sentences, tells("1 record "));
    EXPECT_THAT(sentences, Not(Contains(testing::ContainsRegex(" 1 (record|task|partition|job|key)s"))));
}

TEST(Narration, NamesTheFailingRecord) {
    EXPECT_THAT(sentencesOf(programs::failing).back(),
                HasSubstr("map fails on 'three' in partition 1, which stops the job. ValueError"));
}

TEST(Narration, DoesNotCallASubtotalARecord) {
    EXPECT_THAT(sentencesOf("sc.parallelize(range(9), 3).sum()\n"), tells("only 3 partial results"));
}

TEST(Narration, PutsNoFullStopAfterAValueThatWasCut) {
    EXPECT_THAT(sentencesOf("sc.parallelize(range(99), 3).collect()\n"), Not(tells("….")));
}

TEST(Narration, SaysThatNothingRanWithoutAnAction) {
    EXPECT_THAT(sentencesOf("sc.parallelize([1]).map(str)\n").back(), HasSubstr("without running a job"));
}

/// The records under each heading, with a bar before each partition.
std::vector<std::pair<std::string, std::string>> listingsOf(const std::string &steps) {
    std::vector<std::pair<std::string, std::string>> listings;
    std::istringstream lines(steps);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("    [")) {
            listings.emplace_back(line.substr(5, line.find(']') - 5), "");
        } else if (line.starts_with("      partition")) {
            listings.back().second += '|';
        } else if (line.starts_with("        ")) {
            listings.back().second += line.substr(8);
        }
    }
    std::erase_if(listings, [](const auto &listing) { return listing.second.empty(); });
    return listings;
}

TEST(Steps, ListsEachOperatorOnceInSparksOrder) {
    const Trace trace =
        programs::traceOf(R"(text = sc.parallelize(['Rain. Sun.', 'Rain.', 'Fog.', 'Sun. Rain.'], 2)
counts = (text.flatMap(lambda line: [part.strip() for part in line.split('.') if part.strip()])
    .map(lambda sentence: (sentence, 1))
    .reduceByKey(lambda a, b: a + b, 1))
print(counts.map(lambda p: (p[1], p[0])).sortByKey(True, 2).map(lambda p: (p[1], p[0])).collect())
)");
    auto listings = listingsOf(describeSteps(trace));
    std::erase_if(listings, [](const auto &listing) { return listing.first.find(':') != std::string::npos; });
    using testing::Pair;
    EXPECT_THAT(
        listings,
        testing::ElementsAre(Pair("parallelize", "|'Rain. Sun.''Rain.'|'Fog.''Sun. Rain.'"),
                             Pair("flatMap", "|'Rain''Sun''Rain'|'Fog''Sun''Rain'"),
                             Pair("map", "|('Rain', 1)('Sun', 1)('Rain', 1)|('Fog', 1)('Sun', 1)('Rain', 1)"),
                             Pair("reduceByKey", "|('Rain', 3)('Sun', 2)('Fog', 1)"),
                             Pair("map (swap)", "|(3, 'Rain')(2, 'Sun')(1, 'Fog')"),
                             Pair("sortByKey", "|(1, 'Fog')(2, 'Sun')|(3, 'Rain')"),
                             Pair("map (swap)", "|('Fog', 1)('Sun', 2)|('Rain', 3)")));
}

TEST(Steps, SaysHowManyRecordsWereNotKept) {
    EXPECT_THAT(describeSteps(programs::traceOf(programs::manyRecords)), HasSubstr("more\n"));
}

TEST(Steps, SetsOffWhatWasPrinted) {
    EXPECT_THAT(describeSteps(programs::traceOf("print('a\\nb')\nprint('c', end='')\n")),
                HasSubstr("  | a\n  | b\n  | c\n"));
}

} // namespace
} // namespace stagelight::trace
