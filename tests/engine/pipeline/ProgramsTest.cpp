#include "engine/pipeline/Pipeline.h"
#include "tests/engine/FileBytes.h"

#include <gmock/gmock.h>

#include <filesystem>

namespace stagelight::pipeline {
namespace {

bool hasSource(const std::string &text) {
    return std::ranges::any_of(
        std::initializer_list<std::string_view>{
            "sc.textFile(", "sparkContext.textFile(", ".parallelize(", ".wholeTextFiles(", "sc.range(",
            "TypedPipe.from(", "spark.read.csv(", "spark.sql(", "spark.range(", ".createDataFrame("},
        [&](std::string_view call) { return text.find(call) != std::string::npos; });
}

} // namespace

TEST(Programs, EverySampleAndConformanceCaseOpensAsBlocks) {
    int withBlocks = 0;
    for (const char *folder :
         {STAGELIGHT_SOURCE_DIR "/samples", STAGELIGHT_SOURCE_DIR "/tests/conformance"}) {
        for (const auto &entry : std::filesystem::recursive_directory_iterator(folder)) {
            const std::string path = entry.path().string();
            if (!hasExtension(path, ".py") && !hasExtension(path, ".scala")) {
                continue;
            }
            const std::string text = bytesOf(path);
            const ReadResult result = readPipeline(text, languageOf(path));
            if (!result.pipeline) {
                // A case may be there to show a mistake in its text.
                EXPECT_THAT(text, testing::HasSubstr(" fails: ")) << path << ": " << result.error->message;
            } else if (hasSource(text)) {
                EXPECT_TRUE(std::ranges::any_of(result.pipeline->blocks, &Block::isSource)) << path;
                ++withBlocks;
            }
        }
    }
    EXPECT_GT(withBlocks, 0);
}

} // namespace stagelight::pipeline
