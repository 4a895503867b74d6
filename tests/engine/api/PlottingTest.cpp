#include "tests/engine/api/ProgramFixture.h"

namespace stagelight {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;

class Plotting : public ProgramFixture {
protected:
    using Marks = trace::Series::Kind;

    static constexpr const char *imports =
        "import matplotlib.pyplot as plt, numpy as np, pandas as pd, seaborn as sns; "
        "df = pd.DataFrame({'word': ['fog', 'net', 'fog'], 'n': [3, 5, 7], 'm': [1, -2, 4]})\n";

    std::vector<trace::Figure> figures(const std::string &code) {
        const trace::Trace trace = run(imports + code);
        EXPECT_FALSE(trace.failure) << trace.failure->describe(trace.source, trace.operators);
        return trace.figures;
    }
    trace::Axes axes(const std::string &code) { return figures(code).at(0).axes.at(0); }
};

TEST_F(Plotting, BarsTakeTheirLabelsAndShareARepeatedCategory) {
    const trace::Axes drawn =
        axes("plt.bar(df.word, df.n, color='r')\nplt.title('T')\nplt.xlabel('X')\nplt.ylim(0, 9)\n"
             "plt.xticks(rotation=45, ha='right')\nplt.tight_layout()\nplt.show()");
    EXPECT_THAT(drawn.x.categories, ElementsAre("fog", "net"));
    EXPECT_THAT(drawn.series.at(0).positions, ElementsAre(0, 1, 0));
    EXPECT_THAT(drawn.series.at(0).values, ElementsAre(3, 5, 7));
    EXPECT_THAT(drawn.series.at(0).colours, ElementsAre("red"));
    EXPECT_EQ(drawn.title + drawn.x.label, "TX");
    EXPECT_EQ(drawn.y.maximum, 9);
    EXPECT_EQ(drawn.x.rotation, 45);
}

TEST_F(Plotting, GroupedBarsByHandKeepTheirPlaces) {
    const trace::Axes drawn =
        axes("x = np.arange(2)\nfig, ax = plt.subplots()\nax.bar(x - 0.25, [1, 2], 0.5, label='a')\n"
             "ax.bar_label(ax.bar(x + 0.25, [3, 4], 0.5, label='b'))\nax.set_xticks(x)\n"
             "ax.set_xticklabels(['p', 'q'])\nax.legend()\nax.spines['top'].set_visible(False)");
    EXPECT_THAT(drawn.series.at(1).positions, ElementsAre(0.25, 1.25));
    EXPECT_TRUE(drawn.series.at(1).valueLabels);
    EXPECT_EQ(drawn.x.ticks.value().at(1).label, "q");
    EXPECT_EQ(drawn.legend, true);
}

TEST_F(Plotting, SeabornLaysBarsFlatWhenXIsTheNumber) {
    const trace::Axes drawn =
        axes("sns.barplot('n', 'word', data=df.head(2), palette='YlOrBr').set_title('T')");
    EXPECT_EQ(drawn.series.at(0).kind, Marks::HorizontalBars);
    EXPECT_THAT(drawn.y.categories, ElementsAre("fog", "net"));
    EXPECT_TRUE(drawn.y.reversed && drawn.coloursByMark);
    EXPECT_EQ(drawn.palette + drawn.x.label + drawn.y.label + drawn.title, "YlOrBrnwordT");
}

TEST_F(Plotting, SeabornAveragesRepeatsAndSaysWhatItLeavesOut) {
    const trace::Figure figure = figures("sns.barplot(data=df, x='word', y='n')").at(0);
    EXPECT_THAT(figure.axes.at(0).series.at(0).values, ElementsAre(5, 5));
    EXPECT_THAT(figure.note, HasSubstr("Error bars"));
    EXPECT_THAT(
        axes("sns.barplot(df, x='word', y='n', estimator=sum, order=['net', 'fog'])").series.at(0).values,
        ElementsAre(5, 10));
    EXPECT_THAT(axes("sns.countplot(df, x='word')").series.at(0).values, ElementsAre(2, 1));
}

TEST_F(Plotting, PandasGivesEachRowAPlaceAndStacksBySign) {
    const trace::Axes drawn = axes("df.plot.bar(x='word', stacked=True)");
    EXPECT_THAT(drawn.x.categories, ElementsAre("fog", "net", "fog"));
    EXPECT_EQ(drawn.series.at(1).name, "m");
    EXPECT_THAT(drawn.series.at(1).bases, ElementsAre(3, 0, 7));
}

TEST_F(Plotting, ARuleReachesAcrossWhatIsDrawnAfterItToo) {
    const trace::Axes drawn = axes("plt.axhline(2)\nplt.bar([0, 3], [1, 4], "
                                   "1)\nplt.axvline(x=1)\nplt.legend().remove()\nplt.gca().xaxis.grid(True)");
    EXPECT_THAT(drawn.series.at(0).positions, ElementsAre(-0.5, 3.5));
    EXPECT_THAT(drawn.series.at(0).values, ElementsAre(2, 2));
    EXPECT_THAT(drawn.series.at(2).values, ElementsAre(0, 4));
    EXPECT_EQ(drawn.legend, false);
    EXPECT_EQ(drawn.x.grid, true);
}

TEST_F(Plotting, EveryDateNamesItsPoint) {
    const trace::Axes drawn =
        axes("from datetime import date\nplt.plot([date(2024, 1, day) for day in (1, 2, 31)], [4, 5, 6])");
    EXPECT_EQ(drawn.x.ticks.value().at(1).label, "2024-01-02");
    EXPECT_EQ(drawn.x.ticks.value().at(1).position, drawn.series.at(0).positions.at(1));
}

TEST_F(Plotting, HistogramsHaveNumpysBins) {
    const trace::Series bins = axes("plt.hist([1, 2, 2, 3, 7], bins=3)").series.at(0);
    EXPECT_THAT(bins.positions, ElementsAre(1, 3, 5, 7));
    EXPECT_THAT(bins.values, ElementsAre(3, 1, 1));
    EXPECT_THAT(axes("plt.hist([1, 2, 7], bins=2, weights=[1, 2, 1], density=True)").series.at(0).values,
                Pointwise(DoubleNear(1e-9), {0.25, 1.0 / 12}));
}

TEST_F(Plotting, FormatStringsPiesAndGrids) {
    const trace::Figure figure =
        figures(
            "fig, grid = plt.subplots(2, 2, figsize=(8, 6))\ngrid[0, 1].plot([1, 2], 'go--')\n"
            "grid[1][0].pie([1, 3], labels=['a', 'b'], autopct='%1.1f%%')\ngrid.flat[3].plot([1], [2], 'x')")
            .at(0);
    ASSERT_EQ(figure.axes.size(), 3);
    EXPECT_EQ(figure.width, 8);
    EXPECT_EQ(figure.axes[0].column, 1);
    EXPECT_EQ(figure.axes[0].series.at(0).stroke, trace::Series::Stroke::Dashed);
    EXPECT_EQ(figure.axes[1].percentDecimals, 1);
    EXPECT_EQ(figure.axes[2].series.at(0).kind, Marks::Scatter);
}

TEST_F(Plotting, FiguresAppearAsInANotebook) {
    EXPECT_EQ(figures("plt.plot([1])\nplt.show()\nplt.show()\nplt.plot([2])\nplt.plot([3])").size(), 2);
    EXPECT_EQ(figures("plt.figure()\ndf.plot()").size(), 1);
    EXPECT_EQ(figures("plt.plot([1])\nplt.close()").size(), 0);
    EXPECT_EQ(figures("for n in range(101):\n  plt.plot([n])\n  plt.show()").size(), 100);
    EXPECT_EQ(run(std::string(imports) + "plt.plot([1])\n1 / 0").figures.size(), 1);
    EXPECT_EQ(run(std::string("# Jupyter notebook source\n# %%\n") + imports +
                  "plt.plot([1])\n# %%\nplt.plot([2])\n")
                  .figures.size(),
              2);
}

TEST_F(Plotting, DisplayChartsTablesAndShowsFigures) {
    EXPECT_THAT(axes("display(df)").x.categories, ElementsAre("fog", "net", "fog"));
    EXPECT_THAT(axes("display([('a', 2), ('b', 1)])").series.at(0).values, ElementsAre(2, 1));
    EXPECT_EQ(figures("plt.plot([1])\ndisplay(plt.gcf())\nplt.plot([2])").size(), 2);
    EXPECT_EQ(run("display(spark.range(3))").results.at(0).table.rowCount, 3);
}

TEST_F(Plotting, SavefigGoesThroughTheProgramsFiles) {
    const auto save = [&](const std::string &path) {
        trace::Trace trace;
        request.text =
            imports + ("plt.plot([1])\nplt.title('T')\nplt.savefig('" + path + "', dpi=50)\nplt.close()");
        runProgram(request,
                   {.sink = [&](trace::Update update) { trace::apply(trace, std::move(update)); },
                    .workingFolder = folder,
                    .drawFigure = [](const trace::Figure &figure, std::string_view format,
                                     double) { return figure.axes.at(0).title + std::string(format); }},
                   StopSignal());
        return trace;
    };
    EXPECT_EQ(save("chart").figures.size(), 1);
    EXPECT_EQ(output("print(open('chart.png').read())"), "Tpng\n");
    EXPECT_THAT(save(".hidden.svg").failure.value().diagnostic.message, HasSubstr("hidden"));
    request.mode = RunRequest::Mode::Rehearsal;
    EXPECT_FALSE(save("rehearsed.pdf").failure);
    EXPECT_FALSE(std::filesystem::exists(folder / "rehearsed.pdf"));
}

TEST_F(Plotting, OnlyLooksArePassedOver) {
    EXPECT_EQ(figures("plt.style.use('ggplot')\nsns.set_theme(style='darkgrid')\nplt.rcParams['figure."
                      "figsize'] = (3, 2)\n"
                      "plt.bar(['a'], [1], hatch='/', zorder=3)\nplt.title('T', fontsize=20)")
                  .at(0)
                  .width,
              3);
    for (const char *code :
         {"plt.bar(['a'], [1], yerr=[1])", "plt.hist([1], cumulative=True)", "plt.boxplot([1])",
          "plt.gca().twinx()", "df.plot(kind='area')", "df.plot(secondary_y='n')",
          "sns.histplot(df.n, kde=True)", "sns.heatmap(df)", "sns.scatterplot(df, x='n', y='m', size='n')",
          "plt.savefig('a.jpg')", "sc.range(1).foreach(lambda n: plt.plot([n]))"}) {
        EXPECT_THAT(output(imports + std::string(code)), HasSubstr("Not in Stagelight")) << code;
    }
}

TEST_F(Plotting, MistakesAreReportedWhereTheyAre) {
    for (const char *code :
         {"plt.bar(['a', 'b'], [1, 2, 3])", "plt.plot([1, 2], [1])", "plt.pie([-1])", "plt.subplot(1, 2, 3)",
          "sns.barplot(df, x='wrod', y='n')", "plt.figure(figsize=(0, 1))", "plt.hist([1], bins=0)"}) {
        EXPECT_THAT(output(imports + std::string(code)),
                    AllOf(HasSubstr("program.py:2:"), HasSubstr("ValueError")))
            << code;
    }
}

} // namespace
} // namespace stagelight
