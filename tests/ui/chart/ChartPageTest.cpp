#include "ui/chart/ChartPage.h"

#include "tests/ui/Scratch.h"
#include "ui/chart/ChartView.h"
#include "ui/document/Document.h"
#include "ui/theme/OfferBar.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableView>
#include <QUndoStack>

#include <gmock/gmock.h>

namespace stagelight {
namespace {

const std::string chartedStart = "from pyspark import SparkContext\nsc = SparkContext()\nr = "
                                 "sc.parallelize([('b', 10), ('a', 9), ('c', 30)])\n";

/// The page on a program that has run.
struct ShownChartPage {
    explicit ShownChartPage(const std::string &actions) : document(chartedStart + actions) {
        page.resize(1280, 660);
        page.show();
        EXPECT_TRUE(QTest::qWaitForWindowActive(&page));
        EXPECT_FALSE(page.chart().figure);
        document.run();
        EXPECT_TRUE(becomesTrue([this] { return !document.isRunning(); }));
    }

    template <class Control>
    Control &control(const QString &name) const {
        for (Control *each : page.findChildren<Control *>()) {
            if (each->accessibleName().startsWith(name) && each->isVisible()) {
                return *each;
            }
        }
        throw std::invalid_argument(name.toStdString());
    }
    void click(const QString &name) const {
        QTest::mouseClick(&control<QAbstractButton>(name), Qt::LeftButton);
    }
    const trace::Axes &axes() { return page.chart().figure->axes.at(0); }
    std::string actions() const { return document.text().substr(chartedStart.size()); }
    std::string remark() const {
        const auto *bar = page.findChild<OfferBar *>();
        return bar->isVisible() ? bar->accessibleDescription().toStdString() : "";
    }

    Document document;
    ChartPage page{document};
};

TEST(ChartPage, AChoiceIsOneUndoableCommentAndLeavesTheRunFresh) {
    ShownChartPage shown("r.collect()\n");
    shown.click("Pie");
    auto &title = shown.control<QLineEdit>("Title");
    title.setFocus();
    QTest::keyClicks(&title, "A \"b\"");
    EXPECT_EQ(shown.axes().title, "A \"b\"");
    QTest::keyClick(&title, Qt::Key_Return);
    EXPECT_EQ(shown.actions(), "# chart: pie title=\"A \\\"b\\\"\"\nr.collect()\n");
    EXPECT_FALSE(shown.document.isRunStale());

    shown.document.undoStack().undo();
    EXPECT_EQ(title.text(), "");
    EXPECT_EQ(shown.axes().series.at(0).kind, trace::Series::Kind::Pie);
    shown.click("Reset");
    EXPECT_EQ(shown.actions(), "r.collect()\n");
    EXPECT_EQ(shown.axes().series.at(0).kind, trace::Series::Kind::Bars);
}

TEST(ChartPage, EachActionKeepsItsOwnSettings) {
    ShownChartPage shown("r.take(1)\nr.take(2)\nr.take(3)\n");
    auto &subjects = shown.control<QComboBox>("Result");
    shown.click("Pie");
    QTest::keyClick(&subjects, Qt::Key_Home);
    shown.click("Line");
    QTest::keyClick(&subjects, Qt::Key_Down);
    shown.click("Scatter");
    EXPECT_EQ(shown.actions(),
              "# chart: line\nr.take(1)\n# chart: scatter\nr.take(2)\n# chart: pie\nr.take(3)\n");
    EXPECT_EQ(subjects.currentText(), "take, line 7");
}

TEST(ChartPage, AMalformedCommentIsExplainedAndLeftAlone) {
    ShownChartPage shown("# chart: pie titel=\"Mine\"\nr.collect()\n");
    EXPECT_THAT(shown.remark(), testing::AllOf(testing::HasSubstr("Line 4"), testing::HasSubstr("titel")));
    EXPECT_EQ(shown.axes().series.at(0).kind, trace::Series::Kind::Pie);
    shown.click("Line");
    EXPECT_FALSE(shown.document.undoStack().canUndo());
}

TEST(ChartPage, AnyOtherEditMakesItStale) {
    ShownChartPage shown("r.collect()\n");
    shown.document.apply("edit", {{{0, 0}, "x = 1\n"}});
    EXPECT_THAT(shown.remark(), testing::HasSubstr("has changed"));
    shown.document.undoStack().undo();
    EXPECT_EQ(shown.remark(), "");
}

TEST(ChartPage, MarksSayTheirValuesToKeysAndToThePointer) {
    const ShownChartPage shown("r.collect()\n");
    auto &view = shown.control<ChartView>("Chart");
    QTest::keyClick(&view, Qt::Key_End);
    EXPECT_EQ(view.accessibleDescription(), "a 9");
    QTest::mouseMove(shown.page.windowHandle(), view.mapTo(&shown.page, view.rect().center()));
    EXPECT_EQ(view.accessibleDescription(), "b 10");
}

TEST(ChartPage, TheTableSortsNumbersAsNumbersAndBackAgain) {
    const ShownChartPage shown("r.collect()\n");
    const auto &table = shown.control<QTableView>("Rows");
    for (const char *first : {"a", "c", "b"}) {
        QTest::mouseClick(table.horizontalHeader()->viewport(), Qt::LeftButton, {},
                          {table.columnViewportPosition(1) + 20, 10});
        EXPECT_EQ(table.model()->index(0, 0).data().toString(), first);
    }
}

} // namespace
} // namespace stagelight
