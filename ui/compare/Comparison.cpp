#include "ui/compare/Comparison.h"

#include "engine/pipeline/Parallelism.h"
#include "engine/pipeline/Variations.h"
#include "ui/document/DiskFiles.h"
#include "ui/document/Languages.h"
#include "ui/document/RunProcess.h"
#include "ui/watch/drawing/Words.h"

#include <QDir>
#include <QPromise>
#include <QThreadPool>

namespace stagelight {
namespace {

QList<QDateTime> inputDatesOf(const trace::Trace &trace) {
    QList<QDateTime> dates;
    for (const std::string &path : trace.inputFiles) {
        dates << QFileInfo(QString::fromStdString(path)).lastModified();
    }
    return dates;
}

} // namespace

ComparedProgram ComparedProgram::fromFile(const QString &path) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    ProgramText read = readProgram(absolute);
    ComparedProgram program = fromRequest(
        {.path = absolute.toStdString(), .text = std::move(read.text), .language = read.language});
    program.currentText = [absolute]() -> std::optional<std::string> {
        try {
            return readProgram(absolute).text;
        } catch (const DiskError &) {
            return std::nullopt; // what was read earlier can still be compared
        }
    };
    return program;
}

ComparedProgram ComparedProgram::fromRequest(RunRequest request) {
    constexpr qsizetype longestTitle = 20;
    request.language = request.language.value_or(languageOf(request.path));
    const QString &marker = traitsOf(*request.language).commentStart;
    const QString start = QString::fromStdString(request.text.substr(0, 200));
    const QString first = start.section(u'\n', 0, 0).mid(marker.size()).trimmed();
    const bool isTitled = start.startsWith(marker + u' ') && start.section(u'\n', 1).startsWith(marker) &&
                          !first.isEmpty() && first.size() <= longestTitle && first.front().isLetter();
    return {.title = isTitled ? first : QFileInfo(QString::fromStdString(request.path)).fileName(),
            .request = std::move(request)};
}

Comparison::Comparison(QObject *parent) : QObject(parent) {
    connect(&judging, &QFutureWatcherBase::finished, this, [this] {
        if (std::exchange(isJudging, false)) {
            reached = judging.result();
            emit changed();
            emit finished();
        }
    });
}

Comparison::~Comparison() = default;

QString Comparison::nameOf(int column) const {
    return QString("%1 (%2)").arg(all.at(column).program.title, QString::number(column + 1));
}

void Comparison::setPrograms(std::vector<ComparedProgram> programs, CompareSettings settings) {
    all.clear();
    luck.reset();
    chosen = std::move(settings);

    add(std::move(programs));
}

void Comparison::add(std::vector<ComparedProgram> programs) {
    programs.resize(std::min<std::size_t>(programs.size(), mostPrograms - all.size()));
    for (ComparedProgram &program : programs) {
        prepare(all.emplace_back(Column{std::move(program)}));
    }
    restart();
}

void Comparison::remove(int column) {
    all.erase(all.begin() + column);
    restart();
}

void Comparison::setSettings(CompareSettings settings) {
    chosen = std::move(settings);
    run();
}

void Comparison::run() {

    std::ranges::for_each(all, [this](Column &column) { prepare(column); });
    restart();
}

void Comparison::prepare(Column &column) const {
    ComparedProgram &program = column.program;
    if (std::optional<std::string> text = program.currentText ? program.currentText() : std::nullopt) {
        program.request.text = std::move(*text);
    }
    column.trace = program.given;
    RunRequest &request = column.request = program.request;
    request.language = request.language.value_or(languageOf(request.path));
    if (program.given) {
        return;
    }
    request.mode = RunRequest::Mode::Rehearsal;
    request.judgesResults = true;
    std::string &text = request.text;
    if (chosen.withoutFilters) {
        applyEdits(text, pipeline::removeFilters(text, *request.language));
    }
    if (!chosen.input.isEmpty()) {
        applyEdits(text, pipeline::setInput(text, *request.language, chosen.input.toStdString()));
    }
    if (chosen.partitions > 0) {
        applyEdits(text, setShufflePartitions(text, *request.language, chosen.partitions));
        request.conf["spark.sql.shuffle.partitions"] = request.conf["spark.default.parallelism"] =
            std::to_string(chosen.partitions);
    }
    if (chosen.cores > 0) {
        applyEdits(text, setCores(text, *request.language, chosen.cores));
        request.conf["spark.master"] = "local[" + std::to_string(chosen.cores) + "]";
    }
}

void Comparison::restart() {
    process.reset();
    isJudging = false;
    reached.reset();
    runNext();
}

void Comparison::cancel() {
    if (isBusy()) {
        process.reset();
        running = -1;
        isJudging = false;
        emit changed();
        emit finished();
    }
}

void Comparison::runNext() {
    const auto next = std::ranges::find(all, nullptr, &Column::trace);
    running = next == all.end() ? -1 : static_cast<int>(next - all.begin());
    if (running < 0) {
        startJudging();
    } else {
        next->request.luck = luck;
        const QString own = QFileInfo(QString::fromStdString(next->request.path)).absolutePath();
        process = std::make_unique<RunProcess>(next->request, workingFolder.isEmpty() ? own : workingFolder);
        connect(process.get(), &RunProcess::changed, this, [this] {
            if (process->isAsking()) {
                process->answer(std::nullopt);
            }
            process->answerFetch({}); // only Run asks for consent; a cached copy needs none
        });
        connect(process.get(), &RunProcess::finished, this, [this] {
            all[running].trace = process->trace();
            all[running].inputDates = inputDatesOf(*process->trace());
            luck = luck.value_or(process->trace()->luck);
            process.release()->deleteLater(); // it is sending the signal that led here
            runNext();
        });
    }
    emit changed();
}

void Comparison::startJudging() {
    if (all.size() < 2) {
        return;
    }
    std::vector<trace::Contender> contenders;
    contenders.reserve(all.size());
    for (int column = 0; column < count(); ++column) {
        contenders.push_back({nameOf(column).toStdString(), all[column].trace});
    }
    // Matching a few hundred thousand rows seven times over would hold the window up.
    const auto promise = std::make_shared<QPromise<trace::Verdict>>();
    promise->start();
    isJudging = true;
    judging.setFuture(promise->future());
    QThreadPool::globalInstance()->start([promise, contenders = std::move(contenders)] {
        promise->addResult(trace::judge(contenders));
        promise->finish();
    });
}

bool Comparison::isStale() const {
    return std::ranges::any_of(all, [&](const Column &column) {
        const ComparedProgram &program = column.program;
        return column.trace && !program.given &&
               ((program.currentText &&
                 program.currentText().value_or(program.request.text) != program.request.text) ||
                inputDatesOf(*column.trace) != column.inputDates);
    });
}

QStringList Comparison::findings() const {
    QStringList sentences;
    if (reached) {
        std::ranges::transform(reached->findings, std::back_inserter(sentences),
                               [](const trace::Phrase &phrase) { return words(phrase); });
    }
    for (int column = 0; column < count(); ++column) {
        const RunRequest &request = all[column].request;
        if (all[column].program.given && chosen != CompareSettings()) {
            sentences << tr("%1 is an earlier run, which the settings do not change.").arg(nameOf(column));
        } else if (!chosen.input.isEmpty() && !pipeline::firstInput(request.text, *request.language)) {
            sentences << tr("%1 has Spark read no file, so its input is its own.").arg(nameOf(column));
        }
    }
    return sentences;
}

} // namespace stagelight
