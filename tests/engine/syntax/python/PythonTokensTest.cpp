#include "engine/syntax/python/PythonTokens.h"

#include <gtest/gtest.h>

namespace stagelight {
namespace {

/// Each token as the initial of its kind, then its text in brackets.
std::string spellTokens(std::string_view text) {
    std::string spelt;
    for (const Token &token : tokenizePython(text)) {
        spelt += {"KN9SCOI"[static_cast<int>(token.kind)], '['};
        spelt.append(text.substr(token.span.begin, token.span.size())) += ']';
    }
    return spelt;
}

} // namespace

TEST(PythonTokens, KindsAndSpans) {
    EXPECT_EQ(spellTokens("if é>=1.5e-3: \\\n match(rb'#') # note\r\nNone"),
              "K[if]N[é]O[>=]9[1.5e-3]O[:]N[match]O[(]S[rb'#']O[)]C[# note]K[None]");
}

TEST(PythonTokens, FieldsOfAFormattedStringAreCode) {
    EXPECT_EQ(spellTokens("f'n={n + 1:4}'"), "S[f']S[n=]O[{]N[n]O[+]9[1]O[:]S[4]O[}]S[']");
}

TEST(PythonTokens, BrokenTextSpoilsAsLittleAsPossible) {
    EXPECT_EQ(spellTokens("a = 'open\n  ) “b \xFF"), "N[a]O[=]S['open]O[)]I[“]N[b]I[\xFF]");
    EXPECT_EQ(spellTokens("f'{a'\nb"), "S[f']O[{]N[a]S[']N[b]");
    EXPECT_EQ(spellTokens("'''a\nb"), "S['''a\nb]");
}

} // namespace stagelight
