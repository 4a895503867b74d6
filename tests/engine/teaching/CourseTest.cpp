#include "engine/teaching/Exercise.h"
#include "tests/engine/FileBytes.h"
#include "tests/engine/teaching/Lessons.h"
#include "tests/engine/trace/Told.h"

#include <gmock/gmock.h>

#include <filesystem>

namespace stagelight::teaching {
namespace {

// Each of these was seen on Spark 4.1.2, in a lesson's own output and jobs or with glom and accumulators.
TEST(Course, GivesSparksAnswers) {
    std::map<std::string, std::vector<std::string>> answers;
    for (const auto &entry : std::filesystem::directory_iterator(STAGELIGHT_SOURCE_DIR "/samples/lessons")) {
        for (const Page &page : lessons::pagesOfRun(lessons::runOf(bytesOf(entry), entry.path().string()))) {
            EXPECT_FALSE(page.mistake) << entry.path() << page.mistake->message;
            if (!page.answer.empty()) {
                answers[entry.path().stem().string()].push_back(page.answer);
            }
        }
    }
    EXPECT_EQ(answers, decltype(answers)({{"01_partitions", {"4"}},
                                          {"02_map_and_flat_map", {"3", "6"}},
                                          {"03_laziness", {"0", "1"}},
                                          {"04_jobs_stages_tasks", {"2", "5"}},
                                          {"05_hashing", {"1"}},
                                          {"06_reduce_or_group", {"5"}},
                                          {"07_sorting", {"zoe"}},
                                          {"08_caching", {"3", "2"}},
                                          {"09_skew", {"14"}},
                                          {"10_coalesce", {"4"}},
                                          {"11_joins", {"0", "6"}},
                                          {"12_fold", {"61"}},
                                          {"13_closures", {"0", "12"}},
                                          {"14_recovery", {"4", "1"}},
                                          {"15_optimizer", {"2"}}}));
}

TEST(Course, SolvedExercisesPrintWhatSparkPrints) {
    const std::filesystem::path recordings = STAGELIGHT_SOURCE_DIR "/tests/engine/teaching/spark-output";
    for (const auto &entry :
         std::filesystem::directory_iterator(STAGELIGHT_SOURCE_DIR "/samples/exercises")) {
        const SourceFile source(entry.path().string(), bytesOf(entry));
        const Lesson lesson = readLesson(source, languageOf(source.name())).value();
        const trace::Trace trace = lessons::runOf(solvedText(lesson, source.text()), source.name());
        EXPECT_EQ(outputOf(trace), bytesOf(recordings / (entry.path().filename().string() + ".out")));
    }
}

} // namespace
} // namespace stagelight::teaching
