#include "engine/teaching/Listing.h"
#include "engine/teaching/Outline.h"
#include "tests/engine/teaching/Lessons.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

namespace stagelight::teaching {
namespace {

constexpr auto counting = R"(pairs = sc.parallelize([(1, 1), (2, 1), (1, 1), (1, 1)], 2)
sums = pairs.reduceByKey(lambda a, b: a + b, 3)
result = sums.collect()
print(len(result), 'keys')
)";

std::string saidAtEnd(const std::string &text) {
    const Page page =
        lessons::pagesOfRun(lessons::runOf(lessons::titled(counting + ("# @stop end\n# " + text)))).at(0);
    return page.mistake ? page.mistake->message : plainText(page.text);
}

/// "line:column: message hint", for comments that start on line 8.
std::string complaintAbout(const std::string &comments) {
    const trace::Trace trace = lessons::runOf(lessons::titled(counting + comments));
    const Diagnostic mistake = lessons::pagesOfRun(trace).at(0).mistake.value();
    const LineColumn place = trace.source.locate(mistake.span.begin);
    return fmt::format("{}:{}: {} {}", place.line, place.column, mistake.message, mistake.hint);
}

TEST(Notation, OnlyALessonCommentOnItsOwnLineMakesALesson) {
    for (const char *text : {"# @param x\n", "s = '''\n# @lesson No\n'''\n", "x = 1  # @lesson No\n"}) {
        EXPECT_FALSE(readLesson({"a.py", text}, SourceLanguage::Python)) << text;
    }
    const Lesson lesson =
        readLesson(
            {"a.scala",
             "\xEF\xBB\xBF// @lesson Café\r\n// One,\r\n// two.\r\n  //@stop start, follow (a, 1)\r\n"},
            SourceLanguage::Scala)
            .value();
    EXPECT_EQ(lesson.title, "Café");
    EXPECT_EQ(lesson.summary, "One, two.");
    EXPECT_EQ(std::get<Stop>(lesson.parts.at(0)).followed, "(a, 1)");
}

TEST(Notation, PlaceholdersComeFromTheRun) {
    EXPECT_EQ(saidAtEnd("{cores} {jobs} {printed}"), "3 1 2 keys");
    EXPECT_EQ(saidAtEnd("{pairs.records} in {pairs.partitions}: {pairs.contents 1}"),
              "4 in 2: (1, 1), (1, 1)");
    EXPECT_EQ(saidAtEnd("{sums.sizes}; {sums.largest} {sums.smallest} {sums.empty}"), "0, 1, 1; 1 0 1");
    EXPECT_EQ(saidAtEnd("{reduceByKey.shuffled} {sums.partition 2}"), "3 2");
    EXPECT_EQ(saidAtEnd("{result.stages} {result.shuffles} {collect.tasks} {result.computed pairs}"),
              "2 1 5 2");
    EXPECT_EQ(saidAtEnd("{result.value}"), "[(1, 3), (2, 1)]");
    EXPECT_EQ(saidAtEnd("{result.jobs} job(s), {result.skipped} stage(s) `{f(s)}`"),
              "1 job, 0 stages {f(s)}");
}

TEST(Notation, ALostShuffleOutputRunsOneMapTaskAgain) {
    EXPECT_EQ(saidAtEnd("{result.tasks} {result.computed pairs} {result.value}\n# @break shuffle 1 of sums"),
              "6 3 [(1, 3), (2, 1)]");
    EXPECT_THAT(complaintAbout("# @break shuffle 2 of sums\n# @stop end"), testing::StartsWith("8:18: "));
    EXPECT_THAT(complaintAbout("# @break shuffle 0 of pairs\n# @stop end"), testing::StartsWith("8:23: "));
}

TEST(Notation, AStopCanBeWhereAFaultStrikes) {
    using Kind = trace::Moment::Kind;
    for (const auto &[fault, kind] : {std::pair{"task", Kind::Retry}, {"shuffle", Kind::Loss}}) {
        const trace::Trace trace = lessons::runOf(lessons::titled(
            counting + fmt::format("# @break {} 1 of sums\n# @stop after result.failure", fault)));
        const trace::Replay replay(trace);
        EXPECT_EQ(replay.moments().at(lessons::pagesOfRun(trace).at(0).position.moment).kind, kind);
    }
    EXPECT_THAT(complaintAbout("# @stop after result.failure"),
                testing::HasSubstr("nothing fails in result"));
}

TEST(Notation, BlanksHideAnAnswerAndNothingElse) {
    const std::string comments = "# @stop start\n# @ask Tasks?\n# @answer {result.tasks}\n"
                                 "# @stop end\n# {result.tasks} in {result.stages} stage(s)";
    const trace::Trace run = lessons::runOf(lessons::titled(counting + comments));
    const Page page = withoutAnswers(lessons::pagesOfRun(run), trace::Replay(run)).at(1);
    EXPECT_EQ(page.answer, "________");
    EXPECT_EQ(plainText(page.text), "________ in 2 stages");
}

TEST(Notation, WithoutAnswersNoPictureOfTheSameActionFollowsAQuestion) {
    const trace::Trace run = lessons::runOf(lessons::titled(
        "rdd = sc.parallelize([1, 2, 3], 2)\nall = rdd.collect()\nsize = rdd.count()\n"
        "# @stop at rdd, show records\n# @ask Records?\n# @answer {rdd.records}\n"
        "# @stop after rdd, show records\n# Here.\n# @stop after all, show records\n# All {rdd.records}.\n"
        "# @stop after size, show records\n# Another job.\n# @stop end, show lineage\n# Every job.\n"));
    const std::vector<Page> pages = withoutAnswers(lessons::pagesOfRun(run), trace::Replay(run));
    std::vector<View> views;
    std::ranges::transform(pages, std::back_inserter(views), &Page::view);
    EXPECT_THAT(views,
                testing::ElementsAre(View::Records, View::Code, View::Code, View::Records, View::Code));
    EXPECT_EQ(plainText(pages.at(2).text), "All ________.");
}

TEST(Notation, LinesRunOnAndAnEmptyOneStartsAParagraph) {
    EXPECT_EQ(saidAtEnd("a\n# b\n#\n# c\n\n# An ordinary comment."), "a b\nc");
}

TEST(Notation, PlacesLieInTheOrderOfTheRun) {
    std::string comments;
    for (const char *place :
         {"start", "at pairs", "at sums", "at result", "before pairs", "after pairs", "after sums.combined",
          "after sums.received in result", "after sums", "after result.results", "after result", "end"}) {
        comments += fmt::format("# @stop {}\n", place);
    }
    const std::vector<Page> pages = lessons::pagesOfRun(lessons::runOf(lessons::titled(counting + comments)));
    ASSERT_EQ(pages.size(), 12);
    EXPECT_EQ(std::ranges::adjacent_find(pages, std::greater_equal(), &Page::position), pages.end());
}

TEST(Notation, MistakesNameTheirLineAndColumn) {
    using testing::StartsWith;
    EXPECT_EQ(complaintAbout("# @stpo end"), "8:3: there is no directive '@stpo' Did you mean '@stop'?");
    EXPECT_EQ(complaintAbout("# @stop end, show shufle"),
              "8:19: there is no view 'shufle' Did you mean 'shuffle'?");
    EXPECT_EQ(complaintAbout("# @stop at pair"),
              "8:12: there is no variable or call 'pair' Did you mean 'pairs'?");
    EXPECT_THAT(complaintAbout("# @stop"), StartsWith("8:8: the place is missing Write one of: start, at,"));
    EXPECT_THAT(complaintAbout("# @stop at sums show records"),
                StartsWith("8:17: 'show records' means nothing"));
    EXPECT_THAT(complaintAbout("# @stop after pairs.sorted"),
                StartsWith("8:15: no job has a step 'sorted' for pairs"));
    EXPECT_THAT(complaintAbout("# @stop end\n# é {sums.size"), StartsWith("9:5: this { is not closed"));
    EXPECT_THAT(complaintAbout("# @stop end\n# {sums.contents 3}"),
                StartsWith("9:18: '3' is not the number of"));
    EXPECT_THAT(complaintAbout("# @stop end\n# {sums.value}"), StartsWith("9:4: sums returns no value"));
    EXPECT_THAT(complaintAbout("# @ask Why?"), StartsWith("8:3: @ask must follow @stop"));
    EXPECT_THAT(complaintAbout("# @stop end\n# @ask Why?\n# @stop end"),
                StartsWith("8:3: the question at this stop has no"));
    EXPECT_THAT(complaintAbout("# @stop end\n# @ask Why?\n# @answer 1"),
                StartsWith("8:3: the question at this stop is never"));
    EXPECT_THAT(complaintAbout("# @task Do.\n# @fill\n# @check"),
                StartsWith("8:3: this task has no @solution"));
    EXPECT_THAT(complaintAbout("# @break cache 0 of pairs\n# @stop end"),
                StartsWith("8:21: no job has a step 'cached'"));
    EXPECT_THAT(complaintAbout(""), StartsWith("3:3: the lesson has no @stop"));
}

TEST(Notation, AFailedRunIsBlamedRatherThanTheLesson) {
    const trace::Trace trace = lessons::runOf(lessons::titled("1 / 0\nx = sc.range(3)\n# @stop at x\n"));
    EXPECT_EQ(lessons::pagesOfRun(trace).at(0).mistake.value().name, "ZeroDivisionError");
}

TEST(Notation, ScrambledCommentsGivePagesOrAMistakeWithinTheText) {
    const std::vector<std::string> pieces{"\n# @stop ",
                                          "\n# @ask ",
                                          "\n# @answer ",
                                          "\n# @task ",
                                          "\n# @fill",
                                          "\n# @check",
                                          "\n# @solution",
                                          "\n# @break task ",
                                          "\n# ",
                                          "after ",
                                          "end",
                                          "sums",
                                          "result",
                                          ".",
                                          "sizes",
                                          "{",
                                          "}",
                                          "`",
                                          ", show ",
                                          " in ",
                                          " of ",
                                          "0",
                                          "é"};
    trace::Trace trace = lessons::runOf(lessons::titled(counting));
    std::mt19937 random(6);
    for (int round = 0; round < 2000; ++round) {
        std::string text = lessons::titled(counting);
        for (int piece = 0; piece <= round % 9; ++piece) {
            text += pieces[random() % (piece == 0 ? 8 : pieces.size())];
        }
        trace.source = {"test.py", text};
        const std::vector<Page> pages = lessons::pagesOfRun(trace);
        ASSERT_FALSE(pages.empty()) << text;
        ASSERT_LE(pages[0].mistake.value_or(Diagnostic()).span.end, text.size()) << text;
    }
}

TEST(Prediction, PunctuationAndCaseDoNotMatter) {
    EXPECT_TRUE(predicts(" 'Zoe'", "zoe"));
    EXPECT_TRUE(predicts("1 2", "[1, 2]"));
    EXPECT_TRUE(predicts("1200", "1,200"));
    EXPECT_FALSE(predicts("12", "[1, 2]"));
    EXPECT_FALSE(predicts("-3", "3"));
}

TEST(Prediction, ANumberMayBeSpelledOutOrHaveItsUnit) {
    for (const char *right : {"Four", "4 tasks", "four records", "P4", "partition 4"}) {
        EXPECT_TRUE(predicts(right, "4")) << right;
    }
    for (const char *wrong : {"five", "3 or 4", "not 4", "4 4", "44", "4.5", "tasks", "p", ""}) {
        EXPECT_FALSE(predicts(wrong, "4")) << wrong;
    }
    EXPECT_TRUE(predicts("none", "0"));
}

TEST(Listing, HidesTheLessonAndKeepsTheLineNumbers) {
    const SourceFile source("a.py", "# @lesson T\n\n# Why.\nx = 1\n\n# @stop end\n# Secret\n\ny = 2\n");
    const Listing listing(source, SourceLanguage::Python);
    EXPECT_EQ(listing.text(), "# Why.\nx = 1\n\ny = 2");
    EXPECT_THAT(listing.lineNumbers(), testing::ElementsAre(3, 4, 8, 9));
    EXPECT_EQ(listing.linesOf(source.line(9)), std::pair(3, 4));
}

TEST(Outline, DoesNotGrowWithTheRoundsOfALoop) {
    const auto outlineWith = [](const std::string &rounds) {
        std::string text = programs::loop;
        const trace::Trace trace = programs::traceOf(text.replace(text.find('5'), 1, rounds));
        return outlineOf(trace::Replay(trace));
    };
    const std::vector<OutlineStep> steps = outlineWith("40");
    EXPECT_EQ(steps.size(), outlineWith("3").size());
    EXPECT_EQ(std::ranges::max(steps, {}, &OutlineStep::rounds).rounds, 40);
}

} // namespace
} // namespace stagelight::teaching
