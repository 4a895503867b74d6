#include "engine/host/Trash.h"

#include "tests/engine/host/ScratchFiles.h"

namespace stagelight {
namespace {

namespace fs = std::filesystem;
using Trashing = ScratchFiles;

TEST_F(Trashing, KeepsWhatARunChangesAndSaysWhere) {
    for (const char *name : {"replaced", "appended", "deleted", "moved", "out/part-00000"}) {
        put(name, name);
    }
    write("replaced", "1");
    write("replaced", "2");
    write("appended", "!", true);
    files->remove("deleted");
    files->rename("moved", "new");
    files->remove("out");
    const Path kept = contentsOf(Trash::folder()).at(0) / lab.relative_path();
    for (const char *name : {"replaced", "appended", "deleted", "moved", "out/part-00000"}) {
        EXPECT_EQ(bytesOf(kept / name), name);
    }
    ASSERT_EQ(notices.size(), 5);
    EXPECT_THAT(notices[0], testing::HasSubstr((kept / "replaced").string()));
}

TEST_F(Trashing, KeepsAFileThatWasMovedIntoTheRunsOwnFolder) {
    put("essay.txt", "mine");
    files->makeFolder("out");
    files->rename("essay.txt", "out/a");
    files->remove("out");
    EXPECT_EQ(bytesOf(contentsOf(Trash::folder()).at(0) / lab.relative_path() / "out/a"), "mine");
}

TEST_F(Trashing, SkipsWhatTheRunMadeItself) {
    files->makeFolder("out");
    write("out/a");
    write("out/a");
    files->rename("out", "final");
    files->remove("final");
    EXPECT_FALSE(fs::exists(Trash::folder()));
    EXPECT_TRUE(notices.empty());
}

TEST_F(Trashing, KeepsEveryVersion) {
    Trash trash;
    put("a", "first");
    const Path first = trash.move(lab / "a");
    put("a/b", "second");
    const Path second = trash.move(lab / "a/b");
    EXPECT_EQ(bytesOf(first), "first");
    EXPECT_EQ(bytesOf(second), "second");
}

TEST_F(Trashing, DropsTheOldAndTheExcessButNothingFromToday) {
    const auto batch = [&](const char *name, int hours, std::uintmax_t bytes) {
        put(Trash::folder() / name / "a");
        fs::resize_file(Trash::folder() / name / "a", bytes); // Sparse, so it takes no room.
        fs::last_write_time(Trash::folder() / name,
                            fs::file_time_type::clock::now() - std::chrono::hours(hours));
        return Trash::folder() / name;
    };
    const auto trashSomething = [&] {
        put("out/part-00000");
        EXPECT_TRUE(fs::exists(moveToTrash(lab / "out/") / "part-00000"));
    };
    const Path ancient = batch("1", 31 * 24, 1);
    const Path recent = batch("2", 48, 1);
    trashSomething();
    EXPECT_FALSE(fs::exists(ancient));
    EXPECT_TRUE(fs::exists(recent));
    const Path today = batch("3", 1, 1'100'000'000);
    trashSomething();
    EXPECT_FALSE(fs::exists(recent));
    EXPECT_TRUE(fs::exists(today));
}

TEST_F(Trashing, NothingChangesIfNothingCanBeKept) {
    put(root / "share", "a file where the data folder should be");
    put("a.txt", "mine");
    EXPECT_THAT([&] { write("a.txt"); }, failsWith(FileError::Cause::Failed));
    EXPECT_EQ(read("a.txt"), "mine");
}

TEST_F(Trashing, KnowsSparksOutput) {
    for (const char *name :
         {"part-00000", "part-r-00001.gz", "k=1/part-00000-ab.csv", "_SUCCESS", ".part-00000.crc"}) {
        put(Path("out") / name);
    }
    EXPECT_TRUE(isSparkOutput(lab / "out"));
    EXPECT_FALSE(isSparkOutput(lab / "out/_SUCCESS"));
    EXPECT_FALSE(isSparkOutput(lab / "missing"));
    put("out/k=1/part-two.txt");
    EXPECT_FALSE(isSparkOutput(lab / "out"));
}

} // namespace
} // namespace stagelight
