// The Document's side of running its last run again.

#include "ui/document/Document.h"
#include "ui/document/RunProcess.h"

namespace stagelight {

void Document::rerun(const std::function<void(RunRequest &)> &change,
                     const std::optional<std::vector<TextEdit>> &edits) {
    if (!canRerun()) {
        return;
    }
    Rerun next{.request = coming.process ? coming.request : shown.request,
               .edits = edits.value_or(coming.process ? coming.edits : shown.edits)};
    std::ranges::stable_sort(next.edits, {}, &TextEdit::span);
    next.request->mode = RunRequest::Mode::Rehearsal;
    next.request->luck = originalTrace()->luck;
    next.request->text = originalTrace()->source.text();
    applyEdits(next.request->text, next.edits);
    change(*next.request);
    next.process = std::make_unique<RunProcess>(*next.request, folder());
    RunProcess *process = next.process.get();
    coming = std::move(next);
    process->answerWith(answers);
    connect(process, &RunProcess::finished, this, &Document::finishRerun);
    emit rerunStarted();
}

void Document::adopt(RunRequest request, const TracePtr &ended) {
    ranRequest = std::move(request);
    shown = {.request = ranRequest};
    runProcess = std::make_unique<RunProcess>(ended);
    emit runStarted();
    emit runFinished();
}

void Document::finishRerun() {
    Rerun ended = std::exchange(coming, {});
    const TracePtr trace = ended.process->trace();
    ended.process.release()->deleteLater(); // it is sending the signal that led here
    if (trace->outcome != trace::Trace::Outcome::Cancelled) {
        shown = std::move(ended);
        shown.trace = trace;
        emit runReplaced();
    }
    emit runFinished();
}

void Document::adoptRerun() {
    runText = text();
    runMaster = defaultMaster;
    emit staleChanged();
}

bool Document::canRerun() const {
    return runProcess && !runProcess->isRunning() && ranRequest->runner == RunRequest::Runner::Stagelight;
}

Document::TracePtr Document::originalTrace() const {
    return runProcess ? runProcess->trace() : nullptr;
}

} // namespace stagelight
