#include "ui/window/DiskBar.h"

#include "ui/document/DiskFiles.h"
#include "ui/window/Dialogs.h"
#include "ui/window/Saving.h"

#include <QApplication>
#include <QFileInfo>

namespace stagelight {

DiskBar::DiskBar(Document &document) : document(document) {
    // Editors save in several steps, and between them the file is empty or missing.
    settling.setSingleShot(true);
    settling.setInterval(200);
    const auto checkSoon = [this] { settling.start(); };
    connect(&settling, &QTimer::timeout, this, &DiskBar::check);
    connect(&watcher, &QFileSystemWatcher::fileChanged, this, checkSoon);
    connect(&watcher, &QFileSystemWatcher::directoryChanged, this, checkSoon);
    connect(&document, &Document::fileChanged, this, [this] {
        if (!this->document.isModified()) {
            told = Document::FileState::Same;
            hide();
            watch();
        }
    });
    // A network drive tells nobody of its changes.
    connect(qApp, &QGuiApplication::applicationStateChanged, this, [checkSoon](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive) {
            checkSoon();
        }
    });
    watch();
}

/// A watch follows the file and not its name, so it is renewed in case another has taken that name.
void DiskBar::watch() {
    if (const QStringList watched = watcher.files() + watcher.directories(); !watched.isEmpty()) {
        watcher.removePaths(watched);
    }
    if (!document.path().isEmpty()) {
        watcher.addPath(QFileInfo::exists(document.path()) ? document.path() : document.folder());
    }
}

void DiskBar::check() {
    // A dialog, a menu or a drag is about the text as it was when it began.
    if (QApplication::activeModalWidget() || QApplication::activePopupWidget() ||
        QApplication::mouseButtons() != Qt::NoButton) {
        settling.start();
        return;
    }
    watch();
    const Document::FileState state = document.refresh();
    if (std::exchange(told, state) == state) {
        return;
    }
    switch (state) {
    case Document::FileState::Same: hide(); break;
    case Document::FileState::Changed:
        offer(tr("Another application has changed “%1”. If you reload it, Undo brings back your version.")
                  .arg(document.displayName()),
              tr("Re&load"), [this] { reload(); });
        break;
    case Document::FileState::Gone:
        offer(tr("“%1” has been deleted or moved. Its text is still here.").arg(document.displayName()),
              tr("&Save it"), [this] { Saving(document, window()).save(); });
        break;
    }
}

void DiskBar::reload() {
    try {
        document.reload();
    } catch (const DiskError &error) {
        showError(window(), tr("The program was not reloaded."), error.what());
    }
}

} // namespace stagelight
