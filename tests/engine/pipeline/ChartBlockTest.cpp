#include "tests/engine/pipeline/EditedProgram.h"

namespace stagelight::pipeline {
namespace {

TEST(ChartBlock, ItIsACollectWithAComment) {
    EditedProgram program("words = sc.textFile('a')\n");
    EXPECT_EQ(program.add("Chart"), "words = sc.textFile('a')\n# chart:\nprint(words.collect())\n");
    EXPECT_EQ(program.pipeline.blocks.at(program.selected).title, "Chart");
    EXPECT_EQ(program.remove("Chart"), "words = sc.textFile('a')\n");
}

TEST(ChartBlock, DataFramesHaveOneInScalaToo) {
    EditedProgram program("val rows = spark.read.csv(\"a\")\n", SourceLanguage::Scala);
    EXPECT_THAT(program.add("Chart the rows"), testing::HasSubstr("// chart:\nrows.collect()"));
}

TEST(ChartBlock, AnyActionSaysThatItHasAChart) {
    const EditedProgram program("words = sc.textFile('a')\n# chart: horizontal-bar\nwords.take(3)\n");
    EXPECT_EQ(program.pipeline.blocks.at(program("take")).detail, "3 · horizontal bar chart");
}

TEST(ChartBlock, ItsCommentFollowsItThroughEdits) {
    EditedProgram program(
        "a = sc.textFile('a')\nb = sc.textFile('b')\n# chart: pie top=3\nprint(a.map(len).collect())\n");
    program.apply(nameResult(program.pipeline, program("map"), "sizes"));
    EXPECT_THAT(program.text,
                testing::EndsWith("sizes = a.map(len)\n# chart: pie top=3\nprint(sizes.collect())\n"));
    program.apply(
        moveBlock(program.pipeline, program("Chart"), {Target::Kind::Output, program("Text file", 1)}));
    EXPECT_THAT(program.text, testing::HasSubstr("# chart: pie top=3\nprint(b.collect())\n"));
    EXPECT_EQ(program.text.find("chart:"), program.text.rfind("chart:"));
}

} // namespace
} // namespace stagelight::pipeline
