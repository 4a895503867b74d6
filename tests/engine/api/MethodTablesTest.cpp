#include "engine/api/Operations.h"
#include "engine/syntax/Notebook.h"
#include "tests/engine/api/ProgramFixture.h"

namespace stagelight {
namespace {

class Running : public ProgramFixture {};

TEST_F(Running, EveryExampleInTheMethodTablesWorks) {
    write("words.txt", "to be\n");
    std::filesystem::create_directory(folder / "notes");
    write("notes/a.txt", "or not\n");
    request.mode = RunRequest::Mode::Preview; // It computes each RDD, with or without an action.
    for (const OperationInfo &operation : sparkOperations()) {
        EXPECT_FALSE(operation.description.empty()) << operation.name;
        const trace::Trace trace = run(std::string(operation.example));
        EXPECT_EQ(trace.outcome, trace::Trace::Outcome::Finished) << operation.example;
        for (const trace::Preview &preview : trace.previews) {
            EXPECT_FALSE(preview.failure) << operation.example;
        }
    }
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
