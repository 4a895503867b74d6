#include "ui/spark/SparkBar.h"

#include "engine/host/Paths.h"
#include "engine/submit/Submission.h"
#include "engine/trace/Phrase.h"
#include "engine/trace/Trace.h"
#include "ui/document/Document.h"
#include "ui/spark/SparkDialog.h"

namespace stagelight {

SparkBar::SparkBar(Document &document) : document(document) {
    for (const auto change : {&Document::runStarted, &Document::runFinished, &Document::staleChanged}) {
        connect(&document, change, this, &SparkBar::showOffer);
    }
}

void SparkBar::showOffer() {
    const Document::TracePtr ran = document.originalTrace();
    if (ran && !ran->log && ran->failure && ran->failure->diagnostic.kind == Diagnostic::Kind::Unsupported &&
        !document.isRunStale()) {
        offer(tr("Stagelight stopped at %1. Apache Spark itself may run this program.")
                  .arg(QString::fromStdString(trace::shortened(ran->failure->diagnostic.message, 80))),
              tr("Run on Spar&k"), [this] { runOnSpark(); });
    } else {
        hide();
    }
}

/// With the master spelled out, or Spark's own settings could name one that the user has not been shown.
RunRequest SparkBar::ownRequest() const {
    RunRequest request = document.request();
    request.conf.emplace("spark.master", "local[*]");
    return request;
}

SparkBar::Terms SparkBar::termsOf(const RunRequest &request) const {
    // More or fewer cores of this computer are nothing to ask about again.
    const std::string master = submit::masterOf(request);
    return {submit::isLocalMaster(master) ? "" : master,
            submit::writtenBy(request, pathFromText(document.folder().toStdString()))};
}

std::optional<RunRequest> SparkBar::confirmed(RunRequest request) {
    const auto terms = agreed.find(request.mode);
    if (terms != agreed.end() && terms->second == termsOf(request) && !request.sparkSubmit.empty()) {
        return request;
    }
    SparkDialog dialog(std::move(request), document.folder(), window());
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    RunRequest sent = dialog.request();
    agreed[sent.mode] = termsOf(sent);
    return sent;
}

void SparkBar::runOnSpark() {
    if (std::optional<RunRequest> request = confirmed(forSpark(ownRequest(), chosenMaster))) {
        const std::string master = submit::masterOf(*request);
        chosenMaster = master == submit::masterOf(ownRequest()) ? "" : master;
        document.start(std::move(*request));
        emit runStarted();
    }
}

void SparkBar::chooseMasterAndRun() {
    agreed.erase(RunRequest::Mode::Run);
    runOnSpark();
}

std::optional<RunRequest> SparkBar::requestForCheck() {
    RunRequest request = ownRequest();
    request.mode = RunRequest::Mode::Rehearsal;
    return confirmed(forSpark(std::move(request), {}));
}

} // namespace stagelight
