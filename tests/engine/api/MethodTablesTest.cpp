#include "engine/api/Operations.h"
#include "engine/syntax/Notebook.h"
#include "tests/engine/api/ProgramFixture.h"

namespace stagelight {
namespace {

class Running : public ProgramFixture {};

TEST(MethodTables, EveryOperationIsDescribed) {
    for (const SourceLanguage language : {SourceLanguage::Python, SourceLanguage::Scala}) {
        for (const OperationInfo &operation : sparkOperations(language)) {
            EXPECT_FALSE(operation.description.empty()) << operation.name;
        }
    }
}

TEST_F(Running, ASessionsSettingsAreNeverGuessed) {
    using testing::HasSubstr;
    EXPECT_EQ(output("print(spark.conf.set('a', 1), spark.conf.get('a'), spark.conf.get('b', None))"),
              "None 1 None\n");
    EXPECT_THAT(output("spark.conf.get('spark.sql.files.maxRecordsPerFile')"),
                HasSubstr("Not in Stagelight"));
    EXPECT_THAT(output("spark.conf.get('mine')"), HasSubstr("SQL_CONF_NOT_FOUND"));
    EXPECT_THAT(output("spark.conf.unset('a')"), HasSubstr("Not in Stagelight"));
    EXPECT_EQ(output("print(sc.getConf().get('mine'))"), "None\n");
    EXPECT_EQ(output("from pyspark.sql import SparkSession\n"
                     "print(SparkSession.builder.config(map={'a': True}).getOrCreate().conf.get('a'))"),
              "true\n");
}

TEST_F(Running, ANotebookPrintsEachCellsLastValueAndStopsAtAnotherLanguage) {
    const ProgramText notebook =
        openProgramText("lab.ipynb", R"json({"nbformat": 4, "metadata": {}, "cells": [
        {"cell_type": "code", "source": ["%pip install x\n", "1 + 1\n", "sc.range(3).collect()"]},
        {"cell_type": "markdown", "source": "Prose"},
        {"cell_type": "code", "source": "'hidden';"},
        {"cell_type": "code", "source": "'shown'"},
        {"cell_type": "code", "source": "%%ruby\nputs 1"},
        {"cell_type": "code", "source": "print('never')"}]})json");
    const trace::Trace trace = run(notebook.text);
    EXPECT_EQ(printed(trace), "[0, 1, 2]\n'shown'\n");
    ASSERT_TRUE(trace.failure);
    EXPECT_EQ(trace.failure->diagnostic.kind, Diagnostic::Kind::Unsupported);
}

TEST_F(Running, TheEventLogIsARollingPackedFolderUnlessToldOtherwise) {
    request.conf.insert({{"spark.eventLog.enabled", "true"},
                         {"spark.eventLog.dir", folder.string()},
                         {"spark.app.id", "local-1"}});
    EXPECT_EQ(output("print(sc.range(3).count())"), "3\n");
    EXPECT_GT(std::filesystem::file_size(folder / "eventlog_v2_local-1/events_1_local-1.zstd"), 0);
    EXPECT_TRUE(std::filesystem::exists(folder / "eventlog_v2_local-1/appstatus_local-1"));
}

} // namespace
} // namespace stagelight
