#include "tests/bench/window/Scenarios.h"

#include "tests/bench/window/Timing.h"
#include "ui/build/BuildPage.h"
#include "ui/build/PipelineCanvas.h"
#include "ui/chart/ChartPage.h"
#include "ui/document/CodeEditor.h"
#include "ui/document/Document.h"
#include "ui/watch/Playback.h"
#include "ui/watch/WatchPage.h"
#include "ui/watch/panels/LineagePanel.h"
#include "ui/watch/panels/Scrubber.h"
#include "ui/window/Entry.h"
#include "ui/window/MainWindow.h"
#include "ui/window/Workspace.h"

#include <QApplication>
#include <QProcess>
#include <QScrollBar>
#include <QTableView>
#include <QTest>
#include <QThread>
#include <QUndoStack>
#include <QWindow>

namespace stagelight::bench {
namespace {

constexpr int repeats = 5;

/// The window, at the size that it first opens in.
struct DrivenWindow {
    DrivenWindow() {
        window.setWindowState(Qt::WindowNoState);
        window.resize(1440, 900);
        window.show();
        window.activateWindow();
        await([this] { return window.isActiveWindow(); });
    }

    Workspace &workspace() const { return *window.workspace(); }
    Document &document() const { return workspace().document(); }
    Playback &playback() const { return workspace().watchPage().playback(); }
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::keyClick(window.windowHandle(), key, modifiers);
    }

    bool hasBlocks() const {
        return document().isPreviewCurrent() && workspace().buildPage().canvas().isSettled();
    }
    bool hasLineage() const {
        return !document().isRunning() &&
               !workspace().watchPage().findChild<LineagePanel *>()->findChild<LayoutClient *>()->isWaiting();
    }

    void open(const QString &path) {
        window.openFile(path);
        await([this] { return document().isEventLog() ? hasLineage() : hasBlocks(); });
    }

    void run(Wait &wait) const {
        wait.measure([this] { press(Qt::Key_R, Qt::ControlModifier); }, [this] { return hasLineage(); });
        if (const auto &failure = document().runTrace()->failure) {
            throw std::runtime_error(failure->diagnostic.headline());
        }
    }

    MainWindow window;
};

void printWaitHeading(const QString &title) {
    printHeading({title, "Median, ms", "Worst, ms", "Longest stall, ms"});
}

void printWait(const QString &name, const Wait &wait) {
    printRow({name, millisecondsText(wait.whole.median()), millisecondsText(wait.whole.worst()),
              millisecondsText(wait.turns.worst())});
}

void printRepeated(const QString &name, const std::function<void()> &act) {
    Times times;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        times.add(frameOf(act));
    }
    printRow({name, millisecondsText(times.median()), millisecondsText(times.worst())});
}

void timeKeystrokes(const QString &name, const QString &path) {
    DrivenWindow driven;
    driven.open(path);
    auto *editor = driven.workspace().buildPage().findChild<CodeEditor *>();
    editor->setFocus();
    editor->find(Workloads::typingPlace);
    driven.press(Qt::Key_Right);
    Wait wait;
    for (int stroke = 0; stroke < 20; ++stroke) {
        QTest::qWait(120); // a quick typist's pace
        const Document::TracePtr before = driven.document().previewTrace();
        wait.measure([&] { driven.press(stroke % 4 < 2 ? Qt::Key_7 : Qt::Key_Backspace); },
                     [&] {
                         return driven.document().previewTrace() != before &&
                                driven.document().isPreviewCurrent();
                     });
    }
    driven.document().undoStack().setClean();
    printWait(name, wait);
}

/// Steps through the whole replay, and lets the records of every fourth step land.
void stepThrough(const DrivenWindow &driven, Times &steps, Times &motion) {
    Playback &playback = driven.playback();
    playback.setSpeed(12);
    frameOf([&] { driven.press(Qt::Key_Home); });
    for (int step = 0; !playback.isAtEnd(); ++step) {
        steps.add(frameOf([&] { driven.press(Qt::Key_Right); }));
        while (step % 4 == 3 && playback.motion()) {
            QThread::msleep(17); // so that the next frame is due
            motion.add(frameOf([] {}));
        }
    }
}

Times scrubBack(const DrivenWindow &driven) {
    constexpr int moves = 40;
    auto *scrubber = driven.workspace().watchPage().findChild<Scrubber *>();
    Times times;
    for (int move = moves - 1; move >= 0; --move) {
        const QPoint point(scrubber->width() * move / moves, scrubber->height() / 2);
        times.add(frameOf([&] { QTest::mouseClick(scrubber, Qt::LeftButton, {}, point); }));
    }
    return times;
}

void timeViews(const QString &name, const QString &path) {
    DrivenWindow driven;
    driven.open(path);
    if (!driven.document().isEventLog()) {
        Wait wait;
        driven.run(wait);
    }
    const QStringList views{"Records", "Shuffle", "Sort", "Timeline", "Plan"};
    for (int view = 0; view < views.size(); ++view) {
        driven.press(static_cast<Qt::Key>(Qt::Key_1 + view));
        Times steps;
        Times motion;
        stepThrough(driven, steps, motion);
        QStringList cells{view == 0 ? name : QString(), views[view]};
        for (const Times &times : {steps, scrubBack(driven), motion}) {
            cells << (times.isEmpty()
                          ? QString()
                          : millisecondsText(times.median()) + " / " + millisecondsText(times.worst()));
        }
        printRow(cells);
    }
}

void timeLineage(const Workloads &workloads) {
    DrivenWindow driven;
    Wait blocks;
    Wait lineage;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        // The same graph again would come from the cache of layouts.
        const QString path = workloads.programOfCalls(1000 + repeat);
        blocks.measure([&] { driven.window.openFile(path); }, [&] { return driven.hasBlocks(); });
        driven.run(lineage);
    }
    printWait("Open 1,000 blocks, with their previews", blocks);
    printWait("Run them, to a lineage of 1,000 nodes", lineage);
    Wait step;
    driven.press(Qt::Key_End);
    for (int repeat = 0; repeat < 40; ++repeat) {
        step.measure([&] { driven.press(Qt::Key_Left); }, [] { return true; });
    }
    printWait("A step in that lineage", step);
}

void timeChart(const Workloads &workloads) {
    DrivenWindow driven;
    Wait run;
    Wait chart;
    Wait scroll;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        driven.open(workloads.programOf100000Rows());
        driven.run(run);
        chart.measure([&] { driven.workspace().showPage(Workspace::Page::Chart); }, [] { return true; });
        QScrollBar *rows = driven.workspace().chartPage().findChild<QTableView *>()->verticalScrollBar();
        for (int tenth = 1; tenth <= 10; ++tenth) {
            scroll.measure([&] { rows->setValue(rows->maximum() * tenth / 10); }, [] { return true; });
        }
    }
    printWait("Run a program that collects 100,000 rows", run);
    printWait("Turn to their chart and table", chart);
    printWait("Scroll that table", scroll);
}

void timeOpeningLog(const Workloads &workloads) {
    const QString log = workloads.logOf100000Tasks();
    DrivenWindow driven;
    Wait wait;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        wait.measure([&] { driven.window.openFile(log); }, [&] { return driven.hasLineage(); });
    }
    printWait("Open a log of 100,000 tasks", wait);
}

void exitOncePainted() {
    auto *poll = new QTimer(qApp);
    QObject::connect(poll, &QTimer::timeout, [] {
        for (QWidget *widget : QApplication::topLevelWidgets()) {
            const auto *window = qobject_cast<MainWindow *>(widget);
            if (window != nullptr && window->windowHandle()->isExposed() &&
                (window->workspace() == nullptr || window->workspace()->document().isPreviewCurrent())) {
                QCoreApplication::sendPostedEvents();
                std::_Exit(0);
            }
        }
    });
    // The event loop does not exist yet.
    QMetaObject::invokeMethod(poll, [poll] { poll->start(1); }, Qt::QueuedConnection);
}

} // namespace

void timeStart(const Workloads &workloads) {
    const auto start = [](const QString &file) {
        if (QProcess::execute(QCoreApplication::applicationFilePath(), {firstPaintArgument, file}) != 0) {
            throw std::runtime_error("the window did not open");
        }
    };
    const QString program = workloads.classroomProgram();
    printHeading({"From a new process to", "Median, ms", "Worst, ms"});
    printRepeated("The painted gallery", [&] { start({}); });
    printRepeated("A painted program, with its previews", [&] { start(program); });
}

int runUntilPainted(int argc, char **argv, const std::string &fileOrEmpty) {
    qAddPreRoutine(exitOncePainted);
    return runWindow(argc, argv, fileOrEmpty);
}

void timeTyping(const Workloads &workloads) {
    printWaitHeading("From a keystroke to the painted preview");
    timeKeystrokes("A classroom program", workloads.classroomProgram());
    timeKeystrokes("The same on 200 MB", workloads.programOn200Megabytes());
    timeKeystrokes("2,000 lines", workloads.programOf2000Lines());
}

void timeReplay(const Workloads &workloads) {
    printHeading({"Median / worst, ms", "View", "A step", "A scrub", "A frame of motion"});
    timeViews("A classroom run", workloads.classroomProgram());
    timeViews("200 partitions", workloads.programWith200Partitions());
    timeViews("A log of 100,000 tasks", workloads.logOf100000Tasks());
}

void timeLargeViews(const Workloads &workloads) {
    printWaitHeading("Large things");
    timeLineage(workloads);
    timeChart(workloads);
    timeOpeningLog(workloads);
}

void timeExports(const Workloads &workloads) {
    printHeading({"`stagelight export`, with its run", "Median, ms", "Worst, ms"});
    for (const auto &run : {std::pair(QString("a classroom run"), workloads.classroomProgram()),
                            {"200 partitions", workloads.programWith200Partitions()}}) {
        for (const QString file : {"records.png", "shuffle.svg", "handout.pdf"}) {
            printRepeated(QString("`%1` of %2").arg(file, run.first), [&] {
                runStagelight({"export", file.section(u'.', 0, 0), run.second, "-o", workloads.path(file)});
            });
        }
    }
}

} // namespace stagelight::bench
