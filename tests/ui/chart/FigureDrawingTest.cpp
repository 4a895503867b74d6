#include "engine/trace/Cells.h"
#include "engine/trace/ResultFigure.h"
#include "tests/ui/Scratch.h"
#include "tests/ui/SvgTexts.h"
#include "ui/chart/FigureFile.h"
#include "ui/chart/drawing/FigurePainting.h"
#include "ui/theme/Painting.h"
#include "ui/theme/Theme.h"

#include <QPainter>

#include <gmock/gmock.h>

#include <random>

namespace stagelight {
namespace {

using testing::IsSupersetOf;
using Kind = trace::Series::Kind;

/// A figure in pixels, with its marks.
struct PaintedFigure {
    explicit PaintedFigure(trace::Axes axes) : figure{.axes = {std::move(axes)}} {
        image.fill(Qt::white);
        QPainter painter(&image);
        marks = paintFigure(painter, image.size(), figure, lightTheme()).at(0);
    }
    QRectF box(std::size_t mark) const { return marks.describe(mark).outline.boundingRect(); }
    QString colourAt(QPointF point) const { return image.pixelColor(point.toPoint()).name(); }
    QStringList texts() const { return svgTexts(figureFile(figure, "svg")); }

    trace::Figure figure;
    QImage image{760, 460, QImage::Format_RGB32};
    DrawnMarks marks;
};

TEST(FigureDrawing, BarsAreAsLongAsTheirValuesAndNegativeOnesHang) {
    const PaintedFigure painted({.x = {.categories = {"a", "b", "c"}},
                                 .series = {{.values = {8, 2, -4}, .colours = {"red", "#00ff00", "blue"}}}});
    EXPECT_NEAR(painted.box(0).height(), 4 * painted.box(1).height(), 0.01);
    EXPECT_NEAR(painted.box(2).top(), painted.box(0).bottom(), 0.01);
    for (const auto &[mark, colour] : {std::pair(0, "#ff0000"), {1, "#00ff00"}, {2, "#0000ff"}}) {
        const QRectF box = painted.box(mark);
        EXPECT_EQ(painted.colourAt(box.topLeft() + QPointF(2, 2)), colour);
        EXPECT_EQ(painted.colourAt(box.bottomRight() - QPointF(2, 2)), colour);
        EXPECT_NE(painted.colourAt(box.topLeft() - QPointF(0, 2)), colour);
    }
}

TEST(FigureDrawing, BarsStandSideBySideOrStack) {
    trace::Axes axes{.series = {{.values = {1}}, {.values = {2}}}};
    const PaintedFigure grouped(axes);
    EXPECT_LE(grouped.box(0).right(), grouped.box(1).left());
    axes.stacked = true;
    const PaintedFigure stacked(axes);
    EXPECT_NEAR(stacked.box(0).top(), stacked.box(1).bottom(), 0.01);
}

TEST(FigureDrawing, PointsAndLinesAreWhereTheirNumbersAre) {
    for (const Kind kind : {Kind::Scatter, Kind::Line}) {
        const PaintedFigure painted({.y = {.logarithmic = true},
                                     .series = {{.kind = kind,
                                                 .positions = {0, 1, 4},
                                                 .values = {1, 10, 100},
                                                 .colours = {"red"},
                                                 .opacity = 0.999}}});
        const QPointF first = painted.box(1).center() - painted.box(0).center();
        const QPointF second = painted.box(2).center() - painted.box(1).center();
        EXPECT_NEAR(second.x(), 3 * first.x(), 0.01);
        EXPECT_NEAR(second.y(), first.y(), 0.01);
        EXPECT_EQ(painted.colourAt(painted.box(1).center()), "#ff0000");
        EXPECT_EQ(painted.colourAt(painted.box(1).center() + second / 2) == "#ff0000", kind == Kind::Line);
    }
}

TEST(FigureDrawing, SlicesHaveTheirSharesAndAnswerThePointer) {
    const PaintedFigure painted(
        {.x = {.categories = {"a", "b"}},
         .series = {{.kind = Kind::Pie, .values = {1, 3}, .colours = {"red", "blue"}}},
         .percentDecimals = 0});
    const QPointF centre = painted.box(1).center();
    EXPECT_EQ(painted.colourAt(centre + QPointF(40, -40)), "#ff0000");
    EXPECT_EQ(painted.colourAt(centre + QPointF(40, 40)), "#0000ff");
    EXPECT_EQ(painted.marks.indexAt(centre + QPointF(40, -40)), 0U);
    EXPECT_EQ(painted.marks.indexAt(centre + QPointF(-40, -40)), 1U);
    EXPECT_THAT(painted.texts(), IsSupersetOf({"a", "25%", "b", "75%"}));
}

TEST(FigureDrawing, LabelsAreNeverMarkupAndMayRepeat) {
    const PaintedFigure painted({.title = "<h1>&amp;",
                                 .x = {.categories = {"<b>a</b>", "same", "same", "мир", "", "a\x01"}},
                                 .series = {{.name = "<i>", .values = {1, 2, 3, 4, 5, 6}}},
                                 .legend = true});
    EXPECT_THAT(painted.texts(),
                IsSupersetOf({"<h1>&amp;", "<b>a</b>", "same", "same", "мир", "(empty)", "<i>"}));
    EXPECT_EQ(painted.marks.count, 6U);
}

TEST(FigureDrawing, ArabicLettersAreJoined) {
    const QString word = "مرحبا";
    qreal apart = 0;
    for (const QChar letter : word) {
        apart += QFontMetricsF(uiFont(40)).horizontalAdvance(letter);
    }
    EXPECT_LT(textWidth(word, uiFont(40)), 0.9 * apart);
}

TEST(FigureDrawing, ALongLabelIsCutAndLeavesTheBarsTheirRoom) {
    const PaintedFigure painted({.y = {.categories = {std::string(5000, 'x'), "b"}},
                                 .series = {{.kind = Kind::HorizontalBars, .values = {1, 2}}}});
    EXPECT_GT(painted.box(1).width(), 400);
    EXPECT_EQ(painted.texts().filter("x…").size(), 1);
}

TEST(FigureDrawing, LimitsCutWhatIsBeyondThem) {
    const PaintedFigure painted(
        {.y = {.maximum = 5}, .series = {{.kind = Kind::Line, .values = {0, 100, 0}, .colours = {"red"}}}});
    EXPECT_EQ(painted.marks.count, 2U);
    for (int x = 0; x < painted.image.width(); ++x) {
        ASSERT_EQ(painted.colourAt(QPointF(x, 8)), "#ffffff");
    }
}

TEST(FigureDrawing, ACrowdMakesASmallFileAndKeepsItsOutlier) {
    for (const Kind kind : {Kind::Scatter, Kind::Line, Kind::Bars}) {
        trace::Series series{.kind = kind, .values = std::vector<double>(100'000, 1)};
        series.values[50'000] = 9;
        const PaintedFigure painted({.series = {series}});
        EXPECT_LT(figureFile(painted.figure, "svg").size(), 1'000'000U);
        const QPoint peak = painted.box(50'000).topLeft().toPoint();
        EXPECT_FALSE(painted.image.copy(peak.x() - 4, peak.y(), 16, 16).allGray());
    }
}

TEST(FigureDrawing, AnyTableUnderAnySettingsIsDrawnWithRealNumbers) {
    const std::vector<double> numbers{0, 1, 1, -2.5, 1e308, -1e308, 1e-320, 1e16, 1e16 + 2, NAN, HUGE_VAL};
    const std::vector<std::string> words{"a", "b", "", "7"};
    std::mt19937 random(1);
    for (int round = 0; round < 280; ++round) {
        trace::Result result;
        result.table.columns.resize(1 + random() % 3);
        result.table.rows.resize(random() % 6);
        for (std::vector<trace::Cell> &row : result.table.rows) {
            for (std::size_t column = 0; column < result.table.columns.size(); ++column) {
                row.push_back(column == round % 4U ? trace::cellOfText(words[random() % words.size()])
                                                   : trace::cellOfNumber(numbers[random() % numbers.size()]));
            }
        }
        std::string settings(trace::chartKindNames.at(round % 7));
        for (const char *key : {" x=", " y=", " group=", " top=", " bins="}) {
            settings += random() % 3 == 0 ? key + std::to_string(random() % 4) : "";
        }
        trace::Figure figure =
            figureOf(result, planChart(result, trace::readChartSettings(settings).settings));
        for (trace::Axes &axes : figure.axes) {
            axes.y.logarithmic = round % 5 == 0;
        }
        const QString shapes = QString::fromStdString(figureFile(figure, "svg")).remove(">inf<");
        ASSERT_FALSE(shapes.contains("nan") || shapes.contains("inf")) << round << ": " << settings;
    }
}

TEST(FigureDrawing, SeveralAxesShareAFigureOfTheSizeAskedFor) {
    const trace::Figure figure{
        .title = "Both",
        .width = 8,
        .height = 3,
        .columns = 2,
        .axes = {{.title = "Left", .series = {{.values = {1}}}}, {.title = "Right", .column = 1}}};
    EXPECT_THAT(svgTexts(figureFile(figure, "svg")),
                IsSupersetOf({"Both", "Left", "Right", "Nothing to draw"}));
    EXPECT_EQ(QImage::fromData(QByteArray::fromStdString(figureFile(figure, "png", 48))).size(),
              QSize(384, 144));
}

TEST(FigureDrawing, ValuesWiderThanTheirBarsAreGivenInUnits) {
    const trace::Series series{.values = {12'345'678, 45'600, 999'999, 7}, .valueLabels = true};
    const trace::Axis names{.categories = {"a", "b", "c", "d"}};
    EXPECT_THAT(PaintedFigure({.x = names, .series = {series}}).texts(), testing::Contains("12,345,678"));
    EXPECT_THAT(PaintedFigure({.x = names, .series = {series, series, series}}).texts(),
                IsSupersetOf(QStringList{"12.3M", "45.6K", "1M", "7"}));
}

TEST(FigureDrawing, LongLabelsKeepTheEndsThatTellThemApart) {
    trace::Axes axes{.series = {{.kind = Kind::HorizontalBars, .values = std::vector<double>(20, 1)}}};
    for (int part = 0; part < 20; ++part) {
        axes.y.categories.push_back(std::string(90, 'n') + std::to_string(part));
    }
    EXPECT_EQ(PaintedFigure(axes).texts().filter("n17").size(), 1);
}

} // namespace
} // namespace stagelight
