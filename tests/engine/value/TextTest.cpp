#include "engine/value/Text.h"

#include "engine/value/ProgramError.h"

#include <gtest/gtest.h>

#include <random>

namespace stagelight {
namespace {

std::vector<std::string> piecesOf(const std::string &text, decltype(splitOnEach) split,
                                  AsciiSeparators separators) {
    std::vector<Value> strings;
    split(Value::string(text), separators, strings);
    std::vector<std::string> texts;
    texts.reserve(strings.size());
    for (const Value &string : strings) {
        texts.emplace_back(string.asString());
    }
    return texts;
}

TEST(Text, AnotherKindOfValueIsRefusedAsAString) {
    for (const Value &value : {Value::integer(7), Value::none(), Value()}) {
        EXPECT_THROW(value.asString(), ProgramError);
    }
}

TEST(Text, SplittingAgreesWithAPlainLoopAcrossBlockEdges) {
    std::mt19937 random(3);
    for (int round = 0; round < 5000; ++round) {
        const std::size_t rarity = 1 + random() % 40;
        std::string text;
        std::vector<std::string> pieces(1);
        for (std::size_t left = random() % 200; left > 0; --left) {
            const std::string letter = random() % rarity == 0 ? " " : random() % 9 == 0 ? "é" : "w";
            text += letter;
            if (letter == " ") {
                pieces.emplace_back();
            } else {
                pieces.back() += letter;
            }
        }
        ASSERT_EQ(piecesOf(text, splitOnEach, {' ', ' '}), pieces) << text;
        std::erase(pieces, "");
        ASSERT_EQ(piecesOf(text, splitOnRuns, {'\t', '\r', ' ', ' '}), pieces) << text;
    }
}

TEST(Text, EachBrokenSequenceBecomesOneReplacementCharacter) {
    EXPECT_EQ(repairUtf8("caf\xE9 ok"), "caf\uFFFD ok");
    EXPECT_EQ(repairUtf8("\xE2\x82 \xF0\x9F\x98"), "\uFFFD \uFFFD");
    EXPECT_EQ(repairUtf8("\xC0\xAF\xFF€"), "\uFFFD\uFFFD\uFFFD€");
}

TEST(Text, ElidingCountsCharacters) {
    EXPECT_EQ(elide("ééé", 3), "ééé");
    EXPECT_EQ(elide("éééé", 3), "éé…");
}

} // namespace
} // namespace stagelight
