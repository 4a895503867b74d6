#include "ui/lessons/Handout.h"

#include "tests/ui/window/WindowFixture.h"
#include "ui/document/RunProcess.h"
#include "ui/window/Samples.h"

#include <QRegularExpression>

namespace stagelight {
namespace {

qsizetype pageCountOf(const QByteArray &pdf) {
    return QString::fromLatin1(pdf).count(QRegularExpression("/Type /Page\\s"));
}

QByteArray handoutOf(const std::string &body, Answers answers = Answers::LeftOut) {
    const std::string text =
        "from pyspark import SparkContext\nrdd = SparkContext('local[2]').range(4)\n" + body;
    return handoutPdf(runToEnd({.mode = RunRequest::Mode::Rehearsal, .path = "a.py", .text = text}),
                      SourceLanguage::Python, answers);
}

TEST(Handout, FoldsLoopsAndHasRealText) {
    const QByteArray pdf = handoutOf("for turn in range(30):\n    rdd.map(str).count()\n");
    EXPECT_EQ(pageCountOf(pdf), pageCountOf(handoutOf("for turn in range(2):\n    rdd.map(str).count()\n")));
    EXPECT_GT(pageCountOf(pdf), 5);
    EXPECT_TRUE(pdf.contains("/ToUnicode"));
}

TEST(Handout, StopsAtEightyPages) {
    EXPECT_EQ(pageCountOf(handoutOf(QByteArray("rdd.count()\n").repeated(40).toStdString())), 80);
}

TEST(Handout, AMistakeInTheLessonIsReportedWithItsPlace) {
    EXPECT_THAT([] { handoutOf("# @lesson L\n# @stop at rd\n"); },
                testing::ThrowsMessage<std::runtime_error>(testing::StartsWith("a.py:4:12: LessonError")));
}

TEST(Handout, TheMenuLeavesOutALessonsAnswersUnlessAsked) {
    WindowFixture app;
    ASSERT_TRUE(app.window.openFile(samplesFolder() + "/lessons/12_fold.py"));
    app.run();
    const auto exported = [&](const QString &name) {
        app.dialogs.chooseFile(app.scratch.path(name));
        app.chooseFrom("Export", "Handout…");
        return QByteArray::fromStdString(app.scratch.read(name));
    };
    const QByteArray forClass = exported("class.pdf");
    app.chooseFrom("Export", "Answers in handouts");
    const QByteArray forTeacher = exported("teacher.pdf");
    EXPECT_EQ(pageCountOf(forClass), 4);
    EXPECT_EQ(pageCountOf(forTeacher), 4);
    // A font's table of characters names those that are used, and only a blank to fill in has this one.
    EXPECT_GT(forClass.count("<005F>"), forTeacher.count("<005F>"));
}

} // namespace
} // namespace stagelight
