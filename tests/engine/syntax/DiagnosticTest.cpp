#include "engine/syntax/Diagnostic.h"

#include <gtest/gtest.h>

namespace stagelight {

TEST(Diagnostic, HeadlineTellsMistakesFromMissingFeatures) {
    using enum Diagnostic::Kind;
    EXPECT_EQ((Diagnostic{.name = "KeyError", .message = "'a'"}).headline(), "KeyError: 'a'");
    EXPECT_EQ((Diagnostic{.name = "StopIteration"}).headline(), "StopIteration");
    EXPECT_EQ((Diagnostic{.kind = Unsupported, .message = "async"}).headline(), "Not in Stagelight: async");
    EXPECT_EQ((Diagnostic{.kind = Notice, .message = "unused"}).headline(), "Notice: unused");
}

TEST(Diagnostic, MarksTheSpanUnderItsLine) {
    const Diagnostic diagnostic{
        .span = {11, 14}, .name = "NameError", .message = "no rdd", .hint = "Make it."};
    EXPECT_EQ(diagnostic.describe({"a.py", "pass\n\té = rdd\n"}), "a.py:2:6: NameError: no rdd\n"
                                                                  "     é = rdd\n"
                                                                  "         ^^^\n"
                                                                  "Hint: Make it.\n");
}

TEST(Diagnostic, MarksOnlyTheFirstLineOfALongerSpan) {
    const Diagnostic diagnostic{.span = {1, 7}, .name = "TypeError"};
    EXPECT_EQ(diagnostic.describe({"a.py", "f(1,\n2)"}), "a.py:1:2: TypeError\n    f(1,\n     ^^^\n");
}

TEST(Diagnostic, DoesNotQuoteAVeryLongLine) {
    const Diagnostic diagnostic{.span = {0, 1}, .name = "NameError"};
    EXPECT_EQ(diagnostic.describe({"a.py", std::string(5000, 'x')}), "a.py:1:1: NameError\n");
}

} // namespace stagelight
