#include "engine/teaching/NewLesson.h"
#include "ui/document/Document.h"
#include "ui/spark/SparkBar.h"
#include "ui/spark/SparkCheck.h"
#include "ui/theme/Appearance.h"
#include "ui/window/Dialogs.h"
#include "ui/window/Gallery.h"
#include "ui/window/HelpDialog.h"
#include "ui/window/MainWindow.h"
#include "ui/window/RecentFiles.h"
#include "ui/window/Saving.h"
#include "ui/window/Workspace.h"

#include <QActionGroup>
#include <QApplication>
#include <QDir>
#include <QMenuBar>
#include <QMessageBox>
#include <QPointer>
#include <QUndoGroup>

namespace stagelight {
namespace {

/// Where the platform has no standard keys for a command, it gets the usual ones.
QKeySequence standardKeysOr(QKeySequence::StandardKey standard, const QKeySequence &usual) {
    return QKeySequence(standard).isEmpty() ? usual : QKeySequence(standard);
}

/// Cut, Copy and the like act on the text field that has the focus.
void addTextCommand(QMenu &menu, const QString &text, QKeySequence::StandardKey keys, const char *slot) {
    const auto field = std::make_shared<QPointer<QWidget>>();
    QAction *action =
        menu.addAction(text, keys, &menu, [field, slot] { QMetaObject::invokeMethod(*field, slot); });
    // The fields handle these keys themselves, so the menu only shows them.
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setEnabled(false);
    QObject::connect(qApp, &QApplication::focusChanged, action, [=](QWidget * /*before*/, QWidget *now) {
        if (now && !qobject_cast<QMenuBar *>(now) && !qobject_cast<QMenu *>(now)) {
            *field = now;
            action->setEnabled(now->metaObject()->indexOfSlot(QByteArray(slot) + "()") >= 0);
        }
    });
}

} // namespace

QAction *MainWindow::addProgramAction(QMenu &menu, const QString &text, const QKeySequence &keys,
                                      const std::function<void(Workspace &)> &act) {
    return programActions.emplace_back(menu.addAction(text, keys, this, [this, act] {
        current->commitTyping();
        act(*current);
    }));
}

/// A submenu with the same actions as one of the top bar's.
void MainWindow::addProgramMenu(QMenu &menu, const QString &title, QMenu *(Workspace::*source)() const) {
    QMenu *mirror = menu.addMenu(title);
    programActions << mirror->menuAction();
    connect(mirror, &QMenu::aboutToShow, this, [this, mirror, source] {
        QMenu *original = (current->*source)();
        emit original->aboutToShow();
        mirror->clear();
        mirror->addActions(original->actions());
    });
}

void MainWindow::addFileMenu() {
    QMenu &menu = *menuBar()->addMenu(tr("&File"));
    menu.addAction(tr("&New Python Pipeline"), QKeySequence::New, this,
                   [this] { newProgram(SourceLanguage::Python); });
    menu.addAction(tr("New Sca&la Pipeline"), tr("Ctrl+Shift+N"), this,
                   [this] { newProgram(SourceLanguage::Scala); });
    menu.addAction(tr("New Lesson"), this, [this] {
        if (confirmClose()) {
            showDocument(std::make_unique<Document>(teaching::newLessonText(), SourceLanguage::Python));
        }
    });
    menu.addAction(tr("&Open…"), QKeySequence::Open, this, &MainWindow::chooseFile);
    menu.addAction(tr("Open E&vent Log…"), this, &MainWindow::chooseEventLog);
    QMenu *recent = menu.addMenu(tr("Open &Recent"));
    connect(&menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString &path : recentFiles()) {
            recent->addAction(QDir::toNativeSeparators(path).replace(u'&', "&&"), this,
                              [this, path] { openFile(path); });
        }
        recent->setEnabled(!recent->isEmpty());
        recent->addSeparator();
        recent->addAction(tr("Clear the List"), this, [this] {
            clearRecentFiles();
            gallery->showRecentFiles();
        });
    });
    menu.addSeparator();
    addProgramAction(menu, tr("&Save"), QKeySequence::Save,
                     [this](Workspace &open) { Saving(open.document(), this).save(); });
    addProgramAction(menu, tr("Save &As…"), standardKeysOr(QKeySequence::SaveAs, tr("Ctrl+Shift+S")),
                     [this](Workspace &open) { Saving(open.document(), this).saveAs(); });
    addProgramMenu(menu, tr("&Export"), &Workspace::exportMenu);
    logActions << programActions.back();
    menu.addSeparator();
    programActions << menu.addAction(tr("&Close"), tr("Ctrl+W"), this, &MainWindow::showGallery);
    logActions << programActions.back();
    menu.addAction(tr("&Quit"), standardKeysOr(QKeySequence::Quit, tr("Ctrl+Q")), this,
                   &QApplication::closeAllWindows)
        ->setMenuRole(QAction::QuitRole);
}

void MainWindow::addEditMenu() {
    QMenu &menu = *menuBar()->addMenu(tr("&Edit"));
    QAction *undo = history->createUndoAction(this);
    undo->setShortcuts(QKeySequence::Undo);
    QAction *redo = history->createRedoAction(this);
    redo->setShortcuts(QKeySequence::Redo);
    menu.addActions({undo, redo});
    menu.addSeparator();
    addTextCommand(menu, tr("Cu&t"), QKeySequence::Cut, "cut");
    addTextCommand(menu, tr("&Copy"), QKeySequence::Copy, "copy");
    addTextCommand(menu, tr("&Paste"), QKeySequence::Paste, "paste");
    addTextCommand(menu, tr("Select &All"), QKeySequence::SelectAll, "selectAll");
    menu.addSeparator();
    addProgramAction(menu, tr("&Edit the Program"), tr("Ctrl+E"), &Workspace::editProgram);
    addProgramAction(menu, tr("&Find"), tr("Ctrl+F"), &Workspace::findInProgram);
}

void MainWindow::addViewMenu() {
    QMenu &menu = *menuBar()->addMenu(tr("&View"));
    addProgramAction(menu, tr("&Build"), tr("Ctrl+1"),
                     [](Workspace &open) { open.showPage(Workspace::Page::Build); });
    addProgramAction(menu, tr("&Watch"), tr("Ctrl+2"),
                     [](Workspace &open) { open.showPage(Workspace::Page::Watch); });
    addProgramAction(menu, tr("&Compare"), tr("Ctrl+3"),
                     [](Workspace &open) { open.showPage(Workspace::Page::Compare); });
    addProgramAction(menu, tr("C&hart"), tr("Ctrl+4"),
                     [](Workspace &open) { open.showPage(Workspace::Page::Chart); });
    addProgramAction(menu, tr("&Present"), Qt::Key_F5, &Workspace::present);
    menu.addSeparator();

    using Choice = Appearance::Choice;
    QMenu *themes = menu.addMenu(tr("&Theme"));
    auto *group = new QActionGroup(themes);
    for (const auto &[text, choice] : {std::pair{tr("As the &System"), Choice::System},
                                       {tr("&Light"), Choice::Light},
                                       {tr("&Dark"), Choice::Dark}}) {
        QAction *action =
            themes->addAction(text, this, [chosen = choice] { Appearance::instance().choose(chosen); });
        action->setCheckable(true);
        action->setChecked(choice == Appearance::instance().choice());
        group->addAction(action);
    }
}

void MainWindow::addRunMenu() {
    QMenu &menu = *menuBar()->addMenu(tr("&Run"));
    runAction = menu.addAction(tr("&Run"), this, [this] { current->run(); });
    runAction->setShortcut(tr("Ctrl+R"));
    cancelAction = menu.addAction(tr("C&ancel"), tr("Ctrl+."), this, [this] { current->cancelRun(); });
    menu.addSeparator();
    addProgramAction(menu, tr("Run on &Spark"), tr("Ctrl+Shift+R"),
                     [](Workspace &open) { open.sparkBar().runOnSpark(); });
    addProgramAction(menu, tr("Run on Spark with &Master…"), {},
                     [](Workspace &open) { open.sparkBar().chooseMasterAndRun(); });
    addProgramAction(menu, tr("Chec&k against Spark"), {}, [](Workspace &open) {
        if (checkAgainstSpark(open.sparkBar(), open.comparePage())) {
            open.showPage(Workspace::Page::Compare);
        }
    });
    menu.addSeparator();
    addProgramMenu(menu, tr("&Cores"), &Workspace::coresMenu);
}

void MainWindow::addHelpMenu() {
    QMenu &menu = *menuBar()->addMenu(tr("&Help"));
    menu.addAction(tr("Spark's &Words"), standardKeysOr(QKeySequence::HelpContents, Qt::Key_F1), this,
                   [this] { HelpDialog::showTopic(HelpDialog::Topic::Words, *this); });
    menu.addAction(tr("&Keys"), this, [this] { HelpDialog::showTopic(HelpDialog::Topic::Keys, *this); });
    menu.addSeparator();
    menu.addAction(tr("&About Stagelight"), this,
                   [this] {
                       QMessageBox box(this);
                       box.setIconPixmap(windowIcon().pixmap(QSize(64, 64), devicePixelRatio()));
                       setMessage(box, tr("Stagelight %1").arg(STAGELIGHT_VERSION),
                                  tr("Shows how Apache Spark runs a program.\n\nIts source is under the MIT "
                                     "licence. It draws "
                                     "with Qt %1 and lays out graphs with Graphviz. Apache Spark is a "
                                     "trademark of the Apache "
                                     "Software Foundation, which has no part in Stagelight.")
                                      .arg(qVersion()));
                       box.exec();
                   })
        ->setMenuRole(QAction::AboutRole);
}

} // namespace stagelight
