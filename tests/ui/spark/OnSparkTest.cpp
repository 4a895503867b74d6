#include "engine/trace/Instant.h"
#include "tests/engine/trace/Told.h"
#include "tests/ui/Scratch.h"
#include "ui/document/Document.h"
#include "ui/document/RunProcess.h"
#include "ui/spark/Installation.h"
#include "ui/spark/SparkBar.h"
#include "ui/spark/SparkDialog.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>

#include <gmock/gmock.h>
#include <sys/file.h>

namespace stagelight {
namespace {

using testing::HasSubstr;
using Outcome = trace::Trace::Outcome;

constexpr const char *mockSubmit = STAGELIGHT_SOURCE_DIR "/tests/ui/spark/mock-spark-submit";

class OnSparkTest : public testing::Test {
protected:
    OnSparkTest() { chooseSparkSubmit(mockSubmit); }
    ~OnSparkTest() override { chooseSparkSubmit({}); }

    RunRequest requestWith(std::vector<std::string> arguments) const {
        return forSpark({.path = folder.path("p.py").toStdString(),
                         .text = "a = 1\nb = 2\n",
                         .arguments = std::move(arguments)},
                        {});
    }

    /// Accepts the dialog that `act` opens, if it opens one, and returns all its words.
    static QString wordsAsked(const std::function<void()> &act, const QString &master = {}) {
        QString words;
        QTimer answer;
        QObject::connect(&answer, &QTimer::timeout, [&] {
            if (auto *dialog = qobject_cast<SparkDialog *>(QApplication::activeModalWidget())) {
                auto *field = dialog->findChild<QLineEdit *>();
                words += field->text() + u'\n';
                for (const QLabel *label : dialog->findChildren<QLabel *>()) {
                    words += label->text().remove(QChar(0x200B)) + u'\n';
                }
                field->setText(master.isEmpty() ? field->text() : master);
                dialog->accept();
            }
        });
        answer.start(1);
        act();
        return words;
    }

    ScratchDir folder;
};

TEST_F(OnSparkTest, BringsBackTheOutputAndTheLogAndPassesArgumentsAsTheyAre) {
    const auto trace = runToEnd(requestWith({"a b; $(touch x) 'é'", "--master"}));
    EXPECT_EQ(trace->outcome, Outcome::Finished);
    EXPECT_THAT(outputOf(*trace), testing::EndsWith("launch.py\na b; $(touch x) 'é'\n--master\n"));
    EXPECT_EQ(trace->jobs.size(), 2);
    EXPECT_TRUE(trace->log->ranFromHere);
}

TEST_F(OnSparkTest, PutsAFailureOnItsLine) {
    const auto trace = runToEnd(requestWith({"fail"}));
    ASSERT_TRUE(trace->failure);
    EXPECT_THAT(trace->failure->diagnostic.describe(trace->source),
                HasSubstr("p.py:2:1: Spark: KeyError: 7"));
}

TEST_F(OnSparkTest, FillsTheViewsLiveAndCancelStopsAllThatItStartedAndNothingElse) {
    QProcess bystander;
    bystander.start("sleep", {"300"});
    RunProcess run(requestWith({"hang"}), folder.path());
    ASSERT_TRUE(becomesTrue([&] { return !run.trace()->tasks.empty() && !outputOf(*run.trace()).empty(); }));
    QFile alive(folder.path("alive"));
    ASSERT_TRUE(alive.open(QIODevice::ReadOnly));
    const auto areAllGone = [&] { return flock(alive.handle(), LOCK_EX | LOCK_NB) == 0; };
    EXPECT_FALSE(areAllGone());

    run.cancel();
    ASSERT_TRUE(becomesTrue([&] { return !run.isRunning(); }));
    EXPECT_EQ(run.trace()->outcome, Outcome::Cancelled);
    EXPECT_TRUE(becomesTrue(areAllGone));
    EXPECT_FALSE(bystander.waitForFinished(0));
    bystander.kill();
    bystander.waitForFinished();
}

TEST_F(OnSparkTest, DroppingARunDoesNotWaitForSparkAndStillStopsIt) {
    auto run = std::make_unique<RunProcess>(requestWith({"hang"}), folder.path());
    ASSERT_TRUE(becomesTrue([&] { return !run->trace()->tasks.empty(); }));
    QFile alive(folder.path("alive"));
    ASSERT_TRUE(alive.open(QIODevice::ReadOnly));
    const auto areAllGone = [&] { return flock(alive.handle(), LOCK_EX | LOCK_NB) == 0; };
    run.reset();
    EXPECT_FALSE(areAllGone());
    EXPECT_TRUE(becomesTrue(areAllGone));
}

TEST_F(OnSparkTest, AsksOnceAndAgainWhenTheProgramWritesElsewhere) {
    Document document("SparkContext('local[2]').range(3).saveAsTextFile('out')\n", folder.path("p.py"));
    SparkBar bar(document);
    const auto run = [&] { bar.runOnSpark(); };
    const std::string words = wordsAsked(run, "local[3]").toStdString();
    EXPECT_THAT(words, HasSubstr("local[2]"));
    EXPECT_THAT(words, HasSubstr(folder.path("out").toStdString()));
    EXPECT_EQ(wordsAsked(run), "");
    ASSERT_TRUE(becomesTrue([&] { return !document.isRunning(); }));
    EXPECT_THAT(outputOf(*document.runTrace()), HasSubstr("--master\nlocal[3]\n"));
    EXPECT_FALSE(document.canRerun());

    document.apply("Edit", {{{0, 0}, "open('notes.txt', 'w')\n"}});
    EXPECT_THAT(wordsAsked(run).toStdString(), HasSubstr("notes.txt"));
}

TEST_F(OnSparkTest, IsOfferedOnlyForWhatStagelightLacks) {
    for (const auto &[text, isOffered] :
         {std::pair{"import sqlite3\nsqlite3.connect('a')\n", true}, {"1 / 0\n", false}}) {
        Document document(text, folder.path("p.py"));
        const SparkBar bar(document);
        document.run();
        ASSERT_TRUE(becomesTrue([&] { return !document.isRunning(); }));
        EXPECT_EQ(bar.isVisible(), isOffered) << text;
    }
}

TEST_F(OnSparkTest, TheCommandLineFindsSparkOrSaysHowToGetIt) {
    QProcess command;
    const auto runWith = [&](const QStringList &environment) {
        command.setEnvironment(environment + QStringList{"XDG_CONFIG_HOME=" + folder.path()});
        command.start(RunProcess::childExecutable(), {"run", "--on-spark", folder.write("p.py", "")});
        command.waitForFinished(-1);
        return command.exitCode();
    };
    EXPECT_EQ(runWith({"PATH=" + folder.path()}), 2);
    EXPECT_THAT(command.readAllStandardError().toStdString(), HasSubstr("pip install pyspark"));

    QFile::setPermissions(folder.write("spark/bin/spark-submit", "#!/bin/sh\necho found\nexit 3\n"),
                          QFile::ReadOwner | QFile::ExeOwner);
    for (const QString &variable :
         {"PATH=" + folder.path("spark/bin"), "SPARK_HOME=" + folder.path("spark")}) {
        EXPECT_EQ(runWith({variable}), 3);
        EXPECT_EQ(command.readAllStandardOutput().toStdString(), "found\n");
    }
}

/// Each of these starts Apache Spark, so they are few.
class RealSparkTest : public testing::Test {
protected:
    void SetUp() override {
        if (findSparkSubmit().isEmpty()) {
            GTEST_SKIP() << "spark-submit was not found";
        }
    }

    void expectTheSame(const QString &name, std::string text) {
        folder.write("data/words.txt", "déjà vu\nvu\n");
        const RunRequest request{.mode = RunRequest::Mode::Rehearsal,
                                 .path = folder.path(name).toStdString(),
                                 .text = std::move(text),
                                 .conf = {{"spark.master", "local[2]"}, {"spark.ui.enabled", "false"}}};
        const auto ours = runToEnd(request);
        const auto sparks = runToEnd(forSpark(request, {}));
        EXPECT_EQ(sparks->outcome, Outcome::Finished);
        EXPECT_EQ(outputOf(*sparks), outputOf(*ours));
        EXPECT_EQ(sparks->stages.size(), ours->stages.size());
        EXPECT_EQ(sparks->tasks.size(), ours->tasks.size());
        EXPECT_EQ(folder.names(), QStringList{"data"});
    }

    ScratchDir folder;
};

TEST_F(RealSparkTest, RunsAPythonScript) {
    expectTheSame("p.py", "words = sc.textFile('/input/words.txt').flatMap(str.split).distinct()\n"
                          "words.saveAsTextFile('" +
                              folder.path("out").toStdString() + "')\nprint(sorted(words.collect()))\n");
}

TEST_F(RealSparkTest, RunsAScalaScript) {
    expectTheSame("p.scala",
                  "case class Line(value: String)\nval n = 1\nval n = 2\n"
                  "sc.textFile(\"/input/words.txt\", n).map(Line(_)).collect().foreach(println)\n");
}

} // namespace
} // namespace stagelight
