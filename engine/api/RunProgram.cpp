#include "engine/api/RunProgram.h"

#include "engine/api/Driver.h"
#include "engine/api/EventLogFile.h"
#include "engine/api/NotebookCells.h"
#include "engine/api/Program.h"
#include "engine/api/fetching/Downloader.h"
#include "engine/api/frames/Frames.h"
#include "engine/eval/RunBudget.h"
#include "engine/host/LocalFiles.h"
#include "engine/host/Paths.h"
#include "engine/library/NumberText.h"
#include "engine/operations/Settings.h"
#include "engine/syntax/Overloaded.h"

#include <fmt/format.h>

#include <random>

namespace stagelight {
namespace {

using Detail = Recorder::Detail;
using Outcome = trace::Trace::Outcome;

trace::Luck freshLuck() {
    const auto now = std::chrono::floor<std::chrono::microseconds>(std::chrono::system_clock::now());
    return {.seed = std::random_device()(), .startedAt = now.time_since_epoch().count()};
}

/// One run of a program, from its text to the Ended update.
class ProgramRun {
public:
    ProgramRun(const RunRequest &request, const RunOptions &options, const StopSignal &stop)
        : request(request), options(options), isPreview(request.mode == RunRequest::Mode::Preview),
          luck(request.luck.value_or(freshLuck())), source(request.path, request.text),
          program(request.language.value_or(languageOf(request.path)) == SourceLanguage::Scala
                      ? makeScalaProgram()
                      : makePythonProgram(request)),
          recorder([this](trace::Update update) { forward(std::move(update)); }, isPreview ? Detail::Lineage
                                                                                 : options.traces
                                                                                     ? Detail::Records
                                                                                     : Detail::Notices),
          downloader(request, options.connections, recorder), files(options.wrapFiles(openFiles())),
          host{.files = *files,
               .console = options.console,
               .stop = stop,
               .seed = isPreview ? 0 : luck.seed,
               .now =
                   [this] {
                       return std::chrono::system_clock::time_point(
                           std::chrono::microseconds(luck.startedAt + recorder.now()));
                   },
               .waits = !isPreview && !options.stepBudget,
               .downloads = &downloader},
          settings{.language = program->language(),
                   .host = host,
                   .programPath = request.path,
                   .arguments = request.arguments,
                   .importModule = [this](std::string_view name) { return program->importModule(name); },
                   .notice = [this](Span span,
                                    const std::string &message) { recorder.notice(message, span, message); },
                   .stepBudget = options.stepBudget.value_or(isPreview ? Previews::stepBudget : INT64_MAX)} {}

    int run() {
        recorder.emit(luck);
        recorder.followed = request.followed;
        {
            Runtime runtime(settings, driverConsole(), host.seed);
            RunBudget budget(RunBudget::megabytesIn(request.conf));
            Driver driver(request, source, recorder);
            plotting::Easel easel(recorder, options.drawFigure, isPreview);
            driver.onStart = [this](const Conf &conf) { startEventLog(conf); };
            attempt([&] { execute(runtime); });
            runtime.onStatement = nullptr;
            attempt([&] { easel.showAll(); });
            if (driver.previews && ended.outcome != Outcome::Cancelled) {
                finishPreview(*driver.previews);
            }
            if (eventLog) {
                eventLog->add(trace::Ended{.duration = recorder.now()});
                attempt([&] { std::exchange(eventLog, nullptr)->write(); });
            }
        }
        if (ended.failure && ended.failure->op >= 0) {
            recorder.emit(
                trace::Put<trace::Operator>{ended.failure->op, recorder.operators[ended.failure->op]});
        }
        ended.duration = recorder.now();
        recorder.emit(ended);
        return status;
    }

private:
    std::unique_ptr<Files> openFiles() {
        const std::filesystem::path working =
            options.workingFolder.empty() ? std::filesystem::current_path() : options.workingFolder;
        return openLocalFiles(
            {.programFolder = (working / request.path).parent_path(),
             .workingFolder = working,
             .overlay = request.mode != RunRequest::Mode::Run,
             .notice =
                 [this](const std::string &message) {
                     recorder.notice(message, Runtime::current().at, message);
                 },
             .made = [this](std::string path) { recorder.emit(trace::PathMade{std::move(path)}); },
             .unmade = luck.madePaths,
             .spareFolder = pathFromText(settingOr(request.conf, spareFolderKey, ""))});
    }

    Console driverConsole() {
        const auto through = [this](const std::function<void(std::string_view)> &write) {
            return [this, write](std::string_view text) {
                recorder.printed(Runtime::current().at, text);
                write(text);
            };
        };
        return {through(host.console.output), through(host.console.error), host.console.readLine};
    }

    void startEventLog(const Conf &conf) {
        if (!eventLog && recorder.operators.empty()) {
            eventLog = EventLogFile::open(conf, request, *files);
            recorder.detail = std::max(recorder.detail, eventLog ? Detail::Schedule : Detail::Notices);
        }
    }

    void execute(Runtime &runtime) {
        if (const std::string limit = settingOr(request.conf, RunBudget::memoryKey, "1");
            parseInt64(limit) < 1) {
            fail("IllegalArgumentException",
                 fmt::format("{} should be a number of megabytes, but was {}", RunBudget::memoryKey, limit));
        }
        ParseResult parsed = program->parse(request.text);
        if (parsed.error) {
            throw ProgramError(*parsed.error);
        }
        cells = prepareCells(request.text, parsed.program);
        code = program->compile(parsed.program);
        const Ref<Globals> globals = make<Globals>(*code);
        setGlobal(*globals, "sc", make<ContextObject>(*Binding::current().contextType));
        setGlobal(*globals, "spark", make<ContextObject>(*Binding::current().sessionType));
        frames::predefine(Binding::current(), *globals);
        program->predefine(*globals);
        runtime.onStatement = [this](Span span) {
            if (isOwn(span)) {
                statement = span;
                if (cells.openings.erase(span) > 0) {
                    plotting::Easel::current().showAll();
                }
                if (recorder.detail == Detail::Records) {
                    recorder.statementBegan(span);
                }
            }
        };
        if (recorder.detail == Detail::Records || !cells.shownValues.empty()) {
            runtime.onValue = [this](Span span, const Value &value) { showValue(span, value); };
        }
        runModule(globals);
        if (cells.stop) {
            throw ProgramError(*cells.stop);
        }
    }

    void showValue(Span span, const Value &value) {
        if (value.isNone() || value.is(Kind::Unit)) {
            return;
        }
        const Language &language = settings.language;
        if (cells.shownValues.contains(span)) {
            Runtime::current().console.output(language.toRepr(value) + "\n");
        } else if (recorder.detail == Detail::Records && recorder.showsStatement(span) && isOwn(span) &&
                   !value.tryAs<SparkObject>()) {
            // Spark's own objects are left out: printing an RDD would give it an id.
            const Dialect &dialect = Binding::current().dialect;
            const RecordText text{language, dialect.isPython ? dialect.groupType : nullptr};
            recorder.driverEvent(
                {.kind = trace::DriverEvent::Kind::Value, .span = span, .text = text.text(value)});
        }
    }

    /// Runs one part of the run. The first failure is the one reported.
    void attempt(const std::function<void()> &part) {
        try {
            try {
                part();
            } catch (const std::bad_alloc &) {
                throw Stopped{Stopped::Reason::OutOfMemory};
            } catch (const FileError &error) {
                fail("IOException", fmt::format("{} could not be used. {}", error.path, error.detail));
            }
        } catch (ProgramError &error) {
            Runtime::current().locate(error);
            noteFailure(failureOf(error));
        } catch (const ProgramExit &exit) {
            status = exit.status;
        } catch (const Stopped &stopped) {
            noteStop(stopped.reason);
        }
    }

    void noteStop(Stopped::Reason reason) {
        if (reason == Stopped::Reason::OutOfMemory) {
            const Span at = Runtime::current().at;
            const bool isInCall = !recorder.operators.empty() && recorder.operators.back().span == at;
            noteFailure(
                failureOf(RunBudget::current().exceeded(at, isInCall ? recorder.operators.back().name : "")));
        } else if (reason == Stopped::Reason::OutOfSteps) {
            recorder.notice("slow preview", statement,
                            "This takes too long to preview. Run the program to see the rest.");
        } else {
            ended.outcome = Outcome::Cancelled;
            status = 1;
        }
    }

    void noteFailure(trace::Failure failure) {
        if (ended.failure) {
            return;
        }
        moveIntoProgram(failure);
        ended = {.outcome = Outcome::Failed, .failure = std::move(failure)};
        status = 1;
    }

    void finishPreview(Previews &previews) {
        // The driver's own code may fail only because it was given a sample, or no input to read.
        const bool isDoubtful = ended.failure && ended.failure->op < 0 &&
                                ended.failure->diagnostic.kind == Diagnostic::Kind::Mistake &&
                                (previews.isSampled() || ended.failure->diagnostic.name == "EOFError");
        if (isDoubtful) {
            ended = {};
        }
        attempt([&] { previews.finish(ended.failure); });
    }

    bool isOwn(Span span) const { return span.end <= request.text.size(); }

    /// A failure in an imported file is shown at the call that led there, and its message names the file.
    void moveIntoProgram(trace::Failure &failure) const {
        Diagnostic &diagnostic = failure.diagnostic;
        if (const std::optional<std::string> place =
                isOwn(diagnostic.span) ? std::nullopt : program->describeImported(diagnostic.span)) {
            diagnostic.message += fmt::format(" (in {})", *place);
            const bool hasCall = failure.op >= 0 && isOwn(recorder.operators[failure.op].span);
            diagnostic.span = hasCall ? recorder.operators[failure.op].span : statement;
        }
    }

    void forward(trace::Update update) {
        const auto intoProgram = [this](Span &span) { span = isOwn(span) ? span : statement; };
        std::visit(Overloaded{[&](trace::DriverEvent &event) { intoProgram(event.span); },
                              [&](trace::Put<trace::Operator> &put) { intoProgram(put.item.span); },
                              [&](Diagnostic &notice) { intoProgram(notice.span); },
                              [&](trace::Preview &preview) {
                                  if (preview.failure) {
                                      moveIntoProgram(*preview.failure);
                                  }
                              },
                              [](auto &) {}},
                   update);
        if (eventLog) {
            eventLog->add(update);
        }
        options.sink(std::move(update));
    }

    const RunRequest &request;
    const RunOptions &options;
    const bool isPreview;
    const trace::Luck luck;
    const SourceFile source;
    const std::unique_ptr<Program> program;
    Recorder recorder;
    Downloader downloader;
    const std::unique_ptr<Files> files;
    const Host host;
    const RunSettings settings;
    std::unique_ptr<ModuleCode> code;
    std::unique_ptr<EventLogFile> eventLog;
    NotebookCells cells;
    Span statement; ///< The latest one of the program's own file.
    trace::Ended ended;
    int status = 0;
};

} // namespace

int runProgram(const RunRequest &request, const RunOptions &options, const StopSignal &stop) {
    int status = 0;
    runOnLargeStack([&] { status = ProgramRun(request, options, stop).run(); });
    return status;
}

trace::Trace traceProgram(const RunRequest &request, const std::filesystem::path &workingFolder) {
    trace::Trace trace{.source = SourceFile(request.path, request.text)};
    const auto keep = [&](trace::Update update) { trace::apply(trace, std::move(update)); };
    runProgram(request, {.sink = keep, .traces = true, .workingFolder = workingFolder}, StopSignal());
    return trace;
}

} // namespace stagelight
