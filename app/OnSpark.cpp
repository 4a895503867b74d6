#include "app/OnSpark.h"

#include "app/ProcessTree.h"
#include "engine/eval/RunBudget.h"
#include "engine/eventlog/LogError.h"
#include "engine/eventlog/LogReader.h"
#include "engine/host/Paths.h"
#include "engine/submit/Refusal.h"
#include "engine/submit/SparkErrors.h"
#include "engine/submit/Submission.h"
#include "ui/spark/Installation.h"

#include <QCoreApplication>
#include <QDir>
#include <QTemporaryDir>

#include <set>

namespace stagelight {
namespace {

namespace fs = std::filesystem;
using Outcome = trace::Trace::Outcome;

eventlog::Millis millisNow() {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now())
        .time_since_epoch()
        .count();
}

/// One run of a program on Spark, from its text to the Ended update.
class SparkRun {
public:
    SparkRun(RunRequest request, const RunOptions &options, const StopSignal &stop)
        : request(std::move(request)), options(options), stop(stop),
          sparkSubmit(QString::fromStdString(this->request.sparkSubmit)),
          scratch(QDir::temp().filePath("stagelight-spark-XXXXXX")),
          logFolder(pathFromText(scratch.filePath("events").toStdString())) {}

    int run() {
        trace::Ended ended;
        int status = 1;
        try {
            prepare();
            status = compileAndSubmit();
            if (status != 0) {
                ended.failure = {submit::diagnoseFailure(report, program, submission.copyName, status)};
            }
        } catch (const submit::Refusal &refusal) {
            ended.failure = {refusal.diagnostic};
        } catch (const fs::filesystem_error &error) {
            ended.failure = {submit::Refusal({}, error.what()).diagnostic};
        } catch (const Stopped &) {
            ended.outcome = Outcome::Cancelled;
        }
        ended.outcome = ended.failure ? Outcome::Failed : ended.outcome;
        ended.duration = std::max((millisNow() - startedAt) * 1000, reader ? reader->duration() : 0);
        scratch.remove(); // The window may end this process as soon as it hears of the end.
        options.sink(std::move(ended));
        return status;
    }

private:
    void prepare() {
        options.sink(trace::LogOrigin{.ranFromHere = true});
        if (!scratch.isValid()) {
            throw submit::Refusal({},
                                  "no scratch folder could be made: " + scratch.errorString().toStdString());
        }
        if (options.traces) {
            fs::create_directory(logFolder);
            request.conf["spark.eventLog.enabled"] = "true";
            request.conf["spark.eventLog.dir"] = "file:" + textOfPath(logFolder);
            request.conf["spark.eventLog.buffer.kb"] = "1"; // Tasks would wait in it until their stage ends.
            request.conf["spark.eventLog.compress"] = "false";
            request.conf["spark.eventLog.rolling.enabled"] = "false";
        }
        submission = submit::prepareSubmission(request, fs::current_path(), logFolder.parent_path(), stop);
        program = SourceFile(submission.copyName, request.text);
        std::ranges::for_each(submission.notices, options.sink);
        startedAt = millisNow();
        if (options.traces) {
            reader.emplace(options.sink, eventlog::LogReader::Submitted{program, startedAt});
        }
        errorFile.setFileName(submission.errorFile);
    }

    int compileAndSubmit() {
        int count = 1;
        std::string name = "stagelight";
        std::array<char *, 2> arguments{name.data(), nullptr};
        const QCoreApplication application(count, arguments.data());
        if (!submission.compilerArguments.empty()) {
            if (const int status = execute(sparkClassBeside(sparkSubmit), submission.compilerArguments, true);
                status != 0) {
                return status;
            }
        }
        const int status = execute(sparkSubmit, submission.submitArguments, false);
        if (reader && status == 0 && !reader->hasEvents()) {
            notice("Spark wrote no event log where it was asked to, so only the output is shown.");
        }
        return status;
    }

    QProcessEnvironment environment() const {
        QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
        const auto prepend = [&](const QString &name, const QString &value, QChar separator) {
            variables.insert(name,
                             variables.contains(name) ? value + separator + variables.value(name) : value);
        };
        // A conda or pip installation keeps its Java and Python beside spark-submit.
        prepend("PATH", QFileInfo(sparkSubmit).absolutePath(), QDir::listSeparator());
        prepend("PYTHONPATH", QFileInfo(QString::fromStdString(request.path)).absolutePath(),
                QDir::listSeparator());
        prepend("SPARK_SUBMIT_OPTS", "-Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8", u' ');
        variables.insert("PYTHONUTF8", "1");
        variables.insert("PYTHONDONTWRITEBYTECODE", "1");
        return variables;
    }

    int execute(const QString &command, const std::vector<std::string> &arguments, bool isCompiler) {
        stop.check();
        ProcessTree process;
        QStringList list;
        std::ranges::transform(arguments, std::back_inserter(list), QString::fromStdString);
        process.setProcessEnvironment(environment());
        process.setWorkingDirectory(QString::fromStdString(textOfPath(submission.workingFolder)));
        if (options.traces) {
            process.setStandardInputFile(QProcess::nullDevice());
        } else {
            process.setInputChannelMode(QProcess::ForwardedInputChannel);
        }
        process.start(command, list);
        if (!process.waitForStarted(-1)) {
            throw submit::Refusal(
                {}, QString("%1 could not be started: %2").arg(command, process.errorString()).toStdString());
        }
        for (bool isOver = false; !isOver;) {
            process.waitForFinished(100);
            if (reasonToStop(stop) != Stopped::Reason::None) {
                process.stop();
            }
            isOver = process.state() == QProcess::NotRunning;
            followLogs(isOver);
            addSparkWords(process.readAllStandardError().toStdString());
            const std::string output = process.readAllStandardOutput().toStdString();
            isCompiler ? addSparkWords(output) : addPrinted(output, options.console.output, isOver);
            if (errorFile.isOpen() ||
                (!submission.errorFile.empty() && errorFile.open(QIODevice::ReadOnly))) {
                const std::string errors = errorFile.readAll().toStdString();
                addToReport(errors);
                addPrinted(errors, options.console.error, isOver);
            }
            std::fflush(stdout);
        }
        stop.check();
        return process.exitStatus() == QProcess::NormalExit ? process.exitCode() : 1;
    }

    /// A program that stops its context and starts another leaves a log for each.
    void followLogs(bool isOver) {
        try {
            for (const fs::path &log : reader ? contentsOf(logFolder) : std::vector<fs::path>()) {
                const fs::path application = log.extension() == ".inprogress" ? log.stem() : log.filename();
                if (!isHidden(log.filename()) && !logsOpened.contains(application)) {
                    reader->readMore();
                    reader->open(log); // If Spark has just renamed it, it is found again under its new name.
                    logsOpened.insert(application);
                }
            }
            if (reader) {
                reader->readMore();
                if (isOver) {
                    reader->close();
                }
            }
        } catch (const eventlog::LogError &error) {
            if (reader->hasEvents()) {
                notice(error.what());
            }
        }
    }

    void addPrinted(const std::string &text, const std::function<void(std::string_view)> &write,
                    bool isOver) {
        constexpr std::size_t mostKept = 16 << 20;
        write(text);
        if (!options.traces || printed > mostKept) {
            return;
        }
        // Whole lines, so that no character is cut in two.
        unfinishedLine += text;
        printed += text.size();
        const std::size_t size = isOver ? unfinishedLine.size() : unfinishedLine.rfind('\n') + 1;
        if (size > 0) {
            options.sink(trace::DriverEvent{.kind = trace::DriverEvent::Kind::Printed,
                                            .text = unfinishedLine.substr(0, size)});
            unfinishedLine.erase(0, size);
        }
        if (printed > mostKept) {
            notice("Only the first 16 MB of the output are kept.");
        }
    }

    void addSparkWords(const std::string &text) {
        options.console.error(text);
        addToReport(text);
        if (options.traces && text.find("has not accepted any resources") != std::string::npos &&
            !std::exchange(toldOfWaiting, true)) {
            notice("The master has had no free executor for this program so far.");
        }
    }

    void addToReport(const std::string &text) {
        constexpr std::size_t mostKept = 1 << 20;
        report += text;
        report.erase(0, report.size() - std::min(report.size(), mostKept));
    }

    void notice(std::string message) const {
        options.sink(Diagnostic{.kind = Diagnostic::Kind::Notice, .message = std::move(message)});
    }

    RunRequest request;
    const RunOptions &options;
    const StopSignal &stop;
    const QString sparkSubmit;
    QTemporaryDir scratch;
    const fs::path logFolder;
    submit::Submission submission;
    SourceFile program;
    eventlog::Millis startedAt = millisNow();
    std::optional<eventlog::LogReader> reader;
    std::set<fs::path> logsOpened;
    QFile errorFile;
    std::string report; ///< The end of all that went to standard error.
    std::string unfinishedLine;
    std::size_t printed = 0;
    bool toldOfWaiting = false;
};

} // namespace

int traceSpark(const RunRequest &request, const RunOptions &options, StopSignal &stop) {
    if (request.runner == RunRequest::Runner::Spark) {
        return SparkRun(request, options, stop).run();
    }
    const auto sendAtOnce = [&] {
        std::fflush(stdout);
        return reasonToStop(stop) != Stopped::Reason::None;
    };
    eventlog::readEventLog(pathFromText(request.path), options.sink, request.mode == RunRequest::Mode::Run,
                           sendAtOnce);
    return 0;
}

} // namespace stagelight
