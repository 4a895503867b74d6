#include "tests/engine/sql/QueryFixture.h"

namespace stagelight {
namespace {

using Queries = QueryFixture;
using testing::HasSubstr;

TEST_F(Queries, AFullJoinKeepsBothSidesWithOrWithoutKeys) {
    const std::string expected = "[(None, 'Eskby'), ('Moss', 'Brell'), ('Pike', 'Brell'), ('Umber', "
                                 "'Brell'), ('Vole', None), ('Wren', None)]";
    EXPECT_EQ(rows("SELECT name, town FROM pets FULL JOIN houses USING (house) ORDER BY 1"), expected);
    EXPECT_EQ(rows("SELECT name, town FROM pets p FULL JOIN houses h ON p.house - h.house = 0 ORDER BY 1"),
              expected);
}

TEST_F(Queries, ColumnsThatUsingMergedCanStillBeNamed) {
    EXPECT_EQ(
        rows("SELECT house, p.house FROM pets p RIGHT JOIN houses h USING (house) WHERE p.house IS NULL"),
        "[(2, None)]");
}

TEST_F(Queries, NotInIsNeverTrueBesideANull) {
    EXPECT_EQ(rows("SELECT town FROM houses WHERE house NOT IN (SELECT house FROM pets)"), "[]");
    EXPECT_EQ(rows("SELECT town FROM houses WHERE house NOT IN (SELECT house FROM pets WHERE age <> 7)"),
              "[('Eskby',)]");
}

TEST_F(Queries, ACorrelatedCountIsZeroWithoutMatches) {
    EXPECT_EQ(
        rows("SELECT (SELECT count(*) FROM pets p WHERE p.house = h.house) FROM houses h ORDER BY house"),
        "[(2,), (0,), (1,)]");
    EXPECT_EQ(rows("SELECT (SELECT count(*) FROM pets o WHERE o.age > p.age) FROM pets p ORDER BY name"),
              "[(2,), (0,), (3,), (1,), (0,)]");
}

TEST_F(Queries, AValueMustBeOneRow) {
    EXPECT_THAT(rows("SELECT (SELECT age FROM pets)"), HasSubstr("SCALAR_SUBQUERY_TOO_MANY_ROWS"));
}

TEST_F(Queries, WindowsSeeTheGroupsThatHavingKeeps) {
    EXPECT_EQ(rows("SELECT house, rank() OVER (ORDER BY sum(age) DESC) FROM pets GROUP BY house HAVING "
                   "max(age) < 8 ORDER BY 2"),
              "[(None, 1), (3, 2)]");
}

TEST_F(Queries, FramesSlideByRowsOrByValues) {
    EXPECT_EQ(
        rows("SELECT sum(age) OVER (ORDER BY age ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING), "
             "count(*) OVER (ORDER BY age RANGE BETWEEN 2 PRECEDING AND CURRENT ROW) FROM pets ORDER BY age"),
        "[(2, 1), (6, 1), (13, 2), (20, 1), (16, 2)]");
}

TEST_F(Queries, WideFramesAndLongPartitionsGiveWhatPlainListsDo) {
    EXPECT_EQ(output(withTables(R"(
values = [None if n % 7 == 0 else n * 37 % 101 for n in range(1500)]
table = spark.createDataFrame([(n, n // 700, value) for n, value in enumerate(values)], "n int, part int, v int")
for before, after in [(-50, 0), (0, 10**6), (40, 90), (-3, 3)]:
    frame = Window.partitionBy("part").orderBy("n").rowsBetween(before, after)
    for n, *found in table.select("n", *[f("v").over(frame) for f in (F.sum, F.min, F.count)]).collect():
        first = n // 700 * 700
        seen = [v for v in values[max(first, n + before):min(first + 700, n + after + 1)] if v is not None]
        assert found == [sum(seen) if seen else None, min(seen, default=None), len(seen)], (before, n)
)")),
              "");
}

TEST_F(Queries, ALargeSortByTextAndComputedKeysAgreesWithPythons) {
    EXPECT_EQ(output(withTables(R"(
pairs = [(None if n % 50 == 0 else "a long name, é " + str(n % 13), n * 37 % 1009) for n in range(1000)]
table = spark.createDataFrame(pairs, "name string, n int").coalesce(1)
found = [tuple(row) for row in table.sortWithinPartitions(F.desc("name"), -table.n).collect()]
assert found == sorted(pairs, key=lambda pair: (pair[0] or "", pair[1]), reverse=True)
)")),
              "");
}

TEST_F(Queries, MapsCanBeGroupedWhereThatSorts) {
    EXPECT_EQ(rows("SELECT max(name) FROM pets WHERE house < 4 GROUP BY map('house', house) ORDER BY 1"),
              "[('Pike',), ('Umber',)]");
}

TEST_F(Queries, APivotHasAColumnForEachValueEvenANull) {
    EXPECT_EQ(
        output(withTables("print(*pets.groupBy().pivot('house', [3, None, 1, 3, 8]).sum('age').first())")),
        "2 7 13 2 None\n");
}

TEST_F(Queries, AUnionByNameMatchesTheFieldsOfStructsToo) {
    const auto united = [&](const std::string &left, const std::string &right,
                            const std::string &allowsMissing) {
        return output(withTables("print(*[row[0] for row in spark.sql('SELECT " + left +
                                 " s').unionByName(spark.sql('SELECT " + right + " s'), " + allowsMissing +
                                 ").collect()])"));
    };
    EXPECT_EQ(united("array(struct(1 a, 2 b))", "array(struct(3 b, 4 a))", "False"),
              "[Row(a=1, b=2)] [Row(a=4, b=3)]\n");
    EXPECT_EQ(united("struct(1 a)", "struct(3 b)", "True"), "Row(a=1, b=None) Row(a=None, b=3)\n");
    EXPECT_THAT(united("struct(1 a)", "struct(3 b)", "False"), HasSubstr("Cannot resolve"));
    EXPECT_THAT(united("1 s, 2", "3 s, 4", "False"), HasSubstr("COLUMN_ALREADY_EXISTS"));
}

TEST_F(Queries, WithoutColumnsEveryRowIsADuplicate) {
    EXPECT_EQ(output(withTables("print(pets.dropDuplicates([]).count(), pets.dropDuplicates().count())")),
              "1 5\n");
}

TEST_F(Queries, ARollupTellsATotalFromANullKey) {
    EXPECT_EQ(rows("SELECT grouping(house), sum(age) FROM pets GROUP BY ROLLUP(house) HAVING house IS NULL "
                   "ORDER BY 1"),
              "[(0, 7), (1, 22)]");
}

TEST_F(Queries, MistakesAreFoundBeforeAnyJob) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"SELECT nmae FROM pets", "Did you mean 'name'?"},
        {"SELECT house FROM pets, houses", "AMBIGUOUS_REFERENCE"},
        {"SELECT name, max(age) FROM pets", "MISSING_GROUP_BY"},
        {"SELECT name FROM pets GROUP BY house", "MISSING_AGGREGATION"},
        {"SELECT name FROM pets WHERE max(age) > 1", "INVALID_WHERE_CONDITION"},
        {"SELECT name FROM pets UNION SELECT * FROM houses", "NUM_COLUMNS_MISMATCH"},
        {"SELECT * FROM pet", "TABLE_OR_VIEW_NOT_FOUND"},
    };
    for (const auto &[query, message] : mistakes) {
        EXPECT_THAT(output(withTables("spark.sql('" + query + "')")), HasSubstr(message));
    }
}

TEST_F(Queries, APlanThatDoublesEachRoundIsRefused) {
    const trace::Trace trace = run(withTables("for _ in range(40):\n    pets = pets.union(pets)"));
    ASSERT_TRUE(trace.failure);
    EXPECT_EQ(trace.failure->diagnostic.kind, Diagnostic::Kind::Unsupported);
}

} // namespace
} // namespace stagelight
