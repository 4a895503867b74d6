#include "tests/engine/library/python/LibraryRun.h"

#include <gtest/gtest.h>

#include <fstream>

// Each .out file is what CPython 3.12 prints for the program beside it, run in an empty folder as
//     printf 'first\nsecond\n' | PYTHONHASHSEED=0 python3 program.py
namespace stagelight {
namespace {

const std::filesystem::path recordedPython = STAGELIGHT_SOURCE_DIR "/tests/engine/library/python";

std::vector<std::string> recordedPythonNames() {
    std::vector<std::string> names;
    for (const std::filesystem::path &path : contentsOf(recordedPython)) {
        if (path.extension() == ".py") {
            names.push_back(path.stem().string());
        }
    }
    return names;
}

std::string recordedPythonFile(const std::string &name) {
    std::ifstream file(recordedPython / name, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

class RecordedPython : public testing::TestWithParam<std::string> {};

TEST_P(RecordedPython, PrintsWhatCPythonPrints) {
    const SourceFile source(GetParam() + ".py", recordedPythonFile(GetParam() + ".py"));
    const LibraryRun run{std::string(source.text())};
    EXPECT_FALSE(run.error) << run.error->describe(source);
    EXPECT_EQ(run.output, recordedPythonFile(GetParam() + ".out"));
}

INSTANTIATE_TEST_SUITE_P(Programs, RecordedPython, testing::ValuesIn(recordedPythonNames()),
                         [](const auto &test) { return test.param; });

} // namespace
} // namespace stagelight
