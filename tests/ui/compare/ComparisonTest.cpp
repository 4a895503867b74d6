#include "tests/ui/Scratch.h"
#include "tests/ui/SvgTexts.h"
#include "ui/compare/ColumnPainting.h"
#include "ui/compare/KeyCode.h"
#include "ui/compare/Reports.h"
#include "ui/graph/PictureFile.h"
#include "ui/theme/Appearance.h"

#include <gmock/gmock.h>

namespace stagelight {
namespace {

using testing::HasSubstr;

struct ComparisonTest : testing::Test {
    static std::vector<ComparedProgram> sevenWays() {
        std::vector<ComparedProgram> programs;
        for (const QFileInfo &file :
             QDir(STAGELIGHT_SOURCE_DIR "/samples/seven").entryInfoList({"*.scala"})) {
            programs.push_back(ComparedProgram::fromFile(file.filePath()));
        }
        return programs;
    }

    ComparedProgram written(const QString &name, std::string_view text) const {
        return ComparedProgram::fromFile(scratch.write(name, text));
    }

    CompareSheet settled() const {
        EXPECT_TRUE(becomesTrue([this] { return !comparison.isBusy(); }));
        return CompareSheet(comparison);
    }

    ScratchDir scratch;
    Comparison comparison;
};

TEST_F(ComparisonTest, TheSevenAgreeAndStepTogether) {
    comparison.setPrograms(sevenWays());
    const CompareSheet sheet = settled();
    EXPECT_EQ(sheet.headline, "All seven agree: Humpty 3, Dumpty 2.");
    EXPECT_TRUE(sheet.findings.startsWith("groupBy (2) moves most data: 5 records against 2 to 3."));
    EXPECT_EQ(sheet.columns[0].outline.text(), "textFile → flatMap → filter → map ⇒ 3 records ⇒ reduceByKey");
    EXPECT_EQ(sheet.columns[0].keyCode, ".reduceByKey(_ + _, 4)");
    EXPECT_EQ(sheet.narrate(sheet.stops.at(1)), "In every one, flatMap gives 26 records.");
    EXPECT_EQ(sheet.narrate(sheet.stops.at(4)),
              "In 1 and 3, the shuffle carries 3 records. In 2, the shuffle carries 5 "
              "records. In 4, 5, 6 and 7, the shuffle carries 2 records.");
    for (const CompareSheet::Column &column : sheet.columns) {
        EXPECT_EQ(column.trace->shuffles.at(0).reducePartitions, 4);
        EXPECT_TRUE(column.trace->notices.empty());
    }
}

TEST_F(ComparisonTest, SevenHeadingsAreWholeOnASmallProjector) {
    comparison.setPrograms(sevenWays());
    const CompareSheet sheet = settled();
    const QRectF card(0, 0, 134, 520);
    const auto textsOf = [&](int column) {
        const auto paint = [&](QPainter &painter) {
            paintColumn(painter, currentTheme(), card, sheet, column, {});
        };
        return svgTexts(pictureBytes({card.size(), paint}, "", "svg").toStdString());
    };
    EXPECT_TRUE(textsOf(0).contains("1  reduceByKey"));
    EXPECT_TRUE(textsOf(2).contains("DataFrame"));
}

TEST_F(ComparisonTest, SettingsReachAllSeven) {
    std::string book;
    for (int word = 0; word < 300; ++word) {
        book += "w" + std::to_string(word % 30) + (word % 10 == 9 ? "\n" : " ");
    }
    comparison.setPrograms(sevenWays(), {.input = scratch.write("a [good], \"long\" book.txt", book),
                                         .partitions = 2,
                                         .cores = 3,
                                         .withoutFilters = true});
    const CompareSheet sheet = settled();
    EXPECT_EQ(sheet.headline, "All seven agree: the same 30 rows.");
    EXPECT_EQ(sheet.columns[1].measures.recordsShuffled, 300);
    for (const CompareSheet::Column &column : sheet.columns) {
        EXPECT_EQ(column.trace->shuffles.at(0).reducePartitions, 2);
        EXPECT_EQ(column.trace->cores, 3);
    }
}

TEST_F(ComparisonTest, WritesNothingAsksNothingAndSharesItsLuck) {
    const std::string saves = "import random\nsc.parallelize([random.random()]).saveAsTextFile('out')\n";
    comparison.setPrograms({written("a.py", saves), written("b.py", saves), written("c.py", "input()")});
    const CompareSheet sheet = settled();
    EXPECT_TRUE(sheet.headline.startsWith("2 of 3 agree"));
    EXPECT_TRUE(sheet.columns[2].hasFailed);
    EXPECT_EQ(scratch.names(), QStringList({"a.py", "b.py", "c.py"}));
}

TEST_F(ComparisonTest, CanBeCancelledAndFollowsItsFiles) {
    comparison.setPrograms({written("a.py", "sc.range(3).count()"), written("b.py", "while True: pass")});
    ASSERT_TRUE(becomesTrue([this] { return comparison.runningColumn() == 1; }));
    comparison.cancel();
    EXPECT_EQ(settled().headline, "Cancelled.");

    scratch.write("a.py", "sc.range(4).count()");
    scratch.write("b.py", "spark.range(4).count()");
    EXPECT_TRUE(comparison.isStale());
    comparison.run();
    EXPECT_EQ(settled().headline, "Both agree: 4.");
    EXPECT_FALSE(comparison.isStale());
}

TEST_F(ComparisonTest, AnInputIsStaleWhenItsDateChangesWhateverTheClockSays) {
    QFile input(scratch.write("in.txt", "a"));
    const auto dateIn = [&](int days) {
        return input.open(QIODevice::ReadWrite) &&
               input.setFileTime(QDateTime::currentDateTime().addDays(days), QFile::FileModificationTime);
    };
    ASSERT_TRUE(dateIn(2));
    input.close();
    comparison.setPrograms({written("a.py", "sc.textFile('in.txt').count()")});
    settled();
    EXPECT_FALSE(comparison.isStale());
    ASSERT_TRUE(dateIn(-2));
    EXPECT_TRUE(comparison.isStale());
}

TEST(KeyCode, ShortensToWholeWordsAndKeepsItsBrackets) {
    const auto forms = [](const char *code) { return excerptsOf(code, SourceLanguage::Scala).join(" | "); };
    EXPECT_EQ(
        forms(R"x(.map(w => f(w, ") (")).count())x"),
        R"x(.map(w => f(w, ") (")).count() | .map(w => f(w, ") (")) | .map(w => …) | .map(w …) | .map(…))x");
    EXPECT_TRUE(
        forms(R"x(.sql("SELECT a FROM t WHERE b GROUP BY a ORDER BY a"))x").endsWith("| SELECT … GROUP BY"));
    EXPECT_EQ(forms(""), "");
}

TEST_F(ComparisonTest, TakesARunFromElsewhereByWhatItPrinted) {
    auto logged = std::make_shared<trace::Trace>();
    logged->outcome = trace::Trace::Outcome::Finished;
    logged->log.emplace().sparkVersion = "4.1.2";
    logged->driver.push_back({.kind = trace::DriverEvent::Kind::Printed, .text = "[1, 2]\n"});
    comparison.setPrograms({written("a.py", "print(sc.parallelize([1, 2]).collect())"),
                            {.title = "Spark", .request = {.path = "a.py"}, .given = logged}});
    const CompareSheet sheet = settled();
    EXPECT_EQ(sheet.headline, "They print the same, but their schedules differ.");
    EXPECT_EQ(sheet.columns[1].kind, "Apache Spark 4.1.2");
}

TEST_F(ComparisonTest, OutlinesKeepBranchesApartAndFoldLoops) {
    comparison.setPrograms(
        {written(
             "a.py",
             "a = sc.parallelize([(1, 1)], 1)\na.join(sc.parallelize([(1, 2)], 1)).sortByKey().collect()"),
         written("b.py", "a = sc.parallelize([(1, 1)], 1)\nfor n in range(9):\n"
                         "    a = a.map(lambda p: p).reduceByKey(max)\na.collect()")});
    const CompareSheet sheet = settled();
    EXPECT_EQ(sheet.columns[0].outline.text(),
              "parallelize + parallelize ⇒ 2 records ⇒ join ⇒ 1 record ⇒ sortByKey");
    EXPECT_EQ(sheet.columns[1].outline.text(),
              "parallelize → map ⇒ 1 record ⇒ reduceByKey → map ⇒ 8 records ⇒ reduceByKey");
    EXPECT_THAT(comparisonText(sheet).toStdString(), HasSubstr("The results differ."));
}

} // namespace
} // namespace stagelight
