#include "tests/engine/FileBytes.h"
#include "tests/engine/library/LibraryRun.h"

#include <gtest/gtest.h>

// Each .out file is what the program beside it prints in an empty folder, on CPython 3.12 as
//     printf 'first\nsecond\n' | PYTHONHASHSEED=0 python3 program.py
// or on Scala 2.13.17 in UTC, where a script is the body of an object that extends App.
namespace stagelight {
namespace {

const std::filesystem::path recordings = STAGELIGHT_SOURCE_DIR "/tests/engine/library";

std::vector<std::string> recordedPrograms(const std::string &language) {
    std::vector<std::string> paths;
    for (const std::filesystem::path &path : contentsOf(recordings / language)) {
        if (path.extension() == ".py" || path.extension() == ".scala") {
            paths.push_back(language + '/' + path.filename().string());
        }
    }
    return paths;
}

std::string recordedName(const testing::TestParamInfo<std::string> &test) {
    return std::filesystem::path(test.param).stem().string();
}

class RecordedProgram : public testing::TestWithParam<std::string> {};

TEST_P(RecordedProgram, PrintsWhatTheRealLanguagePrints) {
    const SourceFile source(GetParam(), bytesOf(recordings / GetParam()));
    const LibraryRun run(source.text(), languageOf(GetParam()));
    EXPECT_FALSE(run.error) << run.error->describe(source);
    EXPECT_EQ(run.output, bytesOf((recordings / GetParam()).replace_extension(".out")));
}

INSTANTIATE_TEST_SUITE_P(Python, RecordedProgram, testing::ValuesIn(recordedPrograms("python")),
                         recordedName);
INSTANTIATE_TEST_SUITE_P(Scala, RecordedProgram, testing::ValuesIn(recordedPrograms("scala")), recordedName);

} // namespace
} // namespace stagelight
