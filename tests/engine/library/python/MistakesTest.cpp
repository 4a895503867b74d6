#include "tests/engine/library/LibraryRun.h"

#include <gmock/gmock.h>

namespace stagelight {
namespace {

using testing::HasSubstr;

struct PythonCase {
    const char *program;
    const char *expected;
};

TEST(PythonMistakes, ComeWithALikelyFix) {
    for (const auto &[program, hint] : std::to_array<PythonCase>({
             {"'a b'.spilt()", "'split'"},
             {"pritn(1)", "'print'"},
             {"total = 1\ntotl", "'total'"},
             {"xrange(3)", "Python 2"},
             {"raw_input()", "input"},
             {"{}.iteritems()", "items()"},
             {"reduce(max, [1])", "functools"},
             {"re.split(' ', 'a')", "import re"},
             {"[2, 1].sort()[0]", "returns nothing"},
             {"def f(): pass\nf().count", "without a return"},
             {"int('age')", "header"},
             {"int('')", "blank"},
             {"int('2.5')", "float"},
             {"'n = ' + 1", "str(...)"},
             {"'3' > 2", "int(...)"},
             {"['a b'].split()", "flatMap"},
             {"[1].collect()", "not an RDD"},
             {"'a,b'.split(',')[2]", "from 0 to 1"},
             {"{1: 'a'}['1']", "first key is 1"},
             {"[1, 2][4 / 2]", "//"},
             {"len(map(int, '1'))", "list(...)"},
             {"for word in 'a'.split: pass", "Add ()"},
             {"class A:\n def _init_(self, x): pass\nA(1)", "two underscores"},
             {"b'ok\\ncaf\\xe9'.decode()", "Line 2"},
         })) {
        const LibraryRun run(program);
        ASSERT_TRUE(run.error) << program;
        EXPECT_EQ(run.error->kind, Diagnostic::Kind::Mistake) << program;
        EXPECT_THAT(run.error->hint, HasSubstr(hint)) << program;
    }
}

TEST(PythonGaps, AreNamedAndCannotBeCaught) {
    for (const auto &[statement, feature] : std::to_array<PythonCase>({
             {"eval('1')", "eval"},
             {"(1).to_bytes(1, 'big')", "int.to_bytes"},
             {"import math; math.gamma(2)", "math.gamma"},
             {"import os; os.system('true')", "another program"},
             {"import json; json.loads('1', parse_int=str)", "parse_int"},
             {"import random; random.seed('text')", "seed"},
             {"import typing; isinstance([], typing.List)", "typing.List"},
             {"class Table(dict): pass", "subclass of dict"},
             {"object().__dict__['a'] = 1", "__dict__"},
             {"(-1) ** 0.5", "complex"},
             {"9 ** 9 ** 9", "digits"},
             {"1 << 10 ** 20", "digits"},
             {"import math; math.factorial(10 ** 9)", "digits"},
             {"'ab' * 10 ** 12", "2 GB"},
             {"[0] * 10 ** 12", "2 GB"},
             {"list(range(10 ** 12))", "2 GB"},
             {"'a'.center(10 ** 12)", "2 GB"},
             {"import re; re.match('(a+)+$', 'a' * 60 + 'b')", "backtracking"},
         })) {
        const LibraryRun run(fmt::format("try:\n {}\nexcept BaseException:\n pass", statement));
        ASSERT_TRUE(run.error) << statement;
        EXPECT_EQ(run.error->kind, Diagnostic::Kind::Unsupported) << statement;
        EXPECT_THAT(run.error->message, HasSubstr(feature)) << statement;
    }
}

TEST(PythonLimits, EndlessBuiltInLoopsRunOutOfSteps) {
    for (const char *loop : {"sum(range(10 ** 18))", "-1 in count()", "next(filter(None, repeat(0)))",
                             "next(islice(cycle('a'), 10 ** 18, None))", "any(iter(int, 1))"}) {
        EXPECT_TRUE(LibraryRun(std::string("from itertools import *\n") + loop).ranOutOfSteps) << loop;
    }
}

TEST(PythonLimits, DeepValuesRaiseRecursionError) {
    for (const char *use : {"repr(x)", "hash(x)", "x < (x,)", "json.dumps(x)", "copy.deepcopy(x)",
                            "json.loads('[' * 5000)", "list(items)"}) {
        const LibraryRun run(std::string("import copy, json\nx = items = ()\nfor _ in range(5000):\n x = "
                                         "(x,)\n items = map(abs, items)\n") +
                             use);
        ASSERT_TRUE(run.error) << use;
        EXPECT_EQ(run.error->name, "RecursionError") << use;
    }
}

TEST(PythonLimits, AnInconsistentOrderStillGivesAPermutation) {
    EXPECT_EQ(LibraryRun(
                  "import functools, random\n"
                  "mixed = sorted(range(999), key=functools.cmp_to_key(lambda a, b: random.random() - 0.5))\n"
                  "print(sorted(mixed) == list(range(999)))")
                  .output,
              "True\n");
}

TEST(PythonExit, GivesAStatusAndKeepsMessagesOffTheOutput) {
    EXPECT_EQ(LibraryRun("import sys; sys.exit(3)").status, 3);
    EXPECT_EQ(LibraryRun("raise SystemExit(4)").status, 4);
    EXPECT_EQ(LibraryRun("import argparse; argparse.ArgumentParser().parse_args(['extra'])").status, 2);
    const LibraryRun run(
        "import logging, warnings\nlogging.warning('low')\nwarnings.warn('old')\nexit('usage')");
    EXPECT_EQ(run.status, 1);
    EXPECT_EQ(run.output, "");
    EXPECT_EQ(run.errorOutput, "WARNING:root:low\nUserWarning: old\nusage\n");
}

TEST(PythonPartitionHash, IsPySparksPortableHash) {
    const Value one = Value::integer(1);
    EXPECT_EQ(python().partitionHash(Value::none()), 0);
    EXPECT_EQ(python().partitionHash(Value::string("a")), 4644417185603328019);
    EXPECT_EQ(python().partitionHash(makeTuple(one, Value::integer(2))), 3430029580082870073);
    EXPECT_EQ(python().partitionHash(makeTuple(Value::string("a"), one)), 102774922574124034);
}

} // namespace
} // namespace stagelight
