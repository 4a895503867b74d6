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
