#include "ui/window/Entry.h"

#include "engine/teaching/Pages.h"
#include "ui/document/DiskFiles.h"
#include "ui/document/RunProcess.h"
#include "ui/graph/PictureFile.h"
#include "ui/theme/Appearance.h"
#include "ui/window/Export.h"
#include "ui/window/MainWindow.h"

#include <QApplication>

#include <iostream>

namespace stagelight {
namespace {

constexpr int failedStatus = 1;
constexpr int wrongCallStatus = 2;

void nameApplication() {
    QGuiApplication::setOrganizationName("Stagelight");
    QGuiApplication::setApplicationName("Stagelight");
    QGuiApplication::setApplicationDisplayName("Stagelight");
    QGuiApplication::setDesktopFileName("stagelight");
}

int complain(const QString &message, int status) {
    std::cerr << "stagelight: " << message.toStdString() << '\n';
    return status;
}

/// The trace that the view is drawn from, or null once the failure of the program has been reported.
std::shared_ptr<const trace::Trace> traceToExport(const ExportView &view, RunRequest request) {
    const bool isLog = request.runner == RunRequest::Runner::EventLog;
    std::shared_ptr<const trace::Trace> preview;
    if (!view.needsRun) {
        request.mode = RunRequest::Mode::Preview;
        preview = runToEnd(request);
        if (!preview->failure && std::ranges::none_of(preview->previews, [](const auto &each) {
                return each.failure.has_value();
            })) {
            return preview;
        }
    }
    // A preview may fail only because it saw part of the input, so a whole run has the last word.
    request.mode = RunRequest::Mode::Rehearsal;
    auto rehearsal = runToEnd(request);
    const SourceLanguage language = request.language.value_or(languageOf(request.path));
    if (const auto lesson = teaching::readLesson(rehearsal->source, language); lesson && !isLog) {
        request.luck = rehearsal->luck;
        request.faults = teaching::faultsOf(*lesson, trace::Replay(*rehearsal));
        rehearsal = request.faults.empty() ? rehearsal : runToEnd(request);
    }
    for (const Diagnostic &notice : isLog ? rehearsal->notices : std::vector<Diagnostic>()) {
        std::cerr << request.path << ": " << notice.headline() << '\n';
    }
    if (rehearsal->failure) {
        std::cerr << (isLog ? request.path + ": " + rehearsal->failure->diagnostic.headline() + '\n'
                            : rehearsal->failure->describe(rehearsal->source, rehearsal->operators));
        return nullptr;
    }
    return preview ? preview : rehearsal;
}

} // namespace

int runWindow(int argc, char **argv, const std::string &fileOrEmpty) {
    nameApplication();
    const QApplication application(argc, argv);
    Appearance::instance().restore();
    MainWindow window;
    window.show();
    if (!fileOrEmpty.empty()) {
        window.openFile(QString::fromStdString(fileOrEmpty));
    }
    return QApplication::exec();
}

std::string exportViewNames() {
    QStringList names;
    std::ranges::transform(exportViews(), std::back_inserter(names), &ExportView::name);
    return names.join(", ").toStdString();
}

int runExport(const std::string &view, const RunRequest &request, const std::string &out,
              const ExportOptions &options) {
    nameApplication();
    const HeadlessApplication application;

    const std::vector<ExportView> views = exportViews();
    const auto chosen = std::ranges::find(views, QString::fromStdString(view), &ExportView::name);
    if (chosen == views.end()) {
        return complain(QGuiApplication::tr("There is no view “%1”. The views are %2.")
                            .arg(view.c_str(), exportViewNames().c_str()),
                        wrongCallStatus);
    }
    const QString path = QString::fromStdString(out);
    if (const QString complaint = chosen->complaintAbout(path); !complaint.isEmpty()) {
        return complain(complaint, wrongCallStatus);
    }
    if (options.areForChart() && chosen->name != "chart") {
        return complain(QGuiApplication::tr("--result, --kind and --chart are for the view “chart”."),
                        wrongCallStatus);
    }
    const bool canScale =
        options.scale >= 0.25 && options.scale <= 8 && path.endsWith(".png", Qt::CaseInsensitive);
    if (options.scale && !canScale) {
        return complain(QGuiApplication::tr("--scale takes a number from 0.25 to 8, and is for a .png file."),
                        wrongCallStatus);
    }

    if (request.runner == RunRequest::Runner::EventLog && !chosen->suitsEventLog()) {
        return complain(
            QGuiApplication::tr(
                "An event log does not hold what “%1” shows. It has lineage, shuffle and timeline.")
                .arg(chosen->name),
            failedStatus);
    }
    const auto trace = traceToExport(*chosen, request);
    if (!trace) {
        return failedStatus;
    }
    try {
        const SourceLanguage language = request.language.value_or(languageOf(request.path));
        const Exhibit exhibit = chosen->prepare(
            {.trace = trace, .language = language, .options = options, .request = request, .run = runToEnd});
        if (exhibit.isEmpty()) {
            return complain(chosen->whyEmpty, failedStatus);
        }
        exhibit.write(path, chosen->title, options.scale.value_or(usualPictureScale));
    } catch (const DiskError &error) {
        return complain(error.what(), wrongCallStatus);
    } catch (const WrongExportOption &error) {
        return complain(error.what(), wrongCallStatus);
    } catch (const std::runtime_error &error) {
        return complain(error.what(), failedStatus);
    }
    return 0;
}

} // namespace stagelight
