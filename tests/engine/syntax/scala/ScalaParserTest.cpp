#include "engine/syntax/scala/ScalaParser.h"

#include "engine/syntax/Characters.h"
#include "engine/syntax/scala/ScalaTokens.h"
#include "tests/engine/syntax/ParserChecks.h"
#include "tests/engine/syntax/Soundness.h"

#include <gtest/gtest.h>

#include <array>

namespace stagelight {
namespace {

void expectScalaExpressions(std::initializer_list<std::string_view> outlines) {
    for (const std::string_view marked : outlines) {
        EXPECT_EQ(outline::ofExpression(marked, parseScala), marked);
    }
}

void expectScalaStatements(std::initializer_list<std::string_view> outlines) {
    for (const std::string_view marked : outlines) {
        EXPECT_EQ(outline::ofStatements(marked, parseScala), marked);
    }
}

bool isPastAScalaLimit(const std::string &text) {
    const auto error = parseScala(text).error;
    return error && error->kind == Diagnostic::Kind::Unsupported;
}

} // namespace

TEST(ScalaParser, OperatorsBindByTheirFirstCharacter) {
    expectScalaExpressions({"a + ‹b * c›", "‹a - b› - c", "‹a < b› == ‹c > d›", "‹a && b› || ‹!c›",
                            "‹a max› ‹b + 1›", "‹‹‹1 to› n› by› 2", "‹n +=› ‹a | b›",
                            "‹‹-1›.abs› + ‹-‹x.abs››"});
}

TEST(ScalaParser, AnUnderscoreBelongsToTheSmallestExpressionAroundIt) {
    // A function of placeholders has the span of its body, so it shows as a second pair of marks.
    expectScalaExpressions(
        {"f(‹‹_ + _››)", "f(‹‹g(_, 1)››)", "f(‹‹(_, 1)››)", "f(‹g(‹‹_.a››)›)", "f(‹‹(‹_: Int›) * 2››)"});
}

TEST(ScalaParser, LineEndsSeparateStatementsOnlyWhereTheyCan) {
    expectScalaStatements({"‹a›\n‹b›; ‹c›", "‹a +\n b›", "‹f(a\n, b)›",
                           "‹a\n  // why\n\n  .b /* so */\n  .c›\r\n‹d›", "‹a›\n‹(b)›",
                           "‹f\n{ a }›\n\n‹{ b }›", "‹if (a)\n b\nelse c›",
                           "\xEF\xBB\xBF‹package a.b›\r‹import c._›, ‹d.{e => f}›"});
}

TEST(ScalaParser, AHeaderEndsAtTheBraceOfItsBody) {
    expectScalaStatements({"‹object A extends App {¦ ‹val a = 1› }›",
                           "‹def main(args: Array[String]) {¦ ‹a›; ‹b› }›", "‹while (a) {¦ ‹b = 1› }›",
                           "‹for (a <- b) {¦ c }›", "‹@inline private def f[T <: A](a: T*): T = ‹a››"});
}

TEST(ScalaParser, CallsOfEveryFormHaveTheSpanThatBlocksAreMatchedBy) {
    for (const auto &[text, call] :
         std::to_array<std::pair<std::string_view, std::string_view>>({{"a.map(f)", "map(f)"},
                                                                       {"a.map { x => x }", "map { x => x }"},
                                                                       {"a union b", "union b"},
                                                                       {"a.as[B](c)", "as[B](c)"},
                                                                       {"new A(b)", "new A(b)"},
                                                                       {"$\"age\"", "$\"age\""}})) {
        EXPECT_EQ(slice(text, ast::callSpan(*outline::expression(text, parseScala)->as<ast::Call>())), call);
    }
}

TEST(ScalaParser, TypesAreSmallTrees) {
    const ast::Body program =
        outline::parsed("def f[T](a: Map[String, (Long, T)], b: => Int => a.B) = 1", parseScala);
    const std::vector<ast::Parameter> &parameters = program.at(0).as<ast::FunctionDefinition>()->parameters;
    EXPECT_EQ(parameters.at(0).type, (ast::TypeName{"Map", {{"String"}, {"Tuple2", {{"Long"}, {"Any"}}}}}));
    EXPECT_EQ(parameters.at(1).type, (ast::TypeName{"Function1", {{"Int"}, {"a.B"}}}));
    EXPECT_TRUE(parameters.at(1).isByName);
}

TEST(ScalaParser, MistakesArePointedAtAndExplained) {
    expectMistakes(
        {
            {"val a = f‹(›g(1)\nval b = 2\n", "never closed"},
            {"object A {\n  def f() = ‹{›\n    1\n  def g() = { 2 }\n}\n", "never closed"},
            {"object A {\n  println‹(›1\n}", "never closed"},
            {"f(1)‹)›", "nothing to close"},
            {"println(‹\"hello)›\n", "not closed on its line"},
            {"val a = ‹s\"\"\"›$b\n", "End it with \"\"\""},
            {"‹/*› a /* b */", "Comments nest"},
            {"a.split(\"‹\\›s+\")", "write two"},
            {"val a = ‹'word'›", "double quotes"},
            {"val a = ‹“›word”", "curly quote"},
            {"s\"costs ‹$›5\"", "$$"},
            {"f\"$a‹%!›\"", "%%"},
            {"val a = ‹3000000000›", "3000000000L"},
            {"a.map(‹case› (b, c) => b)", "in braces"},
            {"a.map((‹(›b, c), d) => b)", "case ((a, b), c)"},
            {"val a = words‹[›0]", "words(0)"},
            {"def f(a‹)› = a", "needs a type"},
            {"val ‹type› = 1", "`type`"},
            {"n‹++›\n", "+= 1"},
            {"‹#› a comment", "//"},
            {"‹scala>› val a = 1", "prompt"},
            {"for (a ‹in› b) c", "<-"},
        },
        parseScala);
}

TEST(ScalaParser, DepthIsBounded) {
    using Pair = std::pair<std::string_view, std::string_view>;
    for (const auto &[opening, closing] :
         {Pair{"(", ")"}, Pair{"{", "}"}, Pair{"f(", ")"}, Pair{"a => ", ""}, Pair{"a :: ", ""},
          Pair{"if (a) ", ""}, Pair{"s\"${", "}\""}, Pair{"object A {", "}"},
          Pair{"a match { case a => ", "}"}, Pair{"new A(", ")"}, Pair{"package a {", "}"}}) {
        EXPECT_FALSE(parseScala(repeated(opening, 150) + "a" + repeated(closing, 150)).error) << opening;
        EXPECT_TRUE(isPastAScalaLimit(repeated(opening, 5000) + "a" + repeated(closing, 5000))) << opening;
    }
    EXPECT_TRUE(isPastAScalaLimit("val a: " + repeated("A[", 5000) + "A" + repeated("]", 5000) + " = 1"));
    EXPECT_TRUE(isPastAScalaLimit("val " + repeated("A(", 5000) + "a" + repeated(")", 5000) + " = 1"));
    for (const std::string_view link : {" + a", ".f", "()", " match { case a => a }"}) {
        EXPECT_FALSE(parseScala("a" + repeated(link, 900)).error) << link;
        EXPECT_TRUE(isPastAScalaLimit("a" + repeated(link, 5000))) << link;
    }
    EXPECT_FALSE(parseScala(repeated("if (a) b else ", 900) + "c").error);
    EXPECT_TRUE(isPastAScalaLimit(repeated("if (a) b else ", 5000) + "c"));
}

TEST(ScalaParser, DamagedProgramsGiveATreeOrAnErrorWithSoundSpans) {
    constexpr auto programs =
        std::to_array<std::string_view>({"val counts = lines.flatMap(_.split(\" \"))\n  .map { case (w, n @ "
                                         "1) if n > 0 => w -> n }\ncounts foreach println\n",
                                         "object A extends App with B { def f[T](a: T*)(implicit b: Int = "
                                         "0x1F) { return }\r\n lazy val (c, d) = (1L, '\\n') }",
                                         "for { a <- 1 to 3; b = a :: Nil if a != 2 } yield s\"$a "
                                         "${b.size}\" + f\"$a%.2f%%\" + \"\"\"é\n\"\"\" /* a /* b */ */",
                                         "import a.{b => c, _}\ntry x(0) += -1.5e3 catch { case _: E | F(_*) "
                                         "=> throw new G { } } finally `y` = 'z // note\n",
                                         "case class P(var x: (Int, Int) => Long)\ndo { n = f(xs: _*) } "
                                         "while (if (a) $\"b\" else (g _)(c = 1))\ntype T = A[_]\n"});
    expectSoundWhenDamaged(programs, "()[]{}'\"\\\n\r\t :,=*.$_`/%0\xC3", parseScala, tokenizeScala);
}

TEST(ScalaParser, AnAnonymousClassMayBeAWholeBody) {
    for (const std::string_view text :
         {"def make = new Shape { val sides = 3 }", "while (more) new Shape {}"}) {
        const ParseResult parsed = parseScala(text);
        EXPECT_TRUE(!parsed.error && isSound(parsed, text)) << text;
    }
}

TEST(ScalaTokens, UnfinishedTextStillGivesTokens) {
    const std::string_view text = "val s = f\"a $n%d\" /* c */ + 1L § \"open\nx";
    std::string shown;
    for (const Token &token : tokenizeScala(text)) {
        shown.append(1, "KN#SCOI"[static_cast<int>(token.kind)]).append(slice(text, token.span)) += '|';
    }
    EXPECT_EQ(shown, "Kval|Ns|O=|Sf\"|Sa |O$|Nn|S%d|S\"|C/* c */|O+|#1L|I§|S\"open|Nx|");
}

} // namespace stagelight
