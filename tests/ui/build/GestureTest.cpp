#include "tests/ui/build/BuildFixture.h"
#include "ui/document/CodeEditor.h"

#include <QComboBox>
#include <QFileDialog>
#include <QMenu>
#include <QSpinBox>
#include <QUndoStack>

namespace stagelight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string shortChain = "lines = sc.parallelize([\"a b\", \"b\"])\n"
                               "result = lines.distinct().glom()\n"
                               "print(result.take(2))\n";
const std::string twoSources = "left = sc.parallelize([\"a\"])\n"
                               "both = left.union(left)\n"
                               "right = sc.parallelize(range(3))\n";

} // namespace

TEST(Gestures, ABlockIsAddedByDraggingDoubleClickingOrTyping) {
    BuildFixture build;
    const BuildDriver &user = build.user;
    user.drag(user.entry("Typed lines"), user.emptySpot());
    user.doubleClick(user.entry("Split into words"));
    user.type("pair\nSum\n");
    user.drag(user.entry("collect"), user.emptySpot());
    EXPECT_THAT(user.titles(),
                ElementsAre("Typed lines", "Split into words", "Pair with 1", "Sum per key", "collect"));
    EXPECT_EQ(build.page.inspector().title(), "collect");

    EXPECT_EQ(build.document.undoStack().count(), 5);
    build.document.undoStack().setIndex(0);
    EXPECT_EQ(build.document.text(), newProgramText());
    EXPECT_TRUE(user.titles().empty());
}

TEST(Gestures, ADropOnAnArrowInsertsAndOnAnOutputBranches) {
    BuildFixture build(shortChain);
    const BuildDriver &user = build.user;
    user.drag(user.entry("Lower case"), user.arrowInto("glom"));
    user.drag(user.entry("count"), user.output("Typed lines") - QPoint(0, 4));
    EXPECT_THAT(build.statements(), HasSubstr(".distinct().map(lambda text: text.lower()).glom()"));
    EXPECT_THAT(build.statements(), testing::EndsWith("print(lines.count())\n"));
}

TEST(Gestures, AHeadingUnfoldsTheRarerBlocks) {
    BuildFixture build(shortChain);
    const BuildDriver &user = build.user;
    const auto recipesTop = [&] { return user.entry("Recipes").y(); };
    const int folded = recipesTop();
    user.click(user.entry("Read"));
    EXPECT_GT(recipesTop(), folded);
    user.click(user.entry("Read"));
    EXPECT_EQ(recipesTop(), folded);
}

TEST(Gestures, ADragCanBeGivenUp) {
    BuildFixture build(shortChain);
    const BuildDriver &user = build.user;
    const QPoint arrow = user.arrowInto("glom");
    user.hold(user.entry("map"), arrow);
    user.press(Qt::Key_Escape);
    user.release(arrow);
    user.drag(user.entry("map"), user.entry("flatMap") + QPoint(0, 20));
    user.drag(user.block("glom"), user.emptySpot());
    EXPECT_EQ(build.statements(), shortChain);
}

TEST(Gestures, BlocksAreReorderedByMouseAndByKeyboard) {
    BuildFixture build(shortChain);
    const BuildDriver &user = build.user;
    user.drag(user.block("glom"), user.arrowInto("distinct"));
    EXPECT_THAT(user.titles(), ElementsAre("Typed lines", "glom", "distinct", "take"));
    user.press(Qt::Key_Down, Qt::AltModifier);
    EXPECT_THAT(user.titles(), ElementsAre("Typed lines", "distinct", "glom", "take"));
}

TEST(Gestures, KeysSelectDuplicateAndDelete) {
    BuildFixture build(shortChain);
    const BuildDriver &user = build.user;
    user.press(Qt::Key_Up);
    user.press(Qt::Key_D, Qt::ControlModifier);
    EXPECT_THAT(user.titles(), ElementsAre("Typed lines", "distinct", "glom", "take", "take"));
    user.press(Qt::Key_Delete);
    EXPECT_EQ(build.statements(), shortChain);

    user.click(user.block("Typed lines"));
    user.press(Qt::Key_Delete);
    EXPECT_THAT(build.labels(), HasSubstr("Other blocks read from this one."));
}

TEST(Gestures, TheContextMenuActsOnTheBlockUnderThePointer) {
    BuildFixture build(shortChain);
    const QPoint point = build.user.block("distinct");
    QTest::mouseClick(build.page.windowHandle(), Qt::RightButton, {}, point);
    auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget());
    ASSERT_NE(menu, nullptr);
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().last()).center());
    EXPECT_THAT(build.user.titles(), ElementsAre("Typed lines", "glom", "take"));
}

TEST(Gestures, ASecondInputIsWiredByDraggingOrChosen) {
    BuildFixture build(twoSources);
    const BuildDriver &user = build.user;
    user.drag(user.output("Numbers"), user.block("union"));
    EXPECT_THAT(build.statements(), testing::EndsWith("range(3))\nboth = left.union(right)\n"));

    auto &choice = dynamic_cast<QComboBox &>(user.field("Second input"));
    EXPECT_EQ(choice.currentText(), "right (Numbers)");
    user.press(Qt::Key_Return);
    user.press(Qt::Key_Up);
    EXPECT_THAT(build.statements(), HasSubstr("left.union(left)"));
}

TEST(Gestures, ATextFileIsDroppedFromTheDesktopOrChosen) {
    BuildFixture build;
    const BuildDriver &user = build.user;
    EXPECT_FALSE(user.dropFile(build.scratch.write("other.py", ""), user.emptySpot()));
    EXPECT_TRUE(user.dropFile(build.scratch.write("data/it's.txt", "a\n"), user.emptySpot()));
    EXPECT_EQ(build.statements(), "lines = sc.textFile(\"data/it's.txt\")\n");

    build.scratch.write("second.txt", "b\n");
    user.drag(user.entry("Text file"), user.block("Text file"));
    auto *dialog = build.page.findChild<QFileDialog *>();
    ASSERT_NE(dialog, nullptr);
    ASSERT_TRUE(QTest::qWaitForWindowActive(dialog));
    QTest::keyClicks(dialog->focusWidget(), "second.txt");
    QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
    EXPECT_EQ(build.statements(), "lines = sc.textFile(\"second.txt\")\n");
}

TEST(Gestures, AFileDialogClosesWhenItsBlockMayHaveGone) {
    BuildFixture build("lines = sc.textFile('a.txt')\n");
    build.user.drag(build.user.entry("Text file"), build.user.block("Text file"));
    const auto *dialog = build.page.findChild<QFileDialog *>();
    ASSERT_TRUE(dialog && dialog->isVisible());
    build.page.model().remove(0);
    EXPECT_FALSE(dialog->isVisible());
}

TEST(Gestures, ScrollingPastAFieldLeavesItAlone) {
    BuildFixture build("sc.parallelize(range(1, 21))\n");
    build.user.click(build.user.block("Numbers"));
    auto &last = dynamic_cast<QSpinBox &>(build.user.field("Last number"));
    QWheelEvent turn({5, 5}, last.mapToGlobal(QPointF(5, 5)), {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&last, &turn);
    EXPECT_EQ(last.value(), 20);
}

TEST(Gestures, FieldsNeedNoCode) {
    BuildFixture build("ranked = sc.parallelize([\"a\"]).sortByKey()\nprint(ranked.take(2))\n");
    const BuildDriver &user = build.user;
    user.click(user.block("Typed lines"));
    user.fill("Lines", "say \"hi\"\nbye");
    user.click(user.block("Sort by key"));
    user.chooseTab("Direction", 1);
    user.fill("Partitions", "3\n");
    user.press(Qt::Key_Escape);
    user.press(Qt::Key_F2);
    user.type("best\n");
    user.click(user.block("take"));
    user.fill("How many", "7\n");
    EXPECT_EQ(build.statements(), "best = sc.parallelize([\n    \"say \\\"hi\\\"\",\n    \"bye\",\n"
                                  "]).sortByKey(ascending=False, numPartitions=3)\nprint(best.take(7))\n");
}

TEST(Gestures, AFunctionTakesEffectOnceItParses) {
    BuildFixture build("x = sc.parallelize([\"a\"]).map(len)\n");
    const BuildDriver &user = build.user;
    user.click(user.block("map"));
    user.fill("Function", "lambda w: w, 1\n");
    EXPECT_THAT(build.labels(), HasSubstr("A pair needs brackets"));
    EXPECT_THAT(build.statements(), HasSubstr("map(len)"));

    user.fill("Function", "lambda w: (w, 1)");
    EXPECT_TRUE(becomesTrue([&] { return user.titles().contains("Pair with 1"); }));
    EXPECT_TRUE(user.field("Function").hasFocus());
    EXPECT_THAT(build.labels(), testing::Not(HasSubstr("A pair needs brackets")));
}

TEST(Gestures, BlocksAndLinesSelectOneAnother) {
    BuildFixture build(shortChain);
    const BuildDriver &user = build.user;
    auto *editor = build.page.findChild<CodeEditor *>();
    user.click(user.block("glom"));
    EXPECT_EQ(build.document.source().text(editor->litSpan().value()), "glom()");

    editor->setFocus();
    user.press(Qt::Key_End, Qt::ControlModifier);
    user.press(Qt::Key_Up);
    EXPECT_EQ(build.page.inspector().title(), "take");
}

TEST(Gestures, BlocksStayReadOnlyWhileTheTextDoesNotParse) {
    BuildFixture build(shortChain);
    const BuildDriver &user = build.user;
    auto *editor = build.page.findChild<CodeEditor *>();
    editor->setFocus();
    user.press(Qt::Key_End, Qt::ControlModifier);
    user.type(")");
    const std::string broken = build.document.text();
    EXPECT_EQ(user.titles().size(), 4);
    user.click(user.block("glom"));
    user.press(Qt::Key_Delete);
    user.drag(user.entry("map"), user.arrowInto("glom"));
    EXPECT_EQ(build.document.text(), broken);
    EXPECT_THAT(build.labels(), HasSubstr("until the mistake in the program is fixed"));

    editor->setFocus();
    user.press(Qt::Key_Backspace);
    user.type("lines.count()");
    EXPECT_EQ(user.titles().last(), "count");
    EXPECT_TRUE(build.page.model().isLive());
}

} // namespace stagelight
