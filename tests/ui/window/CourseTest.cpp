#include "ui/window/Course.h"

#include "tests/ui/window/WindowFixture.h"
#include "ui/document/DiskFiles.h"
#include "ui/lessons/BlockEditor.h"
#include "ui/lessons/LessonPage.h"
#include "ui/lessons/Presentation.h"
#include "ui/lessons/ProseArea.h"
#include "ui/lessons/SingleView.h"
#include "ui/lessons/Tour.h"
#include "ui/watch/panels/BreakButton.h"
#include "ui/watch/whatif/WhatIfBar.h"
#include "ui/window/Samples.h"

#include <QLabel>

namespace stagelight {
namespace {

/// The window, with a student at it who has not yet started any exercise.
struct Classroom : WindowFixture {
    Classroom() { qputenv("XDG_DATA_HOME", scratch.path("data").toUtf8()); }
    ~Classroom() { qputenv("XDG_DATA_HOME", dataHome); }

    Tour &tour() const { return workspace().lessonPage().tour(); }

    std::string textOf(const char *name) const {
        return window.findChild<ProseArea *>(name)->toPlainText().toStdString();
    }

    void awaitLesson() const {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        ASSERT_TRUE(becomesTrue([this] { return tour().page() != nullptr; }));
    }

    void start(const QString &title) {
        click(button(title));
        awaitLesson();
    }

    void type(const QString &text) {
        activate();
        QTest::keyClicks(QApplication::focusWidget(), text);
    }

    std::string check() {
        press(Qt::Key_Return, Qt::ControlModifier);
        EXPECT_TRUE(becomesTrue([this] { return !textOf("feedback").starts_with("Checking"); }));
        return textOf("feedback");
    }

    Presentation &present() {
        press(Qt::Key_F5);
        EXPECT_TRUE(becomesTrue([this] { return window.findChild<Presentation *>() != nullptr; }));
        auto &shown = *window.findChild<Presentation *>();
        shown.activateWindow();
        EXPECT_TRUE(QTest::qWaitForWindowActive(&shown));
        return shown;
    }

    QByteArray dataHome = qgetenv("XDG_DATA_HOME");
};

TEST(Course, EveryLessonPlaysToItsEndAndLeadsToTheNext) {
    Classroom room;
    const std::vector<Sample> course = findSamples(Shelf::Lessons);
    ASSERT_EQ(course.size(), 15);
    room.start(course.front().title);
    for (const Sample &lesson : course) {
        SCOPED_TRACE(lesson.title.toStdString());
        ASSERT_EQ(room.document().path(), lesson.path);
        int questions = 0;
        for (int index = 0; index < std::ssize(room.tour().pages()); ++index) {
            ASSERT_EQ(room.tour().index(), index);
            const teaching::Page &page = *room.tour().page();
            ASSERT_FALSE(page.mistake) << page.mistake->message;
            EXPECT_EQ(room.playback().instant().position(), page.position);
            EXPECT_EQ(room.textOf("lessonText").starts_with("Right"), !page.answer.empty());
            EXPECT_EQ(isCompleted(lesson.path), room.tour().isAtLastPage());
            if (room.tour().isAsking()) {
                ++questions;
                EXPECT_LE(page.position, room.tour().pages()[index + 1].position);
                room.type(QString::fromStdString(room.tour().pages()[index + 1].answer));
            }
            if (!room.tour().isAtLastPage()) {
                room.press(Qt::Key_Return);
            }
        }
        EXPECT_GT(questions, 0);
        room.press(Qt::Key_Return);
        room.awaitLesson();
    }
    EXPECT_EQ(room.document().displayName(),
              QFileInfo(findSamples(Shelf::Exercises).front().path).fileName());
}

TEST(Course, EveryExerciseCanBeSolvedAndNoneIsSolvedAlready) {
    Classroom room;
    const std::vector<Sample> exercises = findSamples(Shelf::Exercises);
    ASSERT_EQ(exercises.size(), 5);
    for (const Sample &exercise : exercises) {
        SCOPED_TRACE(exercise.title.toStdString());
        room.start(exercise.title);
        for (int index = 0; index < std::ssize(room.tour().pages()); ++index) {
            EXPECT_FALSE(isCompleted(exercise.path));
            EXPECT_THAT(room.check(), testing::StartsWith("Not yet.\n"));
            auto &editor = *room.window.findChild<BlockEditor *>();
            editor.selectAll();
            editor.insertPlainText(QString::fromStdString(room.tour().task()->solution.value()).chopped(1));
            EXPECT_THAT(room.check(), testing::EndsWith("Solved: the result is right."));
            room.press(Qt::Key_PageDown);
        }
        EXPECT_TRUE(isCompleted(exercise.path));
        room.click(room.button("Gallery"));
        EXPECT_EQ(readProgramFile(exercise.path), exercise.text);
    }
}

TEST(Course, WorkOnAnExerciseIsThereTheNextTime) {
    Classroom room;
    room.start("Count the words");
    room.type(".map(len)");
    room.click(room.button("Gallery"));
    room.start("Count the words");
    EXPECT_EQ(room.window.findChild<BlockEditor *>()->toPlainText(), "words = lines.map(len)");
}

TEST(Course, AnswersFollowAChangedProgram) {
    Classroom room;
    room.start("Partitions and tasks");
    room.press(Qt::Key_PageDown);
    const auto at = static_cast<std::uint32_t>(room.document().text().find(", 4)") + 2);
    room.document().apply("Edit", {{{at, at + 1}, "6"}});
    room.run();
    room.type("4");
    room.press(Qt::Key_Return);
    EXPECT_THAT(room.textOf("lessonText"), testing::StartsWith("You said 4. The answer is 6."));
}

TEST(Course, AnOpenQuestionShowsNeitherNarrationNorTheWayToWatch) {
    Classroom room;
    room.start("Partitions and tasks");
    room.click(room.button("Explore"));
    EXPECT_TRUE(room.workspace().watchPage().isVisible());
    room.press(Qt::Key_End);
    room.click(room.button("Back to the"));
    EXPECT_EQ(room.playback().instant().position(), room.tour().page()->position);

    room.press(Qt::Key_PageDown);
    ASSERT_TRUE(room.tour().isAsking());
    EXPECT_FALSE(room.workspace().watchPage().isVisible());
    EXPECT_THROW(room.button("Explore"), std::invalid_argument);
    EXPECT_FALSE(
        room.window.findChild<SingleView *>("lessonView")->findChild<QLabel *>("viewNarration")->isVisible());
}

TEST(Course, AFollowedRecordSaysWhyItIsInItsPartition) {
    Classroom room;
    room.start("Hashing and the shuffle");
    room.tour().turnTo(3);
    const QLabel &line =
        *room.window.findChild<SingleView *>("lessonView")->findChild<QLabel *>("viewNarration");
    const QString narration = line.text();
    room.playback().follow("10");
    EXPECT_THAT(line.text().toStdString(), testing::HasSubstr("portable_hash(10)"));
    room.playback().follow(std::nullopt);
    EXPECT_EQ(line.text(), narration);
}

TEST(Course, ALessonsTextStaysText) {
    Classroom room;
    room.open(
        "own.py",
        "# @lesson <i>T</i>\nprint('<b>x</b>')\n# @stop end\n# <u>a</u> & `<p>` {printed}\n# @stop at x\n");
    room.run();
    EXPECT_EQ(room.textOf("lessonText"), "<u>a</u> & <p> <b>x</b>");
    room.press(Qt::Key_PageDown);
    EXPECT_THAT(room.textOf("lessonText"), testing::StartsWith("Line 5, column 12: LessonError"));
}

TEST(Present, AClickerStepsThroughAnyRunAndEscapeLeavesWatchThere) {
    Classroom room;
    ASSERT_TRUE(room.window.openFile(samplesFolder() + "/word_count.py"));
    const QPointer<Presentation> shown = &room.present();
    EXPECT_TRUE(shown->isFullScreen());
    EXPECT_TRUE(room.playback().isAtStart());
    const auto press = [&](Qt::Key key) { QTest::keyClick(shown->windowHandle(), key); };
    press(Qt::Key_PageDown);
    const trace::Position second = room.playback().instant().position();
    const std::string narration = room.textOf("presentedText");
    EXPECT_TRUE(room.playback().motion());
    press(Qt::Key_M);
    press(Qt::Key_PageDown);
    EXPECT_FALSE(room.playback().motion());
    EXPECT_NE(room.textOf("presentedText"), narration);

    const QWidget &text = *shown->findChild<ProseArea *>();
    const int size = text.font().pixelSize();
    press(Qt::Key_Plus);
    EXPECT_GT(text.font().pixelSize(), size);
    press(Qt::Key_BracketRight);
    EXPECT_EQ(room.playback().speedFactor(), 2);
    press(Qt::Key_PageUp);
    press(Qt::Key_Escape);
    EXPECT_TRUE(becomesTrue([&] { return shown.isNull(); }));
    EXPECT_EQ(room.playback().instant().position(), second);
    EXPECT_EQ(room.playback().speedFactor(), 1);
}

TEST(Present, BreaksTheRunAndAsksWhatIfFromTheKeyboard) {
    Classroom room;
    ASSERT_TRUE(room.window.openFile(samplesFolder() + "/word_count.py"));
    const QPointer<Presentation> shown = &room.present();
    const auto press = [&](Qt::Key key) { QTest::keyClick(shown->windowHandle(), key); };
    const auto firstPartitions = [&] { return room.document().runTrace()->operators.front().partitions; };
    for (const Qt::Key key : {Qt::Key_W, Qt::Key_5, Qt::Key_Return}) {
        press(key);
    }
    EXPECT_TRUE(becomesTrue([&] { return firstPartitions() == 5; }));

    QMenu *faults = shown->findChild<BreakButton *>()->menu();
    bool isOffered = false;
    QObject::connect(
        faults, &QMenu::aboutToShow, faults, [&] { isOffered = faults->close(); }, Qt::QueuedConnection);
    press(Qt::Key_B);
    EXPECT_TRUE(becomesTrue([&] { return isOffered; }));

    shown->close();
    ASSERT_TRUE(becomesTrue([&] { return shown.isNull(); }));
    EXPECT_TRUE(room.workspace().watchPage().findChild<WhatIfBar *>()->isVisible());
    EXPECT_EQ(firstPartitions(), 5);
}

TEST(Present, ALessonAsksBeforeItReveals) {
    Classroom room;
    room.start("Laziness");
    Presentation &shown = room.present();
    EXPECT_THAT(room.textOf("presentedText"), testing::EndsWith("so far?"));
    EXPECT_EQ(shown.findChild<SingleView *>()->shownView(), teaching::View::Code);
    QTest::keyClick(shown.windowHandle(), Qt::Key_PageDown);
    EXPECT_THAT(room.textOf("presentedText"), testing::StartsWith("The answer is 0."));
    EXPECT_EQ(shown.findChild<SingleView *>()->shownView(), teaching::View::Lineage);
}

} // namespace
} // namespace stagelight
