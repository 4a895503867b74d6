#include "engine/sql/io/CsvCells.h"
#include "tests/engine/api/ProgramFixture.h"

namespace stagelight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> csvCellsOf(std::string_view record, const sql::CsvDialect &dialect = {}) {
    sql::CsvSplitter splitter(dialect);
    std::vector<std::string> texts;
    for (const sql::CsvCell &cell : splitter.split(record)) {
        texts.emplace_back(cell.text);
    }
    return texts;
}

TEST(CsvCells, KeepSparksHabitsWithQuotes) {
    EXPECT_THAT(csvCellsOf(R"("a,b" ,"c\"d",,"e""f",)"), ElementsAre("a,b", "c\"d", "", R"("e""f")", ""));
    EXPECT_THAT(csvCellsOf(R"("e""f"::g)", {.separator = "::", .escape = '"'}), ElementsAre("e\"f", "g"));
}

TEST(CsvCells, ReadBackWhatWasWritten) {
    std::mt19937 random(7);
    for (int round = 0; round < 500; ++round) {
        std::vector<std::string> cells(1 + random() % 30);
        std::string record;
        for (std::string &cell : cells) {
            std::generate_n(std::back_inserter(cell), random() % 6,
                            [&] { return "a\xAC,\"\\ \n"[random() % (round % 2 == 0 ? 2 : 7)]; });
            record += record.empty() ? "" : ",";
            sql::appendCsvCell(record, cell, {}, false);
        }
        ASSERT_EQ(csvCellsOf(record), cells) << record;
    }
}

class TableFilesTest : public ProgramFixture {
protected:
    static std::string reading(const std::string &call) {
        return "df = spark.read." + call +
               "\nprint(df.schema.simpleString(), *[tuple(row) for row in df.collect()], end='')";
    }

    std::string noticesOf(const std::string &program) {
        std::string messages;
        for (const Diagnostic &notice : run(program).notices) {
            messages += notice.message + "\n";
        }
        return messages;
    }
};

TEST_F(TableFilesTest, InfersTheNarrowestTypes) {
    write("t.csv", "\xEF\xBB\xBFi,l,d,b,s,\r\n1,1,1,TRUE,1,\r\n\r\n+2,3000000000, 2.5,false,x,\r\n");
    EXPECT_EQ(output(reading("csv('t.csv', header=True, inferSchema=True)")),
              "struct<i:int,l:bigint,d:double,b:boolean,s:string,_c5:string> (1, 1, 1.0, True, '1', None) "
              "(2, 3000000000, 2.5, False, 'x', None)");
}

TEST_F(TableFilesTest, ReadsLatin1AndRecordsOfSeveralLines) {
    write("t.csv", "\"caf\xE9\n\nau lait\",1\nb,2");
    EXPECT_EQ(output(reading("csv('t.csv', multiLine=True, encoding='ISO-8859-1')")),
              "struct<_c0:string,_c1:string> ('café\\n\\nau lait', '1') ('b', '2')");
}

TEST_F(TableFilesTest, HandlesMalformedRecordsAsTheModeSays) {
    write("t.csv", "1,2\nx,3\n4\n");
    EXPECT_THAT(output(reading("csv('t.csv', 'a int, b int')")), HasSubstr("(1, 2) (None, 3) (4, None)"));
    EXPECT_THAT(noticesOf(reading("csv('t.csv', 'a int, b int')")), HasSubstr("a cell for a that is no INT"));
    EXPECT_EQ(output(reading("csv('t.csv', 'a int, b int', mode='DROPMALFORMED')")),
              "struct<a:int,b:int> (1, 2)");
    EXPECT_THAT(output(reading("csv('t.csv', 'a int, b int', mode='FAILFAST')")),
                HasSubstr("does not fit the schema: x,3"));
}

TEST_F(TableFilesTest, SaysWhyAFileHasOneColumn) {
    write("t.csv", "a;b\n1;2\n");
    EXPECT_THAT(noticesOf(reading("csv('t.csv')")),
                HasSubstr("as one column, because it is separated by semicolons"));
    EXPECT_EQ(noticesOf(reading("csv('t.csv', sep=';')")), "");
}

TEST_F(TableFilesTest, SaysWhyAColumnStaysText) {
    write("t.csv", "n, day\n1,31/01/2024\nn/a,\n");
    EXPECT_THAT(noticesOf(reading("csv('t.csv', header=True, inferSchema=True)")),
                testing::AllOf(HasSubstr("because of the cell 'n/a'"), HasSubstr("dateFormat"),
                               HasSubstr("' day' has a space")));
    write("t.csv", "weight,price,name\nkg,\"1,234.5\",Ada\n3,7,Ben\n");
    EXPECT_THAT(
        noticesOf(reading("csv('t.csv', header=True, inferSchema=True)")),
        testing::AllOf(HasSubstr("the cell 'kg'"), HasSubstr("its commas"), testing::Not(HasSubstr("Ada"))));
}

TEST_F(TableFilesTest, NeverIgnoresAnOptionSilently) {
    write("t.csv", "a\n");
    EXPECT_THAT(noticesOf(reading("csv('t.csv', headers=True)")), HasSubstr("Did you mean 'header'?"));
    EXPECT_THAT(output(reading("csv('t.csv', pathGlobFilter='*.txt')")),
                HasSubstr("Not in Stagelight: the csv option pathGlobFilter"));
    EXPECT_THAT(output(reading("load('t.csv')")), HasSubstr("Not in Stagelight: the parquet format"));
}

TEST_F(TableFilesTest, MergesTheShapesOfJsonRecords) {
    write("t.json", "{\"b\": [1], \"a\": 1}\n[{'b': [2.5]}, {\"a\": \"x\"}]\nbad\n");
    EXPECT_EQ(output(reading("json('t.json')")),
              "struct<_corrupt_record:string,a:string,b:array<double>> "
              "(None, '1', [1.0]) (None, None, [2.5]) (None, 'x', None) ('bad', None, None)");
}

TEST_F(TableFilesTest, ReadsJsonThatIsNotStrict) {
    write(
        "t.json",
        "{\"a\": \"x//y\", /* it's */ 'b': 1, 'b': 2} // end\n{\"a\": \"\", \"c\": 100000000000000000000}\n");
    EXPECT_EQ(output(reading("json('t.json', allowComments=True)")),
              "struct<a:string,b:bigint,c:double> ('x//y', 2, None) ('', None, 1e+20)");
    EXPECT_THAT(output(reading("json('t.json')")), HasSubstr("_corrupt_record"));
    write("deep.json", "{\"a\": " + std::string(1000, '[') + "1" + std::string(1000, ']') + "}");
    EXPECT_THAT(output(reading("json('deep.json')")), HasSubstr("struct<_corrupt_record:string>"));
}

TEST_F(TableFilesTest, ReadsPartitionFoldersBackAsColumns) {
    const std::string written = "spark.createDataFrame([(1, '../a', 7), (2, None, 8)], 'n int, k string, y "
                                "int').write.partitionBy('k', 'y').json('out')\n";
    EXPECT_EQ(output(written + reading("json('out').orderBy('n')")),
              "struct<n:bigint,k:string,y:int> (1, '../a', 7) (2, None, 8)");
    EXPECT_TRUE(std::filesystem::is_directory(folder / "out/k=..%2Fa/y=7"));
}

TEST_F(TableFilesTest, LeavesNothingOfAFailedWrite) {
    EXPECT_THAT(output("spark.range(4).selectExpr('1 / (3 - id)').write.csv('out')"),
                HasSubstr("DIVIDE_BY_ZERO"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out"));
}

TEST_F(TableFilesTest, WillNotOverwriteWhatItReads) {
    EXPECT_THAT(
        output("spark.range(2).write.csv('out')\nspark.read.csv('out').write.csv('out', 'overwrite')"),
        HasSubstr("UNSUPPORTED_OVERWRITE"));
    EXPECT_EQ(output("print(spark.read.csv('out').count())"), "2\n");
}

} // namespace
} // namespace stagelight
