#include "tests/engine/library/LibraryRun.h"

#include <gmock/gmock.h>

namespace stagelight {
namespace {

using testing::HasSubstr;

struct ScalaCase {
    const char *program;
    const char *expected;
};

LibraryRun runScala(const std::string &program) {
    return LibraryRun(program, SourceLanguage::Scala);
}

std::string scalaOutput(const std::string &program) {
    const LibraryRun run = runScala(program);
    return run.error ? run.error->describe({"test.scala", program}) : run.output;
}

TEST(ScalaMistakes, HaveScalasWordsTheirPlaceAndALikelyFix) {
    for (const auto &[program, expected] : std::to_array<ScalaCase>({
             {R"("a b".spilt(" "))", "1:7: error: value spilt is not a member of String"},
             {"List(1).flatmap(List(_))", "'flatMap'"},
             {"val total = 1\nprintln(totl)", "2:9: error: not found: value totl"},
             {"val total = 1\nprintln(totl)", "'total'"},
             {"new scala.util.matching.Regex(7).findFirstIn(\"7\")", "argument 'regex' must be a string"},
             {"Try(1)", "Import it first"},
             {"val n = 0\nn += 1", "Define it with var"},
             {"object A { val limit = 1 }\nA.limt", "value limt is not a member of object A"},
             {"case class P(age: Int)\nP(1).age = 2", "reassignment to val age"},
             {"case class P(age: Int)\nP(1) match { case P(a, b) => a }", "wrong number of patterns"},
             {"val n: Int = 2.5", "found Double, required Int"},
             {"if (1) println()", "required Boolean"},
             {"List((1, 2)).map((a, b) => a)", "{ case (key, value) => ... }"},
             {"List(1).flatMap(_ + 1)", "use map"},
             {"Array(1, 2)._1", "fields(0)"},
             {"(1, 2)(0)", "._1"},
             {"def f(a: Int, b: Int) = a\nf(1)", "parameter b is unspecified"},
             {"def f(limit: Int = 1) = limit\nf(limt = 2)", "'limit'"},
             {R"("3" - 1)", "toInt"},
             {R"(List("3").sum)", "Numeric[String]"},
             {"class A\nList(new A, new A).sorted", "No implicit Ordering defined for A"},
             {"class A extends B\nclass B extends A", "cyclic"},
             {R"("age".toInt)", "java.lang.NumberFormatException: For input string: \"age\""},
             {R"("a,b".split(",")(2))", "It has 2 items"},
             {R"("a*b".split("*"))", "take regular expressions"},
             {"val s: String = null\ns.length", "NullPointerException"},
             {"3 match { case 1 => 0 }", "1:1: scala.MatchError: 3"},
             {"def f(n: Int): Int = 1 + f(n)\nf(0)", "recursion"},
         })) {
        EXPECT_THAT(scalaOutput(program), HasSubstr(expected));
    }
}

TEST(ScalaMistakes, ThatWouldNotCompileAreNoExceptions) {
    EXPECT_THAT(scalaOutput("try List(1).lenght catch { case _: Throwable => 0 }"),
                HasSubstr("not a member"));
    const LibraryRun run = runScala("println(1)\nval a = 1\na = 2");
    ASSERT_TRUE(run.error);
    EXPECT_EQ(run.error->message, "reassignment to val a");
    EXPECT_EQ(run.output, "");
}

TEST(ScalaGaps, AreNamedAtTheirFirstUseAndCannotBeCaught) {
    for (const auto &[use, feature] : std::to_array<ScalaCase>({
             {"List(1).par", "List.par"},
             {"math.nextUp(1.0)", "scala.math.nextUp"},
             {"new java.util.ArrayList[Int]()", "java.util.ArrayList"},
             {"Future(1)", "scala.concurrent.Future"},
             {"Vectors.dense(1.0)", "MLlib"},
             {R"("%g".format(1.0))", "%g"},
             {R"("ab" * 2000000000)", "2 GB"},
             {"Array.ofDim[Int](100000, 100000)", "2 GB"},
             {"(1 to 2000000000).toList", "2 GB"},
             {"BigInt(9).pow(2000000000)", "15 million digits"},
         })) {
        const LibraryRun run = runScala(
            "import scala.concurrent.Future\nimport org.apache.spark.ml.linalg._\nprint(1)\nscala.util.Try(" +
            std::string(use) + ")");
        ASSERT_TRUE(run.error) << use;
        EXPECT_EQ(run.output, "1") << use;
        EXPECT_EQ(run.error->kind, Diagnostic::Kind::Unsupported) << use;
        EXPECT_THAT(run.error->message, HasSubstr(feature)) << use;
    }
}

TEST(ScalaLimits, EndlessLoopsRunOutOfSteps) {
    for (const char *loop : {"while (true) {}", "def f(): Int = f()\nf()", "Iterator.from(1).sum",
                             "Iterator.continually(1).size"}) {
        EXPECT_TRUE(runScala(loop).ranOutOfSteps) << loop;
    }
}

TEST(ScalaScript, MayRedefineANameWhileEarlierUsesKeepTheOldOne) {
    EXPECT_EQ(scalaOutput("val a = 1\ndef f = a\nval a = a + 1\ndef f = -a\ncase class P(x: Int)\nval p = "
                          "P(1)\ncase class P(x: Int, y: Int)\nprint((a, f, p, P(1, 2)))"),
              "(2,-2,P(1),P(1,2))");
}

TEST(ScalaProgram, StartsAtItsMainOrItsApp) {
    EXPECT_EQ(scalaOutput("package a.b\nobject Unused { print(0) }\nobject A { print(1)\n def main(args: "
                          "Array[String]) { print(args.length) } }"),
              "10");
    EXPECT_EQ(scalaOutput("trait T { val n = 2 }\nobject A extends App with T { print(n + args.length) }"),
              "2");
    EXPECT_EQ(scalaOutput("object A { def main(args: Array[String]) = print(1) }\nA.main(Array())"), "1");
    EXPECT_EQ(runScala("sys.exit(3)").status, 3);
}

TEST(ScalaClosures, TakeOnlyWhatTheyUseToATask) {
    // An iterator cannot travel, as a SparkContext cannot.
    EXPECT_EQ(scalaOutput(R"(
        import pickle.dumps
        trait Context { val stays = Iterator(1) }
        object Mixed extends Context { val n = 2; def twice(x: Int) = x * n }
        object Job {
          val stays = Iterator(1)
          var count = 3
          case class P(x: Int) { def next = P(x + count) }
          def even(n: Int): Boolean = n == 0 || !even(n - 1)
          def main(args: Array[String]): Unit = {
            val copy = dumps((n: Int) => { count += 1; (P(n).next, even(n), Mixed.twice(n)) })
            print((copy(4), count, copy(0)._1 == P(5)))
          }
        })"),
              "((P(8),true,8),3,true)");
}

TEST(ScalaClosures, AreKnownToHaveEffectsOrNot) {
    const std::string setting =
        "import pickle._\nvar total = 0\nval seen = scala.collection.mutable.Set[Int]()\nval random = new "
        "scala.util.Random(1)\ndef loud(n: Int) = { println(n); n }\n";
    for (const char *pure : {"n + total", "seen(n)", "math.abs(n)", "{ var s = 0; s += n; s }",
                             "{ val b = new StringBuilder; b.append(n).toString }"}) {
        EXPECT_EQ(scalaOutput(setting + "print(isPure((n: Int) => " + pure + "))"), "true") << pure;
    }
    for (const char *impure : {"total += n", "seen += n", "seen.add(n)", "loud(n)", "random.nextInt(n)",
                               "math.random", "System.err.println(n)", "List(n).foreach(println)"}) {
        EXPECT_EQ(scalaOutput(setting + "print(isPure((n: Int) => " + impure + "))"), "false") << impure;
    }
}

TEST(ScalaClosures, ThatSwapOrFoldAreRecognized) {
    EXPECT_EQ(scalaOutput("import pickle._\nprint(List(swapsPairs { case (a, b) => (b, a) }, swapsPairs(p => "
                          "(p._2, p._1)), swapsPairs(_.swap), swapsPairs { case (a, b) => (a, b) },\n"
                          "  isFold(_ + _), isFold((a: Int, b: Int) => a + b), isFold((a, b) => b - a)))"),
              "List(true, true, true, false, true, true, false)");
}

} // namespace
} // namespace stagelight
