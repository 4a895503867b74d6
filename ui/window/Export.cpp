#include "ui/window/Export.h"

#include "ui/document/DiskFiles.h"
#include "ui/watch/lineage/Lineage.h"
#include "ui/window/PictureFile.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace stagelight {
namespace {

struct ExportWords {
    Q_DECLARE_TR_FUNCTIONS(ExportWords)
};

} // namespace

std::vector<ExportView> exportViews() {
    const QString noJob = ExportWords::tr("The program ran no job. An action such as collect starts one.");
    return {
        {"blocks", ExportWords::tr("Blocks"), ExportWords::tr("The program has no blocks."), std::nullopt},
        {"lineage", ExportWords::tr("Lineage"), ExportWords::tr("The program made no RDD."),
         WatchView::Lineage},
        {"records", ExportWords::tr("Records"), noJob, WatchView::Records},
        {"shuffle", ExportWords::tr("Shuffle"), ExportWords::tr("The program ran no shuffle."),
         WatchView::Shuffle},
        {"sort", ExportWords::tr("Sort"), ExportWords::tr("The program ran no sort."), WatchView::Sort},
        {"timeline", ExportWords::tr("Timeline"), noJob, WatchView::Timeline},
    };
}

QStringList ExportView::endings() const {
    QStringList all{"png", "svg", "pdf"};
    return watched == WatchView::Lineage ? all << "dot" : all;
}

QString ExportView::complaintAbout(const QString &path) const {
    if (endings().contains(QFileInfo(path).suffix(), Qt::CaseInsensitive)) {
        return {};
    }
    return ExportWords::tr("“%1” must end in one of .%2.").arg(path, endings().join(", ."));
}

void ExportView::write(const Picture &picture, const trace::Trace *trace, const QString &path) const {
    if (path.endsWith(".dot", Qt::CaseInsensitive)) {
        writeWholeFile(path, lineageDot(*trace).toUtf8());
    } else {
        writePicture(picture, title, path);
    }
}

} // namespace stagelight
