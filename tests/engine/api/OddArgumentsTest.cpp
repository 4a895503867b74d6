#include "tests/engine/api/ProgramFixture.h"

namespace stagelight {
namespace {

using testing::HasSubstr;

class OddArguments : public ProgramFixture {
protected:
    std::string scalaOutput(const std::string &text) {
        request.path = "program.scala";
        return output(text);
    }
};

TEST_F(OddArguments, PythonCanUseAllOfJavasFormats) {
    const auto formatted = [&](const std::string &arguments) {
        return output("print(spark.sql(\"SELECT format_string(" + arguments + ")\").first()[0])");
    };
    EXPECT_EQ(formatted("'%.2s|%.9s', 'abc', 'd'"), "ab|d\n");
    EXPECT_THAT(formatted("'%d', 'a'"), HasSubstr("d != java.lang.String"));
}

TEST_F(OddArguments, TheFirstRowsOfAnEmptyPartitionAreNone) {
    EXPECT_EQ(output("print(spark.range(0, 1, 1, 3).orderBy(-1).limit(2).collect())"), "[Row(id=0)]\n");
}

TEST_F(OddArguments, ANameIsAStringOrASymbol) {
    EXPECT_THAT(output("spark.range(1).alias(())"), HasSubstr("NOT_STR"));
    EXPECT_THAT(scalaOutput(R"($"id".alias("a", None))"), HasSubstr("required a string"));
    EXPECT_EQ(scalaOutput("println(spark.range(1).as('t).select($\"t.id\".as('n)).columns.head)"), "n\n");
}

TEST_F(OddArguments, TheLowestLongIsNoPositionOrCount) {
    EXPECT_THAT(output("spark.range(1).sort(-2**63)"), HasSubstr("NOT_COLUMN_OR_STR"));
    for (const std::string call : {"List(1).takeRight(", "List(1).dropRight(", "'a'.compare(",
                                   "new StringBuilder(\"ab\").delete(1, "}) {
        EXPECT_THAT(scalaOutput(call + "Long.MinValue)"), HasSubstr("an Int")) << call;
    }
    EXPECT_THAT(scalaOutput("scala.util.Random.between(Long.MinValue, 1L)"), HasSubstr("choices"));
}

TEST_F(OddArguments, PandasIsAskedForAnAttributeByANumber) {
    for (const std::string table : {"table", "table.groupby('a')"}) {
        EXPECT_THAT(
            output("import pandas\ntable = pandas.DataFrame({'a': [1]})\n" + table + ".__getattr__(-8)"),
            HasSubstr("-8"));
    }
}

TEST_F(OddArguments, BytesFromTheCommandLineBecomeText) {
    request.path = "caf\xE9.py";
    EXPECT_EQ(output("print(__file__.upper() == 'CAF\\ufffd.PY')"), "True\n");
    request.arguments = {"caf\xE9"};
    EXPECT_EQ(scalaOutput("println(args(0).last.toInt)"), "65533\n");
}

} // namespace
} // namespace stagelight
