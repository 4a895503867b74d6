#include "ui/lessons/Marking.h"

#include "ui/document/Document.h"
#include "ui/document/RunProcess.h"

namespace stagelight {

Marking::Marking(Document &document, QObject *parent) : QObject(parent), document(document) {
    connect(&document, &Document::runStarted, this, &Marking::forget);
    connect(&document, &Document::runFinished, this, &Marking::start);
}

Marking::~Marking() = default;

const teaching::Verdict *Marking::verdict(int task) const {
    return task >= 0 && task < std::ssize(verdicts) ? &verdicts[task] : nullptr;
}

bool Marking::isChecking() const {
    return document.isRunning() || (attempt && (attempt->isRunning() || solved->isRunning()));
}

int Marking::solvedCount() const {
    return static_cast<int>(std::ranges::count_if(verdicts, &teaching::Verdict::isSolved));
}

void Marking::forget() {
    attempt.reset();
    solved.reset();
    verdicts.clear();
    emit changed();
}

void Marking::start() {
    const Document::TracePtr ran = document.runTrace();
    const std::optional<teaching::Lesson> lesson = teaching::readLesson(ran->source, document.language());
    if (!attempt && !ran->log && lesson && !lesson->tasks().empty() &&
        ran->outcome != trace::Trace::Outcome::Cancelled) {
        RunRequest request = *document.runRequest();
        request.mode = RunRequest::Mode::Rehearsal;
        request.luck = ran->luck;
        request.judgesResults = true;
        attempt = std::make_unique<RunProcess>(request, document.folder());
        request.text = teaching::solvedText(*lesson, request.text);
        solved = std::make_unique<RunProcess>(request, document.folder());
        for (const RunProcess *process : {attempt.get(), solved.get()}) {
            connect(process, &RunProcess::finished, this, &Marking::conclude);
        }
    }
    emit changed();
}

void Marking::conclude() {
    if (!isChecking()) {
        verdicts = teaching::judge(*attempt->trace(), *solved->trace(), document.language());
        emit changed();
    }
}

} // namespace stagelight
