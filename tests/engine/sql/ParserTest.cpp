#include "engine/sql/parser/SqlParser.h"
#include "engine/value/ProgramError.h"
#include "tests/engine/api/ProgramFixture.h"

namespace stagelight {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class SqlParserTest : public ProgramFixture {
protected:
    /// The rows as tuples, or else the failure.
    std::string answer(const std::string &query) {
        return output("spark.conf.set('spark.sql.shuffle.partitions', 2)\n"
                      "spark.sql(\"CREATE TEMP VIEW t AS VALUES (1, 'a'), (2, 'b'), (3, 'a') AS v(n, k)\")\n"
                      "print(*[tuple(row) for row in spark.sql(r'''" +
                      query + " ''').collect()], end='')");
    }
};

TEST_F(SqlParserTest, BindsOperatorsAsSparkDoes) {
    EXPECT_EQ(
        answer("SELECT 1 + 2 * 3, -2 - -3, 7 div 2 % 2, NOT 1 = 2 AND false OR true, 'a' || 'b' = 'ab'"),
        "(7, 1, 1, True, True)");
    EXPECT_EQ(answer("SELECT 2 NOT BETWEEN 1 AND 3 OR 1 IN (1, 2), NULL IS NOT DISTINCT FROM NULL"),
              "(True, True)");
}

TEST_F(SqlParserTest, ReadsStringsNamesAndComments) {
    EXPECT_EQ(
        answer(R"(SELECT 'it''s', "a" 'b', '\u00e9\t', r'\d' /* a /* nested */ comment */ AS `a``b` -- end)"),
        R"(("it's", 'ab', 'é\t', '\\d'))");
}

TEST_F(SqlParserTest, IntersectsBeforeItUnites) {
    EXPECT_EQ(answer("SELECT 1 UNION ALL SELECT 2 INTERSECT SELECT 3"), "(1,)");
}

TEST_F(SqlParserTest, FindsAWindowThatIsNamedLater) {
    EXPECT_EQ(answer("SELECT sum(n) OVER w FROM t WINDOW w AS (PARTITION BY k ORDER BY n ROWS 1 PRECEDING) "
                     "ORDER BY n"),
              "(1,) (2,) (4,)");
}

TEST_F(SqlParserTest, ReadsEveryClause) {
    EXPECT_EQ(answer("WITH u(m) AS (SELECT n FROM t) SELECT DISTINCT k, count(*) c FROM t JOIN u ON n = m "
                     "LATERAL VIEW explode(array(1, 2)) e AS x WHERE x > 0 GROUP BY ALL HAVING c > 1 "
                     "ORDER BY 2 DESC NULLS LAST LIMIT 1 OFFSET 1;"),
              "('b', 2)");
}

TEST_F(SqlParserTest, ShowsWhereAMistakeIs) {
    EXPECT_THAT(answer("SELECT n,\nFROM t"),
                AllOf(HasSubstr("ParseException: [PARSE_SYNTAX_ERROR] Syntax error at or near 'FROM'"),
                      HasSubstr("(line 2, pos 0)"), HasSubstr("comma too many")));
    EXPECT_THAT(answer("SELECT (1 + 2"), HasSubstr("near end of input"));
    EXPECT_THAT(answer("SELECT 'open"), HasSubstr("never closed"));
    EXPECT_THAT(answer("SELECT cast(n AS text2) FROM t"), HasSubstr("UNSUPPORTED_DATATYPE"));
}

TEST_F(SqlParserTest, NamesWhatItLacks) {
    EXPECT_THAT(answer("INSERT INTO t VALUES (4, 'c')"), HasSubstr("Not in Stagelight: INSERT in SQL"));
    EXPECT_THAT(answer("SELECT * FROM t TABLESAMPLE (2 ROWS)"),
                HasSubstr("Not in Stagelight: TABLESAMPLE in SQL"));
}

TEST_F(SqlParserTest, RefusesDeepNesting) {
    for (const char *opening : {"(", "-  ", "NOT ", "abs(", "(SELECT "}) {
        std::string query = "SELECT ";
        for (int level = 0; level < 5000; ++level) {
            query += opening;
        }
        EXPECT_THAT(answer(query + "n"), HasSubstr("nested more than 200 levels")) << opening;
    }
}

TEST(SqlTypeText, ReadsTypesAndFieldLists) {
    EXPECT_EQ(sql::parseDataType("MAP<string, array<decimal(5, 2)>>").simpleString(),
              "map<string,array<decimal(5,2)>>");
    EXPECT_EQ(sql::parseDataType("`a b` long, date: date").simpleString(), "struct<a b:bigint,date:date>");
    EXPECT_FALSE(sql::parseDataType("a INT NOT NULL").fields().front().nullable);
    EXPECT_THROW(sql::parseDataType("a int,"), ProgramError);
}

TEST(SqlScripts, SplitAtSemicolonsOutsideStrings) {
    EXPECT_THAT(sql::splitStatements("SELECT ';'; ; -- c;\nSELECT 2"),
                testing::ElementsAre("SELECT ';'", "SELECT 2"));
}

} // namespace
} // namespace stagelight
