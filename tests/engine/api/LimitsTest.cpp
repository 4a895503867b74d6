#include "engine/trace/Update.h"
#include "tests/engine/api/ProgramFixture.h"

namespace stagelight {
namespace {

using testing::HasSubstr;

/// Programs that would run away, under budgets small enough to be reached at once.
class Runaway : public ProgramFixture {
protected:
    Runaway() { request.conf["spark.stagelight.memoryLimit"] = "4"; }

    /// Runs a program that is told to stop when it prints, or when one of its jobs starts.
    trace::Trace stopped(const std::string &text, Stopped::Reason reason) {
        request.text = text;
        StopSignal stop;
        trace::Trace trace{.source = SourceFile(request.path, text)};
        const auto keep = [&](trace::Update update) {
            const auto *progress = std::get_if<trace::Progress>(&update);
            if (progress && progress->recordsRead > 0) {
                stop.raise(reason);
            }
            trace::apply(trace, std::move(update));
        };
        const Console console{.output = [&](std::string_view) { stop.raise(reason); }};
        runProgram(request, {.console = console, .sink = keep, .traces = true, .workingFolder = folder},
                   stop);
        return trace;
    }

    /// The call that a program's lack of memory is laid to.
    std::string blamed(const std::string &text) {
        const trace::Trace trace = stopped(text, Stopped::Reason::OutOfMemory);
        const trace::Failure &failure = trace.failure.value();
        EXPECT_EQ(failure.diagnostic.kind, Diagnostic::Kind::Unsupported);
        EXPECT_THAT(failure.diagnostic.message, HasSubstr("more than 4 MB of memory"));
        return trace.operators.at(failure.op).name;
    }

    void expectCancellable(const std::string &text) {
        EXPECT_EQ(stopped(text, Stopped::Reason::Cancelled).outcome, trace::Trace::Outcome::Cancelled)
            << text;
    }

    /// Whether it is ended by a small budget of steps, as a preview is by its own.
    bool runsOutOfSteps(const std::string &text) {
        request.text = text;
        bool isNoticed = false;
        const auto look = [&](const trace::Update &update) {
            const auto *notice = std::get_if<Diagnostic>(&update);
            isNoticed |= notice && notice->message.starts_with("This takes too long");
        };
        runProgram(request, {.sink = look, .workingFolder = folder, .stepBudget = 5000}, StopSignal());
        return isNoticed;
    }

    /// Each has no end in sight, and stays small.
    const std::vector<std::string> endlessPython{
        "while True: pass",
        "while True:\n  try: sum(range(10**12))\n  except BaseException: pass",
        "x = ()\nfor _ in range(100): x = (x, x)\nhash(x)",
        "x = y = ()\nfor _ in range(100): x, y = (x, x), (y, y)\nx == y",
        "import itertools\nlist(itertools.count())",
        "import re\nre.search(r'(a+)+$', ('a' * 20 + 'b') * 10**4)",
        "sc.range(10**12).count()",
        "sc.range(1).flatMap(lambda n: range(10**12)).count()",
        "sc.range(1).map(lambda n: max(range(10**12))).count()",
        "a = spark.range(10**6)\na.crossJoin(a).count()",
    };
};

TEST_F(Runaway, EndlessWorkCanBeCancelled) {
    for (const std::string &program : endlessPython) {
        expectCancellable("print()\n" + program);
    }
    expectCancellable("import time\nprint()\ntime.sleep(10**6)");
    expectCancellable("import time\nsc.range(1).foreach(lambda n: time.sleep(10**6))");
    request.path = "program.scala";
    expectCancellable("println()\nwhile (true) {}");
    expectCancellable("def f(n: Int): Int = f(n + 1)\nsc.parallelize(1 to 2).map(f).count()");
    expectCancellable("println()\nThread.sleep(1000000000L)");
}

TEST_F(Runaway, EndlessWorkUsesUpABudgetOfSteps) {
    for (const std::string &program : endlessPython) {
        EXPECT_TRUE(runsOutOfSteps(program)) << program;
    }
    EXPECT_TRUE(runsOutOfSteps("r = sc.range(3)\nfor _ in range(12): r = r.zip(r).keys()\nr.count()"));
}

TEST_F(Runaway, ACancelledSaveLeavesNoFolder) {
    expectCancellable("sc.range(10**12).saveAsTextFile('out')");
    expectCancellable("spark.range(10**12).write.csv('out')");
    EXPECT_TRUE(std::filesystem::is_empty(folder));
}

TEST_F(Runaway, LackOfMemoryIsLaidToTheCallThatHoldsIt) {
    const std::string numbers = "def same(n):\n  m = n\n  return m\nnumbers = sc.range(10**12).map(same)\n";
    EXPECT_EQ(blamed(numbers + "numbers.collect()"), "collect");
    EXPECT_EQ(blamed(numbers + "numbers.distinct().count()"), "distinct");
    EXPECT_EQ(blamed("sc.range(2).map(lambda n: [i for i in range(10**12)]).count()"), "map");
    EXPECT_EQ(blamed("spark.range(10**12).collect()"), "collect");
}

TEST_F(Runaway, AValueLargerThanTheBudgetIsRefusedBeforeItIsMade) {
    write("line.txt", std::string(5 << 20, 'a'));
    for (const std::string program :
         {"'a' * 10**9", "[0] * 10**8", "list(range(10**8))", "text = 'a'\nwhile True: text += text",
          "try: 'a'.center(10**9)\nexcept BaseException: pass", "open('line.txt').read()",
          "sc.textFile('line.txt').count()", "sc.wholeTextFiles('line.txt').count()",
          "sc.range(9).takeSample(True, 10**8)", "spark.sql(\"select repeat('a', 1000000000)\").show()",
          "spark.sql('select array_repeat(array_repeat(repeat(1, 999), 999), 99999)').show()",
          "spark.sql('select explode(sequence(1, 100000000))').show()"}) {
        EXPECT_THAT(output(program), HasSubstr("Not in Stagelight: more than 4 MB of memory")) << program;
    }
    request.path = "program.scala";
    for (const std::string program :
         {R"("a" * 1000000000)", "Array.fill(100000000)(0)", R"("%1000000000d".format(1))",
          R"(scala.io.Source.fromFile("line.txt"))"}) {
        EXPECT_THAT(output(program), HasSubstr("more than 4 MB of memory")) << program;
    }
}

TEST_F(Runaway, ABudgetThatIsNoNumberIsAnError) {
    request.conf["spark.stagelight.memoryLimit"] = "2g";
    EXPECT_THAT(output("pass"), HasSubstr("should be a number of megabytes, but was 2g"));
}

TEST_F(Runaway, AnEndlessCacheDoesNotFillTheDisk) {
    request.conf["spark.stagelight.memoryLimit"] = "1";
    EXPECT_THAT(output("sc.range(10**12).map(lambda n: 'a' * 1000).cache().count()"),
                HasSubstr("more than 4 MB of shuffled and cached records on disk"));
}

TEST_F(Runaway, HugeNumbersAreRefused) {
    for (const std::string program : {"10**10**10", "1 << 10**12", "import math\nmath.factorial(10**9)"}) {
        EXPECT_THAT(output(program), HasSubstr("more than 15 million digits")) << program;
    }
    request.path = "program.scala";
    for (const std::string program : {"BigInt(9).pow(100000000)", R"(BigDecimal("1e99999999") + 1)"}) {
        EXPECT_THAT(output(program), HasSubstr("more than 15 million digits")) << program;
    }
}

TEST_F(Runaway, ASearchIsLimitedAsAWholeAndOtherwiseFindsWhatItShould) {
    EXPECT_THAT(output("import re\nre.search(r'(a+)+$', ('a' * 22 + 'b') * 10**4)"),
                HasSubstr("backtracking"));
    EXPECT_EQ(
        output("import re\nprint([m.span() for m in re.finditer(r'(a+)+(?<=a)$|é', 'a' * 18 + 'bébaa')])"),
        "[(19, 20), (21, 23)]\n");
}

TEST_F(Runaway, EveryWayToAskForABillionPartitionsIsRefused) {
    for (const std::string program :
         {"sc.parallelize([1], 10**9)", "sc.range(3).repartition(10**9)", "sc.range(3).distinct(10**9)",
          "r = sc.range(3, numSlices=20000)\nr.cartesian(r).count()", "spark.range(0, 3, 1, 10**9).count()",
          "spark.range(3).repartition(10**9).count()"}) {
        EXPECT_THAT(output(program), HasSubstr("the limit is 20000")) << program;
    }
    EXPECT_THAT(output("spark.conf.set('spark.sql.shuffle.partitions', 10**9)\n"
                       "spark.range(3).repartition('id').collect()"),
                HasSubstr("the limit is 20000"));
}

TEST_F(Runaway, WhatDoublesEachRoundIsRefused) {
    const std::string start =
        "frame = spark.range(3)\ncolumn, rdd = frame.id, frame.rdd\nfor _ in range(99): ";
    EXPECT_THAT(output(start + "column = column + column"), HasSubstr("more than a million parts"));
    EXPECT_THAT(output(start + "frame = frame.union(frame)"), HasSubstr("more than 100,000 steps"));
    EXPECT_THAT(output(start + "rdd = rdd.union(rdd)"), HasSubstr("the limit is 20000"));
}

TEST_F(Runaway, ALineageTenThousandDeepIsComputedAndAnEndlessOneRefused) {
    const std::string start = "r = sc.parallelize([0], 1)\n";
    const std::string grow = " r = r.map(lambda n: n + 1)\n";
    const auto result = [&](const std::string &text) {
        request.text = text;
        std::string said;
        const auto keep = [&](const trace::Update &update) {
            const auto *ended = std::get_if<trace::Ended>(&update);
            said += ended && ended->failure ? ended->failure->diagnostic.message : "";
        };
        const Console console{.output = [&](std::string_view printed) { said += printed; }};
        runProgram(request, {.console = console, .sink = keep, .workingFolder = folder}, StopSignal());
        return said;
    };
    EXPECT_EQ(result(start + "for _ in range(10000):" + grow + "print(r.collect())"), "[10000]\n");
    EXPECT_EQ(result(start + "while True:" + grow), "a lineage of more than 50000 steps");
}

TEST_F(Runaway, ADeepValueCanBeFreedButNotPrintedHashedOrSent) {
    const std::string deep = "x = ()\nfor _ in range(20000): x = (x,)\n";
    EXPECT_EQ(output(deep + "x = 'freed'\nprint(x)"), "freed\n");
    for (const std::string use : {"print(x)", "hash(x)", "sc.parallelize([x])"}) {
        EXPECT_THAT(output(deep + use), HasSubstr("nested more than 1000 levels")) << use;
    }
}

} // namespace
} // namespace stagelight
