#include "engine/trace/Trace.h"
#include "tests/ui/window/WindowFixture.h"
#include "ui/document/RunProcess.h"

#include <QMimeData>

namespace stagelight {
namespace {

constexpr const char *rollingLog = STAGELIGHT_SOURCE_DIR "/tests/engine/eventlog/logs/eventlog_v2_mixed";

TEST(EventLogWindowTest, ADroppedFolderReplaysAndCannotBeSavedOver) {
    MainWindow window;
    window.show();
    QMimeData dragged;
    dragged.setUrls({QUrl::fromLocalFile(rollingLog)});
    QDragEnterEvent entering({}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &entering);
    QDropEvent dropping({}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &dropping);
    ASSERT_TRUE(
        becomesTrue([&] { return window.workspace() && !window.workspace()->document().isRunning(); }));

    EXPECT_EQ(window.workspace()->page(), Workspace::Page::Watch);
    EXPECT_EQ(window.workspace()->document().runTrace()->jobs.size(), 8);
    const QList<QAction *> actions = window.findChildren<QAction *>();
    EXPECT_FALSE((*std::ranges::find(actions, "&Save", &QAction::text))->isEnabled());
}

TEST(EventLogWindowTest, ExportTakesALogAndSaysWhatItLacks) {
    const ScratchDir folder;
    QProcess command;
    const auto exportView = [&](const QString &view, const QString &log) {
        command.start(RunProcess::childExecutable(), {"export", view, log, "-o", folder.path("out.svg")});
        command.waitForFinished(-1);
        return command.exitCode();
    };
    for (const char *view : {"lineage", "shuffle", "timeline"}) {
        EXPECT_EQ(exportView(view, rollingLog), 0) << view;
    }
    EXPECT_EQ(exportView("records", rollingLog), 1);
    EXPECT_THAT(command.readAllStandardError().toStdString(), testing::HasSubstr("does not hold"));
    EXPECT_EQ(exportView("timeline", folder.write("app.lzf", "x")), 1);
    EXPECT_THAT(command.readAllStandardError().toStdString(), testing::HasSubstr("compressed with lzf"));
}

} // namespace
} // namespace stagelight
