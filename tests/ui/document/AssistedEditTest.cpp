#include "engine/trace/Trace.h"
#include "tests/ui/document/ShownEditor.h"
#include "ui/document/MethodList.h"
#include "ui/theme/OfferBar.h"

#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace stagelight {
namespace {

bool offersMethod(std::string_view before, std::string_view name,
                  SourceLanguage language = SourceLanguage::Python) {
    return std::ranges::count(completionAfter(before, language).methods, name, &OperationInfo::name) == 1;
}

TEST(Completion, TellsTheContextFromAnRdd) {
    EXPECT_TRUE(offersMethod("sc.", "textFile"));
    EXPECT_FALSE(offersMethod("sc.", "map"));
    EXPECT_TRUE(offersMethod("spark.sparkContext.par", "parallelize"));
    EXPECT_TRUE(offersMethod("context = SparkContext(conf=conf)\ncontext.", "textFile"));
    EXPECT_TRUE(offersMethod("lines = spark.sparkContext.textFile('a')\nlines.", "map"));
    EXPECT_TRUE(offersMethod("sc.textFile('a') # lines\n  .flatm", "flatMap"));
    EXPECT_FALSE(offersMethod("words.", "textFile"));
}

TEST(Completion, FollowsTheLanguage) {
    EXPECT_TRUE(offersMethod("words.for", "foreach", SourceLanguage::Scala));
    EXPECT_TRUE(offersMethod("sc.", "makeRDD", SourceLanguage::Scala));
    EXPECT_FALSE(offersMethod("sc.", "makeRDD"));
}

TEST(Completion, FollowsDataFramesThroughVariablesAndChains) {
    const std::string start =
        "from pyspark.sql import functions as F\npeople = (spark.read\n  .option('header', True).csv('a'))\n";
    const std::pair<std::string, std::string_view> offers[] = {
        {"spark.", "read"},
        {"spark.read.", "json"},
        {"people.", "withColumn"},
        {"people = people.limit(1)\npeople.groupBy('a').", "pivot"},
        {"people.write.mode('append').", "csv"},
        {"people.na.", "fill"},
        {"people.rdd.", "reduceByKey"},
        {"F.", "upper"},
        {"F.col('a').", "isNull"},
        {"people.age.", "between"},
        {"people['age'].", "alias"},
        {"Window.", "partitionBy"}};
    for (const auto &[before, method] : offers) {
        EXPECT_TRUE(offersMethod(start + before, method)) << before;
    }
    EXPECT_FALSE(offersMethod(start + "people.", "reduceByKey"));
    EXPECT_TRUE(
        offersMethod("val t = Seq(1).toDF(\"a\")\nt.filter($\"a\".", "isNull", SourceLanguage::Scala));
    EXPECT_TRUE(offersMethod("t.select(upp", "upper", SourceLanguage::Scala));
}

TEST(Completion, KnowsScaldingsPipesFromTheirGroups) {
    const std::string start = "val words = TypedPipe.from(Seq(1))\n";
    EXPECT_TRUE(offersMethod("TypedPipe.", "from", SourceLanguage::Scala));
    EXPECT_TRUE(offersMethod(start + "words.", "groupAll", SourceLanguage::Scala));
    EXPECT_FALSE(offersMethod(start + "words.", "foldLeft", SourceLanguage::Scala));
    EXPECT_TRUE(offersMethod(start + "words.map(f).group.", "foldLeft", SourceLanguage::Scala));
}

TEST(Completion, OffersThePreviewsColumnsWhereOneIsExpected) {
    trace::Trace preview{.operators = {{}}};
    preview.previews.push_back(
        {.op = 0, .table = trace::Table{.columns = {"age", "city"}, .types = {"int", "string"}}});
    const auto columns = [&](std::string_view before, SourceLanguage language = SourceLanguage::Python) {
        return completionAfter(before, language, &preview).columnCount;
    };
    EXPECT_EQ(columns("df.select('"), 2U);
    EXPECT_EQ(columns("df.join(other, [\"ci"), 1U);
    EXPECT_EQ(columns("df.filter(df.a"), 1U);
    EXPECT_EQ(columns("df.filter($\"a", SourceLanguage::Scala), 1U);
    for (const char *before : {"print('", "df.select('age'", "spark.read.csv('", "words.lookup('"}) {
        EXPECT_EQ(columns(before), 0U) << before;
    }
}

TEST(Completion, HintsAtTheMethodOfTheRightOwner) {
    EXPECT_TRUE(methodHint("spark.range(3).count", SourceLanguage::Python)
                    .endsWith(QString::fromUtf8(describeFrameOperation(FrameOwner::Frame, "count"))));
    EXPECT_TRUE(methodHint("words.coun", SourceLanguage::Python).isEmpty());
}

TEST(Completion, KeepsQuietWhereNoSparkMethodFits) {
    for (const char *before : {"", ".", "# words.", "x = 'words.", "x = 1.", "' '.", "self.",
                               "import math\nmath.", "from pyspark.", "words.map ", "words.zzz"}) {
        EXPECT_TRUE(completionAfter(before, SourceLanguage::Python).methods.empty()) << before;
    }
}

TEST(MethodList, DescribesAndInsertsTheChosenMethod) {
    ShownEditor shown("");
    const auto *list = shown.editor.findChild<MethodList *>();
    shown.type("words.flatm");
    ASSERT_TRUE(list->isVisible());
    const std::vector<OperationInfo> operations = sparkOperations(SourceLanguage::Python);
    const auto describe = [&](std::string_view name) {
        return std::ranges::find(operations, name, &OperationInfo::name)->description;
    };
    EXPECT_EQ(list->findChild<QLabel *>()->text().toStdString(), describe("flatMap"));
    shown.press(Qt::Key_Down);
    EXPECT_EQ(list->findChild<QLabel *>()->text().toStdString(), describe("flatMapValues"));
    shown.press(Qt::Key_Return);
    EXPECT_EQ(shown.document.text(), "words.flatMapValues");
    EXPECT_FALSE(list->isVisible());

    shown.type("(f).dist");
    shown.press(Qt::Key_Tab);
    EXPECT_EQ(shown.document.text(), "words.flatMapValues(f).distinct");
}

TEST(MethodList, ReturnAfterAWholeNameEndsTheLine) {
    ShownEditor shown("", SourceLanguage::Scala);
    shown.type("words.count");
    shown.press(Qt::Key_Return);
    EXPECT_EQ(shown.document.text(), "words.count\n");
    EXPECT_FALSE(shown.editor.findChild<MethodList *>()->isVisible());
}

TEST(MethodList, ClosesOnEscapeAndReturnsWhenAskedFor) {
    ShownEditor shown("");
    auto *names = shown.editor.findChild<QListWidget *>();
    shown.type("sc.");
    shown.press(Qt::Key_Escape);
    shown.type("textF");
    EXPECT_FALSE(names->isVisible());
    shown.press(Qt::Key_Space, Qt::ControlModifier);
    ASSERT_TRUE(names->isVisible());
    QTest::mouseClick(names->viewport(), Qt::LeftButton, {}, names->visualItemRect(names->item(0)).center());
    EXPECT_EQ(shown.document.text(), "sc.textFile");
}

TEST(Pasting, TidiesOnRequestAsOneUndoStep) {
    ShownEditor shown("c = 3\r\n");
    const auto *offer = shown.editor.findChild<OfferBar *>();
    shown.press(Qt::Key_End, Qt::ControlModifier);
    shown.paste(">>> a = 1\n>>> b = 2\n");
    const std::string pasted = "c = 3\r\n>>> a = 1\r\n>>> b = 2\r\n";
    EXPECT_EQ(shown.document.text(), pasted);
    ASSERT_TRUE(offer->isVisible());

    shown.press(Qt::Key_Return, Qt::ControlModifier);
    EXPECT_EQ(shown.document.text(), "c = 3\r\na = 1\r\nb = 2\r\n");
    EXPECT_FALSE(offer->isVisible());
    shown.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(shown.document.text(), pasted);
}

TEST(Pasting, TidiesScalaOnAClick) {
    ShownEditor shown("", SourceLanguage::Scala);
    shown.paste("scala> val a = 1\n");
    QTest::mouseClick(shown.editor.findChild<OfferBar *>()->findChild<QPushButton *>(), Qt::LeftButton);
    EXPECT_EQ(shown.document.text(), "val a = 1\n");
}

TEST(Pasting, RefusesMoreThanCouldBeOpenedAgain) {
    ShownEditor shown("a = 1");
    shown.paste(QString(1 << 20, u'#'));
    EXPECT_EQ(shown.document.text(), "a = 1");
    EXPECT_TRUE(shown.editor.findChild<OfferBar *>()->accessibleDescription().contains("1 MB"));
}

TEST(Pasting, MindsOnlyIndentsThatAreOutOfPlace) {
    ShownEditor shown("");
    const auto *offer = shown.editor.findChild<OfferBar *>();
    shown.paste("    a = 1\n    b = 2\n");
    EXPECT_TRUE(offer->isVisible());
    shown.editor.selectAll();
    shown.type("if c: ");
    EXPECT_FALSE(offer->isVisible());
    shown.paste("\n    a = 1\n    b = 2\n");
    EXPECT_FALSE(offer->isVisible());
}

} // namespace
} // namespace stagelight
