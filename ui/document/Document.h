#pragma once

#include "engine/syntax/SourceLanguage.h"
#include "engine/syntax/TextEdit.h"
#include "engine/trace/RunRequest.h"
#include "ui/document/Problem.h"
#include "ui/document/UnchartedText.h"

#include <QObject>

#include <functional>
#include <map>
#include <memory>

class QFileSystemWatcher;
class QTimer;
class QUndoStack;

namespace stagelight {

namespace pipeline {
struct Pipeline;
}
namespace trace {
struct Advice;
struct Answer;
struct Trace;
} // namespace trace
class RunProcess;

/// One program being worked on: its exact bytes, their history, what is selected, and what came of running
/// it. Every view follows its signals. Opening another file makes another Document, with new pages.
class Document : public QObject {
    Q_OBJECT

public:
    using TracePtr = std::shared_ptr<const trace::Trace>;

    /// What else has done to the file since it was opened or saved.
    enum class FileState : std::uint8_t { Same, Changed, Gone };

    /// Without a path it is untitled. The first preview starts by itself.
    Document(std::string text, SourceLanguage language, QString path = {});
    /// In the language that the path announces.
    explicit Document(std::string text = {}, const QString &path = {});
    ~Document() override;

    /// A notebook becomes the program in it. Throws DiskError.
    static std::unique_ptr<Document> open(const QString &path);
    /// A document with no text, whose run reads that event log.
    static std::unique_ptr<Document> forEventLog(const QString &path);
    bool isEventLog() const { return !logPath.isEmpty(); }
    /// Writes all of the text or nothing, and makes `path` the document's. Throws DiskError.
    void save(const QString &path);
    /// Throws DiskError if `path` is a notebook's, or would open in the other language.
    void checkSavePath(const QString &path) const;
    /// The text was made from the notebook at `path()`, so it has yet to get a file of its own.
    bool isNotebook() const { return !notebookPath.isEmpty() && notebookPath == filePath; }
    SourceLanguage language() const { return textLanguage; }
    const QString &path() const { return filePath; }
    QString displayName() const;
    /// Where the program runs, and so where its relative paths start.
    QString folder() const;
    bool isModified() const;
    /// What the file held when it was last read or written.
    const std::string &savedText() const { return textOnDisk; }
    /// Looks at the file now. One that can no longer be read as a program has changed.
    FileState fileState() const;
    /// Takes what the file holds, as one undo step. Throws DiskError.
    void reload();
    /// Catches up with what may have happened in other applications. A changed file is reloaded unless there
    /// are edits here; a failed preview is tried again, as its input may now exist. Returns how the file
    /// still differs, and the document then counts as modified, since it has the only copy of its text.
    FileState refresh();

    const std::string &text() const { return file.text(); }
    const SourceFile &source() const { return file; }
    bool parses() const { return !syntaxError; }
    /// The text as blocks. Null while it does not parse.
    const pipeline::Pipeline *blocks() const { return reading.get(); }
    /// The line end that the text uses most.
    std::string lineEnd() const;
    QUndoStack &undoStack() const { return *history; }
    /// One undo step. Spans refer to the text as it is now.
    void apply(const QString &label, std::vector<TextEdit> edits);
    /// A keystroke. Those that follow on from one another within a line are undone together.
    void type(const TextEdit &edit);

    /// A block's or operator's call span, or an empty span at the text cursor. It moves along with edits.
    std::optional<Span> selection() const { return selected; }
    void select(std::optional<Span> span);

    /// `spark.master` for runs and previews, unless the program sets its own.
    const std::string &master() const { return defaultMaster; }
    void setMaster(std::string master);
    /// Abandons any run that is under way.
    void run();
    /// What `run` would ask for.
    RunRequest request() const;
    /// As `run`, with that request changed, such as to run on Spark.
    void start(RunRequest request);
    /// Takes a run of its text that has ended elsewhere, as if `start` had given it.
    void adopt(RunRequest request, const TracePtr &ended);
    void cancelRun();
    bool isRunning() const;
    /// The run waits for a line of its standard input.
    bool isAsking() const;
    /// Gives it that line, or the end of its input.
    void answer(const std::optional<std::string> &line);
    /// What the user has decided about this document's URLs. It applies from the next run or preview on.
    trace::FetchRules &fetchRules() { return fetching; }
    /// Answers the run's question about a URL.
    void answerFetch(const trace::Answer &answer);
    /// Null before the first run. The same object from `runStarted` on, growing until `runFinished`; from
    /// `runReplaced` on, a rerun's.
    TracePtr runTrace() const;
    /// The text, the master or an input file has changed since the run.
    bool isRunStale() const;

    /// Runs the last run again as a rehearsal, with its luck and the lines typed into it, after `change` has
    /// altered its request. Changes add up until the next `run`. `edits` are made to the text that was run,
    /// in place of any earlier rerun's, and never to the document. The trace stays as it is until the rerun
    /// has ended, and for good if that is cancelled.
    void rerun(const std::function<void(RunRequest &)> &change,
               const std::optional<std::vector<TextEdit>> &edits = {});
    /// A run has ended, so there is one to run again.
    bool canRerun() const;
    bool isRerunning() const { return coming.process != nullptr; }
    /// The document has been given the changes of the rerun on show, which is therefore not stale.
    void adoptRerun();
    /// What gave `runTrace`; none before the first run.
    const std::optional<RunRequest> &runRequest() const { return shown.request; }
    /// What that rerun changed in the text.
    const std::vector<TextEdit> &runEdits() const { return shown.edits; }
    /// The trace that `run` gave, whatever reruns followed.
    TracePtr originalTrace() const;

    /// trace::adviceFor one of its runs, worked out once. It lasts until the next call.
    const std::vector<trace::Advice> &adviceOn(const TracePtr &run) const;

    /// The latest finished preview, or null. It may be of an earlier text.
    TracePtr previewTrace() const { return preview; }
    /// It is of the present text, and no newer one is on its way.
    bool isPreviewCurrent() const;
    /// Where the current preview gave up; null if it did not.
    const Diagnostic *slowPreviewNotice() const;

    /// Where a span of a trace's text is now, unless it has been edited away.
    std::optional<Span> currentSpan(const trace::Trace &trace, Span span) const;

    /// A syntax error, else the failure of a run that is not stale, else that of the current preview.
    std::optional<Problem> problem() const;

signals:
    /// `edits` are in order, and their spans refer to the text as it was.
    void textChanged(const std::vector<stagelight::TextEdit> &edits);
    /// The path or the modified state.
    void fileChanged();
    void selectionChanged();
    void runStarted();
    void runChanged();
    /// After a rerun too.
    void runFinished();
    void rerunStarted();
    /// `runTrace` is now another whole run of the same program.
    void runReplaced();
    /// isRunStale may have changed.
    void staleChanged();
    void previewChanged();
    void problemChanged();

private:
    friend class EditCommand;

    struct Rerun {
        std::optional<RunRequest> request;
        std::vector<TextEdit> edits;
        std::unique_ptr<RunProcess> process; ///< While it runs.
        TracePtr trace;                      ///< Once it has ended.
    };

    /// Returns the edits that undo these.
    std::vector<TextEdit> change(std::vector<TextEdit> edits);
    void finishRerun();
    void checkSyntax();
    void invalidateResults();
    void startPreview();
    void retryFailedPreview();
    void watchInputs(const trace::Trace &trace);
    void inputChanged(const QString &path);

    SourceFile file;
    SourceLanguage textLanguage;
    QString filePath;
    QString notebookPath;
    QString logPath;
    std::string textOnDisk;
    QUndoStack *history;
    std::optional<Diagnostic> syntaxError;
    std::unique_ptr<const pipeline::Pipeline> reading;
    std::optional<Span> selected;
    std::string defaultMaster;
    trace::FetchRules fetching;

    std::unique_ptr<RunProcess> runProcess;
    std::optional<RunRequest> ranRequest;
    std::vector<std::optional<std::string>> answers;
    Rerun shown;
    Rerun coming;
    std::string runMaster;
    std::string runText; ///< The document's, when it last matched the run on show.
    bool runInputChanged = false;
    std::unique_ptr<RunProcess> previewProcess;
    TracePtr preview;
    QTimer *previewDelay;
    QFileSystemWatcher *inputs;
    mutable std::map<TracePtr, std::shared_ptr<const std::vector<trace::Advice>>> advice;
    mutable UnchartedText tracedText;
    mutable UnchartedText presentText;
};

} // namespace stagelight
