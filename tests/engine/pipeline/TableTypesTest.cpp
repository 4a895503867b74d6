#include "engine/pipeline/TableTypes.h"

#include "engine/api/SparkMethods.h"
#include "engine/pipeline/Spelling.h"
#include "tests/engine/pipeline/EditedProgram.h"

namespace stagelight::pipeline {
namespace {

TEST(TableTypes, ARowGivesABlockWithTheArgumentsOfItsExample) {
    const SparkMethod row{"foldBoth", "other, zero, f, numPartitions?",
                          "other, zero, numPartitions?; f; ord?", "",
                          "sc.range(3).foldBoth(sc.range(2), 10, f=lambda a, b: a * b)"};
    const BlockType python = tableType(row, BlockType::Category::Wide, SourceLanguage::Python);
    EXPECT_EQ(newCall(python, "pairs"), "foldBoth(pairs, 10, lambda a, b: a * b)");
    EXPECT_EQ(python.parameters.back().kind, Parameter::Kind::Partitions);
    EXPECT_TRUE(python.canBeAdded() && python.shuffles);

    const BlockType scala = tableType(row, BlockType::Category::Wide, SourceLanguage::Scala);
    ASSERT_EQ(scala.parameters.size(), 4);
    EXPECT_EQ(scala.parameters[1].initial, "10");
    EXPECT_EQ(scala.parameters[3].list, 1);
    EXPECT_FALSE(scala.canBeAdded()) << "the example's function is in Python";
}

TEST(TableTypes, AnOperationThatTheCatalogueLacksKeepsItsChainWhole) {
    EXPECT_THAT(
        EditedProgram("sc.range(3).mapPartitionsWithSplit(f).count()\nother.mapPartitionsWithSplit(f)")
            .outline(),
        testing::ElementsAre("range", "mapPartitionsWithSplit<0", "count<1", "Code"));
    EXPECT_THAT(EditedProgram("sc.range(0, 3).popStdev", SourceLanguage::Scala).outline(),
                testing::ElementsAre("range", "popStdev<0"));
}

} // namespace
} // namespace stagelight::pipeline
