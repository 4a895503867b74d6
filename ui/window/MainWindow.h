#pragma once

#include "engine/syntax/SourceLanguage.h"

#include <QMainWindow>

#include <memory>

class QStackedWidget;
class QUndoGroup;

namespace stagelight {

class Document;
class Gallery;
class OfferBar;
class Workspace;

/// The window: the gallery, or one open program, under the menus.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();

    /// Null while the gallery shows.
    Workspace *workspace() const { return current; }
    /// Offers to save the open program first. Returns whether the file is now open.
    bool openFile(const QString &path);

protected:
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addRunMenu();
    void addHelpMenu();
    QAction *addProgramAction(QMenu &menu, const QString &text, const QKeySequence &keys,
                              const std::function<void(Workspace &)> &act);
    void addProgramMenu(QMenu &menu, const QString &title, QMenu *(Workspace::*source)() const);

    void newProgram(SourceLanguage language);
    /// Opens something from the gallery and runs it. An empty path leads back there.
    void play(const QString &shippedPath);
    void chooseFile();
    void chooseEventLog();
    void offerRescuedEdits();
    void restoreRescuedEdits();
    MainWindow &openAnotherWindow();
    void showGallery();
    bool confirmClose();
    void showDocument(std::unique_ptr<Document> document);
    void showState();

    QStackedWidget *screens;
    OfferBar *rescueOffer;
    QStringList offeredCopies;
    Gallery *gallery;
    Workspace *current = nullptr;
    QUndoGroup *history;
    QList<QAction *> programActions; ///< Those that need an open program.
    QList<QAction *> logActions;     ///< Those of them that an open event log has too.
    QAction *runAction = nullptr;
    QAction *cancelAction = nullptr;
};

} // namespace stagelight
