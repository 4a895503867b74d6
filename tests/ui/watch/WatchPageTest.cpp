#include "tests/ui/watch/WatchFixture.h"
#include "ui/document/CodeEditor.h"
#include "ui/watch/panels/Scrubber.h"

#include <QMenu>
#include <QTabBar>

#include <set>

namespace stagelight {
namespace {

using testing::HasSubstr;

TEST_F(WatchPageTest, StepsToTheEndAndBackFromTheKeyboard) {
    watch(programs::wordCount);
    std::vector<std::string> told{narration()};
    std::set<WatchView> views;
    while (!page->playback().isAtEnd()) {
        press(Qt::Key_Right);
        told.push_back(narration());
        views.insert(page->currentView());
    }
    EXPECT_THAT(output(), HasSubstr("[('to', 5), "));
    EXPECT_THAT(views, testing::ElementsAre(WatchView::Records, WatchView::Shuffle, WatchView::Sort));
    for (; !told.empty(); told.pop_back()) {
        EXPECT_EQ(narration(), told.back());
        press(Qt::Key_Left);
    }
    EXPECT_EQ(output(), "Nothing printed yet.");
    EXPECT_FALSE(button("Back")->isEnabled());
}

TEST_F(WatchPageTest, BreakingARunGoesToTheFaultAndMendingUndoesIt) {
    watch(programs::wordCount);
    const auto tasks = [&] { return document->runTrace()->tasks.size(); };
    const std::size_t healthy = tasks();
    const auto choose = [&](int entry) {
        QMenu &menu = *named<QPushButton>("Break it").menu();
        emit menu.aboutToShow();
        QAction *action = menu.actions().at(entry);
        (action->menu() ? action->menu()->actions().at(1) : action)->trigger();
        ASSERT_TRUE(becomesTrue([&] { return !document->isRerunning(); }));
    };
    choose(2);
    EXPECT_THAT(narration(), HasSubstr("What partition 1 wrote for reduceByKey's shuffle is lost"));
    choose(0);
    EXPECT_THAT(narration(), HasSubstr("The task for partition 1 fails"));
    EXPECT_EQ(tasks(), healthy + 2);
    EXPECT_NE(button("Broken (2)"), nullptr);
    press(Qt::Key_End);
    EXPECT_THAT(output(), HasSubstr("[('to', 5), "));
    choose(4);
    EXPECT_EQ(tasks(), healthy);
}

TEST_F(WatchPageTest, BreakItStaysWhileAKeyIsFollowed) {
    watch(programs::wordCount);
    for (const std::optional<std::string> &key : {std::optional<std::string>("be"), {}}) {
        page->playback().follow(key);
        EXPECT_TRUE(becomesTrue([&] { return named<QPushButton>("Break it").isVisible(); }));
    }
}

TEST_F(WatchPageTest, AdviceLeadsToItsCall) {
    watch("sc.parallelize([(1, 2), (1, 3)]).groupByKey().mapValues(sum).collect()");
    click("Advice: could combine");
    QTest::keyClick(button("Could combine: groupByKey"), Qt::Key_Return);
    const Span selected = document->selection().value();
    EXPECT_THAT(document->text().substr(selected.begin, selected.size()), HasSubstr("groupByKey"));
}

TEST_F(WatchPageTest, KeysChooseTheStepSize) {
    watch(programs::wordCount);
    const trace::Replay &replay = page->playback().recording()->replay;
    press(Qt::Key_PageDown);
    EXPECT_EQ(position().moment, replay.jobExtent(0).last);
    press(Qt::Key_S);
    click("Back");
    EXPECT_EQ(position().moment, replay.stageExtent(0).last);
    press(Qt::Key_R);
    press(Qt::Key_Left);
    ASSERT_TRUE(page->playback().instant().record());
    press(Qt::Key_F);
    EXPECT_NE(button("Follow: "), nullptr);
    press(Qt::Key_Escape);
    EXPECT_EQ(button("Follow: "), nullptr);
}

TEST_F(WatchPageTest, PlaysToTheEndAndStops) {
    watch("print(sc.parallelize([1, 2]).count())\n");
    press(Qt::Key_J);
    page->playback().setSpeed(8);
    press(Qt::Key_Space);
    EXPECT_NE(button("Pause"), nullptr);
    ASSERT_TRUE(becomesTrue([&] { return page->playback().isAtEnd(); }));
    EXPECT_NE(button("Play"), nullptr);
    EXPECT_EQ(output(), "2");
}

TEST_F(WatchPageTest, TheScrubberGoesWhereItIsClicked) {
    watch(programs::wordCount);
    auto *scrubber = page->findChild<Scrubber *>();
    QTest::mouseClick(scrubber, Qt::LeftButton);
    EXPECT_NEAR(position().moment, scrubber->maximum() / 2.0, 1);
    QTest::mouseClick(scrubber, Qt::LeftButton, {}, {scrubber->width() - 1, 10});
    EXPECT_TRUE(page->playback().isAtEnd());
}

TEST_F(WatchPageTest, APickedTabStaysUntilFollowingResumes) {
    watch(programs::wordCount);
    auto &tabs = named<QTabBar>("View");
    QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(3).center());
    seek(trace::Step::Role::Receive);
    EXPECT_EQ(page->currentView(), WatchView::Timeline);
    click("Follows the step");
    EXPECT_EQ(page->currentView(), WatchView::Shuffle);
}

TEST_F(WatchPageTest, RecordsAppearWithTheirStepAndCanBeFollowed) {
    watch(programs::wordCount);
    seek(trace::Step::Role::Receive);
    EXPECT_TRUE(shown(board(), "('see', 3)").empty());
    press(Qt::Key_Right);
    EXPECT_TRUE(page->playback().motion());
    clickOn(board(), "('see', 3)");
    EXPECT_EQ(page->playback().followed(), "see");
    click("Follow: “see”");
    EXPECT_FALSE(page->playback().followed());
}

TEST_F(WatchPageTest, MoreShowsAllRecordsButPaintsOnlyThoseInView) {
    watch("print(sc.parallelize(range(1000), 1).count())\n");
    seek(trace::Step::Role::Read);
    clickOn(board(), "1,000 records in all");
    EXPECT_TRUE(button("All records")->isChecked());
    EXPECT_TRUE(shown(board(), "999").empty());
    press(Qt::Key_R);
    press(Qt::Key_Left);
    EXPECT_EQ(shown(board(), "999").size(), 1U);
    EXPECT_TRUE(shown(board(), "100").empty());
}

TEST_F(WatchPageTest, ALineageNodeSelectsItsCall) {
    watch(programs::wordCount);
    press(Qt::Key_End);
    clickOn(named<DrawingView>("Lineage graph"), "reduceByKey");
    ASSERT_TRUE(document->selection());
    EXPECT_THAT(std::string(document->source().text(*document->selection())),
                HasSubstr("reduceByKey(lambda"));
}

TEST_F(WatchPageTest, TheProgramShowsValuesOnceTheyAreKnown) {
    watch(programs::cached);
    const auto *editor = page->findChild<CodeEditor *>();
    EXPECT_TRUE(editor->annotations().empty());
    click("Skip to the end");
    ASSERT_EQ(editor->annotations().size(), 1U);
    EXPECT_EQ(editor->annotations().front().text, "6");
}

TEST_F(WatchPageTest, AFailedRunOpensAtItsFailure) {
    open(programs::failing);
    document->run();
    ASSERT_TRUE(becomesTrue([&] { return !document->isRunning(); }));
    EXPECT_THAT(output(), HasSubstr("starting\nLine 4, column 72: ValueError"));
    EXPECT_THAT(output(), HasSubstr("In map, in partition 1, on the record 'three'"));
    EXPECT_EQ(shown(board(), "fails on 'three'").size(), 1U);
}

TEST_F(WatchPageTest, AnEditOffersToRunAgain) {
    watch("print(1)\n");
    EXPECT_EQ(button("Run again"), nullptr);
    const auto end = static_cast<std::uint32_t>(document->text().size());
    document->apply("Add a line", {{.span = {end, end}, .replacement = "print(2)\n"}});
    click("Run again");
    ASSERT_TRUE(becomesTrue([&] { return !document->isRunning(); }));
    press(Qt::Key_End);
    EXPECT_EQ(output(), "1\n2");
    EXPECT_EQ(button("Run again"), nullptr);
}

TEST_F(WatchPageTest, FollowsALongRunUntilItIsCancelled) {
    open("def spin(n):\n    while True:\n        pass\nsc.parallelize([1, 2], 2).map(spin).count()\n");
    document->run();
    ASSERT_TRUE(becomesTrue([&] { return narration().starts_with("Stage 0 is running"); }));
    EXPECT_EQ(page->currentView(), WatchView::Timeline);
    ASSERT_TRUE(becomesTrue([&] { return !shown(board(), "Stage 0 · P").empty(); }));
    document->cancelRun();
    ASSERT_TRUE(becomesTrue([&] { return !document->isRunning(); }));
    EXPECT_EQ(narration(), "The run was cancelled during stage 0.");
}

} // namespace
} // namespace stagelight
