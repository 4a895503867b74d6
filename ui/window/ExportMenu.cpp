#include "ui/window/ExportMenu.h"

#include "ui/build/BuildPage.h"
#include "ui/document/Document.h"
#include "ui/watch/WatchPage.h"
#include "ui/watch/WatchPictures.h"
#include "ui/window/Dialogs.h"
#include "ui/window/Export.h"
#include "ui/window/Workspace.h"

#include <QDir>

namespace stagelight {

ExportMenu::ExportMenu(Workspace &workspace) : QMenu(&workspace), workspace(workspace) {
    for (const ExportView &view : exportViews()) {
        QAction *action = addAction({}, this, [this, view] { exportView(view); });
        action->setObjectName(view.name);
        connect(this, &QMenu::aboutToShow, action, [action, view, &document = workspace.document()] {
            action->setEnabled(!view.watched || (document.runTrace() && !document.isRunning()));
            action->setText(action->isEnabled() ? tr("%1…").arg(view.title)
                                                : tr("%1\tafter a run").arg(view.title));
        });
    }
}

/// What is on screen goes out as it stands; any other view, at the point where it has most to tell.
Picture ExportMenu::pictureOf(const ExportView &view) const {
    if (!view.watched) {
        return workspace.buildPage().picture();
    }
    const WatchPage &page = workspace.watchPage();
    Picture shown;
    if (page.isVisible() && (view.watched == page.currentView() || view.watched == WatchView::Lineage)) {
        shown = page.picture(*view.watched);
    }
    return shown.size.isEmpty() ? watchPicture(*view.watched, workspace.document().runTrace()) : shown;
}

QString ExportMenu::askPath(const ExportView &view) {
    QStringList filters;
    for (const QString &ending : view.endings()) {
        filters << QString("%1 (*.%2)").arg(ending.toUpper(), ending);
    }
    const QString name = QFileInfo(workspace.document().displayName()).completeBaseName() + u'-' + view.name;
    const QDir folder(lastFolder.isEmpty() ? startFolder() : lastFolder);
    return askSavePath(&workspace, tr("Export %1").arg(view.title), folder.filePath(name), filters);
}

void ExportMenu::exportView(const ExportView &view) {
    QString complaint;
    try {
        const Picture picture = pictureOf(view);
        if (picture.size.isEmpty()) {
            complaint = view.whyEmpty;
        } else if (const QString path = askPath(view); !path.isEmpty()) {
            lastFolder = QFileInfo(path).path();
            complaint = view.complaintAbout(path);
            if (complaint.isEmpty()) {
                view.write(picture, workspace.document().runTrace().get(), path);
            }
        }
    } catch (const std::runtime_error &error) {
        complaint = error.what();
    }
    if (!complaint.isEmpty()) {
        showError(&workspace, tr("Nothing was exported."), complaint);
    }
}

} // namespace stagelight
