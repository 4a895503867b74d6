#include "ui/window/Relocation.h"

#include "tests/ui/Scratch.h"

namespace stagelight {
namespace {

/// A program moves from `course/week1`, which has data/a.txt.
struct Move {
    Move() {
        scratch.write("course/week1/data/a.txt", "a");
        scratch.write("elsewhere/unrelated.txt", "");
    }

    Relocation to(const QString &folder, const std::string &text, bool wasRun = true) const {
        return {text, SourceLanguage::Python,
                wasRun ? QStringList{scratch.path("course/week1/data/a.txt")} : QStringList(),
                scratch.path("course/week1"), scratch.path(folder)};
    }

    std::string repointed(const QString &folder, std::string text, bool wasRun = true) const {
        const Relocation relocation = to(folder, text, wasRun);
        EXPECT_TRUE(relocation.canRepoint());
        applyEdits(text, relocation.repointingEdits());
        return text;
    }

    ScratchDir scratch;
};

TEST(Relocation, RepointsFilesFoldersAndPatterns) {
    const Move move;
    EXPECT_EQ(move.repointed("course", "f('data/a.txt')"), R"(f("week1/data/a.txt"))");
    EXPECT_EQ(move.repointed("course", "f('data')"), R"(f("week1/data"))");
    EXPECT_EQ(move.repointed("course", "f('data/*.txt')"), R"(f("week1/data/*.txt"))");
    EXPECT_EQ(move.repointed("elsewhere", "f('data')"),
              "f(\"" + move.scratch.path("course/week1/data").toStdString() + "\")");
}

TEST(Relocation, LeavesOtherStringsAlone) {
    EXPECT_EQ(Move().repointed("course", "f('data/a.txt').split('.', '', '/')  # data/a.txt"),
              R"(f("week1/data/a.txt").split('.', '', '/')  # data/a.txt)");
}

TEST(Relocation, FindsTheInputsOfAProgramThatDoesNotParse) {
    EXPECT_EQ(Move().repointed("course", "f('data/a.txt'", false), R"(f("week1/data/a.txt")");
}

TEST(Relocation, NothingIsLostWithAnAbsolutePathOrInTheSameFolder) {
    const Move move;
    const std::string absolute = move.scratch.path("course/week1/data/a.txt").toStdString();
    EXPECT_TRUE(move.to("elsewhere", "f('" + absolute + "')").lostInputs().isEmpty());
    EXPECT_TRUE(move.to("course/week1", "f('data/a.txt')").lostInputs().isEmpty());
}

TEST(Relocation, AStandInCanOnlyBeCopied) {
    const Move move;
    const Relocation relocation = move.to("elsewhere", "f('/input/a.txt')");
    EXPECT_FALSE(relocation.canRepoint());
    ASSERT_TRUE(relocation.canCopy());
    relocation.copyInputs();
    EXPECT_EQ(move.scratch.read("elsewhere/data/a.txt"), "a");
    EXPECT_TRUE(move.to("elsewhere", "f('/input/a.txt')").lostInputs().isEmpty());
}

TEST(Relocation, NeverCopiesOverAnotherFile) {
    const Move move;
    move.scratch.write("elsewhere/data/a.txt", "b");
    const Relocation relocation = move.to("elsewhere", "f('data/a.txt')");
    EXPECT_EQ(relocation.lostInputs(), QStringList{"data/a.txt"});
    EXPECT_FALSE(relocation.canCopy());
}

} // namespace
} // namespace stagelight
