#include "tests/manual/reference/ReferencePage.h"

#include "engine/library/python/Objects.h"
#include "engine/sql/functions/Catalogue.h"
#include "tests/manual/reference/LibraryTables.h"
#include "tests/manual/reference/Markdown.h"
#include "tests/manual/reference/SparkTables.h"

#include <fmt/format.h>

#include <map>

namespace stagelight::reference {
namespace {

constexpr std::string_view pageLayout = R"(# What is supported

`scripts/write-reference` makes this page from the tables that Stagelight runs, and tests run every example on it.

[RDDs](#rdds) · [DataFrames](#dataframes) · [Scalding](#scalding) · [SQL functions](#sql-functions) ·
[Python's library](#pythons-library) · [Plotting libraries](#plotting-libraries) · [Scala's library](#scalas-library)

A method is in both languages unless it is marked Python or Scala, and `?` marks an optional parameter. Other pages cover
the languages themselves ([Python](python.md), [Scala](scala.md), [SQL and file formats](dataframes.md)) and
[where Stagelight differs from Spark](spark.md).
{chapters}
## SQL functions

These are also in `pyspark.sql.functions` and `org.apache.spark.sql.functions`, apart from a few whose names the
languages use, such as `len` and `if`. In the examples, `word` is a column of strings.
{functions}
## Python's library

Modules are in bold, and their classes follow them.

{python}
## Plotting libraries

[Plotting code](plotting.md) says how far each goes.

{plotting}
## Scala's library

Packages are in bold, and their classes and objects follow them.

{scala})";

std::string lackingLine(const std::vector<std::string> &names) {
    return names.empty() ? "" : "\nNot in Stagelight: " + codeList(names) + "\n";
}

std::string groupText(const MethodGroup &group) {
    const bool hasExamples =
        std::ranges::any_of(group.rows, [](const MethodRow &row) { return !row.example.empty(); });
    const auto cut = [&](std::vector<std::string> cells) {
        cells.resize(hasExamples ? 3 : 2);
        return cells;
    };
    std::string text = "\n### " + group.title + "\n\n" + tableHead(cut({"Name", "Does", "Example"}));
    for (const MethodRow &row : group.rows) {
        text += tableRow(cut({row.signature, row.description, codeSpan(row.example)}));
    }
    return text + lackingLine(group.lacking);
}

std::string chaptersText() {
    std::string text;
    for (const Chapter &chapter : sparkChapters()) {
        text += "\n## " + chapter.title + "\n";
        if (!chapter.setting.empty()) {
            text +=
                fmt::format("\nThe examples follow this:\n\n```{}\n{}```\n",
                            chapter.language == SourceLanguage::Scala ? "scala" : "python", chapter.setting);
        }
        for (const MethodGroup &group : chapter.groups) {
            text += groupText(group);
        }
    }
    return text;
}

/// A function's several names share a row.
MethodGroup functionsOfKind(std::string title, sql::FunctionInfo::Kind kind) {
    MethodGroup group{.title = std::move(title)};
    std::map<std::string_view, std::size_t> rowOfExample;
    for (const sql::FunctionInfo &function : sql::builtInFunctions()) {
        if (function.kind != kind) {
            continue;
        }
        const auto [known, isNew] = rowOfExample.try_emplace(function.example, group.rows.size());
        if (isNew) {
            group.rows.push_back({"", std::string(function.description), std::string(function.example)});
        }
        group.rows[known->second].signature += (isNew ? "" : " ") + codeSpan(std::string(function.name));
    }
    return group;
}

std::string functionsText() {
    using Kind = sql::FunctionInfo::Kind;
    std::vector<std::string> lacking;
    for (const std::string_view name : py::wordsOf(sql::lackingFunctions().substr(1))) {
        lacking.emplace_back(name);
    }
    return groupText(functionsOfKind("Of one row", Kind::Scalar)) +
           groupText(functionsOfKind("Aggregates", Kind::Aggregate)) +
           groupText(functionsOfKind("Over a window", Kind::Window)) +
           groupText(functionsOfKind("Making rows", Kind::Generator)) + lackingLine(lacking);
}

} // namespace

std::string referencePage() {
    return fmt::format(pageLayout, fmt::arg("chapters", chaptersText()),
                       fmt::arg("functions", functionsText()), fmt::arg("python", pythonLibraryTable()),
                       fmt::arg("plotting", plottingLibraryTable()), fmt::arg("scala", scalaLibraryTable()));
}

} // namespace stagelight::reference
