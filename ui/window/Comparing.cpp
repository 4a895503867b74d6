#include "ui/window/Comparing.h"

#include "ui/document/DiskFiles.h"
#include "ui/graph/PictureFile.h"
#include "ui/window/ComparisonExport.h"

#include <QCoreApplication>
#include <QDir>
#include <QEventLoop>

#include <iostream>

namespace stagelight {
namespace {

int refuseComparison(const QString &message) {
    std::cerr << "stagelight: " << message.toStdString() << '\n';
    return 2;
}

void runToVerdict(Comparison &comparison, std::vector<RunRequest> requests, const CompareOptions &options) {
    std::vector<ComparedProgram> programs;
    std::ranges::transform(requests, std::back_inserter(programs), ComparedProgram::fromRequest);
    const QString input = QString::fromStdString(options.input);
    QEventLoop loop;
    QObject::connect(&comparison, &Comparison::finished, &loop, &QEventLoop::quit);
    comparison.setWorkingFolder(QDir::currentPath());
    comparison.setPrograms(std::move(programs),
                           {.input = input.isEmpty() ? input : QFileInfo(input).absoluteFilePath(),
                            .partitions = options.partitions,
                            .withoutFilters = options.withoutFilters});
    loop.exec();
}

} // namespace

int runCompare(std::vector<RunRequest> requests, const CompareOptions &options) {
    const HeadlessApplication application;
    const ExportView view = comparisonView();
    const QString out = QString::fromStdString(options.out);
    if (requests.size() < 2 || std::ssize(requests) > Comparison::mostPrograms) {
        return refuseComparison(
            QCoreApplication::translate("Comparing", "A comparison takes two to seven programs."));
    }
    if (const QString complaint = out.isEmpty() ? out : view.complaintAbout(out); !complaint.isEmpty()) {
        return refuseComparison(complaint);
    }
    Comparison comparison;
    runToVerdict(comparison, std::move(requests), options);

    bool hasFailed = false;
    for (const Comparison::Column &column : comparison.columns()) {
        const trace::Trace &trace = *column.trace;
        hasFailed |= trace.outcome != trace::Trace::Outcome::Finished;
        if (trace.failure) {
            std::cerr << trace.failure->describe(trace.source, trace.operators);
        }
    }
    const CompareSheet sheet(comparison);
    std::cout << comparisonText(sheet).toStdString();
    try {
        if (!out.isEmpty()) {
            comparisonExhibit(sheet).write(out, view.title, usualPictureScale);
        }
    } catch (const DiskError &error) {
        return refuseComparison(error.what());
    }
    return hasFailed ? 1 : 0;
}

} // namespace stagelight
