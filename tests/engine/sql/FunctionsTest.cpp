#include "engine/sql/functions/Catalogue.h"
#include "tests/engine/sql/QueryFixture.h"

namespace stagelight {
namespace {

using Functions = QueryFixture;
using testing::HasSubstr;

TEST_F(Functions, EveryExampleRuns) {
    std::string program;
    std::string expected;
    for (const sql::FunctionInfo &function : sql::builtInFunctions()) {
        const std::string name(function.name);
        const std::string groups = name.starts_with("grouping") ? " GROUP BY ROLLUP(word)" : "";
        program += "spark.sql('''SELECT " + std::string(function.example) + " FROM VALUES ('a') AS t(word)" +
                   groups + "''').collect()\n";
        program += "print('" + name + "')\n";
        expected += name + "\n";
    }
    EXPECT_EQ(output(withTables(program)), expected);
}

TEST_F(Functions, NullIsUnknownInLogic) {
    EXPECT_EQ(rows("SELECT NULL AND false, NULL OR true, NULL = NULL, NULL <=> NULL, 1 IN (2, NULL), 1 IN "
                   "(1, NULL)"),
              "[(False, True, None, True, None, True)]");
}

TEST_F(Functions, ALongListOfChoicesKeepsTheLogicOfAShortOne) {
    EXPECT_EQ(rows("SELECT age IN (0, 1, 2, 3, 4, 5, 6, 10, 11, 12, NULL) FROM pets"),
              "[(True,), (None,), (True,), (None,), (None,)]");
}

TEST_F(Functions, DecimalsStayExactPastSixtyFourBits) {
    EXPECT_EQ(rows("SELECT CAST(99999999999999999999.5 + 0.75 AS STRING), CAST(1.0 / 3.0 AS STRING)"),
              "[('100000000000000000000.25', '0.333333')]");
}

TEST_F(Functions, ABranchThatIsNotTakenCannotFail) {
    EXPECT_EQ(rows("SELECT CASE WHEN age <> 4 THEN 10 div (age - 4) END FROM pets WHERE age < 8"),
              "[(None,), (-5,), (3,)]");
}

TEST_F(Functions, AFailureNamesItsExpressionAndItsRow) {
    const trace::Trace trace =
        run(withTables("spark.sql('SELECT name, 10 / (age - 9) FROM pets').collect()"));
    ASSERT_TRUE(trace.failure);
    EXPECT_THAT(trace.failure->diagnostic.message, HasSubstr("[DIVIDE_BY_ZERO]"));
    EXPECT_THAT(trace.source.text(trace.failure->diagnostic.span), HasSubstr("/"));
    EXPECT_THAT(trace.failure->record.value_or(""), HasSubstr("Pike"));
}

TEST_F(Functions, AFailureInALargeBatchWaitsUntilItsRowIsReached) {
    const std::string frame = "spark.range(0, 90000, 1, 1).selectExpr('1 / (id - 70001)')";
    EXPECT_EQ(output(withTables("print(len(" + frame + ".take(70001)))")), "70001\n");
    EXPECT_THAT(output(withTables(frame + ".take(70002)")), HasSubstr("DIVIDE_BY_ZERO"));
}

TEST_F(Functions, OneThatSparkHasIsLackingRatherThanWrong) {
    EXPECT_EQ(run(withTables("spark.sql('SELECT sentences(name) FROM pets')")).failure->diagnostic.kind,
              Diagnostic::Kind::Unsupported);
    EXPECT_THAT(rows("SELECT uper(name) FROM pets"), HasSubstr("Did you mean 'upper'?"));
}

} // namespace
} // namespace stagelight
