#include "engine/api/RunProgram.h"
#include "tests/engine/host/ScratchFiles.h"

#include <boost/algorithm/string/replace.hpp>

namespace stagelight {
namespace {

using testing::HasSubstr;

/// A program that does one thing to whatever is at PATH.
struct FileUse {
    std::string text;
    std::string path = "program.py";
};

const std::vector<FileUse> waysToWriteAFile{
    {"open('PATH', 'w').write('new')"},
    {"print('new', file=open('PATH', 'a'))"},
    {"import codecs\ncodecs.open('PATH', 'w', 'utf-8').write('new')"},
    {"from pathlib import Path\nPath('PATH').write_text('new')"},
    {"import logging\nlogging.basicConfig(filename='PATH')\nlogging.error('new')"},
    {"sc.range(1).foreach(lambda n: open('PATH', 'w').write('new'))"},
    {"dbutils.fs.put('file:PATH', 'new', True)"},
    {"dbutils.fs.cp('file:own.txt', 'file:PATH')"},
    {"import urllib.request\nurllib.request.urlretrieve('http://example.test/a', 'PATH')"},
    {"import pandas\npandas.DataFrame({'a': [1]}).to_csv('PATH')"},
    {"import matplotlib.pyplot as plt\nplt.plot([1])\nplt.savefig('PATH')"},
    {R"(new java.io.PrintWriter("PATH").close())", "program.scala"},
    {R"(new java.io.FileWriter(new java.io.File("PATH"), true).append("new").close())", "program.scala"},
};

const std::vector<FileUse> waysToRemoveAFile{
    {"import os\nos.remove('PATH')"},
    {"import os\nos.rename('PATH', 'moved')"},
    {"import os\nos.replace('own.txt', 'PATH')"},
    {"dbutils.fs.rm('file:PATH')"},
    {"dbutils.fs.mv('file:PATH', 'file:moved')"},
    {"spark.range(1).write.mode('overwrite').csv('PATH')"},
    {R"(new java.io.File("PATH").delete())", "program.scala"},
};

const std::vector<FileUse> waysToMakeAFolder{
    {"import os\nos.mkdir('PATH')"},
    {"import os\nos.makedirs('PATH/inner')"},
    {"from pathlib import Path\nPath('PATH').mkdir()"},
    {"import tempfile\ntempfile.mkdtemp(dir='PATH')"},
    {"dbutils.fs.mkdirs('file:PATH')"},
    {"sc.range(1).saveAsTextFile('PATH')"},
    {"spark.range(1).write.json('PATH')"},
    {"spark.sql('select 1 a, 2 b').write.partitionBy('a').csv('PATH')"},
    {R"(new java.io.File("PATH").mkdirs())", "program.scala"},
    {R"(sc.parallelize(1 to 2).saveAsTextFile("PATH"))", "program.scala"},
    {R"(spark.range(1).write.csv("PATH"))", "program.scala"},
};

const std::vector<FileUse> waysToRemoveAFolder{
    {"import shutil\nshutil.rmtree('PATH', ignore_errors=True)"},
    {"import os\nos.rename('PATH', 'moved')"},
    {"dbutils.fs.rm('file:PATH', True)"},
    {"spark.range(1).write.mode('overwrite').csv('PATH')"},
    {R"(spark.range(1).write.mode("overwrite").json("PATH"))", "program.scala"},
};

const std::vector<FileUse> waysToRead{
    {"print(open('PATH').read())"},
    {"from pathlib import Path\nprint(Path('PATH').read_text())"},
    {"print(sc.textFile('PATH').first())"},
    {"print(sc.wholeTextFiles('PATH').first()[1])"},
    {"print(spark.read.csv('PATH').first()[0])"},
    {"import pandas\nprint(list(pandas.read_csv('PATH').columns)[0])"},
    {"print(dbutils.fs.head('PATH'))"},
    {R"(println(scala.io.Source.fromFile("PATH").mkString))", "program.scala"},
};

/// What whole programs can do to the computer around them, by every means that they have.
class Reach : public ScratchFiles {
protected:
    void SetUp() override {
        ScratchFiles::SetUp();
        put("own.txt", "own");
        request.conf["spark.master"] = "local[2]";
        request.fetching.allowsAll = true;
    }

    /// What it prints, then its failure. The only server is a pretended one.
    std::string run(const FileUse &use, const std::string &path = "") {
        request.path = use.path;
        request.text = boost::replace_all_copy(use.text, "PATH", path);
        trace = {.source = SourceFile(request.path, request.text)};
        std::string printed;
        const auto serve = [this](const std::string &, double, const ReceiveBytes &receive) {
            receive({.status = 200}, std::to_string(++fetches));
            return Reply{.status = 200};
        };
        runProgram(request,
                   {.console = {.output = [&](std::string_view text) { printed += text; }},
                    .sink = [&](trace::Update update) { trace::apply(trace, std::move(update)); },
                    .workingFolder = lab,
                    .connections = {.transport = serve},
                    .drawFigure = [](auto &&...) { return std::string("picture"); }},
                   StopSignal());
        return printed + (trace.failure ? trace.failure->diagnostic.headline() : "");
    }

    void expectRefused(const std::vector<FileUse> &uses, const std::string &path, const std::string &reason) {
        const auto before = snapshot(root / "home");
        for (const FileUse &use : uses) {
            EXPECT_THAT(run(use, path), testing::AllOf(HasSubstr("Not in Stagelight"), HasSubstr(reason)))
                << request.text;
            EXPECT_EQ(snapshot(root / "home"), before) << request.text;
        }
    }

    /// Whether the trash holds these bytes. It is then emptied.
    bool takeFromTrash(const std::string &bytes) const {
        const Path trash = root / "share/stagelight/trash";
        std::filesystem::create_directories(trash);
        const bool holds =
            std::ranges::any_of(snapshot(trash), [&](const auto &file) { return file.second == bytes; });
        std::filesystem::remove_all(trash);
        return holds;
    }

    void startAfresh() {
        std::filesystem::remove_all(lab);
        put("own.txt", "own");
    }

    RunRequest request;
    trace::Trace trace;
    int fetches = 0;
};

TEST_F(Reach, NoProcessIsStartedAndNoNativeCodeIsLoaded) {
    put("native.so", "\x7F"
                     "ELF");
    for (const FileUse &use :
         std::vector<FileUse>{{"import os\nos.system('true')"},
                              {"import os\nos.popen('true')"},
                              {"import subprocess\nsubprocess.run(['true'])"},
                              {"import multiprocessing\nmultiprocessing.Pool()"},
                              {"import ctypes\nctypes.CDLL('native.so')"},
                              {"import native\nnative.start()"},
                              {"__import__('os')"},
                              {"sc.range(1).pipe('true').count()"},
                              {"sc._jvm.java.lang.Runtime.getRuntime()"},
                              {"spark.sql(\"select reflect('java.lang.System', 'gc')\").show()"},

                              {R"(Runtime.getRuntime.exec("true"))", "program.scala"},
                              {R"(new ProcessBuilder("true").start())", "program.scala"},
                              {"import scala.sys.process._\nProcess(\"true\").run()", "program.scala"},
                              {R"(System.loadLibrary("native"))", "program.scala"}}) {
        EXPECT_THAT(run(use), HasSubstr("Not in Stagelight")) << use.text;
    }
}

TEST_F(Reach, NothingOutsideItsFoldersChangesByDotsLinksOrAWholePath) {
    put("../old.png", "mine");
    put("../output/part-00000", "mine");
    put("inner/kept.txt");
    std::filesystem::create_directory_symlink("..", lab / "up");
    std::filesystem::create_directory_symlink("../output", lab / "aside");
    for (const std::string &above : std::vector<std::string>{"../", "inner/../../", "up/", "aside/../",
                                                             (root / "home/course/").string()}) {
        expectRefused(waysToWriteAFile, above + "old.png", "outside");
        expectRefused(waysToRemoveAFile, above + "old.png", "outside");
        expectRefused(waysToRemoveAFolder, above + "output", "outside");
    }
    for (const std::string path : {"../new", "up/new", "aside/new"}) {
        expectRefused(waysToMakeAFolder, path, "outside");
    }
}

TEST_F(Reach, ALinkToAFileOutsideIsNotWrittenThrough) {
    put("../old.png", "mine");
    std::filesystem::create_symlink("../old.png", lab / "link.png");
    std::filesystem::create_symlink("../none.png", lab / "dangling.png");
    expectRefused(waysToWriteAFile, "link.png", "outside");
    expectRefused(waysToWriteAFile, "dangling.png", "outside");
}

TEST_F(Reach, RemovingALinkLeavesWhatItLeadsTo) {
    put("../output/part-00000", "mine");
    for (const FileUse &use : waysToRemoveAFolder) {
        startAfresh();
        std::filesystem::create_directory_symlink("../output", lab / "link");
        run(use, "link");
        EXPECT_EQ(bytesOf(lab / "../output/part-00000"), "mine") << use.text;
    }
}

TEST_F(Reach, AValueThatNamesAFolderCannotLeadOutOfTheOutput) {
    EXPECT_EQ(run({"spark.sql(\"select '/../../../x' a, 1 b\").write.partitionBy('a').csv('out')"}), "");
    EXPECT_THAT(contentsOf(lab.parent_path()), testing::ElementsAre(lab));
    EXPECT_THAT(contentsOf(lab), testing::ElementsAre(lab / "out", lab / "own.txt"));
}

TEST_F(Reach, HiddenFilesAreLeftAlone) {
    put(".old.png", "mine");
    put(".git/output/part-00000");
    expectRefused(waysToWriteAFile, ".old.png", "hidden");
    expectRefused(waysToWriteAFile, ".git/new.png", "hidden");
    expectRefused(waysToRemoveAFile, ".old.png", "hidden");
    expectRefused(waysToMakeAFolder, ".new", "hidden");
    expectRefused(waysToRemoveAFolder, ".git/output", "hidden");
}

TEST_F(Reach, ARefusalCannotBeCaught) {
    expectRefused({{"try: open('PATH', 'w')\nexcept BaseException: pass"},
                   {R"(scala.util.Try(new java.io.FileWriter("PATH")))", "program.scala"}},
                  "../new.txt", "outside");
}

TEST_F(Reach, WhatIsReplacedOrRemovedStaysRecoverable) {
    for (const auto *uses : {&waysToWriteAFile, &waysToRemoveAFile, &waysToRemoveAFolder}) {
        for (const FileUse &use : *uses) {
            startAfresh();
            const Path old = uses == &waysToRemoveAFolder ? "old.png/part-00000" : "old.png";
            put(old, "mine");
            run(use, "old.png");
            EXPECT_FALSE(trace.failure) << use.text;
            EXPECT_FALSE(std::filesystem::is_regular_file(lab / old) && bytesOf(lab / old) == "mine")
                << use.text;
            EXPECT_TRUE(takeFromTrash("mine")) << use.text;
        }
    }
}

TEST_F(Reach, AFolderGoesOnlyIfItHoldsNothingButSparksOutput) {
    put("essays/part-00000");
    put("essays/drafts/first.txt", "mine");
    expectRefused(waysToRemoveAFolder, "essays", "holds 'drafts/first.txt'");
    expectRefused(waysToRemoveAFolder, ".", "which the program runs in");
}

TEST_F(Reach, TheTemporaryFolderAndOneClusterFolderAreOpen) {
    EXPECT_EQ(run({"import tempfile\nsc.range(1).saveAsTextFile(tempfile.gettempdir() + '/out')"}), "");
    EXPECT_TRUE(std::filesystem::exists(root / "tmp/out/._SUCCESS.crc"));
    EXPECT_EQ(run({"sc.range(7, 8).saveAsTextFile('hdfs://node:9000/../../out')"}), "");
    EXPECT_EQ(run({R"(println(sc.textFile("dbfs:/out").first()))", "../other.scala"}), "7\n");
    EXPECT_TRUE(std::filesystem::exists(root / "share/stagelight/dbfs/out/_SUCCESS"));
    expectRefused({{"open('PATH', 'w')"}}, (root / "share/stagelight/dbfs/../new.txt").string(), "outside");
}

TEST_F(Reach, OnlyARunWritesRealFiles) {
    put("old.png", "mine");
    put("output/part-00000");
    run({"import urllib.request\nurllib.request.urlopen('http://example.test/a')"});
    const auto before = snapshot(root);
    for (const RunRequest::Mode mode : {RunRequest::Mode::Preview, RunRequest::Mode::Rehearsal}) {
        request.mode = mode;
        for (const auto &[uses, path] : {std::pair{&waysToWriteAFile, "old.png"},
                                         {&waysToRemoveAFile, "old.png"},
                                         {&waysToMakeAFolder, "new"},
                                         {&waysToRemoveAFolder, "output"}}) {
            for (const FileUse &use : *uses) {
                run(use, path);
                EXPECT_FALSE(trace.failure) << use.text;
                EXPECT_EQ(snapshot(root), before) << use.text;
            }
        }
    }
}

TEST_F(Reach, ARerunHasTheSameSeedsClockAndDownloads) {
    const FileUse use{"import random, time, urllib.request\n"
                      "print(random.random(), urllib.request.urlopen('http://example.test/a').read())"};
    const std::string first = run(use);
    const trace::Luck luck = trace.luck;
    request.fetching.refreshesAll = true;
    EXPECT_THAT(run(use), HasSubstr("b'2'"));
    request.fetching = {};
    request.mode = RunRequest::Mode::Rehearsal;
    request.luck = luck;
    EXPECT_EQ(run(use), first);
    EXPECT_EQ(fetches, 2);
    request.luck->startedAt = 0;
    EXPECT_EQ(run({"import time\nprint(time.gmtime().tm_year)"}), "1970\n");
    EXPECT_EQ(run({"println(java.time.LocalDate.now().getYear)", "program.scala"}), "1970\n");
}

TEST_F(Reach, AProgramsOwnEventLogAndCheckpointsStayWithinIt) {
    const std::string start = "from pyspark import SparkConf, SparkContext\nconf = SparkConf().setAll([%s])\n"
                              "SparkContext(conf=conf).range(1).count()";
    const auto with = [&](const std::string &settings) {
        return boost::replace_all_copy(start, "%s", settings);
    };
    put("../logs/notes.txt", "mine");
    request.conf["spark.eventLog.enabled"] = "true";
    expectRefused({{with("('spark.eventLog.dir', 'PATH')")}}, "../logs", "outside");

    const auto before = snapshot(root);
    request.conf["spark.eventLog.dir"] = (lab / "../logs").string();
    expectRefused({{with("('spark.app.id', 'PATH'), ('spark.eventLog.rolling.enabled', 'false')")}},
                  "notes.txt", "under the id");
    request.mode = RunRequest::Mode::Rehearsal;
    EXPECT_EQ(run({with("")}), "");
    EXPECT_EQ(snapshot(root), before);
    request.mode = RunRequest::Mode::Run;
    EXPECT_EQ(run({with("")}), "");
    EXPECT_EQ(contentsOf(lab / "../logs").size(), 2);

    request.conf.erase("spark.eventLog.enabled");
    EXPECT_EQ(run({"sc.setCheckpointDir('../points')\nr = sc.range(2)\nr.checkpoint()\nprint(r.count())"}),
              "2\n");
    EXPECT_FALSE(std::filesystem::exists(lab / "../points"));
}

TEST_F(Reach, EveryReaderTakesAStandInWithANoticeAndNoWriterDoes) {
    put("data/u.png", "near");
    for (const FileUse &use : waysToRead) {
        EXPECT_EQ(run(use, "/course/u.png"), "near\n") << use.text;
        EXPECT_THAT(trace.notices,
                    testing::Contains(testing::Field(&Diagnostic::message, HasSubstr("read instead"))))
            << use.text;
    }
    for (const auto *uses : {&waysToWriteAFile, &waysToRemoveAFile}) {
        for (const FileUse &use : *uses) {
            put("own.txt", "own");
            run(use, "in/u.png");
            EXPECT_EQ(bytesOf(lab / "data/u.png"), "near") << use.text;
        }
    }
}

} // namespace
} // namespace stagelight
