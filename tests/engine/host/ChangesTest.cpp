#include "tests/engine/host/ScratchFiles.h"

#include <random>
#include <thread>

namespace stagelight {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using Cause = FileError::Cause;

/// Every rule is checked on the disk and in an overlay, which must look the same to the program.
class Changing : public ScratchFiles, public testing::WithParamInterface<bool> {
protected:
    void SetUp() override {
        ScratchFiles::SetUp();
        open(GetParam());
    }
};

INSTANTIATE_TEST_SUITE_P(Files, Changing, testing::Bool(),
                         [](const auto &info) { return info.param ? "Overlay" : "Disk"; });

TEST_P(Changing, WritesUnderTheProgramsFolders) {
    fs::create_directory(root / "work");
    open(GetParam(), root / "work");
    for (const Path &path :
         {lab / "a", Path("b"), root / "tmp/c", Path("dbfs:/deep/d"), Path(".part-00000.crc")}) {
        write(path, "one");
        write(path, " two", true);
        EXPECT_EQ(read(path), "one two");
    }
    EXPECT_EQ(read("hdfs://node:9000/deep/d"), "one two");
    EXPECT_THAT(names(files->list("dbfs:/deep")), ElementsAre("/dbfs/deep/d"));
    EXPECT_EQ(fs::exists(root / "share/stagelight/dbfs/deep/d"), !GetParam());
    EXPECT_TRUE(notices.empty());
}

TEST_P(Changing, RefusesToLeaveThem) {
    put("../notes.txt", "mine");
    put("a.txt");
    fs::create_directory_symlink("..", lab / "up");
    fs::create_directory_symlink(root / "home/course", lab / "course");
    const auto before = snapshot(root);
    for (const std::string path :
         {"../notes.txt", "../lab2/x", "no/../../notes.txt", "up/notes.txt", "course/../x"}) {
        EXPECT_THAT([&] { write(path); }, isRefused("outside")) << path;
        EXPECT_THAT([&] { files->remove(path); }, isRefused("outside")) << path;
        EXPECT_THAT([&] { files->makeFolder(path); }, isRefused("outside")) << path;
        EXPECT_THAT([&] { files->rename("a.txt", path); }, isRefused("outside")) << path;
        EXPECT_THAT([&] { files->rename(path, "b.txt"); }, isRefused("outside")) << path;
    }
    EXPECT_THAT([&] { write("C:/out.txt"); }, isRefused("another computer"));
    EXPECT_THAT([&] { files->makeFolder("s3a://bucket/out"); }, isRefused("another computer"));
    EXPECT_EQ(snapshot(root), before);
}

TEST_P(Changing, NeitherTheTopOfTheDiskNorTheTrashIsWritable) {
    open(GetParam(), "/");
    EXPECT_THAT([&] { write(root / "x"); }, isRefused("outside"));
    open(GetParam(), root);
    EXPECT_THAT([&] { files->makeFolder("share/stagelight/trash/x"); }, isRefused("outside"));
}

TEST_P(Changing, LinksLetNothingThrough) {
    put("../notes.txt", "mine");
    fs::create_symlink("../new.txt", lab / "dangling");
    fs::create_symlink("../notes.txt", lab / "soft");
    fs::create_hard_link(lab / "../notes.txt", lab / "hard");
    fs::create_hard_link(lab / "../notes.txt", lab / "other");
    EXPECT_THAT([&] { write("dangling"); }, isRefused("outside"));
    files->rename("soft", "moved");
    EXPECT_THAT([&] { write("moved"); }, isRefused("outside"));
    files->remove("moved");
    write("hard", " too", true);
    files->rename("other", "renamed");
    write("renamed", "new");
    EXPECT_EQ(read("hard"), "mine too");
    EXPECT_EQ(read("../notes.txt"), "mine");
}

TEST_P(Changing, RefusesHiddenFiles) {
    put(".git/config");
    fs::create_symlink(".git/config", lab / "config");
    for (const std::string path : {".bashrc", ".git/config", ".git/.part-00000.crc", "config", "dbfs:/.x"}) {
        EXPECT_THAT([&] { write(path); }, isRefused("hidden")) << path;
    }
    EXPECT_THAT([&] { files->makeFolder("a/.b/c"); }, isRefused("hidden"));
}

TEST_P(Changing, RemovesOnlyFoldersOfOutput) {
    put("out/year=1/part-00000");
    put("out/._SUCCESS.crc");
    put("essays/part-1.txt");
    put("one.txt");
    write("out/mine.txt");
    files->remove("out");
    EXPECT_FALSE(files->find("out"));
    EXPECT_THAT([&] { files->remove("essays"); }, isRefused("holds 'part-1.txt'"));
    EXPECT_THAT([&] { files->rename("essays", root / "tmp/e"); }, isRefused("holds"));
    EXPECT_THAT([&] { files->remove("."); }, isRefused("runs in"));
    files->makeFolder("out");
    EXPECT_TRUE(files->list("out").empty());
}

TEST_P(Changing, ListsAndRenames) {
    put("out/part-00000", "old");
    put("out/part-00001");
    put("a.txt", "a");
    write("out/b.txt", "b");
    files->remove("out/part-00001");
    files->rename("out", "final");
    files->rename("a.txt", "final/b.txt");
    files->makeFolder("final/x/y");
    EXPECT_THAT(names(files->list(".")), ElementsAre("final"));
    EXPECT_THAT(names(files->findInputs("f*/*")), ElementsAre("final/b.txt", "final/part-00000", "final/x"));
    EXPECT_EQ(read("final/b.txt"), "a");
    EXPECT_EQ(read("final/part-00000"), "old");
}

TEST_P(Changing, FailsAsTheSystemWould) {
    put("a.txt");
    put("locked.txt");
    put("out/part-00000");
    fs::permissions(lab / "locked.txt", fs::perms::owner_read);
    files->makeFolder("empty");
    EXPECT_THAT([&] { write("no/a.txt"); }, failsWith(Cause::NotFound));
    EXPECT_THAT([&] { write("out"); }, failsWith(Cause::IsFolder));
    EXPECT_THAT([&] { write("a.txt/b"); }, failsWith(Cause::NotFolder));
    EXPECT_THAT([&] { write("locked.txt"); }, failsWith(Cause::Failed));
    EXPECT_THAT([&] { files->makeFolder("a.txt"); }, failsWith(Cause::AlreadyExists));
    EXPECT_THAT([&] { files->makeFolder("a.txt/b"); }, failsWith(Cause::NotFolder));
    EXPECT_THAT([&] { files->remove("no"); }, failsWith(Cause::NotFound));
    EXPECT_THAT([&] { files->rename("a.txt", "out"); }, failsWith(Cause::IsFolder));
    EXPECT_THAT([&] { files->rename("empty", "out"); }, failsWith(Cause::NotEmpty));
    EXPECT_THAT([&] { files->rename("out", "out/in"); }, failsWith(Cause::Failed));
}

TEST_P(Changing, TasksWriteSideBySide) {
    std::vector<std::jthread> tasks(8);
    for (std::size_t task = 0; task < tasks.size(); ++task) {
        tasks[task] = std::jthread([this, task] {
            files->makeFolder("out");
            write("out/part-0000" + std::to_string(task));
        });
    }
    tasks.clear();
    EXPECT_EQ(files->list("out").size(), 8);
}

using Previewing = ScratchFiles;

TEST_F(Previewing, LeavesTheDiskAsItWas) {
    put("a.txt", "a");
    put("out/part-00000");
    const auto before = snapshot(root);
    open(true);
    write("a.txt", "b", true);
    write("dbfs:/c");
    files->rename("a.txt", "b.txt");
    files->remove("out");
    EXPECT_EQ(read("b.txt"), "ab");
    files.reset();
    EXPECT_EQ(snapshot(root), before);
    EXPECT_TRUE(notices.empty());
}

TEST_F(Previewing, AgreesWithARunOnAnySeriesOfChanges) {
    const std::vector<std::string> paths{"a",   "b",     "out",  "out/a", "out/part-00000",
                                         "b/a", "b/a/a", "link", "link/a"};
    const auto play = [&](bool overlay, unsigned seed) {
        std::mt19937 random(seed);
        std::vector<std::string> seen;
        open(overlay);
        for (int step = 0; step < 25; ++step) {
            const std::string &path = paths[random() % paths.size()];
            try {
                switch (random() % 5) {
                case 0: write(path, std::to_string(step), step % 2 == 0); break;
                case 1: files->makeFolder(path); break;
                case 2: files->remove(path); break;
                default: files->rename(path, paths[random() % paths.size()]);
                }
            } catch (const FileError &error) {
                seen.push_back("failure " + std::to_string(static_cast<int>(error.cause)));
            } catch (const ProgramError &error) {
                seen.emplace_back(error.what());
            }
            for (const FileEntry &entry : files->findInputs(lab.string() + "/{[abol]*,[abol]*/*}")) {
                seen.push_back(entry.path + (entry.isFolder ? "/" : " " + bytesOf(entry.real)));
            }
        }
        return seen;
    };
    for (unsigned seed = 0; seed < 10; ++seed) {
        fs::remove_all(lab);
        put("a", "old");
        put("out/part-00000", "part");
        fs::create_directory_symlink("out", lab / "link");
        const std::vector<std::string> previewed = play(true, seed);
        ASSERT_EQ(previewed, play(false, seed)) << "seed " << seed;
    }
}

TEST_F(Previewing, ClearsAwayWhatKilledPreviewsLeft) {
    for (const char *name : {".stagelight-overlay-old", ".stagelight-overlay-busy", "other"}) {
        put(root / "tmp" / name / "1");
    }
    for (const char *name : {".stagelight-overlay-old", "other"}) {
        fs::last_write_time(root / "tmp" / name, fs::file_time_type::clock::now() - std::chrono::days(2));
    }
    open(true);
    write("a.txt");
    files.reset();
    EXPECT_THAT(contentsOf(root / "tmp"),
                ElementsAre(root / "tmp/.stagelight-overlay-busy", root / "tmp/other"));
}

} // namespace
} // namespace stagelight
