#include "tests/ui/window/WindowFixture.h"
#include "ui/spark/SparkBar.h"

#include <QLabel>

namespace stagelight {
namespace {

bool showsWords(const WindowFixture &app, const QString &words) {
    return becomesTrue([&] {
        return std::ranges::any_of(app.window.findChildren<QLabel *>(), [&](const QLabel *label) {
            return label->isVisible() && label->text().contains(words);
        });
    });
}

TEST(Runaway, APreviewSaysWhereItGaveUp) {
    WindowFixture app;
    app.open("p.py", "a = 1\nwhile True: pass\n");
    EXPECT_TRUE(showsWords(app, "Line 2: This takes too long to preview"));
}

TEST(Runaway, APreviewDoesNotMakeAHugeValue) {
    WindowFixture app;
    app.open("p.py", "a = 1\nb = 'x' * 300_000_000\n");
    EXPECT_TRUE(showsWords(app, "Line 2: This takes too long to preview"));
}

TEST(Runaway, CancelEndsALoopThatPrintsOrStartsJobs) {
    for (const char *text :
         {"while True:\n    print(1)\n", "while True:\n    sc.parallelize([1]).count()\n"}) {
        WindowFixture app;
        app.open("p.py", text);
        app.press(Qt::Key_R, Qt::ControlModifier);
        ASSERT_TRUE(becomesTrue([&] { return app.document().runTrace()->driver.size() > 100; }));
        app.press(Qt::Key_Period, Qt::ControlModifier);
        ASSERT_TRUE(becomesTrue([&] { return !app.document().isRunning(); }));
        EXPECT_EQ(app.document().runTrace()->outcome, trace::Trace::Outcome::Cancelled);
    }
}

TEST(Runaway, RunningOutOfMemoryNamesTheOperatorAndOffersSpark) {
    WindowFixture app;
    app.open("p.py", "sc.parallelize([1]).map(lambda n: 'a' * 10**9).count()\n");
    RunRequest request = app.document().request();
    request.conf["spark.stagelight.memoryLimit"] = "200";
    app.document().start(request);
    app.workspace().showPage(Workspace::Page::Watch);
    app.outputOfRun();
    EXPECT_TRUE(showsWords(app, "Stagelight stopped at more than 200 MB of memory"));
    EXPECT_TRUE(
        app.document().source().text(app.document().problem().value().call.value()).starts_with("map("));
    EXPECT_TRUE(app.workspace().sparkBar().isAncestorOf(&app.button("Run on Spar")));
}

} // namespace
} // namespace stagelight
