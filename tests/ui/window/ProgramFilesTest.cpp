#include "tests/ui/window/WindowFixture.h"

namespace stagelight {
namespace {

constexpr std::string_view scalaNotebook =
    R"json({"nbformat": 4, "metadata": {"language_info": {"name": "scala"}},
 "cells": [{"cell_type": "markdown", "source": ["Sums"]},
           {"cell_type": "code", "source": ["println(sc.parallelize(1 to 3).reduce(_ + _))"]}]})json";

void pressSave(WindowFixture &app) {
    app.press(Qt::Key_S, Qt::ControlModifier);
}

TEST(ProgramFiles, ANewScalaPipelineRunsAndSavesAsScala) {
    WindowFixture app;
    app.click(app.button("New Scala"));
    EXPECT_EQ(app.document().displayName(), "untitled.scala");
    const auto end = static_cast<std::uint32_t>(app.document().text().size());
    app.document().type({{end, end}, "println(sc.parallelize(1 to 3).map(_ * 2).collect().toList)\n"});
    EXPECT_EQ(app.run(), "List(2, 4, 6)\n");

    app.dialogs.chooseFile(app.scratch.path("p.py"));
    app.dialogs.pressButton("OK", "would not open as Scala");
    pressSave(app);
    app.dialogs.chooseFile(app.scratch.path("p"));
    pressSave(app);
    EXPECT_EQ(app.scratch.names(), QStringList{"p.scala"});
}

TEST(ProgramFiles, ANotebookRunsAndIsSavedBesideItself) {
    WindowFixture app;
    app.open("n.ipynb", scalaNotebook);
    EXPECT_EQ(app.document().language(), SourceLanguage::Scala);
    EXPECT_EQ(app.run(), "6\n");
    EXPECT_EQ(app.document().fileState(), Document::FileState::Same);

    app.dialogs.acceptSuggestion();
    pressSave(app);
    EXPECT_EQ(app.scratch.read("n.scala"), app.document().text());
    EXPECT_EQ(app.scratch.read("n.ipynb"), scalaNotebook);
    EXPECT_FALSE(app.document().isNotebook());
}

TEST(ProgramFiles, ADatabricksExportIsNeverOverwritten) {
    const std::string exported = "# Databricks notebook source\nprint(1)\n";
    WindowFixture app;
    app.open("n.py", exported);
    app.document().type({{35, 36}, "2"});
    app.dialogs.chooseFile(app.scratch.path("n.py"));
    app.dialogs.pressButton("Yes", "already exists");
    app.dialogs.pressButton("OK", "never written");
    pressSave(app);
    app.dialogs.acceptSuggestion();
    pressSave(app);
    EXPECT_EQ(app.scratch.read("n.py"), exported);
    EXPECT_THAT(app.scratch.read("n_2.py"), testing::HasSubstr("print(2)"));
}

TEST(ProgramFiles, ABrokenNotebookSaysWhereItBreaks) {
    WindowFixture app;
    app.dialogs.pressButton("OK", "line 2, column 12");
    EXPECT_FALSE(app.window.openFile(app.scratch.write("n.ipynb", "{\n \"cells\": [}")));
}

} // namespace
} // namespace stagelight
