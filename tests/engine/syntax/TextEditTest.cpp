#include "engine/syntax/TextEdit.h"

#include <gtest/gtest.h>

namespace stagelight {

TEST(TextEdit, SpansReferToTheTextBeforeAnyEditAndUndoRestoresIt) {
    std::string text = "one two three";
    const auto undo = applyEdits(text, {{{8, 13}, "3"}, {{0, 3}, "first"}, {{3, 7}, ""}});
    EXPECT_EQ(text, "first 3");
    const auto redo = applyEdits(text, undo);
    EXPECT_EQ(text, "one two three");
    applyEdits(text, redo);
    EXPECT_EQ(text, "first 3");
}

TEST(TextEdit, InsertionsAtOnePlaceKeepTheirOrder) {
    std::string text = "ad";
    applyEdits(text, {{{1, 1}, "b"}, {{1, 1}, "c"}});
    EXPECT_EQ(text, "abcd");
}

TEST(TextEdit, BadEditsLeaveTheTextAlone) {
    std::string text = "abcd";
    EXPECT_THROW(applyEdits(text, {{{0, 2}, "x"}, {{1, 3}, "y"}}), std::invalid_argument);
    EXPECT_THROW(applyEdits(text, {{{0, 1}, "x"}, {{3, 5}, "y"}}), std::invalid_argument);
    EXPECT_EQ(text, "abcd");
}

} // namespace stagelight
