// Takes the manual's pictures of the real window, for scripts/write-pictures. Each test leaves NAME.png, or
// the frames of an animation, in the working folder.

#include "engine/trace/Narration.h"
#include "tests/ui/window/WindowFixture.h"
#include "ui/build/BuildModel.h"
#include "ui/build/BuildPage.h"
#include "ui/compare/ComparePage.h"
#include "ui/document/SamplesFolder.h"
#include "ui/graph/LayoutProcess.h"
#include "ui/lessons/LessonPage.h"
#include "ui/lessons/Tour.h"

#include <QAnimationDriver>
#include <QStyleHints>
#include <QVariantAnimation>

namespace stagelight {
namespace {

/// The clock of every animation. It moves only when told, so the frames do not depend on the computer's
/// speed.
class StopMotion final : public QAnimationDriver {
public:
    StopMotion() {
        install();
        endless.setLoopCount(-1);
        endless.setStartValue(0);
        endless.setEndValue(1);
        endless.start();
    }

    qint64 elapsed() const override { return now; }
    void pass(int milliseconds) {
        QApplication::processEvents();
        now += milliseconds;
        advance();
        QApplication::processEvents();
    }

private:
    QVariantAnimation endless; ///< Qt would reset the clock between animations.
    qint64 now = 0;
};

struct ManualPictures : testing::Test, WindowFixture {
    ManualPictures() { QGuiApplication::styleHints()->setCursorFlashTime(0); }

    void openSample(const QString &name) { ASSERT_TRUE(window.openFile(samplesFolder() + u'/' + name)); }

    void runSample(const QString &name) {
        openSample(name);
        run();
        ASSERT_TRUE(becomesTrue([this] { return playback().recording()->replay.end().moment > 0; }));
        playback().refresh();
        playback().seek({});
    }

    /// Goes on to the first step whose narration has these words.
    void seekWords(std::string_view words) const {
        while (trace::narrate(playback().instant()).text().find(words) == std::string::npos) {
            ASSERT_FALSE(playback().isAtEnd()) << "no step says " << words;
            playback().seek(
                playback().recording()->replay.next(playback().instant().position(), trace::Grain::Operator));
        }
    }

    /// Waits until no layout is awaited, and the window has stopped changing.
    QImage settled() {
        constexpr int sameInARow = 5;
        QImage shown;
        int same = 0;
        EXPECT_TRUE(becomesTrue([&] {
            clock.pass(1000);
            const QImage earlier = std::exchange(shown, window.grab().toImage());
            same = shown == earlier && LayoutProcess::shared().isIdle() ? same + 1 : 0;
            return same == sameInARow;
        }));
        return shown;
    }

    void take(const QString &name) { EXPECT_TRUE(settled().save(name + ".png")); }

    StopMotion clock;
};

TEST_F(ManualPictures, Build) {
    openSample("word_count.py");
    ASSERT_TRUE(becomesTrue([this] { return !document().isRunning() && document().isPreviewCurrent(); }));
    workspace().showPage(Workspace::Page::Build);
    workspace().buildPage().model().select(3);
    take("build");
}

TEST_F(ManualPictures, Watch) {
    runSample("word_count.py");
    seekWords("Equal keys now share");
    take("watch");
    playback().follow("be");
    take("follow");
}

TEST_F(ManualPictures, Plan) {
    runSample("lessons/15_optimizer.py");
    click(button("Explore"));
    playback().seek({});
    seekWords("PushDownPredicates");
    take("plan");
}

TEST_F(ManualPictures, Lesson) {
    openSample("lessons/06_reduce_or_group.py");
    run();
    const Tour &tour = workspace().lessonPage().tour();
    ASSERT_TRUE(becomesTrue([&] { return tour.page() != nullptr; }));
    for (int turns = 0; tour.index() < 2 || !tour.isAsking(); ++turns) {
        ASSERT_LT(turns, 20);
        press(Qt::Key_PageDown);
    }
    take("lesson");
}

TEST_F(ManualPictures, Compare) {
    click(button("Seven ways"));
    ASSERT_TRUE(becomesTrue([this] { return !workspace().comparePage().comparison().isBusy(); }));
    take("compare");
}

TEST_F(ManualPictures, Chart) {
    runSample("word_count.py");
    workspace().showPage(Workspace::Page::Chart);
    take("chart");
}

/// The frames are named replay-NUMBER-HUNDREDTHS.png, after how long each shows.
TEST_F(ManualPictures, Replay) {
    constexpr int frameTime = 7;
    constexpr int readingTime = 170;
    runSample("word_count.py");
    seekWords("Job 1");
    int frames = 0;
    const auto keep = [&](const QImage &frame, int hundredths) {
        EXPECT_TRUE(frame.save(QString("replay-%1-%2.png").arg(1000 + frames++).arg(hundredths)));
    };
    for (bool isMerged = false; !isMerged;) {
        ASSERT_FALSE(playback().isAtEnd());
        playback().stepForward(trace::Grain::Operator);
        isMerged = trace::narrate(playback().instant()).text().starts_with("Equal keys now share");
        while (playback().instant().step() && playback().motion()) {
            clock.pass(frameTime * 10);
            keep(window.grab().toImage(), frameTime);
        }
        keep(settled(), isMerged ? 2 * readingTime : readingTime);
    }
}

} // namespace
} // namespace stagelight
