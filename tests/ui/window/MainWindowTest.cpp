#include "tests/ui/build/BuildDriver.h"
#include "tests/ui/window/WindowFixture.h"
#include "ui/document/DiskFiles.h"
#include "ui/window/RecentFiles.h"
#include "ui/window/Samples.h"

namespace stagelight {
namespace {

constexpr std::string_view readsData = "from pyspark import SparkContext\nsc = SparkContext()\n"
                                       "print(sc.textFile('data/in.txt').collect())\n";

void addComment(Document &document) {
    document.type({{0, 0}, "#\n"});
}

void saveAs(WindowFixture &app) {
    app.press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
}

/// Opens a program that reads a file beside it, and answers Save As with a folder that lacks that file.
void prepareMove(WindowFixture &app) {
    app.scratch.write("old/data/in.txt", "kept\n");
    app.scratch.write("new/other.txt", "");
    app.open("old/p.py", readsData);
    app.dialogs.chooseFile(app.scratch.path("new/p.py"));
}

// The expected outputs are Spark's, except the Scalding tour's. Spark cannot run that one, so its output was
// worked out from the rhyme.
TEST(Gallery, EachSampleIsOneClickFromPrintingWhatSparkPrints) {
    WindowFixture app;
    EXPECT_EQ(findSamples().at(0).title, "Word count");
    for (const Sample &sample : findSamples()) {
        EXPECT_FALSE(sample.blurb.isEmpty());
        app.click(app.button(sample.title));
        EXPECT_EQ(app.outputOfRun(), readProgramFile(STAGELIGHT_SOURCE_DIR "/tests/ui/window/spark-output/" +
                                                     QFileInfo(sample.path).baseName() + ".out"));
        EXPECT_EQ(app.workspace().page(), app.document().runTrace()->figures.empty()
                                              ? Workspace::Page::Watch
                                              : Workspace::Page::Chart);
        app.click(app.button("Gallery"));
    }
    EXPECT_TRUE(recentFiles().isEmpty());
}

TEST(MainWindow, AnEditedSampleIsSavedAsACopyWithItsData) {
    WindowFixture app;
    app.click(app.button("Sentence count"));
    const std::string output = app.outputOfRun();
    const QString samplePath = app.document().path();
    const std::string original = app.document().text();
    addComment(app.document());
    app.dialogs.chooseFile(app.scratch.path("mine.py"));
    app.press(Qt::Key_S, Qt::ControlModifier);

    EXPECT_EQ(app.scratch.names(), (QStringList{"data", "mine.py"}));
    EXPECT_EQ(readProgramFile(samplePath), original);
    EXPECT_EQ(app.run(), output);
}

TEST(MainWindow, SaveAsElsewhereCanCopyTheData) {
    WindowFixture app;
    prepareMove(app);
    app.dialogs.pressButton("Copy the Data", "data/in.txt");
    saveAs(app);
    EXPECT_EQ(app.scratch.read("new/p.py"), readsData);
    EXPECT_EQ(app.run(), "['kept']\n");
}

TEST(MainWindow, SaveAsElsewhereCanUpdateThePaths) {
    WindowFixture app;
    prepareMove(app);
    app.dialogs.pressButton("Update the Paths", "data/in.txt");
    saveAs(app);
    EXPECT_EQ(app.scratch.read("old/p.py"), readsData);
    EXPECT_FALSE(QFileInfo::exists(app.scratch.path("new/data")));
    EXPECT_EQ(app.run(), "['kept']\n");
}

TEST(MainWindow, SaveAsElsewhereCanBeCalledOff) {
    WindowFixture app;
    prepareMove(app);
    app.dialogs.pressButton("Cancel", "data/in.txt");
    saveAs(app);
    EXPECT_FALSE(QFileInfo::exists(app.scratch.path("new/p.py")));
    EXPECT_EQ(app.document().path(), app.scratch.path("old/p.py"));
}

TEST(MainWindow, AsksBeforeEditsAreLost) {
    WindowFixture app;
    app.open("<b>.py", "a = 1\r\n");
    addComment(app.document());
    app.dialogs.pressButton("Cancel", "&lt;b&gt;.py");
    EXPECT_FALSE(app.window.close());

    app.dialogs.pressButton("Cancel", "Save the changes");
    app.press(Qt::Key_N, Qt::ControlModifier);
    EXPECT_TRUE(app.window.isWindowModified());

    app.dialogs.pressButton("Save", "Save the changes");
    app.press(Qt::Key_N, Qt::ControlModifier);
    EXPECT_EQ(app.scratch.read("<b>.py"), "#\na = 1\r\n");
    EXPECT_TRUE(app.document().path().isEmpty());
}

TEST(MainWindow, AsksBeforeReplacingAnotherApplicationsChanges) {
    WindowFixture app;
    app.open("p.py", "");
    addComment(app.document());
    app.scratch.write("p.py", "theirs");
    for (const auto &[answer, saved] : {std::pair{"Cancel", "theirs"}, {"Replace", "#\n"}}) {
        app.dialogs.pressButton(answer, "has changed");
        app.press(Qt::Key_S, Qt::ControlModifier);
        EXPECT_EQ(app.scratch.read("p.py"), saved);
    }
}

TEST(MainWindow, StaysOpenWhenTheSaveFails) {
    WindowFixture app;
    app.open("gone/p.py", "");
    addComment(app.document());
    ASSERT_TRUE(QDir(app.scratch.path("gone")).removeRecursively());
    app.dialogs.pressButton("Save", "Save the changes");
    app.dialogs.pressButton("OK", "could not be written");
    EXPECT_FALSE(app.window.close());
}

TEST(MainWindow, SaveTakesInAFieldThatIsStillBeingTyped) {
    WindowFixture app;
    app.open("p.py",
             "from pyspark import SparkContext\nsc = SparkContext()\nprint(sc.parallelize([1]).take(1))\n");
    app.activate();
    const BuildDriver user(app.workspace().buildPage());
    user.click(user.block("take"));
    user.fill("How many", "42");
    user.press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_THAT(app.scratch.read("p.py"), testing::HasSubstr("take(42)"));
}

TEST(MainWindow, AFileThatCannotBeOpenedLeavesTheProgramOpen) {
    WindowFixture app;
    app.open("p.py", "a = 1\n");
    app.dialogs.pressButton("OK", "absent.py");
    EXPECT_FALSE(app.window.openFile(app.scratch.path("absent.py")));
    EXPECT_EQ(app.document().text(), "a = 1\n");
}

TEST(MainWindow, OpensAProgramDroppedOnTheCanvas) {
    WindowFixture app;
    app.press(Qt::Key_N, Qt::ControlModifier);
    app.activate();
    const QString path = app.scratch.write("dropped.py", "a = 1\n");
    const BuildDriver user(app.workspace().buildPage());
    ASSERT_TRUE(user.dropFile(path, user.emptySpot()));
    EXPECT_TRUE(becomesTrue([&] { return app.document().path() == path; }));
    EXPECT_EQ(recentFiles(), QStringList{path});
}

TEST(MainWindow, CoresEditsTheProgramsOwnMaster) {
    WindowFixture app;
    app.open("p.py", "from pyspark import SparkContext\nsc = SparkContext('local[3]')\n");
    const QAbstractButton &cores = app.button("Cores  3");
    app.chooseFrom("Cores", "8 cores");
    EXPECT_THAT(app.document().text(), testing::HasSubstr("local[8]"));
    EXPECT_EQ(cores.text(), "Cores  8");
    app.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(becomesTrue([&] { return cores.text() == "Cores  3"; }));
}

TEST(MainWindow, CancelStopsAnEndlessTask) {
    WindowFixture app;
    app.open("p.py", "from pyspark import SparkContext\n"
                     "def spin(n):\n    while True:\n        pass\n"
                     "SparkContext().parallelize([1], 1).map(spin).collect()\n");
    app.press(Qt::Key_R, Qt::ControlModifier);
    const Document::TracePtr trace = app.document().runTrace();
    ASSERT_TRUE(becomesTrue(
        [&] { return !trace->tasks.empty() && trace->tasks[0].state == trace::Task::State::Running; }));

    QAbstractButton &runButton = app.button("Cancel");
    app.click(runButton);
    ASSERT_TRUE(becomesTrue([&] { return !app.document().isRunning(); }));
    EXPECT_EQ(trace->outcome, trace::Trace::Outcome::Cancelled);
    EXPECT_EQ(trace->tasks[0].state, trace::Task::State::Cancelled);
    EXPECT_EQ(runButton.text(), "Run");
}

} // namespace
} // namespace stagelight
