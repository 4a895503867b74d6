#include "tests/ui/window/WindowFixture.h"

namespace stagelight {
namespace {

TEST(ChartLead, ARunThatDrawsTurnsToItUnlessItIsBeingWatched) {
    WindowFixture app;
    app.open("p.py", "import matplotlib.pyplot as plt\nplt.bar(['a'], [1])\n");
    app.run();
    EXPECT_EQ(app.workspace().page(), Workspace::Page::Chart);
    app.press(Qt::Key_2, Qt::ControlModifier);
    app.run();
    EXPECT_EQ(app.workspace().page(), Workspace::Page::Watch);
    app.click(app.button("Show it"));
    EXPECT_EQ(app.workspace().page(), Workspace::Page::Chart);
}

TEST(ChartLead, TabReachesEveryControlAndTheRowsGoToAFile) {
    WindowFixture app;
    app.open("p.py", "sc.parallelize([('a', 2), ('b', 1)]).collect()\n");
    app.press(Qt::Key_4, Qt::ControlModifier);
    app.press(Qt::Key_Space);
    app.outputOfRun();
    EXPECT_EQ(app.window.focusWidget()->accessibleName(), "Chart");
    QStringList reached;
    for (int presses = 0; presses < 40; ++presses) {
        reached << app.window.focusWidget()->accessibleName();
        app.press(Qt::Key_Tab);
    }

    EXPECT_THAT(reached, testing::IsSupersetOf(
                             {"Bar", "Labels", "Top", "Title", "Palette", "Result to chart", "Rows"}));

    app.dialogs.chooseFile(app.scratch.path("rows"));
    app.click(app.button("CSV"));
    EXPECT_EQ(app.scratch.read("rows.csv"), "\xEF\xBB\xBF"
                                            "a,2\r\nb,1\r\n");
}

} // namespace
} // namespace stagelight
