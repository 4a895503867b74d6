#include "ui/window/MainWindow.h"

#include "engine/eventlog/LogFiles.h"
#include "engine/pipeline/NewProgram.h"
#include "ui/document/DiskFiles.h"
#include "ui/document/Document.h"
#include "ui/document/Languages.h"
#include "ui/theme/OfferBar.h"
#include "ui/window/Course.h"
#include "ui/window/Dialogs.h"
#include "ui/window/Gallery.h"
#include "ui/window/RecentFiles.h"
#include "ui/window/Rescue.h"
#include "ui/window/Samples.h"
#include "ui/window/Saving.h"
#include "ui/window/SevenWays.h"
#include "ui/window/Workspace.h"

#include <QApplication>
#include <QCloseEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QUndoGroup>
#include <QVBoxLayout>

namespace stagelight {
namespace {

constexpr auto geometrySetting = "geometry";

/// Empty unless what is dragged is one program, notebook or event log.
QString droppedProgram(const QDropEvent &event) {
    const QList<QUrl> urls = event.mimeData()->urls();
    const QString path = urls.size() == 1 ? urls.first().toLocalFile() : QString();
    const QFileInfo file(path);
    return QDir::match(programPatterns(), file.fileName()) ||
                   (file.exists() && eventlog::isEventLog(file.filesystemFilePath()))
               ? path
               : QString();
}

} // namespace

MainWindow::MainWindow()
    : screens(new QStackedWidget), rescueOffer(new OfferBar), gallery(new Gallery),
      history(new QUndoGroup(this)) {
    setWindowIcon(QIcon(":/icons/stagelight.svg"));
    setAcceptDrops(true);
    screens->addWidget(gallery);
    setCentralWidget(new QWidget);
    auto *column = new QVBoxLayout(centralWidget());
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(rescueOffer);
    column->addWidget(screens, 1);
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addRunMenu();
    addHelpMenu();

    connect(gallery, &Gallery::newRequested, this, &MainWindow::newProgram);
    connect(gallery, &Gallery::openRequested, this, &MainWindow::chooseFile);
    connect(gallery, &Gallery::sevenWaysChosen, this, [this] {
        if (openFile(SevenWays::paths().value(0))) {
            current->compareSevenWays();
        }
    });
    connect(gallery, &Gallery::fileChosen, this, &MainWindow::openFile);
    connect(gallery, &Gallery::sampleChosen, this, &MainWindow::play);
    connect(qApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive) {
            offerRescuedEdits(); // another window may have stopped, or restored them
        }
    });
    if (!restoreGeometry(QSettings().value(geometrySetting).toByteArray())) {
        const QSize roomy(1440, 900);
        const QSize size = roomy.boundedTo(screen()->availableSize() * 0.94);
        resize(size);
        setWindowState(size == roomy ? Qt::WindowNoState : Qt::WindowMaximized);
    }
    showState();
    offerRescuedEdits();
}

void MainWindow::offerRescuedEdits() {
    constexpr qsizetype mostNamed = 3;
    QStringList copies;
    QStringList names;
    for (const RescuedEdits &edits : RescuedEdits::findAll()) {
        copies << edits.copy;
        names << tr("“%1”").arg(edits.name);
    }
    if (std::exchange(offeredCopies, copies) == copies) {
        return;
    }
    if (const qsizetype more = names.size() - mostNamed; more > 0) {
        names = names.first(mostNamed) << tr("%1 more").arg(more);
    }
    rescueOffer->offer(tr("Stagelight stopped before your edits to %1 were saved.")
                           .arg(QLocale().createSeparatedList(names)),
                       tr("Rest&ore them"), [this] { restoreRescuedEdits(); });
    rescueOffer->setHidden(copies.isEmpty());
}

/// Each program gets a window, so that none has to be saved or discarded to reach the next.
void MainWindow::restoreRescuedEdits() {
    MainWindow *front = this;
    for (const RescuedEdits &edits : RescuedEdits::findAll()) {
        const bool isFree = !current || (!current->document().isModified() && !edits.path.isEmpty() &&
                                         current->document().path() == edits.path);
        MainWindow &home = isFree ? *this : front->openAnotherWindow();
        front = isFree ? front : &home;
        home.showDocument(edits.restore());
        home.current->rescueCopy().takeOver(edits);
    }
    for (QWidget *each : QApplication::topLevelWidgets()) {
        if (auto *window = qobject_cast<MainWindow *>(each)) {
            window->rescueOffer->hide();
        }
    }
}

MainWindow &MainWindow::openAnotherWindow() {
    auto *another = new MainWindow;
    another->setAttribute(Qt::WA_DeleteOnClose);
    another->setWindowState(Qt::WindowNoState);
    // Smaller, so that this one is seen behind it.
    another->setGeometry(geometry().adjusted(48, 48, 0, 0));
    another->show();
    return *another;
}

bool MainWindow::openFile(const QString &path) {
    if (!confirmClose()) {
        return false;
    }
    if (const std::filesystem::path file = QFileInfo(path).filesystemFilePath(); eventlog::isEventLog(file)) {
        const QString log = QFileInfo(eventlog::wholeLog(file)).filePath();
        showDocument(Document::forEventLog(log));
        current->run();
        addRecentFile(log);
        return true;
    }
    try {
        showDocument(Document::open(path));
    } catch (const DiskError &error) {
        showError(this, tr("The program was not opened."), error.what());
        return false;
    }
    if (!isSamplePath(path) && !isExerciseCopy(path)) {
        addRecentFile(current->document().path());
    }
    return true;
}

void MainWindow::play(const QString &shippedPath) {
    try {
        if (shippedPath.isEmpty()) {
            showGallery();
        } else if (openFile(pathToPlay(shippedPath))) {
            current->run();
        }
    } catch (const DiskError &error) {
        showError(this, tr("Your copy of the exercise was not made."), error.what());
    }
}

void MainWindow::newProgram(SourceLanguage language) {
    if (confirmClose()) {
        showDocument(std::make_unique<Document>(newProgramText(language), language));
    }
}

void MainWindow::chooseFile() {
    const QString path = QFileDialog::getOpenFileName(
        this, tr("Open"), startFolder(),
        tr("Programs and notebooks (%1);;All files (*)").arg(programPatterns().join(u' ')));
    if (!path.isEmpty()) {
        openFile(path);
    }
}

void MainWindow::chooseEventLog() {
    const QString path = QFileDialog::getOpenFileName(
        this, tr("Open an Event Log, or Any File of a Rolling One"), startFolder());
    if (path.isEmpty()) {
        return;
    }
    if (eventlog::isEventLog(QFileInfo(path).filesystemFilePath())) {
        openFile(path);
    } else {
        showError(this, tr("“%1” is not a Spark event log.").arg(QFileInfo(path).fileName()),
                  tr("Spark writes one to spark.eventLog.dir when spark.eventLog.enabled is true."));
    }
}

void MainWindow::showGallery() {
    if (confirmClose()) {
        showDocument(nullptr);
    }
}

bool MainWindow::confirmClose() {
    if (!current) {
        return true;
    }
    current->commitTyping();
    saveExercise(*current);
    return Saving(current->document(), this).confirmClose();
}

void MainWindow::showDocument(std::unique_ptr<Document> document) {
    if (current) {
        screens->removeWidget(current);
        current->deleteLater(); // one of its buttons may be what led here
    }
    current = document ? new Workspace(std::move(document)) : nullptr;
    history->setActiveStack(nullptr);
    if (current) {
        history->addStack(&current->document().undoStack());
        history->setActiveStack(&current->document().undoStack());
        connect(current, &Workspace::galleryRequested, this, &MainWindow::showGallery);
        connect(current, &Workspace::stateChanged, this, &MainWindow::showState);
        followCourse(*current, [this](const QString &path) { play(path); });
        screens->setCurrentIndex(screens->addWidget(current));
        current->setFocus();
    } else {
        gallery->showRecentFiles();
    }
    showState();
}

void MainWindow::showState() {
    const Document *document = current ? &current->document() : nullptr;
    // [*] is where Qt marks an edited document, and a name that has one must double it.
    setWindowTitle(document ? document->displayName().replace("[*]", "[*][*]") + "[*]" : QString());
    setWindowModified(document && document->isModified());
    for (QAction *action : std::as_const(programActions)) {
        action->setEnabled(document && (!document->isEventLog() || logActions.contains(action)));
    }
    runAction->setEnabled(document && !current->isRunning());
    cancelAction->setEnabled(document && current->isRunning());
}

void MainWindow::closeEvent(QCloseEvent *event) {
    event->setAccepted(confirmClose());
    QSettings().setValue(geometrySetting, saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event) {
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!droppedProgram(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent *event) {
    // Opening may ask a question, and the program that was dragged from must not wait for the answer.
    QMetaObject::invokeMethod(
        this, [this, path = droppedProgram(*event)] { openFile(path); }, Qt::QueuedConnection);
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace stagelight
