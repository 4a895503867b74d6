#include "tests/engine/syntax/Outline.h"

#include <gmock/gmock.h>

namespace stagelight {
namespace {

void expectExpressionOutlines(std::initializer_list<std::string_view> outlines) {
    for (const std::string_view marked : outlines) {
        EXPECT_EQ(outline::ofExpression(marked), marked);
    }
}

} // namespace

TEST(PythonExpression, OperatorsBindAsInPython) {
    expectExpressionOutlines({
        "a or ‹b and ‹not ‹c < ‹d | ‹e ^ ‹f & ‹g << ‹h + ‹i * ‹-‹j ** k›››››››››››",
        "‹‹‹‹‹‹‹‹‹a ** b› * c› + d› >> e› & f› ^ g› | h› in i› and j› or k",
        "‹‹a - b› - c› + d",
        "‹‹a // b› % c› @ d",
        "a ** ‹b ** ‹-c››",
        "‹a ** ‹-b›› * c",
        "‹a or b› or c",
        "‹not a› and ‹not ‹not b››",
        "a < b <= ‹c + 1› is not d",
        "‹a or b› if c else ‹d if e else f›",
        "lambda: ‹a if b else ‹lambda x=‹-1›: x››",
        "(‹a + b›) * c",
    });
}

TEST(PythonExpression, CallsCollectionsAndComprehensionsCoverTheirText) {
    expectExpressionOutlines({
        "‹‹‹‹a.b›(c)›[d]›.e›()",
        "‹(‹a + b›).c› \\\n  (‹f(x)›, k=‹-1›, *‹r.s›,)",
        "a[‹‹1:2›, ‹::‹-1››, :›]",
        "[‹(a, b)›, (‹(c,)›), (), ‹*d›, ‹{e}›, ‹{f: g, **h}›]",
        "[‹a + 1› for ‹a, ‹*b›› in ‹c or d› if ‹a > 0› if b for e in f]",
        "f(‹{k: v for k in ks}›, ‹(x for x in xs)›)",
        "sum(‹x for x in xs›)",
        "f((‹n := ‹n + 1››), ‹m := 2›)",
    });
}

TEST(PythonExpression, EachSymbolHasItsOperator) {
    int index = 0;
    for (const std::string symbol : {"+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^", "@"}) {
        const auto op = static_cast<ast::BinaryOperator>(index++);
        EXPECT_EQ(outline::node<ast::Binary>("a " + symbol + " b").op, op) << symbol;
        EXPECT_EQ(outline::statement<ast::AugmentedAssignment>("a " + symbol + "= b").op, op) << symbol;
    }
    using enum ast::ComparisonOperator;
    EXPECT_THAT(
        outline::node<ast::Comparison>("a == a != a < a <= a > a >= a in a not in a is a is not a").operators,
        testing::ElementsAre(Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual, In, NotIn, Is,
                             IsNot));
    EXPECT_EQ(outline::node<ast::Unary>("~a").op, ast::UnaryOperator::Invert);
    EXPECT_TRUE(outline::node<ast::Logical>("a and b").isAnd);
    EXPECT_FALSE(outline::node<ast::Logical>("a or b").isAnd);
}

TEST(PythonExpression, OnlyTheOuterSpanHasGroupingParentheses) {
    const ast::ExpressionPtr grouped = outline::expression("(( a ))");
    EXPECT_EQ(grouped->span, (Span{3, 4}));
    EXPECT_EQ(grouped->outerSpan, (Span{0, 7}));
    const ast::ExpressionPtr tuple = outline::expression("((a, b))");
    EXPECT_EQ(tuple->span, (Span{1, 7}));
    EXPECT_EQ(tuple->outerSpan, (Span{0, 8}));
}

TEST(PythonExpression, ACallKnowsItsNameParenthesesAndArguments) {
    using enum ast::Argument::Kind;
    const SourceFile source("a.py", "rdd . map ((f), *r, n = 2, **o)");
    const auto call = outline::node<ast::Call>(source.text());
    EXPECT_EQ(source.text(call.callee->as<ast::Attribute>()->nameSpan), "map");
    EXPECT_EQ(source.text(call.parentheses), "((f), *r, n = 2, **o)");
    std::vector<std::pair<ast::Argument::Kind, std::string_view>> arguments;
    arguments.reserve(call.arguments.size());
    for (const ast::Argument &argument : call.arguments) {
        arguments.emplace_back(argument.kind, source.text(argument.span));
    }
    EXPECT_EQ(arguments,
              (decltype(arguments){
                  {Positional, "(f)"}, {Spread, "*r"}, {Keyword, "n = 2"}, {KeywordSpread, "**o"}}));
    EXPECT_EQ(call.arguments.at(2).keyword, "n");
}

TEST(PythonExpression, SlicesKeepTrackOfAbsentParts) {
    const auto subscript = outline::node<ast::Subscript>("a[:2:]");
    const auto &slice = std::get<ast::Slice>(subscript.index->node);
    EXPECT_TRUE(!slice.start && slice.stop && !slice.step);
}

TEST(PythonExpression, NamesAreNormalized) {
    EXPECT_EQ(outline::node<ast::Name>("größe_1").name, "größe_1");
    EXPECT_EQ(outline::node<ast::Name>("ﬁle").name, "file");
    EXPECT_EQ(outline::node<ast::Name>("cafe\xCC\x81").name, "caf\xC3\xA9");
}

} // namespace stagelight
