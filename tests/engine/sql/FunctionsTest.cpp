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

TEST_F(Functions, AnArgumentIsWorkedOutOnceHoweverOftenItIsUsed) {
    const std::string numbers = " FROM range(0, 1000, 1, 1)";
    EXPECT_EQ(rows("SELECT count(*)" + numbers + " WHERE rand(1) BETWEEN 0.2 AND 0.4"), "[(200,)]");
    EXPECT_EQ(rows("SELECT count(x), min(x) FROM (SELECT nullif(floor(rand(1) * 3), 0) x" + numbers + ")"),
              "[(635, 1)]");
    EXPECT_EQ(rows("SELECT sum(x) FROM (SELECT pmod(floor(randn(1) * 9), 4) x" + numbers + ")"), "[(1406,)]");
    EXPECT_EQ(rows("SELECT transform(array(1, 2), x -> nullif(x + age, 5)) FROM pets WHERE age = 4"),
              "[([None, 6],)]");
    EXPECT_EQ(output(withTables("df = pets.select(pets.age / 2)\nfor _ in range(40):\n    df = "
                                "df.fillna(0)\nprint(*df.collect()[-1])")),
              "0.0\n");
}

TEST_F(Functions, AQuerySeesOneTime) {
    EXPECT_EQ(rows("SELECT current_timestamp() = now()"), "[(True,)]");
}

TEST_F(Functions, EdgesAreSparks) {
    for (const auto &[call, text] : std::vector<std::pair<std::string, std::string>>{
             {"floor(12.345, 2)", "12.34"},
             {"ceil(1234.5, -2)", "1300"},
             {"typeof(ceil(12.345D, 1))", "decimal(17,1)"},
             {"typeof(nanvl(1, 2))", "double"},
             {"levenshtein('kitten', 'sitting', 2)", "-1"},
             {"trunc('2024-02-29', 'months')", "null"},
             {"trunc('2024-02-29', 'MM')", "2024-02-01"},
             {"date_trunc('min', '2024-02-29 09:05:01')", "null"},
             {"CAST('2024-01-01 10:00:00 Europe/Paris' AS timestamp)", "2024-01-01 09:00:00"},
             {"try_to_timestamp('13 AM', 'HH a')", "null"},
             {"try_to_date('2023-366', 'yyyy-DDD')", "null"},
             {"try_cast('nand' AS double)", "null"},
             {"format_number(-0.001, 2)", "-0.00"},
             {"format_number(-1234567L, 1)", "-1,234,567.0"},
             {"regexp_replace('abc', '$', 'x', 9)", "abc"},
             {"size(sequence(9007199254740993, 9007199254740995))", "3"},
             {"substring_index('aaa', 'aa', -1)", ""},
             {"locate('', 'abc', 9)", "1"},
             {"array(max(0.0D), max(-0.0D))", "[0.0, -0.0]"},
         }) {
        EXPECT_EQ(rows("SELECT nvl(string(" + call + "), 'null')"), "[('" + text + "',)]") << call;
    }
}

TEST_F(Functions, NoArgumentIsPassedOver) {
    EXPECT_THAT(rows("SELECT format_number(1.5, '#.#')"), HasSubstr("Not in Stagelight"));
    EXPECT_THAT(rows("SELECT lag(1, 1, 0, true) OVER (ORDER BY 1)"), HasSubstr("Not in Stagelight"));
    EXPECT_THAT(rows("SELECT mode(array(age)) FROM pets"), HasSubstr("Not in Stagelight"));
    EXPECT_THAT(rows("SELECT count(pets.*) FROM pets"), HasSubstr("Write count(*)"));
    EXPECT_THAT(rows("SELECT grouping_id(age, name) FROM pets GROUP BY ROLLUP(name, age)"),
                HasSubstr("GROUPING_ID_COLUMN_MISMATCH"));
    EXPECT_THAT(rows("SELECT from_json('{}', 'map<int, int>')"), HasSubstr("INVALID_JSON_MAP_KEY_TYPE"));
    EXPECT_THAT(rows("SELECT from_json('{}', 'a int', map('mode', 'DROPMALFORMED'))"),
                HasSubstr("PARSE_MODE_UNSUPPORTED"));
    EXPECT_EQ(
        output(withTables(
            "print(*pets.select(F.array_prepend(F.array('name'), 'name'), F.upper(col='name')).first())")),
        "['name', 'Moss'] MOSS\n");
}

TEST_F(Functions, OneThatSparkHasIsLackingRatherThanWrong) {
    EXPECT_EQ(run(withTables("spark.sql('SELECT sentences(name) FROM pets')")).failure->diagnostic.kind,
              Diagnostic::Kind::Unsupported);
    EXPECT_THAT(rows("SELECT uper(name) FROM pets"), HasSubstr("Did you mean 'upper'?"));
}

} // namespace
} // namespace stagelight
