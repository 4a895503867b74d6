#include "engine/syntax/SourceFile.h"

#include <gtest/gtest.h>

namespace stagelight {

TEST(SourceFile, EveryKindOfLineEndEndsOneLine) {
    const SourceFile source("a.py", "one\ntwo\r\nthree\rfour");
    ASSERT_EQ(source.lineCount(), 4);
    EXPECT_EQ(source.text(source.line(2)), "two");
    EXPECT_EQ(source.text(source.line(3)), "three");
    EXPECT_EQ(source.text(source.line(4)), "four");
    EXPECT_EQ(source.locate(9), (LineColumn{3, 1}));
}

TEST(SourceFile, ColumnsCountCharactersAfterTheByteOrderMark) {
    const SourceFile source("a.py", "\xEF\xBB\xBFé€x");
    EXPECT_EQ(source.text(source.line(1)), "é€x");
    EXPECT_EQ(source.locate(0), (LineColumn{1, 1}));
    EXPECT_EQ(source.locate(8), (LineColumn{1, 3}));
}

TEST(SourceFile, PositionsPastTheEndAreClamped) {
    const SourceFile source("a.py", "ab");
    EXPECT_EQ(source.text({1, 9}), "b");
    EXPECT_EQ(source.text({7, 9}), "");
    EXPECT_EQ(source.locate(9), (LineColumn{1, 3}));
    EXPECT_EQ(SourceFile().lineCount(), 1);
}

} // namespace stagelight
