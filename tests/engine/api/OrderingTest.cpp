#include "tests/engine/api/ProgramFixture.h"

namespace stagelight {
namespace {

using Ordering = ProgramFixture;

TEST_F(Ordering, SeveralKeysOfAnyRangeSortAsPythonSortsThem) {
    EXPECT_EQ(output(R"(import random
random.seed(8)
ranges = [[None], [0, 1, None], list(range(-300, 300)), [-2**63, 2**63 - 1, 0, None], [2**40, -2**20, 7, None],
          [2**61, 0, None]]
wrong = 0
for _ in range(40):
    pools = random.choices(ranges, k=3)
    rows = [(*map(random.choice, pools), n) for n in range(300)]
    df = spark.createDataFrame(rows, 'a long, b long, c long, n int').coalesce(1)
    ways = [(random.choice([1, -1]), random.choice(['first', 'last'])) for _ in pools]
    orders = [getattr(df[name], ('asc' if sign > 0 else 'desc') + '_nulls_' + nulls)()
              for name, (sign, nulls) in zip('abc', ways)]
    rows.sort(key=lambda row: [(0, sign * cell) if cell is not None else (-1 if nulls == 'first' else 1, 0)
                               for cell, (sign, nulls) in zip(row, ways)])
    wrong += [tuple(row) for row in df.sortWithinPartitions(*orders).collect()] != rows
print(wrong))"),
              "0\n");
}

TEST_F(Ordering, AWordIsFoundAmongValuesOfOtherKinds) {
    EXPECT_EQ(output("class Any:\n    def __eq__(self, other): return True\n"
                     "print('a' in ['b', 'a'], 'a' in ('b', 'c'), 'a' in ['b' * 20, 1, 'a'], 'a' in ['b', "
                     "Any()], '' in [])"),
              "True False True True False\n");
}

} // namespace
} // namespace stagelight
