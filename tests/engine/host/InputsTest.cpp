#include "engine/host/Glob.h"
#include "tests/engine/host/ScratchFiles.h"

namespace stagelight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Reading = ScratchFiles;

TEST_F(Reading, ReachesAnywhereAndMakesNothing) {
    put(root / "elsewhere/.a.txt", "far");
    const auto before = snapshot(root);
    for (const bool overlay : {false, true}) {
        open(overlay);
        for (const std::string prefix : {"", "file:", "file://", "FILE://localhost"}) {
            EXPECT_EQ(read(prefix + (root / "elsewhere/.a.txt").string()), "far");
        }
        EXPECT_EQ(files->find("../../../elsewhere/.a.txt").value().size, 3);
        EXPECT_EQ(read("dbfs:/a.txt"), "missing");
        EXPECT_EQ(snapshot(root), before);
    }
    EXPECT_THAT(notices, IsEmpty());
}

TEST_F(Reading, EachPathHasOneAbsoluteName) {
    EXPECT_EQ(files->workingFolder(), lab.string());
    for (const auto &[path, name] : std::map<std::string, std::string>{{"a/../b/", (lab / "b").string()},
                                                                       {"file:///", "/"},
                                                                       {"dbfs:/../a", "/dbfs/a"},
                                                                       {"dbfs:/", "/dbfs"},
                                                                       {"hdfs://node:9000/a", "/dbfs/a"},
                                                                       {"hdfs:///a", "/dbfs/a"},
                                                                       {"file:///C:/a", "C:/a"},
                                                                       {"C:\\a\\b", "C:/a/b"},
                                                                       {"s3a://b/k", "s3a://b/k"}}) {
        EXPECT_EQ(files->absolute(path), name);
        EXPECT_EQ(files->absolute(name), name);
    }
}

TEST_F(Reading, ForeignPathsGetAStandInAndOneNotice) {
    put("words.txt", "here");
    for (const std::string path :
         {"/input/words.txt", "in/words.txt", "in\\words.txt", "C:\\data\\words.txt", "file:///c:/words.txt",
          "dbfs:/FileStore/words.txt", "hdfs://node:9000/words.txt", "s3a://bucket/words.txt"}) {
        open(false);
        notices.clear();
        EXPECT_EQ(read(path), "here") << path;
        EXPECT_EQ(read(files->findInputs(path).at(0).path), "here") << path;
        EXPECT_THAT(notices,
                    ElementsAre(testing::AllOf(HasSubstr(path), HasSubstr((lab / "words.txt").string()))));
        EXPECT_FALSE(files->find(path));
    }
}

TEST_F(Reading, TheLongestTailWins) {
    put("u.data", "short");
    put("../ml/u.data", "long");
    put("data/b.txt", "data");
    put("../../in/c.txt", "project");
    put("../../d.txt");
    put("../../../in/e.txt");
    EXPECT_EQ(read("/x/ml/u.data"), "long");
    EXPECT_EQ(read("/y/u.data"), "short");
    EXPECT_EQ(read("b.txt"), "data");
    EXPECT_EQ(read("in/c.txt"), "project");
    EXPECT_EQ(read("d.txt"), "missing");
    EXPECT_EQ(read("in/e.txt"), "missing");
}

TEST_F(Reading, TwoPathsNeverBecomeOneFile) {
    put("a.txt", "a");
    EXPECT_EQ(read("/2019/a.txt"), "a");
    EXPECT_EQ(read("/2020/a.txt"), "missing");
    EXPECT_THAT(notices.back(), HasSubstr("cannot stand in for '/2020/a.txt'"));
    EXPECT_THAT([&] { read("a.txt"); }, isRefused("as both"));

    open(false);
    EXPECT_EQ(read("a.txt"), "a");
    EXPECT_EQ(read("/2019/a.txt"), "missing");
    EXPECT_THAT(files->findInputs("/2019/*.txt"), IsEmpty());
}

TEST_F(Reading, AFolderStandsInWithAllItHolds) {
    put("books/b.txt", "b");
    put("books/a.txt", "a");
    put("c.txt");
    EXPECT_THAT(names(files->list("/input/books")), ElementsAre("/input/books/a.txt", "/input/books/b.txt"));
    EXPECT_EQ(read("/input/books/a.txt"), "a");
    EXPECT_EQ(read("/input/books/c.txt"), "missing");
    EXPECT_EQ(notices.size(), 1);
    EXPECT_EQ(read("/other/books/b.txt"), "missing");
}

TEST_F(Reading, WhatTheProgramChangedNeitherGetsNorIsAStandIn) {
    put("data/a.txt");
    put("part-00000");
    write("a.txt");
    files->remove("a.txt");
    files->makeFolder("out");
    write("mine.txt");
    EXPECT_EQ(read("a.txt"), "missing");
    EXPECT_EQ(read("out/part-00000"), "missing");
    EXPECT_EQ(read("/input/mine.txt"), "missing");
}

TEST_F(Reading, OtherSchemesNeedAStandIn) {
    EXPECT_THAT([&] { read("s3a://bucket/a.txt"); }, isRefused("another computer"));
    EXPECT_FALSE(files->find("s3a://bucket/a.txt"));
}

TEST_F(Reading, OddPathsAreSimplyMissing) {
    put("a.txt");
    std::filesystem::create_symlink("loop", lab / "loop");
    for (const std::string &path :
         {std::string(), std::string("a.txt\0b", 7), std::string(9999, 'a'), std::string("loop")}) {
        EXPECT_EQ(read(path), "missing");
        EXPECT_THAT(files->findInputs(path), IsEmpty());
    }
    EXPECT_THAT([&] { files->list("nowhere"); }, failsWith(FileError::Cause::NotFound));
    EXPECT_THAT([&] { files->list("a.txt"); }, failsWith(FileError::Cause::NotFolder));
}

TEST_F(Reading, Globs) {
    for (const char *path : {"in/b.txt", "in/a.txt", "in/c.csv", "more/a.txt", "week[1]/d.txt"}) {
        put(path);
    }
    EXPECT_THAT(names(files->findInputs("in/*.txt")), ElementsAre("in/a.txt", "in/b.txt"));
    EXPECT_THAT(names(files->findInputs("*/a.txt")), ElementsAre("in/a.txt", "more/a.txt"));
    EXPECT_THAT(names(files->findInputs("{more/?,in/{a,[a-b]}}.txt")),
                ElementsAre("in/a.txt", "in/b.txt", "more/a.txt"));
    EXPECT_THAT(names(files->findInputs("file://" + lab.string() + "/m*/")), ElementsAre("more"));
    open(false, lab / "week[1]");
    EXPECT_THAT(names(files->findInputs("*.txt")), ElementsAre("week[1]/d.txt"));
    EXPECT_THAT(names(files->findInputs("../week*/d.txt")), ElementsAre("week[1]/d.txt"));
    EXPECT_THAT(notices, IsEmpty());
}

TEST_F(Reading, GlobsGetStandIns) {
    put("in/a.txt", "a");
    put("in/b.txt");
    EXPECT_THAT(names(files->findInputs("C:\\x\\in\\*")), ElementsAre("C:/x/in/a.txt", "C:/x/in/b.txt"));
    EXPECT_EQ(read("C:/x/in/a.txt"), "a");
    EXPECT_EQ(notices.size(), 1);
    put("../far.txt");
    put("data/other.csv");
    put("near.csv");
    EXPECT_THAT(files->findInputs("/nowhere/*"), IsEmpty());
    EXPECT_THAT(files->findInputs("/nowhere/*.txt"), IsEmpty());
    EXPECT_THAT(names(files->findInputs("{near,other}.csv")), ElementsAre("near.csv"));
}

TEST(Glob, MatchesNames) {
    EXPECT_TRUE(matchesGlob("caf?", "café"));
    EXPECT_TRUE(matchesGlob("[^a-c]*[!x]", "dog"));
    EXPECT_TRUE(matchesGlob("a\\*[", "a*["));
    EXPECT_FALSE(matchesGlob("a\\*", "ab"));
    EXPECT_FALSE(matchesGlob("[^a-c]*", "bat"));
    EXPECT_FALSE(matchesGlob("*a*a*a*a*a*a*a*a*a*a*b", std::string(200, 'a')));
}

TEST(Glob, LimitsAlternatives) {
    EXPECT_THAT(expandBraces("a{,b}\\{c,d}{"), ElementsAre("a\\{c,d}{", "ab\\{c,d}{"));
    std::string pattern;
    for (int count = 0; count < 40; ++count) {
        pattern += "{a,b}";
    }
    EXPECT_THROW(expandBraces(pattern), ProgramError);
}

} // namespace
} // namespace stagelight
