#include "tests/ui/build/BuildFixture.h"

#include <QLineEdit>

namespace stagelight {
namespace {

QStringList chipLabels(const BlockFacts &facts) {
    QStringList labels;
    for (const BlockFacts::Chip &chip : facts.chips) {
        labels << chip.label;
    }
    return labels;
}

} // namespace

TEST(Previews, EachBlockShowsItsRecordsAsItIsAdded) {
    BuildFixture build("lines = sc.parallelize([\"up down\", \"up\"], 1)\n");
    build.user.type("split\npair\nSum\ncache\ncount\n");
    EXPECT_THAT(chipLabels(build.previewOf("Split into words")), testing::ElementsAre("up", "down", "up"));
    EXPECT_THAT(chipLabels(build.previewOf("Sum per key")), testing::ElementsAre("(up, 2)", "(down, 1)"));
    EXPECT_EQ(build.previewOf("Pair with 1").caption, "3 records · preview");
    EXPECT_EQ(build.previewOf("cache").caption, "2 records · preview");
    EXPECT_THAT(chipLabels(build.previewOf("count")), testing::ElementsAre("2"));

    build.user.click(build.user.block("Sum per key"));
    EXPECT_EQ(dynamic_cast<QLineEdit &>(build.user.field("Partitions")).placeholderText(),
              "as the input (1)");
}

TEST(Previews, ThePaletteAndTheRecordsFollowScalaAndScalding) {
    BuildFixture spark("val lines = sc.parallelize(Seq(\"up down\", \"up\"), 1)\n", SourceLanguage::Scala);
    spark.user.type("split\npair\nSum\nkeys\n");
    EXPECT_THAT(spark.statements(), testing::EndsWith("  .reduceByKey(_ + _)\nval keys = counts.keys\n"));
    EXPECT_THAT(chipLabels(spark.previewOf("keys")), testing::ElementsAre("up", "down"));

    BuildFixture scalding("val lines = TypedPipe.from(Seq(\"up down\", \"up\"))\n", SourceLanguage::Scala);
    scalding.user.type("split\nasKeys\nsize\n");
    EXPECT_THAT(chipLabels(scalding.previewOf("size")), testing::ElementsAre("(down, 1)", "(up, 2)"));
}

TEST(Previews, ACappedSourceMakesThemSamples) {
    const BuildFixture build("x = sc.parallelize(range(100000)).map(str)\n");
    EXPECT_TRUE(build.previewOf("map").caption.endsWith("sample preview"));
}

TEST(Previews, AnArrowIsWideOnlyWhereRecordsReallyCrossAShuffle) {
    const BuildFixture build("x = sc.parallelize([(1, 2)], 2).reduceByKey(max).groupByKey()\n");
    EXPECT_THAT(build.previewOf("reduceByKey").wide, testing::ElementsAre(true));
    EXPECT_THAT(build.previewOf("groupByKey").wide, testing::ElementsAre(false));
}

TEST(Previews, AMistakeIsMarkedOnItsBlockWithTheRecord) {
    const BuildFixture build("def number(text):\n    return int(text)\n"
                             "x = sc.parallelize([\"1\", \"two\"], 2).map(number).glom()\n");
    const std::optional<Problem> &problem = build.previewOf("map").problem;
    ASSERT_TRUE(problem);
    EXPECT_EQ(problem->diagnostic.name, "ValueError");
    EXPECT_EQ(problemPlace(*problem), "Record 'two' in partition 1");
    EXPECT_FALSE(build.previewOf("glom").problem);
    EXPECT_TRUE(build.previewOf("glom").chips.empty());
}

TEST(Previews, AFileWhoseNameLooksLikeAPatternIsRead) {
    BuildFixture build;
    ASSERT_TRUE(
        build.user.dropFile(build.scratch.write("notes[1], {old}.txt", "kept\n"), build.user.emptySpot()));
    EXPECT_THAT(chipLabels(build.previewOf("Text file")), testing::ElementsAre("kept"));
}

} // namespace stagelight
