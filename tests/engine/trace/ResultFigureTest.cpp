#include "engine/trace/ResultFigure.h"

#include "engine/trace/Bins.h"
#include "engine/trace/Cells.h"
#include "engine/trace/Csv.h"
#include "engine/trace/Palettes.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <random>

namespace stagelight::trace {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A text or a number, to write a row with.
struct GivenCell {
    GivenCell(const char *text) : cell(cellOfText(text)) {}
    GivenCell(std::string text) : cell(cellOfText(std::move(text))) {}
    GivenCell(double number) : cell(cellOfNumber(number)) {}
    Cell cell;
};

Result resultOfRows(const std::vector<std::vector<GivenCell>> &rows, std::vector<std::string> columns = {}) {
    Result result;
    for (const auto &row : rows) {
        std::ranges::transform(row, std::back_inserter(result.table.rows.emplace_back()), &GivenCell::cell);
        columns.resize(row.size());
    }
    result.table.columns = columns;
    result.table.rowCount = std::ssize(rows);
    return result;
}

Result resultOfMany(int count, const std::function<std::vector<GivenCell>(double)> &row) {
    std::vector<std::vector<GivenCell>> rows;
    rows.reserve(count);
    for (int index = 0; index < count; ++index) {
        rows.push_back(row(index));
    }
    return resultOfRows(rows);
}

Figure chartedAs(const Result &result, std::string_view settings = {}) {
    return figureOf(result, planChart(result, readChartSettings(settings).settings));
}

TEST(ChartPlan, TheFirstChoiceFollowsTheShapeOfTheResult) {
    const auto kindOf = [](const Result &result) { return planChart(result, {}).kind; };
    EXPECT_EQ(kindOf(resultOfRows({{"a", 1}, {"b", 2}})), ChartKind::Bar);
    EXPECT_EQ(kindOf(resultOfRows({{"The Empire Strikes Back", 1}, {"b", 2}})), ChartKind::HorizontalBar);
    EXPECT_EQ(kindOf(resultOfRows({{"a", 1, 2}, {"b", 2, 3}})), ChartKind::GroupedBar);
    EXPECT_EQ(kindOf(resultOfRows({{"q1", "n", 1}, {"q1", "s", 2}, {"q2", "n", 3}})), ChartKind::GroupedBar);
    EXPECT_EQ(kindOf(resultOfRows({{"2024-03-01", 1}, {"2024-01-01", 2}, {"2024-02-01", 2}})),
              ChartKind::Line);
    EXPECT_EQ(kindOf(resultOfMany(50, [](double n) { return std::vector<GivenCell>{n, std::sin(n)}; })),
              ChartKind::Line);
    EXPECT_EQ(
        kindOf(resultOfMany(50, [](double n) { return std::vector<GivenCell>{std::cos(n), std::sin(n)}; })),
        ChartKind::Scatter);
    EXPECT_EQ(kindOf(resultOfMany(50, [](double n) { return std::vector<GivenCell>{std::sin(n)}; })),
              ChartKind::Histogram);
}

TEST(ResultFigure, SwappedPairsAreRankedByTheirNumbers) {
    const Axes axes = chartedAs(resultOfRows({{2, "or"}, {5, "to"}, {3, "be"}})).axes.at(0);
    EXPECT_THAT(axes.x.categories, ElementsAre("to", "be", "or"));
    EXPECT_THAT(axes.series.at(0).values, ElementsAre(5, 3, 2));
}

TEST(ResultFigure, AnOrderThatTheProgramChoseIsKept) {
    Result result = resultOfRows({{"a", 2}, {"b", 5}, {"c", 3}});
    result.sortedBy = Span();
    EXPECT_THAT(chartedAs(result).axes.at(0).x.categories, ElementsAre("a", "b", "c"));
}

TEST(ResultFigure, TheTopAreTheLargestInAnyOrder) {
    const Result result = resultOfRows({{"10", 4}, {"b", 1}, {"A", 9}, {"9", 7}});
    EXPECT_THAT(chartedAs(result, "top=3 order=label").axes.at(0).x.categories, ElementsAre("9", "10", "A"));
    EXPECT_THAT(chartedAs(result, "top=2 order=ascending").axes.at(0).series.at(0).values, ElementsAre(7, 9));
    EXPECT_EQ(chartedAs(result, "top=2").note, "The 2 largest of 4.");
}

TEST(ResultFigure, DatesOnALineLieAsFarApartAsInTime) {
    const Axes axes =
        chartedAs(resultOfRows({{"1970-03", 1}, {"1970-01-02", 2}, {"1970-01-03 12:00:00", 3}})).axes.at(0);
    EXPECT_THAT(axes.series.at(0).positions, ElementsAre(1, 2.5, 59));
    EXPECT_EQ(axes.x.ticks.value().back().label, "1970-03");
    EXPECT_THAT(
        chartedAs(resultOfRows({{"2010-11", 1}, {"2011-12", 2}, {"2012-13", 3}})).axes.at(0).x.categories,
        ElementsAre("2010-11", "2011-12", "2012-13"));
}

TEST(ResultFigure, RepeatedLabelsKeepTheirOwnBars) {
    EXPECT_THAT(chartedAs(resultOfRows({{"a", 2}, {"a", 1}})).axes.at(0).x.categories, ElementsAre("a", "a"));
}

TEST(ResultFigure, WordsAloneAreCounted) {
    const Axes axes = chartedAs(resultOfRows({{"b"}, {"a"}, {"a"}})).axes.at(0);
    EXPECT_THAT(axes.x.categories, ElementsAre("a", "b"));
    EXPECT_THAT(axes.series.at(0).values, ElementsAre(2, 1));
}

TEST(ResultFigure, GroupsBecomeSeriesWithGaps) {
    const Figure figure = chartedAs(
        resultOfRows({{"q1", "s", 2}, {"q1", "n", 1}, {"q2", "n", 3}, {"q2", "n", 1}}), "x=1 group=2");
    const Axes &axes = figure.axes.at(0);
    EXPECT_EQ(axes.series.at(0).name, "n");
    EXPECT_THAT(axes.series.at(0).values, ElementsAre(1, 4));
    EXPECT_THAT(axes.series.at(1).values, ElementsAre(2, testing::IsNan()));
    EXPECT_THAT(figure.note, HasSubstr("added up"));
}

TEST(ResultFigure, APieKeepsItsWholeAndSaysWhatItCannotShow) {
    const Figure figure = chartedAs(resultOfRows({{"a", 5}, {"b", -1}, {"c", 2}, {"d", 1}}), "pie top=1");
    EXPECT_THAT(figure.axes.at(0).x.categories, ElementsAre("a", "2 others"));
    EXPECT_THAT(figure.axes.at(0).series.at(0).values, ElementsAre(5, 3));
    EXPECT_THAT(figure.note, HasSubstr("1 row has no number above zero"));
}

TEST(ResultFigure, ACutResultSaysSo) {
    Result result = resultOfRows({{"a", 5}});
    result.table.rowCount = 1'234'567;
    EXPECT_EQ(chartedAs(result).note, "From the first 1 of 1,234,567 rows.");
}

TEST(ChartPlan, AColumnThatIsGoneIsReported) {
    const Result result = resultOfRows({{"a", 5}}, {"word", "n"});
    EXPECT_THAT(planChart(result, readChartSettings("y=count").settings).problem, HasSubstr("“count”"));
    EXPECT_THAT(planChart(result, readChartSettings("y=word").settings).problem, HasSubstr("no numbers"));
    EXPECT_THAT(planChart(result, readChartSettings("x=3").settings).problem, HasSubstr("no column 3"));
}

TEST(Bins, TheLastHoldsItsUpperEdge) {
    const std::vector<double> values{1, 2, 2, 3, 5, NAN};
    EXPECT_THAT(evenBinEdges(values, 2), ElementsAre(1, 3, 5));
    EXPECT_THAT(countsInBins(values, {1, 3, 5}), ElementsAre(3, 2));
    EXPECT_THAT(countsInBins(values, roundBinEdges(values)), ElementsAre(1, 2, 1, 0, 1));
}

TEST(Bins, RoundOnesCountEveryValueOnce) {
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        const double unit = std::pow(10, round % 30 - 15);
        std::vector<double> values(round);
        std::ranges::generate(values, [&] { return unit * (static_cast<double>(random() % 200) - round); });
        const std::vector<double> counts = countsInBins(values, roundBinEdges(values));
        ASSERT_EQ(std::accumulate(counts.begin(), counts.end(), 0.0), round);
        ASSERT_LE(counts.size(), 80U);
    }
}

TEST(Palettes, ARampRunsBothWays) {
    EXPECT_EQ(paletteColourAt("viridis", 0), 0x440154U);
    EXPECT_EQ(paletteColourAt("viridis_r", 0), 0xfde725U);
    EXPECT_THAT(paletteColours("YlOrBr", 3), ElementsAre(0xfee390U, 0xfe9829U, 0xcb4b02U));
    EXPECT_FALSE(isPalette("ylorbr"));
}

TEST(Csv, FormulasStayTextAndNumbersStayNumbers) {
    const Result result = resultOfRows(
        {{"=SUM(A1)", -1.5}, {"-3", NAN}, {" @x", "+1+1"}, {"a,\"b\"\n", "é;=1"}, {"-", 1e21}}, {"=h", ""});
    EXPECT_EQ(toCsv(result.table),
              "\xEF\xBB\xBF\"'=h\",\r\n\"'=SUM(A1)\",-1.5\r\n-3,\r\n\"' @x\",\"'+1+1\"\r\n"
              "\"a,\"\"b\"\"\n\",\"é;=1\"\r\n\"'-\",1e+21\r\n");
    EXPECT_EQ(toCsv(resultOfRows({{""}, {"a"}}).table), "\xEF\xBB\xBF\"\"\r\na\r\n");
}

TEST(ResultFigure, ARankingIsDrawnByTheColumnThatItWasSortedOn) {
    Result result = resultOfRows({{"a", 900, 2}, {"b", 700, 5}, {"c", 100, 3}});
    result.sortedBy.emplace();
    EXPECT_THAT(chartedAs(result).axes.at(0).series.at(0).values, ElementsAre(900, 700, 100));
}

TEST(ChartPlan, IdsAreDrawnOnlyForWantOfOtherNumbers) {
    EXPECT_THAT(planChart(resultOfRows({{11, "a", 30}, {12, "b", 20}}, {"id", "name", "age"}), {}).y,
                ElementsAre(2));
    EXPECT_THAT(planChart(resultOfRows({{11, "a"}, {12, "b"}}, {"id", "name"}), {}).y, ElementsAre(0));
}

} // namespace
} // namespace stagelight::trace
