#include "ui/document/Document.h"

#include "engine/host/LocalFiles.h"
#include "engine/pipeline/Pipeline.h"
#include "engine/trace/Advice.h"
#include "ui/document/EditCommand.h"
#include "ui/document/RunProcess.h"
#include "ui/document/SamplesFolder.h"
#include "ui/document/SpanMapping.h"

#include <QDir>
#include <QFileSystemWatcher>
#include <QUndoStack>

#include <span>

namespace stagelight {
namespace {

constexpr std::chrono::milliseconds pauseBeforePreview{60};

Problem problemOf(Problem::Origin origin, const trace::Trace &trace, const trace::Failure &failure) {
    Problem problem{.origin = origin,
                    .diagnostic = failure.diagnostic,
                    .partition = failure.partition,
                    .record = failure.record};
    if (failure.op >= 0 && failure.op < std::ssize(trace.operators)) {
        problem.call = trace.operators[failure.op].span;
    }
    return problem;
}

/// A block that fails comes before whatever then stopped the program.
const std::optional<trace::Failure> &firstFailure(const trace::Trace &preview) {
    const auto failed =
        std::ranges::find_if(preview.previews, [](const auto &each) { return each.failure.has_value(); });
    return failed == preview.previews.end() ? preview.failure : failed->failure;
}

} // namespace

Document::Document(std::string text, const QString &path)
    : Document(std::move(text), languageOf(path.toStdString()), path) {}

Document::Document(std::string text, SourceLanguage language, QString path)
    : textLanguage(language), filePath(std::move(path)), textOnDisk(text), history(new QUndoStack(this)),
      previewDelay(new QTimer(this)), inputs(new QFileSystemWatcher(this)) {
    file = SourceFile(displayName().toStdString(), std::move(text));
    checkSyntax();
    previewDelay->setSingleShot(true);
    connect(previewDelay, &QTimer::timeout, this, &Document::startPreview);
    connect(history, &QUndoStack::cleanChanged, this, &Document::fileChanged);
    connect(inputs, &QFileSystemWatcher::fileChanged, this, &Document::inputChanged);
    connect(inputs, &QFileSystemWatcher::directoryChanged, this, &Document::inputChanged);
    previewDelay->start(0);
}

Document::~Document() {
    history->disconnect(this); // it signals as it clears itself
}

std::unique_ptr<Document> Document::forEventLog(const QString &path) {
    auto document = std::make_unique<Document>();
    document->logPath = path;
    document->previewDelay->stop();
    return document;
}

void Document::retryFailedPreview() {
    if (preview && firstFailure(*preview)) {
        previewDelay->start(0);
    }
}

std::string Document::lineEnd() const {
    const QByteArrayView bytes(text());
    const qsizetype both = bytes.count("\r\n");
    const qsizetype feeds = bytes.count('\n') - both;
    const qsizetype returns = bytes.count('\r') - both;
    if (feeds >= std::max(both, returns)) {
        return "\n";
    }
    return both >= returns ? "\r\n" : "\r";
}

void Document::apply(const QString &label, std::vector<TextEdit> edits) {
    std::erase_if(edits, [this](const TextEdit &edit) { return file.text(edit.span) == edit.replacement; });
    if (!edits.empty()) {
        history->push(new EditCommand(*this, label, std::move(edits), false));
    }
}

void Document::type(const TextEdit &edit) {
    history->push(new EditCommand(*this, tr("Typing"), {edit}, true));
}

std::vector<TextEdit> Document::change(std::vector<TextEdit> edits) {
    std::ranges::stable_sort(edits, {}, &TextEdit::span);
    std::string edited = text();
    std::vector<TextEdit> undo = applyEdits(edited, edits);
    file = SourceFile(file.name(), std::move(edited));
    checkSyntax();
    const std::optional<Span> selectedBefore = selected;
    selected = selected ? spanAfterEdits(*selected, edits) : std::nullopt;

    emit textChanged(edits);
    if (selected != selectedBefore) {
        emit selectionChanged();
    }
    invalidateResults();
    return undo;
}

void Document::checkSyntax() {
    pipeline::ReadResult result = pipeline::readPipeline(text(), textLanguage);
    syntaxError = std::move(result.error);
    reading =
        result.pipeline ? std::make_unique<const pipeline::Pipeline>(std::move(*result.pipeline)) : nullptr;
}

void Document::select(std::optional<Span> span) {
    if (std::exchange(selected, span) != span) {
        emit selectionChanged();
    }
}

void Document::setMaster(std::string master) {
    if (master != defaultMaster) {
        defaultMaster = std::move(master);
        invalidateResults();
    }
}

RunRequest Document::request() const {
    if (isEventLog()) {
        return {.path = logPath.toStdString(), .runner = RunRequest::Runner::EventLog};
    }
    RunRequest request{.path = QDir(folder()).filePath(displayName()).toStdString(),
                       .text = text(),
                       .language = textLanguage,
                       .fetching = fetching};
    if (!defaultMaster.empty()) {
        request.conf["spark.master"] = defaultMaster;
    }
    // With no folder of its own yet, a pasted example has no other way to its data.
    if (filePath.isEmpty()) {
        request.conf[spareFolderKey] = (samplesFolder() + "/data").toStdString();
    }
    return request;
}

void Document::run() {
    start(request());
}

void Document::start(RunRequest request) {
    runProcess.reset();
    ranRequest = std::move(request);
    answers.clear();
    coming = {};
    shown = {.request = ranRequest};
    advice.clear();
    runProcess = std::make_unique<RunProcess>(*ranRequest, folder());
    runMaster = defaultMaster;
    runText = text();
    runInputChanged = false;
    connect(runProcess.get(), &RunProcess::changed, this, &Document::runChanged);
    connect(runProcess.get(), &RunProcess::finished, this, [this] {
        watchInputs(*runTrace());
        if (!runTrace()->downloads.empty()) {
            previewDelay->start(0); // it can now read what the run has fetched
        }
        emit runFinished();
        emit problemChanged();
    });
    emit runStarted();
    emit staleChanged();
    emit problemChanged();
}

void Document::cancelRun() {
    if (runProcess) {
        (coming.process ? coming.process : runProcess)->cancel();
    }
}

bool Document::isRunning() const {
    return isRerunning() || (runProcess && runProcess->isRunning());
}

bool Document::isAsking() const {
    return runProcess && runProcess->isAsking();
}

void Document::answer(const std::optional<std::string> &line) {
    if (isAsking()) {
        answers.push_back(line);
        runProcess->answer(line);
    }
}

void Document::answerFetch(const trace::Answer &answer) {
    if (runProcess) {
        runProcess->answerFetch(answer);
    }
}

Document::TracePtr Document::runTrace() const {
    return shown.trace ? shown.trace : originalTrace();
}

bool Document::isRunStale() const {
    return runProcess &&
           (runInputChanged || runMaster != defaultMaster ||
            tracedText.of(runText, textLanguage).bare != presentText.of(text(), textLanguage).bare);
}

const std::vector<trace::Advice> &Document::adviceOn(const TracePtr &run) const {
    static const std::vector<trace::Advice> none;
    if (!run || run->outcome == trace::Trace::Outcome::Running) {
        return none;
    }
    if (!advice.contains(run)) {
        std::erase_if(advice, [this](const auto &each) { return each.first != originalTrace(); });
        advice[run] = std::make_shared<const std::vector<trace::Advice>>(trace::adviceFor(*run));
    }
    return *advice[run];
}

bool Document::isPreviewCurrent() const {
    return previewProcess && previewProcess->trace() == preview && !previewDelay->isActive() &&
           preview->source.text() == text();
}

void Document::invalidateResults() {
    // Changes that come faster than their previews are gathered. A lone one need not wait.
    const bool isPreviewing = previewDelay->isActive() || (previewProcess && previewProcess->isRunning());
    previewDelay->start(isPreviewing ? pauseBeforePreview : std::chrono::milliseconds::zero());
    emit staleChanged();
    emit problemChanged();
}

void Document::startPreview() {
    previewProcess.reset();
    if (syntaxError) {
        return;
    }
    RunRequest previewRequest = request();
    previewRequest.mode = RunRequest::Mode::Preview;
    previewProcess = std::make_unique<RunProcess>(previewRequest, folder());
    connect(previewProcess.get(), &RunProcess::finished, this, [this] {
        preview = previewProcess->trace();
        watchInputs(*preview);
        emit previewChanged();
        emit problemChanged();
    });
}

void Document::watchInputs(const trace::Trace &trace) {
    // A folder of thousands of files would use up the system's watches.
    constexpr std::size_t mostWatched = 200;
    for (const std::string &path :
         std::span(trace.inputFiles).first(std::min(mostWatched, trace.inputFiles.size()))) {
        inputs->addPath(QString::fromStdString(path));
    }
}

void Document::inputChanged(const QString &path) {
    if (runProcess && std::ranges::count(runTrace()->inputFiles, path.toStdString()) > 0) {
        runInputChanged = true;
    }
    invalidateResults();
}

const Diagnostic *Document::slowPreviewNotice() const {
    if (!isPreviewCurrent()) {
        return nullptr;
    }
    const auto found = std::ranges::find_if(preview->notices, [](const Diagnostic &notice) {
        return notice.message.starts_with("This takes too long to preview");
    });
    return found == preview->notices.end() ? nullptr : &*found;
}

std::optional<Span> Document::currentSpan(const trace::Trace &trace, Span span) const {
    if (trace.source.text() == text()) {
        return span;
    }
    if (&trace == shown.trace.get() && !shown.edits.empty()) {
        std::string edited = originalTrace()->source.text();
        const std::optional<Span> unedited = spanAfterEdits(span, applyEdits(edited, shown.edits));
        return unedited ? currentSpan(*originalTrace(), *unedited) : std::nullopt;
    }
    const UnchartedText &then = tracedText.of(trace.source.text(), textLanguage);
    const UnchartedText &now = presentText.of(text(), textLanguage);
    std::optional<Span> moved = spanAfterEdits(span, then.removals);
    moved =
        moved && then.bare != now.bare ? spanAfterEdits(*moved, {editBetween(then.bare, now.bare)}) : moved;
    return moved ? spanAfterEdits(*moved, now.restorations) : std::nullopt;
}

std::optional<Problem> Document::problem() const {
    if (syntaxError) {
        return Problem{.origin = Problem::Origin::Parser, .diagnostic = *syntaxError};
    }
    if (const TracePtr ran = originalTrace(); ran && !isRunStale() && ran->source.text() == runText) {
        if (ran->failure) {
            return problemOf(Problem::Origin::Run, *ran, *ran->failure);
        }
        // A preview sees only part of the input, so a whole run that went well overrules it.
        if (ran->outcome == trace::Trace::Outcome::Finished || ran->log) {
            return std::nullopt;
        }
    }
    if (isPreviewCurrent() && firstFailure(*preview)) {
        return problemOf(Problem::Origin::Preview, *preview, *firstFailure(*preview));
    }
    return std::nullopt;
}

} // namespace stagelight
