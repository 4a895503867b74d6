#include "engine/syntax/Notebook.h"

#include "engine/syntax/python/PythonParser.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace stagelight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

ProgramText jupyterOf(const std::vector<std::string> &sources, const std::string &kernel = "python") {
    nlohmann::json notebook = {{"cells", nlohmann::json::array()}};
    notebook["metadata"]["kernelspec"]["language"] = kernel;
    for (const std::string &source : sources) {
        notebook["cells"].push_back({{"cell_type", "code"}, {"source", source}});
    }
    return openProgramText("lab.ipynb", notebook.dump());
}

std::string convertedCell(const std::string &source) {
    const std::string text = jupyterOf({source}).text;
    EXPECT_FALSE(parsePython(text).error) << text;
    return text.substr(text.find("# %%\n") + 5);
}

/// Each cell's language, with a "!" if it is foreign and a "-" if it is set aside.
std::vector<std::string> cellSummary(std::string_view text) {
    std::vector<std::string> summary;
    for (const NotebookCell &cell : cellsOf(text)) {
        summary.push_back(cell.language + (cell.kind == NotebookCell::Kind::Foreign    ? "!"
                                           : cell.kind == NotebookCell::Kind::SetAside ? "-"
                                                                                       : ""));
    }
    return summary;
}

TEST(Notebook, JupyterBecomesAProgramWithProseAsComments) {
    const ProgramText program = openProgramText("lab.ipynb", "\xEF\xBB\xBF"
                                                             R"({"cells": [
        {"cell_type": "markdown", "source": ["# Eggs\r\n", "\n", "%% of them\rfell"]},
        {"cell_type": "code", "source": ["n = 1\n", "n"], "outputs": [{"text": "1"}]},
        {"cell_type": "code", "source": []}]})");
    EXPECT_TRUE(program.isNotebook);
    EXPECT_EQ(program.text,
              "# Jupyter notebook source\n\n# %% [markdown]\n# # Eggs\n#\n# # %% of them\n# fell\n\n"
              "# %%\nn = 1\nn\n\n# %%\n");
    ASSERT_THAT(cellSummary(program.text), ElementsAre("markdown-", "python", "python"));
    const Span code = cellsOf(program.text)[1].span;
    EXPECT_EQ(program.text.substr(code.begin, code.size()), "# %%\nn = 1\nn\n\n");
}

TEST(Notebook, ScalaKernelKeepsNegationAtTheStartOfALine) {
    const ProgramText program = jupyterOf({"%AddJar a.jar\n!done", "%%python\nprint(1)"}, "scala");
    EXPECT_EQ(program.language, SourceLanguage::Scala);
    EXPECT_THAT(program.text, HasSubstr("// %%\n// set aside: %AddJar a.jar\n!done\n"));
    EXPECT_THAT(cellSummary(program.text), ElementsAre("scala", "python!"));
}

TEST(Notebook, SetsCommandsAside) {
    EXPECT_EQ(
        convertedCell("%matplotlib inline\n!echo it's \\\n  late\npip install pyspark\nsc.range?\nn = 1"),
        "# set aside: %matplotlib inline\n# set aside: !echo it's \\\n#   late\n"
        "# set aside: pip install pyspark\n# set aside: sc.range?\nn = 1\n");
    EXPECT_EQ(convertedCell("%run\n./setup"), "# set aside: %run\n# ./setup\n");
    EXPECT_EQ(convertedCell("if True:\n    !ls"), "if True:\n    pass  # set aside: !ls\n");
}

TEST(Notebook, LeavesLookalikesInStringsAndBrackets) {
    const std::string code = "a = '''\n%pip\n!ls\n# %%\n'''\nb = (7\n%a\n!= 2)\nc = 7 \\\n%b\nd = 1 #why?\n";
    EXPECT_EQ(convertedCell(code), code);
    EXPECT_THAT(cellSummary(jupyterOf({code, "# %%\n1"}).text), ElementsAre("python", "python"));
}

TEST(Notebook, TimingMagicsKeepTheirCode) {
    EXPECT_EQ(convertedCell("%time n = max(1,\n  2)\n%timeit -n 3 -r1 f(n)"), "n = max(1,\n  2)\nf(n)\n");
    EXPECT_EQ(convertedCell("%%time\nn = 1"), "# was: %%time\nn = 1\n");
}

TEST(Notebook, ReportsWorkInOtherLanguages) {
    const std::string text = jupyterOf({"%%sql\nSELECT 1", "\n%scala\nval a = 1", "%%bash\nls", "%md\nHello",
                                        "%%writefile a.txt\nx", "n = 1\n%run ./setup", "# %sql\nn"})
                                 .text;
    EXPECT_THAT(cellSummary(text), ElementsAre("sql!", "scala!", "bash-", "markdown-", "writefile!", "python",
                                               "run!", "python"));
    EXPECT_THAT(text, HasSubstr("# SELECT 1\n"));
    EXPECT_FALSE(parsePython(text).error);
}

TEST(Notebook, SemicolonHidesTheValue) {
    const std::vector<NotebookCell> cells = cellsOf(jupyterOf({"n; # quiet", "n # loud;"}).text);
    EXPECT_TRUE(cells.at(0).hidesValue);
    EXPECT_FALSE(cells.at(1).hidesValue);
}

TEST(Notebook, BrokenJsonHasAPosition) {
    const ProgramText program = openProgramText("lab.ipynb", "{\n \"cells\": [,]\n}");
    ASSERT_TRUE(program.error);
    EXPECT_THAT(program.error->describe({"lab.ipynb", program.text}),
                HasSubstr("lab.ipynb:2:12: NotebookError"));
}

TEST(Notebook, RefusesWhatIsNotANotebook) {
    for (const std::string bytes :
         {"", "[]", "3", "1e999", R"({"cells": [)", R"({"cells": 1})", R"({"cells": [1]})",
          R"({"cells": [{"cell_type": "code", "source": [1]}]})",
          R"({"cells": [{"cell_type": "coda", "source": "a"}]})"}) {
        EXPECT_TRUE(openProgramText("LAB.IPYNB", bytes).error) << bytes;
    }
    EXPECT_EQ(jupyterOf({}, "R").error.value().kind, Diagnostic::Kind::Unsupported);
}

TEST(Notebook, DatabricksExportKeepsItsLines) {
    const auto exported = [](const std::string &python, const std::string &shell) {
        return "\xEF\xBB\xBF# Databricks notebook source\r\n# MAGIC %md\r\n# MAGIC It's prose\r\n\r\n"
               "# COMMAND ----------\r\n\r\n# DBTITLE 1,Query\r\n# MAGIC %sql SELECT 1\r\n"
               "# COMMAND ----------\r\n" +
               python + "# COMMAND ----------\r\n" + shell + "n";
    };
    const ProgramText program =
        openProgramText("lab.py", exported("# MAGIC %python\r\n# MAGIC n = 1\r\n", "!ls\r\n"));
    EXPECT_TRUE(program.isNotebook);
    EXPECT_EQ(program.text, exported("# was: %python\r\nn = 1\r\n", "# set aside: !ls\r\n"));
    EXPECT_THAT(cellSummary(program.text), ElementsAre("markdown-", "sql!", "python", "python"));
    EXPECT_EQ(openProgramText("copy.py", program.text).text, program.text);
}

TEST(Notebook, DatabricksExportInScala) {
    const ProgramText program =
        openProgramText("lab.scala", "// Databricks notebook source\nval n = 1\n"
                                     "// COMMAND ----------\n// MAGIC %run ./setup\n// COMMAND "
                                     "----------\n%fs\nls /\n// COMMAND ----------\n");
    EXPECT_EQ(program.language, SourceLanguage::Scala);
    EXPECT_THAT(program.text, HasSubstr("// MAGIC ls /\n"));
    EXPECT_THAT(cellSummary(program.text), ElementsAre("scala", "scala", "run!", "fs-", "scala"));
}

TEST(Notebook, PlainProgramsStayAsTheyAre) {
    const std::string text = "# %%\nn = 1\n# COMMAND ----------\nn\n";
    const ProgramText program = openProgramText("a.py", text);
    EXPECT_FALSE(program.isNotebook);
    EXPECT_EQ(program.text, text);
    EXPECT_TRUE(cellsOf(text).empty());
    EXPECT_EQ(openProgramText("a.scala", "").language, SourceLanguage::Scala);
}

TEST(Notebook, SavedTextIsAProgramThatStillHasCells) {
    const ProgramText saved = openProgramText("lab.py", jupyterOf({"1"}).text);
    EXPECT_FALSE(saved.isNotebook);
    EXPECT_THAT(cellSummary(saved.text), ElementsAre("python"));
}

} // namespace
} // namespace stagelight
