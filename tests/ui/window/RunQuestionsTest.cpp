#include "tests/ui/window/WindowFixture.h"
#include "ui/theme/ElidedLabel.h"
#include "ui/window/FileRemedies.h"
#include "ui/window/InputPrompt.h"

#include <QClipboard>
#include <QDirIterator>

namespace stagelight {
namespace {

bool offersRemedy(const WindowFixture &app) {
    return app.workspace().findChild<FileRemedies *>()->isVisible();
}

/// Waits for the program to ask, and returns the question.
QString nextQuestion(const WindowFixture &app) {
    const auto *prompt = app.workspace().findChild<InputPrompt *>();
    EXPECT_TRUE(becomesTrue([&] { return prompt->isVisible() || !app.document().isRunning(); }));
    return prompt->findChild<ElidedLabel *>()->text();
}

void typeAnswer(WindowFixture &app, std::string_view line) {
    for (const char each : line) {
        QTest::keyClick(app.window.windowHandle(), each);
    }
    app.press(Qt::Key_Return);
}

TEST(FileRemedies, ReplacesOldOutputAndKeepsItInTheTrash) {
    WindowFixture app;
    app.scratch.write("out/part-00007", "old\n");
    app.open("p.py", "sc.parallelize(['new'], 1).saveAsTextFile('out')\nprint('saved')\n");
    EXPECT_EQ(app.run(), "");
    app.click(app.button("Re&place"));
    EXPECT_EQ(app.outputOfRun(), "saved\n");
    EXPECT_FALSE(offersRemedy(app));
    EXPECT_EQ(app.scratch.read("out/part-00000"), "new\n");
    EXPECT_TRUE(QDirIterator(qEnvironmentVariable("XDG_DATA_HOME") + "/stagelight/trash", {"part-00007"},
                             QDir::Files, QDirIterator::Subdirectories)
                    .hasNext());
}

TEST(FileRemedies, LeavesAFolderThatGainsTheUsersOwnFile) {
    WindowFixture app;
    app.scratch.write("out/part-00000", "old\n");
    app.open("p.scala", "sc.parallelize(1 to 3).saveAsTextFile(\"out\")\n");
    app.run();
    app.scratch.write("out/essay.txt", "mine");
    app.click(app.button("Re&place"));
    app.outputOfRun();
    EXPECT_FALSE(offersRemedy(app));
    EXPECT_EQ(app.scratch.read("out/essay.txt"), "mine");
}

TEST(FileRemedies, AsksForAMissingInputAndEditsItsPath) {
    for (const auto &[name, text] :
         {std::pair{"p.py", "path = 'C:/course/u.data'\nprint(sc.textFile(path).first())\n"},
          {"p.py", "print(open('u.data').read())\n"},
          {"p.scala", "println(sc.textFile(\"file:///course/u.data\").first())\n"},
          {"p.scala", "println(scala.io.Source.fromFile(\"../u.data\").mkString)\n"}}) {
        SCOPED_TRACE(text);
        WindowFixture app;
        app.open(name, text);
        app.run();
        ASSERT_TRUE(offersRemedy(app));
        app.dialogs.chooseFile(app.scratch.write("in/mine.txt", "found"));
        app.press(Qt::Key_C, Qt::AltModifier);
        ASSERT_TRUE(becomesTrue([&] { return app.document().isModified(); }));
        EXPECT_THAT(app.document().text(), testing::HasSubstr("\"in/mine.txt\""));
        EXPECT_EQ(app.outputOfRun(), "found\n");
        app.press(Qt::Key_Z, Qt::ControlModifier);
        EXPECT_EQ(app.document().text(), text);
    }
}

TEST(FileRemedies, NeverAsksForAFileToWriteOrDelete) {
    for (const char *text : {"open('absent/a.txt', 'w')\n", "import os\nos.remove('a.txt')\n"}) {
        WindowFixture app;
        app.open("p.py", text);
        app.run();
        EXPECT_EQ(app.document().problem().value_or(Problem()).diagnostic.name, "FileNotFoundError");
        EXPECT_FALSE(offersRemedy(app));
    }
}

TEST(InputPrompt, AnswersARunButNoPreview) {
    WindowFixture app;
    app.open("p.py", "import sys\nname = input('Name? ')\nprint([name, sys.stdin.read()])\n");
    ASSERT_TRUE(becomesTrue([&] { return app.document().isPreviewCurrent(); }));
    app.press(Qt::Key_R, Qt::ControlModifier);
    EXPECT_EQ(nextQuestion(app), "Name?");
    typeAnswer(app, "a rose 1");
    EXPECT_THAT(nextQuestion(app).toStdString(), testing::HasSubstr("waiting"));
    typeAnswer(app, "");
    nextQuestion(app);
    app.click(app.button("End the input"));
    EXPECT_EQ(app.outputOfRun(), "Name? a rose 1\n\n['a rose 1', '\\n']\n");
}

TEST(InputPrompt, CancelEndsAProgramThatWaits) {
    WindowFixture app;
    app.open("p.scala", "println(scala.io.StdIn.readLine(\"Word: \"))\n");
    app.press(Qt::Key_R, Qt::ControlModifier);
    EXPECT_EQ(nextQuestion(app), "Word:");
    app.click(app.button("Cancel"));
    EXPECT_EQ(app.outputOfRun(), "Word: ");
    EXPECT_EQ(app.document().runTrace()->outcome, trace::Trace::Outcome::Cancelled);
    EXPECT_FALSE(app.workspace().findChild<InputPrompt *>()->isVisible());
}

TEST(PastedExample, RunsFromTheCanvasAndKeepsItsDataWhenSaved) {
    WindowFixture app;
    app.click(app.button("New Scala"));
    QGuiApplication::clipboard()->setText("println(sc.textFile(\"/input/humpty.txt\").count())");
    app.press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_EQ(app.run(), "4\n");

    app.dialogs.chooseFile(app.scratch.path("mine.scala"));
    app.press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_THAT(app.scratch.read("data/humpty.txt"), testing::StartsWith("Humpty"));
    EXPECT_EQ(app.run(), "4\n");

    app.open("other.py", "sc.textFile('/input/jack.txt').count()");
    app.run();
    EXPECT_TRUE(offersRemedy(app));
}

} // namespace
} // namespace stagelight
