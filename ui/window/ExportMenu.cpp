#include "ui/window/ExportMenu.h"

#include "engine/trace/Trace.h"
#include "ui/compare/ComparePage.h"
#include "ui/compare/WatchedColumn.h"
#include "ui/document/DiskFiles.h"
#include "ui/document/Document.h"
#include "ui/document/RunProcess.h"
#include "ui/graph/PictureFile.h"
#include "ui/window/ComparisonExport.h"
#include "ui/window/Dialogs.h"
#include "ui/window/Export.h"
#include "ui/window/Workspace.h"

#include <QActionGroup>
#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QMimeData>
#include <QProgressDialog>
#include <QSettings>

namespace stagelight {
namespace {

constexpr auto exportScaleKey = "export/scale";
constexpr int largestExportScale = 4;

std::vector<ExportView> windowViews() {
    std::vector<ExportView> views = exportViews();
    views.push_back(comparisonView());
    return views;
}

int chosenExportScale() {
    return std::clamp(QSettings().value(exportScaleKey, usualPictureScale).toInt(), 1, largestExportScale);
}

/// The compared run that is on screen in a Watch page of its own, if there is one.
const WatchedColumn *columnOnShow(const Workspace &workspace) {
    return workspace.page() == Workspace::Page::Compare ? workspace.comparePage().watchedColumn() : nullptr;
}

const Document &documentOnShow(const Workspace &workspace) {
    const WatchedColumn *column = columnOnShow(workspace);
    return column ? column->program() : workspace.document();
}

std::shared_ptr<const trace::Trace> runBehindDialog(Workspace &workspace, const RunRequest &request) {
    const RunProcess process(request, documentOnShow(workspace).folder());
    QProgressDialog waiting(ExportMenu::tr("Running the program again, for all of its rows…"),
                            ExportMenu::tr("Cancel"), 0, 0, &workspace);
    QObject::connect(&process, &RunProcess::finished, &waiting, &QDialog::accept);
    QObject::connect(&waiting, &QProgressDialog::canceled, &waiting, &QDialog::reject);
    waiting.exec();
    return process.trace();
}

} // namespace

ExportMenu::ExportMenu(Workspace &workspace) : QMenu(&workspace), workspace(workspace) {
    auto *copies = new QMenu(tr("Copy to clipboard"), this);
    for (const ExportView &view : windowViews()) {
        addView(*this, view, tr("%1…").arg(view.title), [this, name = view.name] { exportView(name); });
        if (view.endings.contains("png")) {
            addView(*copies, view, view.title, [this, name = view.name] { copyView(name); });
        }
    }
    addSeparator();
    addMenu(copies);
    addScales();
    answers = addAction(tr("Answers in handouts"));
    answers->setCheckable(true);
}

void ExportMenu::addView(QMenu &menu, const ExportView &view, const QString &label,
                         const std::function<void()> &act) {
    QAction *action = menu.addAction(label, this, act);
    action->setObjectName(view.name);
    connect(&menu, &QMenu::aboutToShow, action, [this, action, view, label] {
        const Document &document = documentOnShow(workspace);
        action->setEnabled(!view.needsRun || (document.runTrace() && !document.isRunning()));
        action->setText(action->isEnabled() ? label : tr("%1\tafter a run").arg(view.title));
        const bool isFromLog =
            document.isEventLog() || (view.needsRun && document.runTrace() && document.runTrace()->log);
        action->setVisible(!isFromLog || view.suitsEventLog());
    });
}

void ExportMenu::addScales() {
    QMenu *scales = addMenu(tr("PNG scale"));
    auto *group = new QActionGroup(scales);
    for (int scale = 1; scale <= largestExportScale; ++scale) {
        QAction *action = scales->addAction(tr("%1×\t%2 dpi").arg(scale).arg(96 * scale), this,
                                            [scale] { QSettings().setValue(exportScaleKey, scale); });
        action->setCheckable(true);
        action->setChecked(scale == chosenExportScale());
        group->addAction(action);
    }
}

QString ExportMenu::askPath(const ExportView &view, const QString &ending) {
    QStringList filters;
    for (const QString &each : view.endings) {
        filters.insert(each == ending ? 0 : filters.size(), QString("%1 (*.%2)").arg(each.toUpper(), each));
    }
    const QString name =
        QFileInfo(documentOnShow(workspace).displayName()).completeBaseName() + u'-' + view.name;
    const QDir folder(lastFolder.isEmpty() ? startFolder() : lastFolder);
    return askSavePath(&workspace, tr("Export %1").arg(view.title), folder.filePath(name), filters);
}

void ExportMenu::withExhibit(const QString &name,
                             const std::function<void(const ExportView &, const Exhibit &)> &use) {
    const std::vector<ExportView> views = windowViews();
    const ExportView &view = *std::ranges::find(views, name, &ExportView::name);
    const Document &document = documentOnShow(workspace);
    const WatchedColumn *column = columnOnShow(workspace);
    try {
        const Exhibit exhibit = view.prepare(
            {.trace = document.runTrace(),
             .language = document.language(),
             .window = column && name != comparisonView().name ? nullptr : &workspace,
             .watch = column ? &column->page() : &workspace.watchPage(),
             .options = {.answers = answers->isChecked()},
             .request = document.runRequest(),
             .run = [this](const RunRequest &request) { return runBehindDialog(workspace, request); }});
        if (exhibit.isEmpty()) {
            showError(&workspace, tr("Nothing was exported."), view.whyEmpty);
        } else {
            use(view, exhibit);
        }
    } catch (const std::runtime_error &error) {
        showError(&workspace, tr("Nothing was exported."), error.what());
    }
}

void ExportMenu::exportView(const QString &name, const QString &ending) {
    withExhibit(name, [&](const ExportView &view, const Exhibit &exhibit) {
        const QString path = askPath(view, ending);
        if (path.isEmpty()) {
            return;
        }
        lastFolder = QFileInfo(path).path();
        if (const QString complaint = view.complaintAbout(path); !complaint.isEmpty()) {
            throw DiskError(complaint);
        }
        exhibit.write(path, view.title, chosenExportScale());
        emit succeeded(tr("exported %1").arg(QFileInfo(path).fileName()));
    });
}

void ExportMenu::copyView(const QString &name) {
    withExhibit(name, [this](const ExportView &view, const Exhibit &exhibit) {
        auto *copy = new QMimeData;
        copy->setImageData(pictureImage(exhibit.picture, chosenExportScale()));
        copy->setData("image/svg+xml", pictureBytes(exhibit.picture, view.title, "svg"));
        QGuiApplication::clipboard()->setMimeData(copy);
        emit succeeded(tr("copied to the clipboard"));
    });
}

} // namespace stagelight
