#include "tests/ui/SvgTexts.h"
#include "tests/ui/window/ExportCommand.h"

#include <QImage>

#include <gmock/gmock.h>

namespace stagelight {
namespace {

constexpr auto chartedSales = R"(# chart: title="Sales <b>2027</b>" xlabel="Fruit" ylabel="Crates" values=on
sc.parallelize([("pear", 37, 11), ("fig", 23, 41), ("айва", 61, 17)]).collect())";

/// What poppler makes of a PDF file.
QString popplerSays(const QString &tool, const QStringList &arguments) {
    QProcess process;
    process.start(tool, arguments);
    EXPECT_TRUE(process.waitForFinished(-1) && process.exitCode() == 0) << tool.toStdString();
    return QString::fromUtf8(process.readAllStandardOutput());
}

struct KindOfChart {
    const char *name;
    QStringList options;
    QStringList words; ///< Labels and values that it must show.
};

class ChartExportOfKind : public testing::TestWithParam<KindOfChart> {};

TEST_P(ChartExportOfKind, EveryFormatReadsBack) {
    ExportCommand command;
    command.options = QStringList{"--kind", GetParam().name} + GetParam().options;
    const QString program = command.program(chartedSales);
    for (const char *out : {"c.svg", "c.pdf", "c.png", "c.csv"}) {
        ASSERT_EQ(command("chart", out, program), 0) << command.errors;
        EXPECT_EQ(command.errors, "");
    }
    const QStringList svg = svgTexts(command.scratch.read("c.svg"));
    const QString pdf = popplerSays("pdftotext", {"-raw", command.scratch.path("c.pdf"), "-"}).simplified();
    for (const QString &word : GetParam().words + QStringList{"Sales <b>2027</b>"}) {
        EXPECT_THAT(svg, testing::Contains(word));
        EXPECT_THAT(pdf.toStdString(), testing::HasSubstr(word.toStdString()));
    }
    EXPECT_EQ(command.scratch.read("c.svg").find("<image"), std::string::npos);
    EXPECT_FALSE(popplerSays("pdfimages", {"-list", command.scratch.path("c.pdf")}).contains(" image "));
    const QImage image(command.scratch.path("c.png"));
    EXPECT_EQ(image.width(), 1520);
    EXPECT_EQ(image.pixelColor(0, 0), Qt::white);
    EXPECT_FALSE(image.allGray());
    EXPECT_EQ(command.scratch.read("c.csv"), "\xEF\xBB\xBFpear,37,11\r\nfig,23,41\r\nайва,61,17\r\n");
}

INSTANTIATE_TEST_SUITE_P(
    Each, ChartExportOfKind,
    testing::Values(KindOfChart{"bar", {"--chart", "y=2"}, {"pear", "айва", "37", "61", "Fruit", "Crates"}},
                    KindOfChart{"horizontal-bar", {}, {"fig", "41", "11", "Fruit"}},
                    KindOfChart{"grouped-bar", {}, {"pear", "37", "11", "column 2", "column 3"}},
                    KindOfChart{"line", {"--chart", "y=3"}, {"pear", "fig", "41", "17"}},
                    KindOfChart{"scatter", {}, {"11", "41", "17", "Fruit", "Crates"}},
                    KindOfChart{"pie", {"--chart", "y=2"}, {"айва", "61 · 50.4%", "23 · 19.0%"}},
                    KindOfChart{"histogram", {"--chart", "y=2 bins=2"}, {"2", "1", "30", "Crates"}}),
    [](const auto &each) { return QString(each.param.name).remove(u'-').toStdString(); });

TEST(ChartExport, TheSampleHasAChartAtAnyScale) {
    ExportCommand command;
    ASSERT_EQ(command("chart", "c.svg"), 0) << command.errors;
    EXPECT_THAT(svgTexts(command.scratch.read("c.svg")),
                testing::IsSupersetOf({"Top words", "to", "5", "be"}));
    command.options = {"--scale", "0.5"};
    ASSERT_EQ(command("chart", "c.png"), 0);
    EXPECT_EQ(QImage(command.scratch.path("c.png")).size(), QSize(380, 230));
}

TEST(ChartExport, AResultIsPickedByItsNumber) {
    ExportCommand command;
    const QString program =
        command.program("r = sc.parallelize([('=SUM(A1)', -2)])\nr.collect()\nr.count()\nr.take(0)");
    command.options = {"--result", "1"};
    ASSERT_EQ(command("chart", "c.csv", program), 0);
    EXPECT_EQ(command.scratch.read("c.csv"), "\xEF\xBB\xBF\"'=SUM(A1)\",-2\r\n");
    command.options = {"--result", "3"};
    ASSERT_EQ(command("chart", "c.svg", program), 0);
    EXPECT_THAT(svgTexts(command.scratch.read("c.svg")), testing::Contains("The result is empty."));
    command.options = {"--result", "4"};
    EXPECT_EQ(command("chart", "c.svg", program), 2);
    EXPECT_THAT(command.errors, testing::HasSubstr("2  count, line 5"));
}

TEST(ChartExport, NothingIsWrittenUnlessItIsRightAndWhole) {
    ExportCommand command;
    EXPECT_EQ(command("chart", "c.png", command.program("# chart: top=many\nsc.parallelize([1]).collect()")),
              1);
    EXPECT_THAT(command.errors, testing::HasSubstr("p.py:3:10"));
    EXPECT_EQ(command("chart", "c.png", command.program("print(1)")), 1);
    EXPECT_EQ(command("chart", "c.csv", command.program("sc.range(1048576).collect()")), 1);
    EXPECT_THAT(command.errors, testing::HasSubstr("1,048,576 rows"));
    for (const QStringList &options :
         {QStringList{"--kind", "donut"}, {"--chart", "top=x"}, {"--scale", "nan"}}) {
        command.options = options;
        EXPECT_EQ(command("chart", "c.png"), 2);
    }
    command.options = {"--kind", "pie"};
    EXPECT_EQ(command("records", "c.png"), 2);
    EXPECT_EQ(command.scratch.names(), QStringList{"p.py"});
}

TEST(ChartExport, GroupsAreDrawnByTheirSizes) {
    ExportCommand command;
    const QString program =
        command.program("sc.range(74).groupBy(lambda n: 'low' if n < 13 else 'high').collect()");
    ASSERT_EQ(command("chart", "c.svg", program), 0) << command.errors;
    EXPECT_THAT(svgTexts(command.scratch.read("c.svg")),
                testing::IsSupersetOf(QStringList{"low", "13", "high", "61", "number of items"}));
}

TEST(ChartExport, CsvHasTheRowsThatARunDoesNotKeep) {
    ExportCommand command;
    ASSERT_EQ(command("chart", "c.csv", command.program("sc.range(100002).collect()")), 0) << command.errors;
    EXPECT_EQ(std::ranges::count(command.scratch.read("c.csv"), '\n'), 100'002);
}

} // namespace
} // namespace stagelight
