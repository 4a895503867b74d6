#include "engine/trace/ChartComments.h"

#include <gmock/gmock.h>

#include <random>

namespace stagelight::trace {
namespace {

/// A program whose actions are its calls of `collect`.
struct CommentedProgram {
    std::string text;
    SourceLanguage language = SourceLanguage::Python;

    std::vector<Span> actions() const {
        std::vector<Span> spans;
        for (std::size_t at = text.find("collect()"); at != std::string::npos;
             at = text.find("collect()", at + 1)) {
            spans.push_back({static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(at + 9)});
        }
        return spans;
    }
    ChartComments comments() const { return {text, language, actions()}; }
    std::optional<ReadSettings> read(int action = 0) const {
        return comments().settingsOf(actions().at(action));
    }
    std::optional<ChartKind> kind(int action = 0) const {
        return read(action).value_or(ReadSettings()).settings.kind;
    }
    const std::string &write(const ChartSettings &settings, int action = 0) {
        applyEdits(text, {comments().edit(actions().at(action), settings).value()});
        return text;
    }
    std::string bare() const {
        std::string copy = text;
        applyEdits(copy, chartCommentRemovals(text, language));
        return copy;
    }
};

TEST(ChartSettings, EverySettingHasOneReadableSpelling) {
    const std::string text =
        R"(horizontal-bar x=word y=2,"per cent","3" group=0 top=all order=label bins=12 )"
        R"(title="Слова \"q\"\n" xlabel="" ylabel="n" values=off palette=viridis_r action=2)";
    const ReadSettings read = readChartSettings(text);
    ASSERT_FALSE(read.error) << read.error->message;
    EXPECT_EQ(read.settings.title, "Слова \"q\"\n");
    EXPECT_EQ(read.settings.y,
              (std::vector<ChartColumn>{{.number = 2}, {.name = "per cent"}, {.name = "3"}}));
    EXPECT_EQ(writeChartSettings(read.settings), text);
}

TEST(ChartSettings, AMistakeIsPlacedAndTheRestIsRead) {
    for (const std::string bad :
         {"donut", "top=-1", "top=99999999999", "bins=1001", "colour=red", "palette=nope", "x=", "y=1,",
          "order=up", "values=yes", R"(title="\q")", R"(title="open)", "="}) {
        const ReadSettings read = readChartSettings("xlabel=kept " + bad);
        ASSERT_TRUE(read.error) << bad;
        EXPECT_EQ(read.error->span, (Span{12, 12 + static_cast<std::uint32_t>(bad.size())})) << bad;
        EXPECT_EQ(read.settings.xLabel, "kept");
    }
}

TEST(ChartComments, AnyTitleSurvivesAndLeavesTheProgramAsItWas) {
    const std::vector<std::string> pieces{"\"",    "\\",           "\n",        "\r", " ",
                                          "#",     "*/",           "=",         ",",  "é",
                                          "漢",    "\xE2\x80\xA8", "coding: x", "\t", std::string(1, '\0'),
                                          "chart:"};
    std::mt19937 random(1);
    for (int round = 0; round < 200; ++round) {
        std::string title;
        for (int count = round % 9; count > 0; --count) {
            title += pieces[random() % pieces.size()];
        }
        CommentedProgram program{"r.collect()\n",
                                 round % 2 == 0 ? SourceLanguage::Scala : SourceLanguage::Python};
        const ChartSettings settings{.x = ChartColumn{.name = "c" + title}, .title = title};
        ASSERT_THAT(program.write(settings), testing::Not(testing::HasSubstr("coding:")));
        ASSERT_EQ(program.read().value().settings, settings) << program.text;
        ASSERT_EQ(program.bare(), "r.collect()\n");
        // Unquoted, the same pieces are read or refused.
        const ReadSettings read = readChartSettings("title=" + title);
        ASSERT_TRUE(read.error ? read.error->span.end <= title.size() + 6 : read.settings.title.has_value());
    }
}

TEST(ChartComments, OneGoesAboveTheStatementWithItsIndentAndLineEnd) {
    CommentedProgram program{"if x:\r\n\ty = r \\\r\n\t  .collect()  # mine\r\n"};
    EXPECT_EQ(program.write({.kind = ChartKind::Pie}),
              "if x:\r\n\t# chart: pie\r\n\ty = r \\\r\n\t  .collect()  # mine\r\n");
    EXPECT_EQ(program.write({.top = 3}),
              "if x:\r\n\t# chart: top=3\r\n\ty = r \\\r\n\t  .collect()  # mine\r\n");
    applyEdits(program.text,
               {program.comments().removalAt(program.comments().spanOf(program.actions()[0]).value())});
    EXPECT_EQ(program.text, "if x:\r\n\ty = r \\\r\n\t  .collect()  # mine\r\n");
}

TEST(ChartComments, EachBelongsToItsOwnStatement) {
    const CommentedProgram program{
        "# chart: pie\n# note\nfor a in r.collect():\n    s.collect()  # chart: line\n"
        "t = '''\n# chart: bar\n'''\nu.collect()\n"};
    EXPECT_EQ(program.kind(0), ChartKind::Pie);
    EXPECT_EQ(program.kind(1), ChartKind::Line);
    EXPECT_FALSE(program.read(2));
    EXPECT_THAT(program.bare(), testing::HasSubstr("# chart: bar"));
}

TEST(ChartComments, ActionsOfOneStatementAreToldApart) {
    CommentedProgram program{"print(a.collect(), b.collect())"};
    program.write({.kind = ChartKind::Line}, 1);
    EXPECT_FALSE(program.read(0));
    program.write({.kind = ChartKind::Pie}, 0);
    EXPECT_EQ(program.text, "# chart: line action=2\n# chart: pie\nprint(a.collect(), b.collect())");
    EXPECT_EQ(program.kind(1), ChartKind::Line);
}

TEST(ChartComments, InScalaTheyReachIntoBlocks) {
    CommentedProgram program{"object A {\n  def main(a: Array[String]): Unit = {\n    r\n      "
                             ".collect().foreach { x =>\n        println(x)\n      }\n  }\n}\n",
                             SourceLanguage::Scala};
    EXPECT_THAT(program.write({.kind = ChartKind::Pie}), testing::HasSubstr("{\n    // chart: pie\n    r\n"));
    EXPECT_EQ(program.kind(), ChartKind::Pie);
}

TEST(ChartComments, NoneIsPutInsideAString) {
    CommentedProgram program{"s = '''a\nb'''; r.collect()\n"};
    EXPECT_EQ(program.write({.kind = ChartKind::Pie}), "s = '''a\nb'''; r.collect()  # chart: pie\n");
    const CommentedProgram hemmed{"s = '''a\nb'''; r.collect(); t = '''\n'''\n"};
    EXPECT_FALSE(hemmed.comments().edit(hemmed.actions()[0], {}));
}

} // namespace
} // namespace stagelight::trace
