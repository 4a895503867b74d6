#include "engine/trace/Table.h"
#include "tests/ui/build/BuildFixture.h"
#include "ui/build/CsvDialog.h"
#include "ui/build/Picker.h"
#include "ui/build/PreviewTable.h"

#include <QListWidget>
#include <QPushButton>
#include <QToolButton>
#include <QUndoStack>

namespace stagelight {
namespace {

using testing::HasSubstr;

void pick(QWidget &control, std::string_view value) {
    auto &picker = dynamic_cast<Picker &>(control);
    const int index = picker.findData(toQString(value));
    ASSERT_GE(index, 0) << value;
    picker.setCurrentIndex(index);
    emit picker.activated(index);
}

/// Adds a block by typing its name, and waits for its preview.
void addByName(BuildFixture &app, const std::string &title) {
    app.page.setFocus();
    app.user.type(title + '\n');
    ASSERT_TRUE(becomesTrue([&] { return app.user.titles().contains(toQString(title)); })) << app.labels();
    app.previewOf(toQString(title));
}

CsvDialog &dropCsv(BuildFixture &app, const QString &name, const QByteArray &bytes) {
    QFile file(app.scratch.path(name));
    EXPECT_TRUE(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size());
    file.close();
    EXPECT_TRUE(app.user.dropFile(file.fileName(), app.user.emptySpot()));
    CsvDialog &dialog = *app.page.findChildren<CsvDialog *>().back();
    EXPECT_TRUE(becomesTrue([&] { return dialog.isCurrent(); }));
    return dialog;
}

} // namespace

TEST(FramePickers, AQueryIsBuiltWithoutTypingCodeAndUndoneStepByStep) {
    BuildFixture app;
    addByName(app, "Typed rows");
    EXPECT_EQ(app.previewOf("Typed rows").caption, "4 rows × 3 columns · preview");
    addByName(app, "Keep rows");
    pick(app.user.field("Keep a row if: column 1"), "city");
    pick(app.user.field("Keep a row if: operation 1"), "unequal");
    EXPECT_THAT(app.document.text(), HasSubstr(R"(df.filter(F.col("city") != "Leeds"))"));
    dynamic_cast<QToolButton &>(app.user.field("Keep a row if: add")).click();
    pick(app.user.field("Keep a row if: how many must hold"), "any");
    EXPECT_THAT(app.document.text(), HasSubstr(R"("Leeds") | (F.col("name") == "Ada")))"));

    addByName(app, "Totals per group");
    pick(app.user.field("Work out: operation 2"), "max");
    auto &keys = dynamic_cast<QListWidget &>(app.user.field("For each"));
    app.user.click(keys.viewport()->mapTo(&app.page, keys.visualItemRect(keys.item(0)).center()));
    EXPECT_THAT(app.document.text(), HasSubstr(R"(.groupBy("city", "name"))"));
    const BlockFacts &totals = app.previewOf("Totals per group");
    EXPECT_THAT(totals.table->columns, testing::ElementsAre("city", "name", "count", "max_age"));
    EXPECT_EQ(totals.table->rowCount, 3);
    EXPECT_TRUE(totals.wide.front());

    EXPECT_EQ(app.document.undoStack().count(), 9);
    app.document.undoStack().setIndex(0);
    EXPECT_EQ(app.document.text(), newProgramText());
}

TEST(FramePickers, ADroppedCsvFileIsGuessedAndPreviewedLive) {
    BuildFixture app;
    CsvDialog &dialog = dropCsv(app, "caf\xC3\xA9s.csv", "name;price\nCaf\xE9;1,5\nTea;2,25\n");
    EXPECT_EQ(dialog.choice(), (pipeline::CsvChoice{.separator = ";", .encoding = "ISO-8859-1"}));
    const auto *table = dialog.findChild<PreviewTable *>();
    EXPECT_EQ(table->accessibleDescription(), "name string, price string");

    pick(*dialog.findChild<Picker *>(), ",");
    ASSERT_TRUE(becomesTrue([&] { return dialog.isCurrent(); }));
    EXPECT_EQ(table->accessibleDescription(), "name;price string");
    dialog.accept();
    EXPECT_THAT(app.document.text(),
                HasSubstr(R"(csv("cafés.csv", header=True, inferSchema=True, encoding="ISO-8859-1"))"));
    EXPECT_EQ(app.previewOf("CSV file").table->rows.at(0).at(0).text, "Café;1");
    EXPECT_THAT(app.labels(), HasSubstr("as one column, because it is separated by semicolons"));

    pick(app.user.field("Separator"), ";");
    EXPECT_EQ(app.previewOf("CSV file").table->columns.size(), 2U);
    EXPECT_THAT(app.labels(), testing::Not(HasSubstr("as one column")));
}

TEST(FramePickers, TheGuessTellsSeparatorsAndHeaders) {
    const std::pair<QByteArray, pipeline::CsvChoice> files[] = {
        {"1\t7\t2024-01-05\n2\t9\t2024-01-06\n", {.separator = "\t", .hasHeader = false}},
        {"1,5;2,5\n3,5;4\n", {.separator = ";", .hasHeader = false}},
        {"port,\"note; long\"\nCork,calm\nLeith,\"a;b\"\n", {}},
        {"country|2023|2024\nPeru|4|5\nPeru|6|7\n", {.separator = "|"}},
        {"red,apple\nred,cherry\n", {.hasHeader = false}},
        {"", {}}};
    BuildFixture app;
    for (const auto &[bytes, expected] : files) {
        CsvDialog &dialog = dropCsv(app, "data.tsv", bytes);
        EXPECT_EQ(dialog.choice(), expected) << bytes.toStdString();
        dialog.reject();
    }
    EXPECT_EQ(app.statements(), "");
}

TEST(FramePickers, TheFormFollowsACallThatAChoiceTurnsIntoAnotherOverload) {
    BuildFixture app("val df = spark.range(3).toDF\ndf.show()\n", SourceLanguage::Scala);
    app.user.click(app.user.block("Show"));
    app.user.chooseTab("Cut long cells", 1);
    EXPECT_THAT(app.statements(), HasSubstr("df.show(truncate = false)"));
    EXPECT_THROW(app.user.field("Rows"), std::invalid_argument);
    app.user.chooseTab("Cut long cells", 0);
    EXPECT_THAT(app.statements(), HasSubstr("df.show(truncate = true)"));
}

} // namespace stagelight
