#include "tests/ui/window/WindowFixture.h"
#include "ui/window/DiskBar.h"
#include "ui/window/Rescue.h"

#include <QDateTime>
#include <QUndoStack>

#include <sys/resource.h>

#include <csignal>

namespace stagelight {
namespace {

/// While it lives, files can be made but nothing can be written in them.
class FullDisk {
public:
    FullDisk() : handler(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before);
        const rlimit nothing{.rlim_cur = 0, .rlim_max = before.rlim_max};
        setrlimit(RLIMIT_FSIZE, &nothing);
    }
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &before);
        std::signal(SIGXFSZ, handler);
    }

private:
    void (*handler)(int);
    rlimit before{};
};

QDir unsavedFolder() {
    return {qEnvironmentVariable("XDG_DATA_HOME") + "/stagelight/unsaved"};
}

void typeOwnLine(Document &document) {
    document.type({{0, 0}, "# mine\n"});
}

/// Leaves what a window that is killed now would leave: the copy, and a lock that nobody holds.
void crashWith(const Document &document) {
    const QDir folder = unsavedFolder();
    const QStringList before = folder.entryList(QDir::Files);
    const std::size_t abandoned = RescuedEdits::findAll().size();
    RescueCopy copy(document);
    copy.update();
    EXPECT_EQ(RescuedEdits::findAll().size(), abandoned) << "the copy is in use";
    for (const QString &name : unsavedFolder().entryList(QDir::Files)) {
        ASSERT_TRUE(before.contains(name) ||
                    QFile::copy(folder.filePath(name), folder.filePath("left" + name)));
    }
}

void crashAfterEditing(const QString &path) {
    const auto document = Document::open(path);
    typeOwnLine(*document);
    crashWith(*document);
}

void leaveCopyOfVersion02(const QString &path) {
    unsavedFolder().mkpath(".");
    QFile copy(unsavedFolder().filePath("old.edits"));
    ASSERT_TRUE(copy.open(QIODevice::WriteOnly));
    QDataStream stream(&copy);
    stream << QString("p.py") << path << SourceLanguage::Python << QByteArray("# mine\n");
}

bool diskBarSays(const WindowFixture &app, const QString &words) {
    const auto *bar = app.workspace().findChild<DiskBar *>();
    return becomesTrue([&] { return bar->isVisible() && bar->accessibleDescription().contains(words); });
}

void replaceByRenaming(const ScratchDir &scratch, const QString &name, std::string_view text) {
    std::filesystem::rename(scratch.write("next", text).toStdString(), scratch.path(name).toStdString());
}

TEST(KeepingWork, EditsOutliveACrash) {
    const ScratchDir scratch;
    crashAfterEditing(scratch.write("p.py", "a = 1\r\n\xFF"));
    WindowFixture app;
    ASSERT_TRUE(app.window.openFile(scratch.path("p.py")));
    app.click(app.button("Rest&ore"));
    EXPECT_EQ(app.document().text(), "# mine\na = 1\r\n\xFF");
    EXPECT_TRUE(RescuedEdits::findAll().empty());
    app.press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(scratch.read("p.py"), "# mine\na = 1\r\n\xFF");
    EXPECT_TRUE(unsavedFolder().isEmpty());
}

TEST(KeepingWork, TheEditsOfEveryWindowComeBackAtOnce) {
    const ScratchDir scratch;
    crashAfterEditing(scratch.write("p.py", "a = 1\n"));
    Document untitled("", SourceLanguage::Scala);
    untitled.type({{0, 0}, "// new"});
    crashWith(untitled);
    WindowFixture app;
    app.open("open.py", "");
    typeOwnLine(app.document());
    app.click(app.button("Rest&ore"));

    std::map<QString, std::string> texts;
    for (QWidget *each : QApplication::topLevelWidgets()) {
        if (const auto *window = qobject_cast<MainWindow *>(each)) {
            texts[window->workspace()->document().displayName()] = window->workspace()->document().text();
            if (window != &app.window) {
                each->deleteLater();
            }
        }
    }
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    EXPECT_EQ(texts,
              (decltype(texts){
                  {"open.py", "# mine\n"}, {"p.py", "# mine\na = 1\n"}, {"untitled.scala", "// new"}}));
}

TEST(KeepingWork, RescuedEditsDoNotReplaceAFileThatChangedUnderThem) {
    const ScratchDir scratch;
    const auto document = Document::open(scratch.write("p.py", ""));
    scratch.write("p.py", "theirs");
    typeOwnLine(*document);
    crashWith(*document);
    WindowFixture app;
    app.click(app.button("Rest&ore"));
    EXPECT_EQ(app.document().text(), "# mine\n");
    EXPECT_EQ(app.document().path(), "");
}

TEST(KeepingWork, EditsOutliveTheirFile) {
    const ScratchDir scratch;
    crashAfterEditing(scratch.write("p.scala", ""));
    ASSERT_TRUE(QFile::remove(scratch.path("p.scala")));
    WindowFixture app;
    app.click(app.button("Rest&ore"));
    EXPECT_EQ(app.document().text(), "# mine\n");
    EXPECT_EQ(app.document().displayName(), "untitled.scala");
}

TEST(KeepingWork, ACopyFromAnEarlierVersionOpens) {
    for (const int daysAhead : {-1, 1}) {
        const ScratchDir scratch;
        QFile file(scratch.write("p.py", ""));
        leaveCopyOfVersion02(file.fileName());
        ASSERT_TRUE(file.open(QIODevice::Append));
        file.setFileTime(QDateTime::currentDateTime().addDays(daysAhead), QFile::FileModificationTime);
        WindowFixture app;
        app.click(app.button("Rest&ore"));
        EXPECT_EQ(app.document().text(), "# mine\n");
        EXPECT_EQ(app.document().displayName(), daysAhead > 0 ? "untitled.py" : "p.py");
    }
}

TEST(KeepingWork, EditsOutliveAnExceptionThatEndsTheApplication) {
    Document document;
    typeOwnLine(document);
    const auto fail = [&] {
        RescueCopy copy(document);
        copy.update();
        throw std::out_of_range("a fault");
    };
    EXPECT_THROW(fail(), std::out_of_range);
    EXPECT_EQ(RescuedEdits::findAll().size(), 1);
    EXPECT_TRUE(unsavedFolder().removeRecursively());
}

TEST(KeepingWork, AFullDiskLeavesTheOldFileAndAnotherPlaceCanBeChosen) {
    WindowFixture app;
    app.open("p.py", "a = 1\n");
    typeOwnLine(app.document());
    {
        const FullDisk full;
        app.dialogs.pressButton("Save As…", "could not be written");
        app.dialogs.chooseFile(app.scratch.path("q.py"));
        app.dialogs.pressButton("OK", "q.py");
        app.press(Qt::Key_S, Qt::ControlModifier);
    }
    EXPECT_EQ(app.scratch.read("p.py"), "a = 1\n");
    EXPECT_EQ(app.scratch.names(), QStringList{"p.py"});
    EXPECT_TRUE(app.document().isModified());
}

TEST(KeepingWork, AFullDiskNeitherHidesNorSpoilsARescuedCopy) {
    const ScratchDir scratch;
    crashAfterEditing(scratch.write("p.py", ""));
    std::optional<FullDisk> full(std::in_place);
    WindowFixture app;
    app.click(app.button("Rest&ore"));
    full.reset();
    EXPECT_EQ(RescuedEdits::findAll().at(0).text, "# mine\n");

    const QAbstractButton &save = app.button("&Save now");
    app.click(save);
    EXPECT_EQ(scratch.read("p.py"), "# mine\n");
    EXPECT_FALSE(save.isVisible());
}

TEST(KeepingWork, FollowsAFileThatIsReplacedAgainAndAgain) {
    WindowFixture app;
    app.open("p.py", "a = 1\n");
    for (const char *text : {"a = 2\n", "a = 3\n"}) {
        replaceByRenaming(app.scratch, "p.py", text);
        ASSERT_TRUE(becomesTrue([&] { return app.document().text() == text; }));
        EXPECT_FALSE(app.document().isModified());
    }
}

TEST(KeepingWork, AChangeUnderEditsIsOfferedAndCanBeUndone) {
    WindowFixture app;
    app.open("p.py", "");
    typeOwnLine(app.document());
    app.scratch.write("p.py", "# theirs\n");
    ASSERT_TRUE(diskBarSays(app, "has changed"));
    EXPECT_EQ(app.document().text(), "# mine\n");
    app.click(app.button("Re&load"));
    EXPECT_EQ(app.document().text(), "# theirs\n");
    EXPECT_FALSE(app.workspace().findChild<DiskBar *>()->isVisible());
    app.document().undoStack().undo();
    EXPECT_EQ(app.document().text(), "# mine\n");
}

TEST(KeepingWork, TheTextOfADeletedFileIsUnsavedUntilTheFileIsBack) {
    WindowFixture app;
    app.open("p.py", "a = 1\n");
    ASSERT_TRUE(QFile::remove(app.scratch.path("p.py")));
    ASSERT_TRUE(diskBarSays(app, "deleted"));
    EXPECT_TRUE(app.document().isModified());
    replaceByRenaming(app.scratch, "p.py", "a = 1\n");
    ASSERT_TRUE(becomesTrue([&] { return !app.document().isModified(); }));

    ASSERT_TRUE(QFile::remove(app.scratch.path("p.py")));
    ASSERT_TRUE(diskBarSays(app, "deleted"));
    app.click(app.button("&Save it"));
    EXPECT_EQ(app.scratch.read("p.py"), "a = 1\n");
}

} // namespace
} // namespace stagelight
