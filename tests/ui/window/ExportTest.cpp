#include "tests/ui/SvgTexts.h"
#include "tests/ui/window/ExportCommand.h"
#include "tests/ui/window/WindowFixture.h"
#include "ui/theme/Appearance.h"

#include <QActionGroup>
#include <QClipboard>
#include <QMimeData>
#include <QSvgRenderer>

namespace stagelight {
namespace {

using testing::HasSubstr;

TEST(Export, EveryViewReadsBackWithItsText) {
    ExportCommand command;
    for (const auto &[view, text] : {std::pair{"blocks", "Sum per key"},
                                     {"lineage", "reduceByKey"},
                                     {"records", "(to, 1)"},
                                     {"shuffle", "(to, 5)"},
                                     {"sort", "(5, to)"},
                                     {"timeline", "Thread"}}) {
        ASSERT_EQ(command(view, "out.svg"), 0) << view << ": " << command.errors;
        EXPECT_EQ(command.errors, "");
        EXPECT_THAT(svgTexts(command.scratch.read("out.svg")).join(u'\n').toStdString(), HasSubstr(text))
            << view;
    }
}

TEST(Export, APngIsTheSamePictureAtTwiceTheSize) {
    ExportCommand command;
    ASSERT_EQ(command("shuffle", "out.svg"), 0);
    ASSERT_EQ(command("shuffle", "out.png"), 0);
    const QImage image(command.scratch.path("out.png"));
    const QSize size = QSvgRenderer(command.scratch.path("out.svg")).viewBox().size();
    EXPECT_NEAR(image.width(), 2 * size.width(), 2);
    EXPECT_NEAR(image.height(), 2 * size.height(), 2);
    EXPECT_EQ(image.pixelColor(0, 0), Qt::white);
    EXPECT_FALSE(image.allGray());
}

TEST(Export, APdfIsOnePageOfSearchableText) {
    ExportCommand command;
    ASSERT_EQ(command("sort", "out.pdf"), 0);
    const QByteArray pdf = QByteArray::fromStdString(command.scratch.read("out.pdf"));
    EXPECT_TRUE(pdf.startsWith("%PDF-") && pdf.trimmed().endsWith("%%EOF"));
    EXPECT_EQ(pdf.count("/Type /Page\n"), 1);
    EXPECT_TRUE(pdf.contains("/ToUnicode"));
    EXPECT_FALSE(pdf.contains("/Subtype /Image"));
}

TEST(Export, TheLineageIsAlsoDot) {
    ExportCommand command;
    ASSERT_EQ(command("lineage", "out.dot"), 0);
    const QByteArray dot = QByteArray::fromStdString(command.scratch.read("out.dot"));
    EXPECT_TRUE(dot.startsWith("digraph"));
    EXPECT_EQ(dot.count("->"), 7);
}

TEST(Export, MarkupInARecordStaysText) {
    ExportCommand command;
    const QString program = command.program(R"(sc.parallelize(["</text>&", "a\x01b"], 1).collect())");
    ASSERT_EQ(command("records", "out.svg", program), 0) << command.errors;
    EXPECT_TRUE(svgTexts(command.scratch.read("out.svg")).contains("</text>&"));
}

TEST(Export, WritesNothingButThePicture) {
    ExportCommand command;
    const QString program = command.program("sc.parallelize([1]).saveAsTextFile('saved')");
    ASSERT_EQ(command("records", "out.png", program), 0) << command.errors;
    EXPECT_EQ(command.scratch.names(), (QStringList{"out.png", "p.py"}));
}

TEST(Export, AFailingProgramLeavesTheOldFile) {
    ExportCommand command;
    command.scratch.write("out.svg", "old");
    for (const char *view : {"blocks", "records"}) {
        EXPECT_EQ(
            command(view, "out.svg", command.program("sc.parallelize([0]).map(lambda n: 1 / n).collect()")),
            1);
        EXPECT_THAT(command.errors, testing::AllOf(HasSubstr("p.py:3:"), HasSubstr("ZeroDivisionError")));
    }
    EXPECT_EQ(command.scratch.read("out.svg"), "old");
}

TEST(Export, SaysWhenThereIsNothingToShow) {
    ExportCommand command;
    EXPECT_EQ(command("sort", "out.png", command.program("sc.parallelize([1]).count()")), 1);
    EXPECT_THAT(command.errors, HasSubstr("no sort"));
    EXPECT_EQ(command.scratch.names(), QStringList{"p.py"});
}

TEST(Export, AWrongCallIsStatusTwo) {
    ExportCommand command;
    EXPECT_EQ(command("nonsense", "out.png"), 2);
    EXPECT_THAT(command.errors, HasSubstr("timeline"));
    EXPECT_EQ(command("records", "out.dot"), 2);
    EXPECT_THAT(command.errors, HasSubstr(".svg"));
    EXPECT_EQ(command("records", "absent/out.png"), 2);
    EXPECT_TRUE(command.scratch.names().isEmpty());
}

TEST(Export, ADarkWindowWritesWhatTheCommandWrites) {
    WindowFixture app;
    Appearance::instance().choose(Appearance::Choice::Dark);
    app.click(app.button("Word count"));
    ASSERT_FALSE(app.outputOfRun().empty());
    app.press(Qt::Key_1, Qt::ControlModifier);
    app.dialogs.chooseFile(app.scratch.path("window"));
    app.chooseFrom("Export", "Shuffle…");
    Appearance::instance().choose(Appearance::Choice::Light);

    ExportCommand command;
    ASSERT_EQ(command("shuffle", "command.png"), 0);
    EXPECT_EQ(QImage(app.scratch.path("window.png")), QImage(command.scratch.path("command.png")));
}

TEST(Export, TheChartGoesToTheClipboardLightAndAtTheChosenScale) {
    WindowFixture app;
    Appearance::instance().choose(Appearance::Choice::Dark);
    app.click(app.button("Word count"));
    ASSERT_FALSE(app.outputOfRun().empty());
    app.press(Qt::Key_4, Qt::ControlModifier);
    app.workspace().exportMenu()->findChild<QActionGroup *>()->actions().at(2)->trigger();
    app.click(app.button("Copy the chart"));
    Appearance::instance().choose(Appearance::Choice::Light);

    ExportCommand command;
    command.options = {"--scale", "3"};
    ASSERT_EQ(command("chart", "command.png"), 0);
    const QClipboard &clipboard = *QGuiApplication::clipboard();
    EXPECT_EQ(clipboard.image(), QImage(command.scratch.path("command.png")));
    EXPECT_TRUE(svgTexts(clipboard.mimeData()->data("image/svg+xml").toStdString()).contains("Top words"));
}

} // namespace
} // namespace stagelight
