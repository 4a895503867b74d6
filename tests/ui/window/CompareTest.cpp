#include "tests/ui/SvgTexts.h"
#include "tests/ui/window/WindowFixture.h"
#include "ui/build/BuildModel.h"
#include "ui/build/BuildPage.h"
#include "ui/compare/ColumnCard.h"
#include "ui/compare/ComparePage.h"
#include "ui/compare/VerdictBanner.h"
#include "ui/compare/WatchedColumn.h"
#include "ui/document/RunProcess.h"

namespace stagelight {
namespace {

using testing::HasSubstr;

struct CompareTest : testing::Test, WindowFixture {
    ComparePage &comparing() const { return workspace().comparePage(); }

    std::string banner() const {
        EXPECT_TRUE(becomesTrue([this] { return !comparing().comparison().isBusy(); }));
        return comparing().findChild<VerdictBanner *>()->text().toStdString();
    }
};

TEST_F(CompareTest, OneClickRunsTheSevenOnAProjector) {
    window.resize(1280, 720);
    click(button("Seven ways"));
    EXPECT_EQ(workspace().page(), Workspace::Page::Compare);
    EXPECT_THAT(banner(), HasSubstr("All seven agree: Humpty 3, Dumpty 2."));
    EXPECT_EQ(window.size(), QSize(1280, 720));
    const QList<ColumnCard *> cards = comparing().findChildren<ColumnCard *>();
    ASSERT_EQ(cards.size(), 7);
    EXPECT_EQ(cards.back()->visibleRegion().boundingRect(), cards.back()->rect());

    press(Qt::Key_Right);
    press(Qt::Key_Right);
    EXPECT_THAT(banner(), HasSubstr("flatMap gives 26 records"));
    click(button("Watch 2 groupBy"));
    const trace::Instant instant = comparing().watchedColumn()->page().playback().instant();
    EXPECT_EQ(&instant.trace(), comparing().sheet().columns[1].trace.get());
    EXPECT_EQ(instant.trace().operators.at(instant.step()->op).name, "flatMap");
    click(button("‹  Back"));
    press(Qt::Key_Escape);
    click(button("Remove 7"));
    EXPECT_THAT(banner(), HasSubstr("All six agree"));
    click(button("Without filters"));
    EXPECT_THAT(banner(), HasSubstr("groupBy (2) moves most data: 26 records"));
    EXPECT_FALSE(document().isModified());
}

TEST_F(CompareTest, ABlockMeetsItsRivalInOneClick) {
    open("sums.py", "sc.parallelize([(1, 1), (1, 2)], 1).reduceByKey(max).collect()\n");
    workspace().buildPage().model().select(1);
    click(button("Compare with groupByKey"));
    EXPECT_THAT(banner(), HasSubstr("Both agree: 1 2. groupByKey (2) moves most data: 2 records against 1."));
    EXPECT_FALSE(document().isModified());
}

TEST_F(CompareTest, TheOpenProgramGoesBesideAnotherAndIsExported) {
    open("mine.py", "sc.range(3).count()\n");
    press(Qt::Key_3, Qt::ControlModifier);
    dialogs.chooseFile(scratch.write("=theirs.py", "sc.range(4).count()\n"));
    click(button("Compare with another"));
    EXPECT_THAT(banner(), HasSubstr("=theirs.py (2) has “4” where mine.py (1) has “3”."));

    dialogs.chooseFile(scratch.path("out.csv"));
    chooseFrom("Export", "Comparison…");
    EXPECT_THAT(scratch.read("out.csv"), HasSubstr("\"'=theirs.py\""));

    click(button("Watch 2"));
    dialogs.chooseFile(scratch.path("theirs.csv"));
    chooseFrom("Export", "Chart…");
    EXPECT_THAT(scratch.read("theirs.csv"), testing::EndsWith("4\r\n"));
    dialogs.chooseFile(scratch.path("theirs.svg"));
    chooseFrom("Export", "Blocks…");
    EXPECT_THAT(svgTexts(scratch.read("theirs.svg")).join(u' ').simplified().toStdString(),
                HasSubstr("range 4"));
    click(button("‹  Back"));

    document().apply("Fix", {{{9, 10}, "4"}});
    press(Qt::Key_1, Qt::ControlModifier);
    press(Qt::Key_3, Qt::ControlModifier);
    EXPECT_THAT(banner(), HasSubstr("has changed"));
    press(Qt::Key_R, Qt::ControlModifier);
    EXPECT_THAT(banner(), HasSubstr("Both agree: 4."));
}

TEST(CompareCommand, PrintsExportsAndTellsHowItWent) {
    const ScratchDir scratch;
    scratch.write("a.py", "sc.parallelize('aab').countByValue()");
    scratch.write("b.scala", "sc.parallelize(Seq((\"b\", 1), (\"a\", 2))).toDF.show()");
    scratch.write("c.py", "1 / 0");
    std::string printed;
    const auto statusOf = [&](const QStringList &arguments) {
        QProcess command;
        command.setWorkingDirectory(scratch.path());
        command.start(RunProcess::childExecutable(), QStringList{"compare"} + arguments);
        command.waitForFinished(-1);
        printed = (command.readAllStandardOutput() + command.readAllStandardError()).toStdString();
        return command.exitCode();
    };
    EXPECT_EQ(statusOf({"a.py", "b.scala", "-o", "out.svg"}), 0);
    EXPECT_THAT(printed, HasSubstr("Both agree: a 2, b 1."));
    EXPECT_THAT(scratch.read("out.svg"), HasSubstr("Both agree"));
    EXPECT_EQ(statusOf({"a.py", "c.py"}), 1);
    EXPECT_THAT(printed, HasSubstr("c.py:1:1: ZeroDivisionError"));
    EXPECT_EQ(statusOf({"a.py"}), 2);
    EXPECT_EQ(statusOf({"a.py", "b.scala", "-o", "out.txt"}), 2);
}

} // namespace
} // namespace stagelight
