#include "tests/engine/syntax/ParserChecks.h"

#include "tests/engine/syntax/Soundness.h"

#include <gmock/gmock.h>

#include <random>

namespace stagelight {
namespace {

std::string mutatedProgram(std::span<const std::string_view> programs, std::string_view marks,
                           std::mt19937 &random) {
    std::string text(programs[random() % programs.size()]);
    for (auto edits = 1 + random() % 3; edits > 0; --edits) {
        const std::size_t at = random() % (text.size() + 1);
        const std::string_view donor = programs[random() % programs.size()];
        switch (random() % 4) {
        case 0: text.erase(at, 1 + random() % 4); break;
        case 1: text.insert(at, 1, marks[random() % marks.size()]); break;
        case 2: text.insert(at, donor.substr(random() % donor.size()).substr(0, 8)); break;
        default: text.resize(at);
        }
    }
    return text;
}

} // namespace

std::string repeated(std::string_view text, int times) {
    std::string all;
    for (int made = 0; made < times; ++made) {
        all += text;
    }
    return all;
}

void expectMistakes(std::initializer_list<Mistake> mistakes, outline::Parse parse) {
    for (const auto &[marked, advice] : mistakes) {
        SCOPED_TRACE(marked);
        std::string text = outline::unmarked(marked);
        const ParseResult result = parse(text);
        if (!result.error) {
            ADD_FAILURE() << "it parsed";
            continue;
        }
        const Diagnostic &error = *result.error;
        EXPECT_EQ(text.insert(error.span.end, "›").insert(error.span.begin, "‹"), marked);
        EXPECT_THAT(error.headline() + " " + error.hint, testing::HasSubstr(std::string(advice)));
        EXPECT_EQ(error.kind, Diagnostic::Kind::Mistake);
        EXPECT_NE(error.hint, "");
    }
}

void expectSoundWhenDamaged(std::span<const std::string_view> programs, std::string_view marks,
                            outline::Parse parse, std::vector<Token> (*tokenize)(std::string_view)) {
    std::mt19937 random(1);
    int trees = 0;
    for (int round = 0; round < 5000; ++round) {
        const std::string text = mutatedProgram(programs, marks, random);
        const ParseResult result = parse(text);
        ASSERT_TRUE(tokensAreInOrder(tokenize(text), text)) << text;
        ASSERT_TRUE(isSound(result, text)) << text;
        trees += result.error ? 0 : 1;
    }
    EXPECT_GT(trees, 250);
}

} // namespace stagelight
