#include "ui/window/ChartExhibit.h"

#include "engine/trace/Csv.h"
#include "ui/chart/ChartPage.h"
#include "ui/chart/FigureFile.h"
#include "ui/window/Workspace.h"

#include <QCoreApplication>

namespace stagelight {
namespace {

struct ChartExportWords {
    Q_DECLARE_TR_FUNCTIONS(ChartExportWords)
};

QString nameIn(const SourceFile &program, const ChartSubject &subject) {
    return subject.name(program.locate(subject.span.begin).line);
}

const ChartSubject &numberedSubject(const SourceFile &program, const std::vector<ChartSubject> &subjects,
                                    int number) {
    if (number >= 1 && number <= std::ssize(subjects)) {
        return subjects[number - 1];
    }
    constexpr int mostListed = 40;
    QString complaint =
        ChartExportWords::tr("There is no result %1. The program has %2:").arg(number).arg(subjects.size());
    for (int index = 0; index < std::min<qsizetype>(std::ssize(subjects), mostListed); ++index) {
        complaint += QString("\n  %1  %2").arg(index + 1).arg(nameIn(program, subjects[index]));
    }
    throw WrongExportOption(complaint.toStdString());
}

Chart commandedChart(const ExportSource &source) {
    const ExportOptions &options = source.options;
    const bool isAltered = !options.kind.empty() || !options.settings.empty();
    std::vector<ChartSubject> subjects = chartSubjects(source.trace);
    if (subjects.empty()) {
        return {};
    }
    if (isAltered && !options.result && subjects.front().result) {
        std::erase_if(subjects, [](const ChartSubject &each) { return !each.result; });
    }
    const SourceFile &program = source.trace->source;
    const trace::ChartComments comments(program.text(), source.language, actionSpans(subjects));
    const ChartSubject &subject = options.result ? numberedSubject(program, subjects, *options.result)
                                                 : subjects[likeliestSubject(subjects, comments)];
    if (subject.figure && isAltered) {
        throw WrongExportOption(
            ChartExportWords::tr(
                "“%1” is drawn by the program's own code, so --kind and --chart cannot change it.")
                .arg(nameIn(program, subject))
                .toStdString());
    }
    const trace::ReadSettings saved = comments.settingsOf(subject.span).value_or(trace::ReadSettings());
    if (subject.result && saved.error) {
        throw std::runtime_error(
            QString::fromStdString(saved.error->describe(program)).trimmed().toStdString());
    }
    const trace::ReadSettings asked = trace::readChartSettings(writeChartSettings(saved.settings) + ' ' +
                                                               options.kind + ' ' + options.settings);
    if (asked.error) {
        throw WrongExportOption(asked.error->message);
    }
    Chart chart = makeChart(subject, asked.settings);
    if (chart.plan && !chart.plan->problem.empty()) {
        throw std::runtime_error(nameIn(program, subject).toStdString() + ": " + chart.plan->problem);
    }
    return chart;
}

bool startsWithRows(const trace::Table &whole, const trace::Table &kept) {
    const auto isSame = [](const auto &row, const auto &other) {
        return std::ranges::equal(row, other, {}, &trace::Cell::text, &trace::Cell::text);
    };
    return whole.rowCount == kept.rowCount &&
           std::ranges::mismatch(kept.rows, whole.rows, isSame).in1 == kept.rows.end();
}

/// A run keeps only the first rows of a long result, so the program is run again for the rest.
QByteArray wholeCsv(const ExportSource &source, Chart chart) {
    const trace::Table &kept = *chart.table;
    const auto &results = source.trace->results;
    const auto result =
        std::ranges::find(results, &kept, [](const trace::Result &each) { return &each.table; });
    if (result == results.end() || !source.request || kept.rowCount == std::ssize(kept.rows) ||
        kept.rowCount > trace::mostCsvRows) {
        return chart.csv();
    }
    RunRequest request = *source.request;
    request.mode = RunRequest::Mode::Rehearsal;
    request.luck = source.trace->luck;
    request.conf[trace::wholeResultKey] = std::to_string(result->op);
    const std::shared_ptr<const trace::Trace> again = source.run(request);
    const auto whole = std::ranges::find(again->results, result->op, &trace::Result::op);
    if (whole == again->results.end() || !startsWithRows(whole->table, kept)) {
        throw std::runtime_error(
            ChartExportWords::tr(
                "The program was run again for the rest of its rows, but that run stopped or "
                "gave others. Write them with saveAsTextFile or write.csv.")
                .toStdString());
    }
    chart.table = {again, &whole->table};
    return chart.csv();
}

} // namespace

Exhibit chartExhibit(const ExportSource &source) {
    const Chart chart = source.window ? source.window->chartPage().chart() : commandedChart(source);
    if (!chart.figure) {
        return {};
    }
    return {figurePicture(*chart.figure), {{"csv", [source, chart] { return wholeCsv(source, chart); }}}};
}

} // namespace stagelight
