#include "ui/window/ComparisonExport.h"

#include "engine/trace/Csv.h"
#include "ui/compare/ComparePage.h"
#include "ui/window/Workspace.h"

namespace stagelight {

Exhibit comparisonExhibit(const CompareSheet &sheet, const ColumnLook &look) {
    Exhibit exhibit{comparisonPicture(sheet, look)};
    exhibit.files["csv"] = [table = comparisonTable(sheet)] {
        return QByteArray::fromStdString(trace::toCsv(table));
    };
    return exhibit;
}

ExportView comparisonView() {
    return {
        .name = "comparison",
        .title = ComparePage::tr("Comparison"),
        .whyEmpty = ComparePage::tr("Compare has no verdict yet. Add two programs there, and let them run."),
        .prepare =
            [](const ExportSource &source) {
                const ComparePage &page = source.window->comparePage();
                return page.comparison().verdict() ? comparisonExhibit(page.sheet(), page.look()) : Exhibit();
            },
        .endings = {"png", "svg", "pdf", "csv"},
        .needsRun = false};
}

} // namespace stagelight
