#include "tests/ui/window/WindowFixture.h"
#include "ui/build/BuildPage.h"
#include "ui/document/CodeEditor.h"
#include "ui/lessons/LessonPage.h"
#include "ui/lessons/ProseArea.h"
#include "ui/lessons/Tour.h"
#include "ui/window/HelpDialog.h"
#include "ui/window/Samples.h"
#include "ui/window/SevenWays.h"

#include <QLabel>
#include <QScrollBar>

namespace stagelight {
namespace {

constexpr std::string_view misspeltHomework = "from pyspark import SparkContext\n"
                                              "rdd = SparkContext('local[2]').range(4)\n"
                                              "print(rdd.xunt())\n";

void triggerCommand(WindowFixture &app, const QString &text) {
    const QList<QAction *> actions = app.window.findChildren<QAction *>();
    const auto found = std::ranges::find(actions, text, &QAction::text);
    ASSERT_NE(found, actions.end()) << text.toStdString();
    (*found)->trigger();
}

TEST(FindingTheWay, TheGalleryLeadsToTheFirstLessonThatIsNotDone) {
    WindowFixture app;
    app.click(app.button("New to Spark?"));
    ASSERT_NE(app.window.workspace(), nullptr);
    EXPECT_EQ(app.document().path(), findSamples(Shelf::Lessons).at(0).path);
    Tour &tour = app.workspace().lessonPage().tour();
    ASSERT_TRUE(becomesTrue([&] { return tour.page() != nullptr; }));
    tour.turnTo(static_cast<int>(tour.pages().size()) - 1);
    app.click(app.button("Gallery"));
    app.click(app.button("Go on with lesson 2"));
    EXPECT_EQ(app.document().path(), findSamples(Shelf::Lessons).at(1).path);
}

TEST(FindingTheWay, HelpExplainsTheWordsAndTheKeys) {
    WindowFixture app;
    const auto help = [&] {
        return app.window.findChild<HelpDialog *>()->findChild<ProseArea *>()->toPlainText().toStdString();
    };
    app.click(app.button("Spark's words"));
    EXPECT_THAT(help(), testing::HasSubstr("Partition"));
    triggerCommand(app, "&Keys");
    EXPECT_THAT(help(), testing::HasSubstr("Ctrl+E"));
    EXPECT_EQ(app.window.findChildren<HelpDialog *>().size(), 1);
}

TEST(FindingTheWay, AFailedRunLeadsToItsMistake) {
    for (const bool byKeys : {false, true}) {
        WindowFixture app;
        app.open("homework.py", misspeltHomework);
        app.run();
        byKeys ? app.press(Qt::Key_E, Qt::ControlModifier) : app.click(app.button("Edit line 3"));
        ASSERT_EQ(app.workspace().page(), Workspace::Page::Build);
        app.press(Qt::Key_Delete);
        QTest::keyClicks(QApplication::focusWidget(), "co");
        EXPECT_EQ(app.run(), "4\n");
    }
}

TEST(FindingTheWay, FindGoesRoundTheProgramBothWays) {
    WindowFixture app;
    app.open("homework.py", misspeltHomework);
    const auto *editor = app.workspace().buildPage().findChild<CodeEditor *>();
    const auto line = [&] { return editor->textCursor().blockNumber() + 1; };
    app.press(Qt::Key_F, Qt::ControlModifier);
    QTest::keyClicks(QApplication::focusWidget(), "RDD");
    EXPECT_EQ(line(), 2);
    app.press(Qt::Key_Return);
    EXPECT_EQ(line(), 3);
    app.press(Qt::Key_Return);
    EXPECT_EQ(line(), 2);
    app.press(Qt::Key_Return, Qt::ShiftModifier);
    EXPECT_EQ(line(), 3);
    app.press(Qt::Key_Escape);
    EXPECT_TRUE(editor->hasFocus());
    EXPECT_EQ(editor->textCursor().selectedText(), "rdd");
    EXPECT_EQ(app.document().text(), misspeltHomework);
}

TEST(FindingTheWay, TabPassesThroughTheProgramWithoutIndentingIt) {
    WindowFixture app;
    app.open("homework.py", misspeltHomework);
    const auto *editor = app.workspace().buildPage().findChild<CodeEditor *>();
    int visits = 0;
    for (int presses = 0; presses < 30; ++presses) {
        app.press(Qt::Key_Tab);
        visits += editor->hasFocus() ? 1 : 0;
    }
    EXPECT_GT(visits, 0);
    EXPECT_FALSE(app.document().isModified());
}

TEST(FindingTheWay, ANewLessonRunsAndAMistakeInItShowsItsLine) {
    WindowFixture app;
    triggerCommand(app, "New Lesson");
    app.run();
    const Tour &tour = app.workspace().lessonPage().tour();
    ASSERT_TRUE(becomesTrue([&] { return tour.pages().size() == 3; }));
    EXPECT_TRUE(
        std::ranges::none_of(tour.pages(), [](const auto &page) { return page.mistake.has_value(); }));

    const auto at = static_cast<std::uint32_t>(app.document().text().find("show records") + 5);
    app.document().apply("Misspell", {{.span = {at, at + 1}}});
    app.run();
    ASSERT_TRUE(becomesTrue([&] { return tour.page() != nullptr; }));
    EXPECT_THAT(tour.html().toStdString(), testing::HasSubstr("show ecords"));
    app.click(app.button("Edit"));
    EXPECT_EQ(app.document().selection(), (Span{at, at}));
}

TEST(FindingTheWay, AnExportIsConfirmed) {
    WindowFixture app;
    ASSERT_TRUE(app.window.openFile(samplesFolder() + "/word_count.py"));
    app.run();
    app.dialogs.chooseFile(app.scratch.path("records.svg"));
    app.chooseFrom("Export", "Records…");
    EXPECT_EQ(
        std::ranges::count(app.window.findChildren<QLabel *>(), "✓ exported records.svg", &QLabel::text), 1);
}

/// 1920×1080 at twice the scale is narrower still than an old projector.
TEST(FindingTheWay, TheWindowFitsASmallScreen) {
    WindowFixture app;
    const auto expectFits = [&](const char *state) {
        QApplication::processEvents();
        EXPECT_LE(app.window.minimumSizeHint().width(), 960) << state;
        EXPECT_LE(app.window.minimumSizeHint().height(), 640) << state;
    };
    app.window.resize(960, 640);
    expectFits("the gallery");
    EXPECT_EQ(app.window.findChild<Gallery *>()->horizontalScrollBar()->maximum(), 0);
    for (const char *name : {"word_count.py", "exercises/2_word_count.py"}) {
        ASSERT_TRUE(app.window.openFile(samplesFolder() + u'/' + name));
        app.run();
        expectFits(name);
    }
    app.click(app.button("Gallery"));
    app.click(*app.window.findChild<SevenWays *>());
    ASSERT_TRUE(becomesTrue([&] { return !app.workspace().isRunning(); }));
    expectFits("a comparison");
}

} // namespace
} // namespace stagelight
