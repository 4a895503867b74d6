// Large inputs go through a stage in batches, and must give what record after record would.

#include "tests/engine/api/ProgramFixture.h"

namespace stagelight {
namespace {

using Batches = ProgramFixture;
using testing::HasSubstr;

const std::string randomLines = R"(import random
random.seed(4)
words = ['', 'a', 'bb', 'caf\u00e9', 'a-word-of-more-than-sixteen-bytes', '\t'] + [str(n) for n in range(900)]
lines = [' '.join(random.choices(words, k=random.choice([0, 1, 3, 9, 9, 9, 40]))) for _ in range(6000)]
lines[5000] = 'long ' * 3000
)";

TEST_F(Batches, SplittingGivesEveryPieceInOrder) {
    EXPECT_EQ(output(randomLines +
                     R"(for f in [lambda l: l.split(), lambda l: l.split(' '), lambda l: l.split(' ', 2),
          lambda l: l.upper().split('BB'), lambda l: l.rsplit(), lambda l: l.strip()]:
    print(sc.parallelize(lines, 2).flatMap(f).collect() == [piece for l in lines for piece in f(l)], end=' '))"),
              "True True True True True True ");
}

TEST_F(Batches, ScalaSplitsDropTheirOwnTrailingBlanksOnly) {
    request.path = "program.scala";
    EXPECT_EQ(
        output(
            R"scala(val lines = (0 until 6000).map(n => List("", " ", "a  b ", " c", "d,e,,", "f " * 400)(n * n % 11 % 6))
val rdd = sc.parallelize(lines, 2)
for (pattern <- List(" ", "\\s+", "\\W+", " |,"); limit <- List(0, -1, 2))
  print(if (rdd.flatMap(_.split(pattern, limit)).collect().toList == lines.flatMap(_.split(pattern, limit)).toList) "y" else "n"))scala"),
        "yyyyyyyyyyyy");
}

TEST_F(Batches, ExplodingASplitGivesThePiecesOfTheArray) {
    EXPECT_EQ(output(randomLines + R"py(from pyspark.sql.functions import explode, explode_outer, split
df = spark.createDataFrame([(n, line if n % 9 else None) for n, line in enumerate(lines[4000:])], 'n int, line string')
for pieces in [split('line', ' '), split('line', '[ab]', 3), split('line', '')]:
    arrays = df.select('n', pieces).collect()
    print(df.select(explode(pieces)).rdd.map(lambda r: r[0]).collect() == [p for _, a in arrays for p in a or []],
          df.select('n', explode_outer(pieces)).rdd.map(tuple).collect() == [(n, p) for n, a in arrays for p in a or [None]], end=' '))py"),
              "True True True True True True ");
}

TEST_F(Batches, ARecordThatCannotBeSplitFailsOnlyWhenItIsReached) {
    const std::string printed = output("lines = ['a b'] * 9000\nlines[8000] = 7\n"
                                       "words = sc.parallelize(lines, 1).flatMap(lambda l: l.split())\n"
                                       "print(len(words.take(16000)))\nwords.count()");
    EXPECT_THAT(printed, testing::StartsWith("16000\n"));
    EXPECT_THAT(printed, HasSubstr("'int' object has no attribute 'split'"));
}

TEST_F(Batches, KeysOfEveryKindMergeInTheOrderFirstSeen) {
    EXPECT_EQ(
        output(
            randomLines +
            R"(keys = [random.choice([w, (w, 1), len(w), float(len(w))]) for l in lines for w in l.split(' ')]
expected = {}
for n, key in enumerate(keys):
    expected[key] = (expected[key] * 3 + n) % 1009 if key in expected else -n
merged = sc.parallelize(list(zip(keys, range(len(keys)))), 1).combineByKey(
    lambda n: -n, lambda a, n: (a * 3 + n) % 1009, lambda a, b: 0, 1)
print(merged.collect() == list(expected.items())))"),
        "True\n");
}

TEST_F(Batches, SummingPairsChangesNoTupleThatIsHeldElsewhere) {
    EXPECT_EQ(output("one = (1, 2.0)\npairs = sc.parallelize(range(9000), 1).map(lambda n: (n % 2, one))\n"
                     "print(pairs.reduceByKey(lambda a, b: (a[0] + b[0], a[1] + b[1])).collect())\n"
                     "print(pairs.reduceByKey(lambda a, b: (a[0] + b[0], a[0] + b[1])).collect())"),
              "[(0, (4500, 9000.0)), (1, (4500, 9000.0))]\n[(0, (4500, 4501.0)), (1, (4500, 4501.0))]\n");
}

TEST_F(Batches, GroupsKeepTheirValuesInOrder) {
    EXPECT_EQ(output(R"(import random
random.seed(6)
sides = [[(random.randrange(keys), random.choice([n, (n, 'x')]) if n > 3000 else (n, n)) for n in range(5000)]
         for keys in (2000, 900)]
expected = {}
for side, pairs in enumerate(sides):
    for key, value in pairs:
        expected.setdefault(key, ([], []))[side].append(value)
left, right = (sc.parallelize(pairs, 2) for pairs in sides)
print(left.cogroup(right, 1).mapValues(lambda groups: tuple(map(list, groups))).collect() == list(expected.items()),
      right.groupByKey().mapValues(list).collectAsMap() == {k: v for k, (_, v) in expected.items() if v}))"),
              "True True\n");
}

TEST_F(Batches, TheEarliestFailureInAMergeIsTheOneReported) {
    const auto failure = [&](const std::string &changes) {
        return output(
            "pairs = [(n % 50, 1) for n in range(9000)]\n" + changes +
            "\nsc.parallelize(pairs, 1).combineByKey(lambda n: 1 // n, lambda a, n: a + n, max).count()");
    };
    EXPECT_THAT(failure("pairs[8000] = (-1, 0); pairs[8001] = (1, 'x')"), HasSubstr("ZeroDivisionError"));
    EXPECT_THAT(failure("pairs[8001] = (-1, 0); pairs[8000] = (1, 'x')"), HasSubstr("TypeError"));
}

} // namespace
} // namespace stagelight
