#include "engine/syntax/Walk.h"
#include "tests/engine/syntax/Outline.h"

#include <gmock/gmock.h>

namespace stagelight {
namespace {

void expectStatementOutlines(std::initializer_list<std::string_view> outlines) {
    for (const std::string_view marked : outlines) {
        EXPECT_EQ(outline::ofStatements(marked), marked);
    }
}

/// The first statement's own expressions, each followed by a bar.
std::string ownExpressions(const std::string &text) {
    const SourceFile source("a.py", text);
    std::string found;
    forEachExpression(outline::parsed(text).at(0), [&](const ast::Expression &expression) {
        found.append(source.text(expression.span)) += '|';
    });
    return found;
}

} // namespace

TEST(PythonStatement, SpansRunFromFirstTokenToLast) {
    expectStatementOutlines({
        "‹a = 1›; ‹(b)›;  # note\n",
        "‹if a:¦  # why\n    ‹b›\n‹elif c:¦ ‹d›; ‹e›\nelse:\n    ‹f›››\n\n# after\n‹g›",
        "‹for a in b:¦\n  ‹while c:¦\n    ‹break›\n  else:\n    ‹continue››\nelse: ‹pass››\n",
        "‹try:¦ ‹a›\nexcept E as e: ‹b›\nexcept: ‹raise›\nelse: ‹c›\nfinally: ‹d››",
        "‹@cached\n@limit(2)\ndef f(a: int) -> int:¦\n    ‹return a››\n",
        "‹class A(B):¦\n    ‹def f(self):¦ ‹yield›››\n",
    });
}

TEST(PythonStatement, Layout) {
    expectStatementOutlines({
        "",
        "  # only a comment\n\n",
        "\xEF\xBB\xBF‹if a:¦\r\n\t‹b›\r\n\r\n\t‹c››\r‹d›\r",
        "‹if a:¦\n    ‹b›\n  # anywhere\n\f\n    ‹c››\n   ",
        "‹if a:¦\n    ‹b = (1,\n2)›\n    ‹c = 1 + \\\r\n2››",
    });
}

TEST(PythonStatement, OwnExpressionsComeInSourceOrder) {
    EXPECT_EQ(ownExpressions("a = b, *c = d,"), "a|b, *c|d,|");
    EXPECT_EQ(ownExpressions("a.b: int = 1"), "a.b|1|");
    EXPECT_EQ(ownExpressions("for a, b in c, d: e"), "a, b|c, d|");
    EXPECT_EQ(ownExpressions("@a\ndef f(b=1, *, c=2): d"), "a|1|2|");
    EXPECT_EQ(ownExpressions("try: a\nexcept B: c\nexcept (D, E): f"), "B|(D, E)|");
    EXPECT_EQ(ownExpressions("raise a from b"), "a|b|");
    EXPECT_EQ(ownExpressions("assert a, b"), "a|b|");
    EXPECT_EQ(ownExpressions("del a, b[0],"), "a|b[0]|");
}

TEST(PythonStatement, ParenthesesAfterWithMayHoldItemsOrAValue) {
    EXPECT_EQ(ownExpressions("with (a as b, c,): d"), "a|b|c|");
    EXPECT_EQ(ownExpressions("with (a, b) as c, (d): e"), "(a, b)|c|d|");
    EXPECT_EQ(ownExpressions("with (a := b): c"), "a := b|");
}

TEST(PythonStatement, ParameterKinds) {
    using enum ast::Parameter::Kind;
    const auto function =
        outline::statement<ast::FunctionDefinition>("def f(a, /, b: int = 1, *c, d, **e,): pass");
    std::vector<std::pair<std::string, ast::Parameter::Kind>> found;
    found.reserve(function.parameters.size());
    for (const ast::Parameter &parameter : function.parameters) {
        found.emplace_back(parameter.name, parameter.kind);
    }
    EXPECT_EQ(
        found,
        (decltype(found){
            {"a", PositionalOnly}, {"b", Ordinary}, {"c", Rest}, {"d", KeywordOnly}, {"e", KeywordRest}}));
    EXPECT_EQ(function.parameters.at(1).span, (Span{12, 22}));
}

TEST(PythonStatement, AClassListsItsOwnAnnotatedNames) {
    const auto definition = outline::statement<ast::ClassDefinition>(
        "class P:\n  x: int\n  def f(self):\n    local: int = 0\n  g = lambda: 0\n  y: float = 0\n  z = 1");
    EXPECT_THAT(definition.annotatedNames, testing::ElementsAre("x", "y"));
    EXPECT_TRUE(definition.body.at(0).as<ast::Pass>());
}

TEST(PythonStatement, Imports) {
    const auto modules = outline::statement<ast::Import>("import os.path as p, re");
    EXPECT_EQ(modules.module, "");
    EXPECT_EQ(modules.names.at(0).name, "os.path");
    EXPECT_EQ(modules.names.at(0).alias, "p");
    EXPECT_EQ(modules.names.at(1).span, (Span{21, 23}));
    const auto names = outline::statement<ast::Import>("from ....a.b import (c,\n d as e,)");
    EXPECT_EQ(names.module, "....a.b");
    EXPECT_EQ(names.names.at(1).alias, "e");
    EXPECT_EQ(outline::statement<ast::Import>("from . import *").names.at(0).name, "*");
}

TEST(PythonStatement, UnsupportedStatementsLetTheRestParse) {
    for (const std::string text :
         {"async def f():\n  async with a as b:\n    async for c in d: await e\n  [x async for x in y]",
          "match a:\n  case [b, *_] if b:\n    if c:\n      d\n  case _: e", "type Pair[T] = tuple[T, T]",
          "try: a\nexcept* E: b"}) {
        const ast::Body program = outline::parsed(text + "\nafter");
        ASSERT_EQ(program.size(), 2U) << text;
        EXPECT_TRUE(program[0].as<ast::Unsupported>()) << text;
        EXPECT_EQ(program[0].span.end, text.size()) << text;
    }
}

TEST(PythonStatement, SoftKeywordsAreOrdinaryNames) {
    EXPECT_EQ(ownExpressions("match = type = case"), "match|type|case|");
    EXPECT_EQ(ownExpressions("match(a)[1:]"), "match(a)[1:]|");
    EXPECT_EQ(ownExpressions("val = print"), "val|print|");
}

} // namespace stagelight
