#include "tests/engine/syntax/ParserChecks.h"

#include "engine/syntax/Walk.h"

#include <gmock/gmock.h>

#include <random>

namespace stagelight {
namespace {

bool spansNest(const ast::Expression &node, Span parent) {
    bool nested = node.span.begin <= node.span.end && node.outerSpan.contains(node.span) &&
                  parent.contains(node.outerSpan);
    forEachChild(node, [&](const ast::Expression &child) { nested &= spansNest(child, node.span); });
    return nested;
}

bool spansNest(const ast::Body &body, Span parent) {
    bool nested = true;
    for (const ast::Statement &node : body) {
        nested &= !node.header.empty() && node.span.contains(node.header) && parent.contains(node.span);
        forEachExpression(node, [&](const ast::Expression &part) { nested &= spansNest(part, node.span); });
        forEachBody(node, [&](const ast::Body &inner) { nested &= spansNest(inner, node.span); });
        parent.begin = node.span.end;
    }
    return nested;
}

bool tokensAreInOrder(const std::vector<Token> &tokens, std::string_view text) {
    std::uint32_t end = 0;
    for (const Token &token : tokens) {
        if (token.span.begin < end || token.span.end <= token.span.begin) {
            return false;
        }
        end = token.span.end;
    }
    return end <= text.size();
}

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
        const Span whole{0, static_cast<std::uint32_t>(text.size())};
        const ParseResult result = parse(text);
        ASSERT_TRUE(tokensAreInOrder(tokenize(text), text)) << text;
        ASSERT_TRUE(spansNest(result.program, whole)) << text;
        if (result.error) {
            const Span span = result.error->span;
            ASSERT_TRUE(span.begin < span.end && whole.contains(span) && !result.error->hint.empty()) << text;
        } else {
            ++trees;
        }
    }
    EXPECT_GT(trees, 250);
}

} // namespace stagelight
