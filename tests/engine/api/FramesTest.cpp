#include "tests/engine/FileBytes.h"
#include "tests/engine/api/ProgramFixture.h"

namespace stagelight {
namespace {

using testing::HasSubstr;

class FramesTest : public ProgramFixture {
protected:
    FramesTest() { request.conf["spark.sql.shuffle.partitions"] = "2"; }
};

TEST_F(FramesTest, RowsServePlainRddPrograms) {
    EXPECT_EQ(output("from pyspark.sql import Row\nPet = Row('name', 'age')\n"
                     "print(sc.parallelize([1, 2]).map(lambda n: Pet('Moss', n)).filter(lambda pet: pet.age "
                     "> 1).collect())"),
              "[Row(name='Moss', age=2)]\n");
}

TEST_F(FramesTest, ErrorsHavePySparksClasses) {
    EXPECT_EQ(
        output("from pyspark.errors import AnalysisException\ntry:\n    spark.sql('SELEC 1')\n"
               "except AnalysisException as error:\n    print(type(error).__name__, error.getCondition())"),
        "ParseException PARSE_SYNTAX_ERROR\n");
    EXPECT_THAT(output("spark.range(1).toArrow()"), HasSubstr("Not in Stagelight: DataFrame.toArrow"));
}

TEST_F(FramesTest, FindingADatasetsTypeLeavesNoMark) {
    request.path = "program.scala";
    const trace::Trace trace =
        run("val seen = sc.longAccumulator\n"
            "val counts = sc.parallelize(1 to 3000, 2).map { n => seen.add(1); (n % 2, 1) }.reduceByKey(_ + "
            "_).cache()\n"
            "val table = counts.map { pair => println(\"task\"); pair }.toDF(\"odd\", \"n\")\n"
            "println((table.schema.simpleString, seen.value))\n"
            "println(counts.values.sum())");
    EXPECT_EQ(printed(trace), "(struct<odd:int,n:int>,0)\n3000.0\n");
    EXPECT_EQ(trace.jobs.size(), 1U);
}

TEST_F(FramesTest, AScalaUdfGetsItsTypeFromRealArguments) {
    request.path = "program.scala";
    EXPECT_EQ(
        output("val names = Map(7L -> \"seven\")\nspark.udf.register(\"spell\", (n: Long) => names(n))\n"
               "println(spark.sql(\"WITH t AS (SELECT 7L AS n) SELECT spell(n) FROM t\").first)"),
        "[seven]\n");
}

TEST_F(FramesTest, EachLazyCallHasAPreview) {
    request.mode = RunRequest::Mode::Preview;
    const trace::Trace trace = run("spark.range(5).filter('id > 2').select('id').show(1)\nspark.stop()");
    std::map<std::string, std::int64_t> counts;
    for (const trace::Preview &preview : trace.previews) {
        counts[trace.operators[preview.op].name] = preview.count;
    }
    EXPECT_THAT(counts, testing::ElementsAre(testing::Pair("filter", 2), testing::Pair("range", 5),
                                             testing::Pair("select", 2), testing::Pair("show", 1)));
}

TEST_F(FramesTest, APreviewIsATypedTable) {
    request.mode = RunRequest::Mode::Preview;
    const trace::Trace trace =
        run("spark.createDataFrame([('a', [1]), (None, [])], 'name string, ns array<int>')");
    const trace::Table table = trace.previews.at(0).table.value();
    EXPECT_THAT(table.columns, testing::ElementsAre("name", "ns"));
    EXPECT_THAT(table.types, testing::ElementsAre("string", "array<int>"));
    EXPECT_EQ(table.rows.at(0).at(1).text, "[1]");
    EXPECT_EQ(table.rows.at(1).at(0).kind, trace::Cell::Kind::Missing);
}

TEST_F(FramesTest, ANotebooksSqlCellsRunInTheirTurn) {
    EXPECT_EQ(output("# Databricks notebook source\nspark.range(3).createOrReplaceTempView('t')\n\n# COMMAND "
                     "----------\n\n"
                     "# MAGIC %sql\n# MAGIC SELECT max(id) AS top\n# MAGIC FROM t;\n\n# COMMAND "
                     "----------\n\nprint('after')\n"),
              "+---+\n|top|\n+---+\n|2  |\n+---+\n\nafter\n");
}

TEST_F(FramesTest, TheSevenWordCountsAgree) {
    int programs = 0;
    for (const auto &entry : std::filesystem::directory_iterator(STAGELIGHT_SOURCE_DIR "/samples/seven")) {
        if (entry.is_directory()) {
            continue;
        }
        request.path = entry.path().string();
        const std::string result = output(bytesOf(entry.path()));
        EXPECT_THAT(result, testing::ContainsRegex("Humpty[,| ]+3")) << entry.path();
        EXPECT_THAT(result, testing::ContainsRegex("Dumpty[,| ]+2")) << entry.path();
        ++programs;
    }
    EXPECT_EQ(programs, 7);
}

} // namespace
} // namespace stagelight
