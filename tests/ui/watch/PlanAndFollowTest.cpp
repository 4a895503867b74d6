#include "tests/ui/watch/WatchFixture.h"

#include <QComboBox>
#include <QLineEdit>

namespace stagelight {
namespace {

using testing::HasSubstr;

TEST_F(WatchPageTest, TheCentreTurnsToThePlanAndStepsThroughItBothWays) {
    watch(programs::query);
    while (page->currentView() != WatchView::Plan && !page->playback().isAtEnd()) {
        press(Qt::Key_Right);
    }
    EXPECT_THAT(narration(), HasSubstr("as written"));
    clickOn(board(), "Physical plan");
    EXPECT_EQ(shown(board(), "Exchange hashpartitioning").size(), 3U);
    press(Qt::Key_Left);
    EXPECT_TRUE(page->playback().motion());
    EXPECT_TRUE(shown(board(), "Exchange").empty());
}

TEST_F(WatchPageTest, APlanNodeLeadsToItsCodeAndItsRows) {
    watch(std::string(programs::query) + "towns.collect()\n");
    press(Qt::Key_5);
    clickOn(board(), "Aggregate");
    EXPECT_THAT(std::string(document->source().text(document->selection().value_or(Span()))),
                HasSubstr("count()"));
    press(Qt::Key_End);
    auto &queries = named<QComboBox>("Query");
    EXPECT_EQ(queries.currentText(), "Query 2 of 2: collect, line 9");
    QTest::keyClick(&queries, Qt::Key_Up);
    clickOn(board(), "Physical plan");
    clickOn(board(), "Show the rows of SortMergeJoin");
    EXPECT_THAT(narration(), HasSubstr("SortMergeJoin walks"));
    EXPECT_NE(page->currentView(), WatchView::Plan);
}

TEST_F(WatchPageTest, TheKeyboardChoosesARecordToFollow) {
    scratch.write("rhyme.txt", "hey diddle\nthe cat\n");
    watch("sc.textFile('rhyme.txt', 1).flatMap(str.split).collect()\n");
    seek(trace::Step::Role::Transform);
    const trace::Position before = position();
    for (const Qt::Key key : {Qt::Key_F, Qt::Key_Down, Qt::Key_Right, Qt::Key_Down, Qt::Key_Return}) {
        press(key);
    }
    EXPECT_EQ(position(), before);
    EXPECT_THAT(label("placement"), testing::AllOf(HasSubstr("'the'"), HasSubstr("rhyme.txt, line 2")));
    clickOn(named<DrawingView>("The followed record's journey"), "Go to textFile");
    EXPECT_THAT(narration(), HasSubstr("reads its own part"));
}

TEST_F(WatchPageTest, FollowingAKeyThatWasNotKeptRunsAgainForIt) {
    watch(programs::manyRecords);
    seek(trace::Step::Role::Merge);
    const std::string step = narration();
    press(Qt::Key_K);
    QTest::keyClicks(&named<QLineEdit>("Key to follow"), "2871");
    press(Qt::Key_Return);
    EXPECT_TRUE(document->isRerunning());
    awaitRun();
    EXPECT_EQ(narration(), step);
    EXPECT_THAT(label("placement"), HasSubstr("portable_hash(2871) is 2871, and that mod 2 is 1"));
    EXPECT_EQ(shown(board(), "(2871, 8)").size(), 1U);
}

TEST_F(WatchPageTest, ARerunKeepsLuckAnswersAndEarlierChangesAndMaySaveAgain) {
    open("import random\nprint(random.random(), input())\nsc.parallelize([1]).saveAsTextFile('out')\n");
    document->run();
    ASSERT_TRUE(becomesTrue([&] { return document->isAsking(); }));
    document->answer("typed");
    awaitRun();
    press(Qt::Key_End);
    const std::string printed = output();
    document->rerun([](RunRequest &request) { request.followed = "1"; });
    awaitRun();
    const Document::TracePtr first = document->runTrace();
    document->rerun([](RunRequest &request) { request.conf["spark.app.name"] = "again"; });
    awaitRun();
    EXPECT_NE(document->runTrace(), first);
    EXPECT_EQ(document->runTrace()->outcome, trace::Trace::Outcome::Finished);
    EXPECT_EQ(document->runRequest().value_or(RunRequest()).followed, "1");
    EXPECT_EQ(output(), printed);
    EXPECT_EQ(page->playback().recording()->trace, document->runTrace());
}

} // namespace
} // namespace stagelight
