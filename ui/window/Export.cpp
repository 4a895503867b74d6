#include "ui/window/Export.h"

#include "ui/build/BlocksPicture.h"
#include "ui/build/BuildPage.h"
#include "ui/document/DiskFiles.h"
#include "ui/graph/PictureFile.h"
#include "ui/lessons/Handout.h"
#include "ui/watch/WatchPage.h"
#include "ui/watch/WatchPictures.h"
#include "ui/watch/lineage/Lineage.h"
#include "ui/window/ChartExhibit.h"
#include "ui/window/Workspace.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace stagelight {
namespace {

struct ExportWords {
    Q_DECLARE_TR_FUNCTIONS(ExportWords)
};

Exhibit blocksExhibit(const ExportSource &source) {
    return {source.window ? source.window->buildPage().picture()
                          : blocksPicture(*source.trace, source.language)};
}

/// At the current step if it is on screen, else at the point where it has most to tell.
Exhibit watchedExhibit(WatchView view, const ExportSource &source) {
    Picture shown;
    if (const WatchPage *page = source.watch;
        page && page->isVisible() && (view == page->currentView() || view == WatchView::Lineage)) {
        shown = page->picture(view);
    }
    return {shown.size.isEmpty() ? watchPicture(view, source.trace) : shown};
}

Exhibit lineageExhibit(const ExportSource &source) {
    Exhibit exhibit = watchedExhibit(WatchView::Lineage, source);
    exhibit.files["dot"] = [trace = source.trace] { return lineageDot(*trace).toUtf8(); };
    return exhibit;
}

Exhibit handoutExhibit(const ExportSource &source) {
    const Answers answers = source.options.answers ? Answers::Included : Answers::LeftOut;
    return {.files = {{"pdf", [pdf = handoutPdf(source.trace, source.language, answers)] { return pdf; }}}};
}

} // namespace

std::vector<ExportView> exportViews() {
    const auto watched = [](WatchView view) { return std::bind_front(watchedExhibit, view); };
    const QString noJob = ExportWords::tr("The program ran no job. An action such as collect starts one.");
    return {
        {.name = "blocks",
         .title = ExportWords::tr("Blocks"),
         .whyEmpty = ExportWords::tr("The program has no blocks."),
         .prepare = blocksExhibit,
         .needsRun = false},
        {.name = "lineage",
         .title = ExportWords::tr("Lineage"),
         .whyEmpty = ExportWords::tr("The program made no RDD."),
         .prepare = lineageExhibit,
         .endings = {"png", "svg", "pdf", "dot"}},
        {"records", ExportWords::tr("Records"), noJob, watched(WatchView::Records)},
        {"shuffle", ExportWords::tr("Shuffle"), ExportWords::tr("The program ran no shuffle."),
         watched(WatchView::Shuffle)},
        {"sort", ExportWords::tr("Sort"), ExportWords::tr("The program ran no sort."),
         watched(WatchView::Sort)},
        {"timeline", ExportWords::tr("Timeline"), noJob, watched(WatchView::Timeline)},
        {"plan", ExportWords::tr("Plan"),
         ExportWords::tr("The program ran no query. DataFrames, Datasets and SQL have plans."),
         watched(WatchView::Plan)},
        {.name = "chart",
         .title = ExportWords::tr("Chart"),
         .whyEmpty = ExportWords::tr(
             "The program gave no result and drew no figure. An action such as collect gives a result."),
         .prepare = chartExhibit,
         .endings = {"png", "svg", "pdf", "csv"}},
        {.name = "handout",
         .title = ExportWords::tr("Handout"),
         .prepare = handoutExhibit,
         .endings = {"pdf"}},
    };
}

QString ExportView::complaintAbout(const QString &path) const {
    if (endings.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive)) {
        return {};
    }
    return ExportWords::tr("“%1” must end in one of .%2.").arg(path, endings.join(", ."));
}

void Exhibit::write(const QString &path, const QString &title, qreal scale) const {
    const QString ending = QFileInfo(path).suffix().toLower();
    const auto own = files.find(ending);
    writeWholeFile(path, own == files.end() ? pictureBytes(picture, title, ending, scale) : own->second());
}

} // namespace stagelight
