#include "engine/teaching/Exercise.h"

#include "tests/engine/teaching/Lessons.h"

#include <gmock/gmock.h>

namespace stagelight::teaching {
namespace {

Verdict verdictOn(const std::string &attempt, const std::string &solution) {
    const std::string text = lessons::titled(
        "numbers = sc.parallelize(range(1500), 2)\n# @task Do.\n# @fill\n# Mine.\nx = " + attempt +
        "\n# @check\nx.collect()\n# @solution\n# x = " + solution + "\n");
    const trace::Trace attempted = lessons::runOf(text);
    const Lesson lesson = readLesson(attempted.source, SourceLanguage::Python).value();
    return judge(attempted, lessons::runOf(solvedText(lesson, text)), SourceLanguage::Python).at(0);
}

TEST(Exercise, AnyCodeWithTheSameResultSolvesIt) {
    EXPECT_TRUE(
        verdictOn("numbers.map(lambda n: n + n).repartition(3)", "numbers.map(lambda n: 2 * n)").isSolved);
}

TEST(Exercise, TheHintShowsADifferenceFarIntoTheResult) {
    const Verdict verdict = verdictOn("numbers.filter(lambda n: n != 1432)", "numbers");
    EXPECT_FALSE(verdict.isSolved);
    EXPECT_THAT(verdict.reason.text(), testing::HasSubstr("1432"));
}

TEST(Exercise, RecordsThatAreListsAreToldAsTheProgramHasThem) {
    const std::string lists = "numbers.map(lambda n: [7] * (n % 3 + 1))";
    EXPECT_THAT(verdictOn(lists, "numbers").reason.text(), testing::HasSubstr("several values"));
    EXPECT_THAT(verdictOn(lists, "numbers.map(lambda n: (n, n))").reason.text(),
                testing::StartsWith("your result has “7” "));
}

TEST(Exercise, OrderCountsWhereTheSolutionSorts) {
    EXPECT_FALSE(verdictOn("numbers", "numbers.sortBy(lambda n: -n)").isSolved);
    EXPECT_FALSE(verdictOn("numbers.sortBy(lambda n: n)", "numbers.sortBy(lambda n: -n)").isSolved);
    EXPECT_TRUE(verdictOn("numbers.sortBy(lambda n: -n)", "numbers").isSolved);
}

TEST(Exercise, AFailureIsToldWithItsLineAndWhoseItIs) {
    EXPECT_THAT(verdictOn("numbers.mpa(str)", "numbers").reason.text(),
                testing::StartsWith("The program stops at line 8. AttributeError"));
    EXPECT_THAT(verdictOn("numbers", "(").reason.text(),
                testing::StartsWith("The lesson's own solution fails"));
}

} // namespace
} // namespace stagelight::teaching
