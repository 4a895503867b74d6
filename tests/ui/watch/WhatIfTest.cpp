#include "tests/ui/watch/WatchFixture.h"

#include <QSpinBox>
#include <QUndoStack>

namespace stagelight {
namespace {

using testing::HasSubstr;

class WhatIfTest : public WatchPageTest {
protected:
    void tryOut(const QString &field, int count) {
        const Document::TracePtr before = document->runTrace();
        named<QSpinBox>(field).setValue(count);
        ASSERT_TRUE(becomesTrue([&] { return document->runTrace() != before; }));
    }
};

TEST_F(WhatIfTest, ShowsTheSameStepAndWhatChangedWithoutTouchingTheText) {
    watch("print(sorted(sc.parallelize([(n % 4, n) for n in range(8)], 2).reduceByKey(max, 2).collect()))\n");
    const std::string text = document->text();
    seek(trace::Step::Role::Receive);
    click("What if");
    tryOut("Partitions", 3);
    EXPECT_THAT(narration(), HasSubstr("hash(key) mod 3"));
    EXPECT_EQ(label("whatIfWork"), "Tasks: 4 → 6  ·  Records shuffled: still 8");
    EXPECT_THAT(label("whatIfSpread"),
                HasSubstr("[4, 4] records → [4, 2, 2] records; 2 of 4 keys changed partition"));
    EXPECT_EQ(label("whatIfVerdict"), "The result is the same.");
    tryOut("Cores", 5);
    EXPECT_EQ(document->runTrace()->cores, 5);
    EXPECT_EQ(document->text(), text);
    EXPECT_FALSE(document->isRunStale());
    click("Close");
    awaitRun();
    EXPECT_THAT(narration(), HasSubstr("hash(key) mod 2"));
    EXPECT_EQ(document->runTrace()->cores, 3);
}

TEST_F(WhatIfTest, SaysWhenTheResultDiffersAndKeepsTheChangeAsOneUndoStep) {
    watch("print(sc.parallelize([1, 2, 3], 2).fold(10, lambda a, b: a + b))\n");
    const std::string text = document->text();
    click("What if");
    tryOut("Partitions", 12);
    tryOut("Cores", 1);
    EXPECT_THAT(label("whatIfVerdict"), HasSubstr("The result of fold differs."));
    click("Keep the change");
    EXPECT_THAT(document->text(), testing::AllOf(HasSubstr("'local[1]'"), HasSubstr("[1, 2, 3], 12)")));
    EXPECT_FALSE(document->isRunStale());
    document->undoStack().undo();
    EXPECT_EQ(document->text(), text);
    EXPECT_TRUE(document->isRunStale());
}

} // namespace
} // namespace stagelight
