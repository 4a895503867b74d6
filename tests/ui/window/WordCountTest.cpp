#include "tests/ui/build/BuildDriver.h"
#include "tests/ui/window/WindowFixture.h"

#include <QRegularExpression>

#include <fstream>

namespace stagelight {
namespace {

QStringList wordCountTitles() {
    return {"Text file",          "Split into words", "Pair with 1",        "Sum per key",
            "Swap key and value", "Sort by key",      "Swap key and value", "take"};
}

/// From the gallery to a whole word count, without a line of code.
void buildWordCount(WindowFixture &app, const QString &textFile) {
    app.click(app.button("New Python pipeline"));
    app.activate();
    const BuildDriver user(app.workspace().buildPage());
    ASSERT_TRUE(user.titles().isEmpty());
    ASSERT_TRUE(user.dropFile(textFile, user.emptySpot()));
    user.drag(user.entry("Split into words"), user.output("Text file"));
    user.drag(user.entry("Pair with 1"), user.output("Split into words"));
    user.doubleClick(user.entry("Sum per key"));
    user.doubleClick(user.entry("Swap key and value"));
    user.doubleClick(user.entry("Sort by key"));
    user.chooseTab("Direction", 1);
    user.click(user.block("Sort by key"));
    user.type("swap\n");
    user.type("take\n");
    ASSERT_EQ(user.titles(), wordCountTitles());
}

/// Reads a printed list of (word, count) pairs.
std::vector<std::pair<std::string, int>> printedPairs(const std::string &printed) {
    static const QRegularExpression pair(R"(\((['"])((?:\\.|(?!\1).)*)\1, (\d+)\))");
    static const QRegularExpression escape(R"(\\(.))");
    std::vector<std::pair<std::string, int>> pairs;
    const QString text = QString::fromStdString(printed);
    for (const QRegularExpressionMatch &match : pair.globalMatch(text)) {
        pairs.emplace_back(match.captured(2).replace(escape, R"(\1)").toStdString(),
                           match.captured(3).toInt());
    }
    return pairs;
}

TEST(WordCount, IsBuiltRunSteppedSavedAndOpenedAgain) {
    WindowFixture app;
    ASSERT_NO_FATAL_FAILURE(
        buildWordCount(app, app.scratch.write("rhyme.txt", "row row row your boat\nrow your\n")));
    const std::string result = "[('row', 4), ('your', 2), ('boat', 1)]\n";
    ASSERT_EQ(app.run(), result);
    EXPECT_EQ(app.workspace().page(), Workspace::Page::Watch);

    const Playback &playback = app.playback();
    app.press(Qt::Key_Home);
    std::vector<trace::Position> visited;
    while (!playback.isAtEnd()) {
        visited.push_back(playback.instant().position());
        app.press(Qt::Key_Right);
        ASSERT_GT(playback.instant().position(), visited.back());
    }
    EXPECT_GT(visited.size(), wordCountTitles().size());
    EXPECT_EQ(playback.instant().output(), result);
    for (; !visited.empty(); visited.pop_back()) {
        app.click(app.button("Back"));
        ASSERT_EQ(playback.instant().position(), visited.back());
    }
    EXPECT_EQ(playback.instant().output(), "");

    app.dialogs.chooseFile(app.scratch.path("count"));
    app.press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(app.scratch.read("count.py"), app.document().text());
    app.press(Qt::Key_W, Qt::ControlModifier);
    ASSERT_EQ(app.window.workspace(), nullptr);

    app.click(app.button("count.py"));
    ASSERT_NE(app.window.workspace(), nullptr);
    EXPECT_EQ(BuildDriver(app.workspace().buildPage()).titles(), wordCountTitles());
    EXPECT_EQ(app.run(), result);
}

TEST(WordCount, OfARealTextEqualsAnIndependentCountOnAnyCores) {
    const std::string licence = "/usr/share/common-licenses/GPL-3";
    std::ifstream file(licence);
    if (!file) {
        GTEST_SKIP() << "this system has no " << licence;
    }
    std::map<std::string, int> expected;
    for (std::string word; file >> word;) {
        ++expected[word];
    }

    WindowFixture app;
    ASSERT_NO_FATAL_FAILURE(buildWordCount(app, QString::fromStdString(licence)));
    BuildDriver(app.workspace().buildPage()).fill("How many", "100000\n");
    for (const auto &[cores, item] : {std::pair{1, "1 core"}, {2, "2 cores"}, {8, "8 cores"}}) {
        app.chooseFrom("Cores", item);
        const auto pairs = printedPairs(app.run());
        EXPECT_EQ(app.document().runTrace()->cores, cores);
        EXPECT_EQ(pairs.size(), expected.size());
        EXPECT_EQ(std::map(pairs.begin(), pairs.end()), expected);
        EXPECT_TRUE(
            std::ranges::is_sorted(pairs, std::greater(), [](const auto &each) { return each.second; }));
    }
}

} // namespace
} // namespace stagelight
