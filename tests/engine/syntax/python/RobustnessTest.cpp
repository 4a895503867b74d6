#include "engine/syntax/DepthGauge.h"
#include "engine/syntax/python/PythonParser.h"
#include "engine/syntax/python/PythonTokens.h"
#include "tests/engine/syntax/ParserChecks.h"

#include <gtest/gtest.h>

#include <array>

namespace stagelight {
namespace {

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
    static constexpr std::array<std::string_view, 6> programs = {
        "counts = (lines.flatMap(lambda l: l.split(' '))\n  .map(lambda w, n=1: (w, n)))[1:, ::2]\n",
        "@twice\ndef f(a, /, *b, c: int = 0x1f, **d):\n\tyield {k: v for k, v in a if not k}, {*b}\n",
        "for a, *b in c:\r\n  if a < 1.5e3 <= b: break\r\n  elif (n := -a ** 2): del b[0]\r\nelse: pass",
        "print(f'{a!r:>{w}} {{é}} {b = }' '\\x41\\n', rb'\\'', '''x\ny''', sep=f\"{d[\"k\"]}\")  # note\n",
        "try:\n  with (a as b, c): x += 1; y = \\\n 2\nexcept E as e:\n  raise F from e\nfinally: z\n",
        "from .a import (b as c)\nclass A[T](B):\n  x: int\nmatch a:\n  case 1: b\ntype T = int\n"};
    constexpr std::string_view marks = "()[]{}'\"\\\n\r\t :,=*.#!f0_\xC3";
    expectSoundWhenDamaged(programs, marks, parsePython, tokenizePython);
}

} // namespace stagelight
