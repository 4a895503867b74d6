#include "engine/submit/Submission.h"

#include "engine/host/Paths.h"
#include "engine/submit/Refusal.h"
#include "engine/submit/ScalaApplication.h"
#include "engine/submit/ScratchCopies.h"
#include "engine/submit/SparkErrors.h"
#include "tests/engine/FileBytes.h"

#include <gmock/gmock.h>

#include <fstream>

namespace stagelight::submit {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class SubmissionTest : public testing::Test {
protected:
    SubmissionTest() {
        fs::create_directories(home / "data");
        std::ofstream(home / "data/a.txt") << "one\ntwo\n";
    }
    ~SubmissionTest() override { fs::remove_all(root); }

    /// The Python text that Spark gets.
    std::string sent(std::string text) {
        request.text = std::move(text);
        fs::remove_all(scratch);
        submission = prepareSubmission(request, home, scratch, StopSignal());
        return bytesOf(scratch / "program/p.py");
    }

    std::string whyRefused(std::string text) {
        try {
            return "sent " + sent(std::move(text));
        } catch (const Refusal &refusal) {
            return refusal.diagnostic.message;
        }
    }

    const fs::path root = fs::canonical(makePrivateFolder(fs::temp_directory_path(), "stagelight-submit-"));
    const fs::path home = root / "course";
    const fs::path scratch = root / "scratch";
    RunRequest request{.path = "p.py"};
    Submission submission;
};

TEST_F(SubmissionTest, LeavesPathsThatExistAndOtherStrings) {
    const std::string text = "print('/x/a.txt')\nsc.textFile('data/a.txt')\nsc.textFile('s3a://b/none')\n";
    EXPECT_EQ(sent(text), text);
}

TEST_F(SubmissionTest, SendsStandInsWithoutMovingALine) {
    const std::string data = (home / "data").string();
    EXPECT_EQ(sent("base = '/input'\nsc.textFile(base +\n '/a.txt')"),
              "base = '/input'\nsc.textFile((\"file:" + data + "/a.txt\"\n))");
    EXPECT_THAT(submission.notices.at(0).message, HasSubstr("is read instead"));
    EXPECT_EQ(sent("spark.read.csv('C:/x/data/*.txt')"), "spark.read.csv(\"file:" + data + "/*.txt\")");
    EXPECT_EQ(sent("open(f'/in/{sys.argv[1]}')"), "open(f'/in/{sys.argv[1]}')");
    request.arguments = {"a.txt"};
    EXPECT_EQ(sent("open(f'/in/{sys.argv[1]}')"), "open(\"" + data + "/a.txt\")");
}

TEST_F(SubmissionTest, GivesNoStandInToWhatIsWritten) {
    const std::string text = "df.write.mode('overwrite').csv('/out/data')\nsc.textFile('/out/data')\n";
    EXPECT_EQ(sent(text), text);
}

TEST_F(SubmissionTest, ListsWhatAProgramWrites) {
    request.text = "out = 'out'\nr.saveAsTextFile(out)\nopen('a.log', 'a')\nopen('b.txt')\nfor n in ns: "
                   "df.write.json(n)";
    EXPECT_THAT(writtenBy(request, home),
                ElementsAre((home / "out").string(), (home / "a.log").string(), "n"));
}

TEST_F(SubmissionTest, TakesNoNameForAConstantThatIsBoundInAnotherWayToo) {
    for (const std::string binding :
         {"from settings import out", "import settings as out", "(out := input())"}) {
        request.text = "out = 'a'\n" + binding + "\nr.saveAsTextFile(out)";
        EXPECT_THAT(writtenBy(request, home), ElementsAre("out")) << binding;
    }
    request.path = "p.scala";
    for (const std::string opening : {"class Job(out: String) {", "object Job { def out = pick();"}) {
        request.text = "val out = \"a\"\n" + opening + " r.saveAsTextFile(out) }";
        EXPECT_THAT(writtenBy(request, home), ElementsAre("out")) << opening;
    }
}

TEST_F(SubmissionTest, AClusterReplacesTheProgramsMasterAndKeepsItsOwnPaths) {
    const std::string text = "SparkContext('local[2]').textFile('hdfs:///a.txt,data/a.txt')";
    request.conf["spark.master"] = "local[8]";
    EXPECT_THAT(sent(text), HasSubstr("'local[2]'"));
    request.conf["spark.master"] = "yarn";
    EXPECT_EQ(sent(text),
              "SparkContext(\"yarn\").textFile(\"hdfs:///a.txt,file:" + home.string() + "/data/a.txt\")");
}

TEST_F(SubmissionTest, ShipsTheModulesBesideTheProgram) {
    std::ofstream(home / "helpers.py") << "from deeper import x\n";
    std::ofstream(home / "deeper.py") << "import helpers\n";
    sent("import helpers, os");
    EXPECT_THAT(submission.submitArguments, testing::Contains((scratch / "modules/helpers.py,").string() +
                                                              (scratch / "modules/deeper.py").string()));
}

TEST_F(SubmissionTest, RunsANotebooksCells) {
    const std::string text = sent("# Databricks notebook source\n1 + 1\n\n# COMMAND ----------\n\n# MAGIC "
                                  "%sql\n# MAGIC select 1; select 2\n");
    EXPECT_THAT(text, HasSubstr("stagelight_value((1 + 1))"));
    EXPECT_THAT(text, testing::ContainsRegex("\nstagelight_sql\\(\".*select 1\", \".*select 2.*\"\\) +#"));
}

TEST_F(SubmissionTest, ARehearsalWritesOnlyToScratchCopies) {
    request.mode = RunRequest::Mode::Rehearsal;
    const fs::path mirror = scratchPath(scratch / "files", home);
    EXPECT_THAT(sent("sc.range(2).saveAsTextFile('" + (home / "out").string() + "')"),
                HasSubstr("saveAsTextFile(\"file:" + (mirror / "out").string()));
    sent("for n in 'a':\n  open(f'data/{n}.txt', 'a').write('three')\n  sc.range(2).saveAsTextFile('out' + "
         "n)\n");
    EXPECT_EQ(submission.workingFolder, mirror);
    EXPECT_EQ(fs::file_size(mirror / "data/a.txt"), fs::file_size(home / "data/a.txt"));
    EXPECT_THAT(contentsOf(home), ElementsAre(home / "data"));
}

TEST_F(SubmissionTest, ARehearsalLeavesTheEventLogToSpark) {
    request.mode = RunRequest::Mode::Rehearsal;
    request.conf = {{"spark.eventLog.enabled", "true"}, {"spark.eventLog.dir", home.string()}};
    sent("sc.range(2).count()");
    EXPECT_THAT(contentsOf(home), ElementsAre(home / "data"));
}

TEST_F(SubmissionTest, ARehearsalIsRefusedWhereARealFileCouldChange) {
    request.mode = RunRequest::Mode::Rehearsal;
    EXPECT_THAT(whyRefused("open('" + home.string() + "/x' + str(1), 'w')"),
                HasSubstr("would write there for real"));
    EXPECT_THAT(whyRefused("open('../' * 30 + '" + home.string() + "/x', 'w')"),
                HasSubstr("would write there for real"));
    EXPECT_THAT(whyRefused("import sqlite3\nsqlite3.connect('a.db')"), HasSubstr("cannot tell"));
    EXPECT_THAT(whyRefused("open('.hidden' + str(1), 'w')"), HasSubstr("cannot tell"));
}

TEST(ScalaApplicationTest, AnApplicationStaysAsItIs) {
    const std::string text =
        "package a.b\nobject Helper { def f = 1 }\nobject Main extends App { println(1) }\n";
    EXPECT_EQ(scalaApplication(text).mainClass, "a.b.Main");
    EXPECT_THAT(scalaApplication(text).sources, ElementsAre(text));
}

TEST(ScalaApplicationTest, AScriptKeepsItsLinesAndSetsItsClassesApart) {
    const ScalaApplication script =
        scalaApplication("val n = 1\ncase class Word(n: Int)\nclass Uses { def f = n }\nval n = 2\n");
    EXPECT_THAT(script.sources.at(0),
                testing::ContainsRegex("val n = 1\n +\nclass Uses[^\n]*\nlocally \\{ val n = 2\n"));
    EXPECT_THAT(script.sources.at(1), testing::MatchesRegex(" +\ncase class Word\\(n: Int\\)\n +\n +\n"));
}

TEST(ScalaApplicationTest, ScaldingIsRefused) {
    EXPECT_THROW(scalaApplication("TypedPipe.from(List(1))"), Refusal);
}

TEST(SparkErrorsTest, FindTheLineAndTheError) {
    const SourceFile program("p", "one\n  two\nthree\n");
    const auto diagnose = [&](const std::string &report, const std::string &name) {
        const Diagnostic found = diagnoseFailure(report, program, name, 1);
        return std::string(program.text(found.span)) + '|' + found.headline();
    };
    EXPECT_EQ(
        diagnose("Traceback (most recent call last):\n  File \"/t/p.py\", line 2, in f\n    x\nKeyError: 1\n",
                 "p.py"),
        "two|Spark: KeyError: 1");
    EXPECT_EQ(diagnose("/t/p.scala:3: error: not found: value x\n", "p.scala"),
              "three|Scala compiler: not found: value x");
    EXPECT_THAT(
        diagnose("Exception in thread \"main\" java.lang.Error: no\n\tat A.main(p.scala:1)\n", "p.scala"),
        HasSubstr("one|Spark: java.lang.Error: no"));
    EXPECT_THAT(diagnose("JAVA_HOME is not set\n", "p.py"), HasSubstr("status 1"));
}

} // namespace
} // namespace stagelight::submit
