#include "engine/syntax/DepthGauge.h"
#include "engine/syntax/Walk.h"
#include "engine/syntax/python/PythonParser.h"
#include "engine/syntax/python/PythonTokens.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

namespace stagelight {
namespace {

std::string repeated(std::string_view text, int times) {
    std::string all;
    for (int made = 0; made < times; ++made) {
        all += text;
    }
    return all;
}

std::string nestedBlocks(int depth) {
    std::string text;
    for (int level = 0; level < depth; ++level) {
        text += repeated(" ", level) + "if a:\n";
    }
    return text + repeated(" ", depth) + "pass";
}

bool isPastALimit(std::string_view text) {
    const auto error = parsePython(text).error;
    return error && error->kind == Diagnostic::Kind::Unsupported;
}

bool parsesCleanly(std::string_view text) {
    return !parsePython(text).error;
}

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

bool tokensAreInOrder(std::string_view text) {
    std::uint32_t end = 0;
    for (const Token &token : tokenizePython(text)) {
        if (token.span.begin < end || token.span.end <= token.span.begin) {
            return false;
        }
        end = token.span.end;
    }
    return end <= text.size();
}

std::string mutatedProgram(std::mt19937 &random) {
    static constexpr std::array<std::string_view, 6> programs = {
        "counts = (lines.flatMap(lambda l: l.split(' '))\n  .map(lambda w, n=1: (w, n)))[1:, ::2]\n",
        "@twice\ndef f(a, /, *b, c: int = 0x1f, **d):\n\tyield {k: v for k, v in a if not k}, {*b}\n",
        "for a, *b in c:\r\n  if a < 1.5e3 <= b: break\r\n  elif (n := -a ** 2): del b[0]\r\nelse: pass",
        "print(f'{a!r:>{w}} {{é}} {b = }' '\\x41\\n', rb'\\'', '''x\ny''', sep=f\"{d[\"k\"]}\")  # note\n",
        "try:\n  with (a as b, c): x += 1; y = \\\n 2\nexcept E as e:\n  raise F from e\nfinally: z\n",
        "from .a import (b as c)\nclass A[T](B):\n  x: int\nmatch a:\n  case 1: b\ntype T = int\n"};
    constexpr std::string_view marks = "()[]{}'\"\\\n\r\t :,=*.#!f0_\xC3";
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

TEST(PythonLimits, NestingIsBounded) {
    using Pair = std::pair<std::string_view, std::string_view>;
    for (const auto &[opening, closing] :
         {Pair{"(", ")"}, Pair{"[", "]"}, Pair{"{1:", "}"}, Pair{"f(", ")"}, Pair{"a[", "]"}, Pair{"-", ""},
          Pair{"not ", ""}, Pair{"a**", ""}, Pair{"lambda:", ""}, Pair{"lambda a=", ":0"},
          Pair{"a if b else ", ""}, Pair{"[a for a in ", "]"}, Pair{"(*", ",)"}}) {
        const auto nested = [opening = opening, closing = closing](int depth) {
            return repeated(opening, depth) + "a" + repeated(closing, depth);
        };
        EXPECT_TRUE(parsesCleanly(nested(DepthGauge::deepestNesting))) << opening;
        EXPECT_TRUE(isPastALimit(nested(DepthGauge::deepestNesting + 1))) << opening;
        EXPECT_TRUE(isPastALimit(nested(5000))) << opening;
    }
    EXPECT_TRUE(parsesCleanly(nestedBlocks(DepthGauge::deepestNesting)));
    EXPECT_TRUE(isPastALimit(nestedBlocks(300)));
    EXPECT_TRUE(isPastALimit(repeated("f'{", 5000) + "a" + repeated("}'", 5000)));
    EXPECT_TRUE(isPastALimit("f'" + repeated("{a:", 5000) + repeated("}", 5000) + "'"));
}

TEST(PythonLimits, ChainsAreBounded) {
    for (const std::string_view link : {"+a", " or a", ".f", "()", "[0]"}) {
        EXPECT_TRUE(parsesCleanly("a" + repeated(link, DepthGauge::deepestTree - 1))) << link;
        EXPECT_TRUE(isPastALimit("a" + repeated(link, DepthGauge::deepestTree))) << link;
    }
    EXPECT_TRUE(parsesCleanly(repeated("if a: b\n" + repeated("elif a: b\n", 990), 2)));
    EXPECT_TRUE(isPastALimit("if a: b\n" + repeated("elif a: b\n", DepthGauge::deepestTree)));
}

TEST(PythonLimits, ChainsInsideChainsAddUp) {
    const std::string links = repeated("+a", 600);
    EXPECT_TRUE(isPastALimit("(a" + links + ")" + links));
    EXPECT_TRUE(isPastALimit("if a: b\n" + repeated("elif a: b\n", 600) + "else: a" + links));
    EXPECT_TRUE(parsesCleanly("[a" + links + ", a" + links + "]"));
}

TEST(PythonLimits, WidthIsFreeUpToTheSizeLimit) {
    EXPECT_TRUE(parsesCleanly("[" + repeated("(1, 'a'), ", 5000) + "]"));
    EXPECT_TRUE(parsesCleanly(repeated("a < ", 5000) + "a"));
    EXPECT_TRUE(isPastALimit(std::string((8 << 20) + 1, ' ')));
}

TEST(PythonProperty, DamagedProgramsGiveATreeOrAnErrorWithSoundSpans) {
    std::mt19937 random(1);
    int trees = 0;
    for (int round = 0; round < 5000; ++round) {
        const std::string text = mutatedProgram(random);
        const Span whole{0, static_cast<std::uint32_t>(text.size())};
        const ParseResult result = parsePython(text);
        ASSERT_TRUE(tokensAreInOrder(text)) << text;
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
