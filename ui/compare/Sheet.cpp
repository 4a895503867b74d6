#include "ui/compare/Sheet.h"

#include "engine/trace/EventLog.h"
#include "engine/trace/Totals.h"
#include "ui/compare/KeyCode.h"
#include "ui/document/Languages.h"
#include "ui/watch/drawing/Words.h"

#include <QRegularExpression>

#include <algorithm>

namespace stagelight {
namespace {

using SheetColumn = CompareSheet::Column;

QString kindOf(const SheetColumn &column) {
    const QString &language = traitsOf(column.language).name;
    if (column.trace && column.trace->log) {
        const trace::LogOrigin &log = *column.trace->log;
        return trace::isOwnLog(log) ? words("Stagelight's log") : words("Apache Spark {0}", log.sparkVersion);
    }
    if (!column.trace || column.trace->operators.empty()) {
        return language;
    }
    static const QRegularExpression query(R"(\.sql\s*\(|%sql\b)");
    static const QRegularExpression typed(R"(\.as\[|\.toDS\b|\.createDataset\b|\bread\s*\.textFile\b)");
    const QString text = QString::fromStdString(column.text);
    const char *api = column.trace->queries.empty() ? (text.contains("TypedPipe") ? "Scalding" : "RDD")
                      : text.contains(query)        ? "SQL"
                      : text.contains(typed)        ? "Dataset"
                                                    : "DataFrame";
    return QString("%1 · %2").arg(api, language);
}

SheetColumn columnOf(const Comparison &comparison, int index) {
    const Comparison::Column &source = comparison.columns()[index];
    SheetColumn column{.title = source.program.title,
                       .path = QString::fromStdString(source.request.path),
                       .text = source.trace ? source.trace->source.text() : source.request.text,
                       .language = *source.request.language,
                       .trace = source.trace};

    column.kind = kindOf(column);
    if (!source.trace) {
        column.state = index == comparison.runningColumn() ? words("Running…")
                       : comparison.isBusy()               ? words("Waiting its turn")
                                                           : words("Not run");
        return column;
    }
    const trace::Trace &trace = *source.trace;
    column.outline = RunOutline(trace);
    column.measures = trace::measure(trace);
    column.hasFailed = trace.failure.has_value();
    if (comparison.verdict()) {
        column.result = comparison.verdict()->entries[index];
    }
    if (trace.failure) {
        const Diagnostic &error = trace.failure->diagnostic;
        column.state = words("Line {0}: {1}", std::int64_t{trace.source.locate(error.span.begin).line},
                             trace::shortened(error.message, 200));
    } else if (comparison.verdict() && !column.result.isJudged) {
        column.state = words("No result");
    }
    return column;
}

std::vector<CompareSheet::Stop> stopsThrough(const std::vector<SheetColumn> &columns) {
    std::vector<std::pair<int, bool>> stages; // The most nodes, and whether any shuffles.
    for (const SheetColumn &column : columns) {
        stages.resize(std::max(stages.size(), column.outline.stages.size()));
        for (std::size_t index = 0; index < column.outline.stages.size(); ++index) {
            const RunOutline::Stage &stage = column.outline.stages[index];
            stages[index] = {std::max(stages[index].first, static_cast<int>(stage.nodes.size())),
                             stages[index].second || stage.shuffle};
        }
    }
    std::vector<CompareSheet::Stop> stops;
    for (int stage = 0; stage < std::ssize(stages); ++stage) {
        for (int node = 0; node < stages[stage].first; ++node) {
            stops.push_back({stage, node});
        }
        if (stages[stage].second) {
            stops.push_back({stage, stages[stage].first, true});
        }
    }
    return stops;
}

CompareSheet::Tone toneOf(trace::Verdict::Kind kind) {
    return kind == trace::Verdict::Kind::Agree    ? CompareSheet::Tone::Good
           : kind == trace::Verdict::Kind::Differ ? CompareSheet::Tone::Bad
                                                  : CompareSheet::Tone::Doubtful;
}

} // namespace

CompareSheet::CompareSheet(const Comparison &comparison) {
    for (int index = 0; index < comparison.count(); ++index) {
        const trace::Measures &own = columns.emplace_back(columnOf(comparison, index)).measures;
        for (const auto measure :
             {&trace::Measures::jobs, &trace::Measures::stages, &trace::Measures::tasks,
              &trace::Measures::recordsShuffled, &trace::Measures::bytesShuffled, &trace::Measures::time}) {
            most.*measure = std::max(most.*measure, own.*measure);
        }
    }
    chooseKeyCode(columns);
    stops = stopsThrough(columns);
    if (comparison.verdict()) {
        isDecided = comparison.verdict()->kind != trace::Verdict::Kind::Undecided;
        tone = toneOf(comparison.verdict()->kind);
        headline = words(comparison.verdict()->headline);
        findings = comparison.findings().join(u' ');
    } else if (const int running = comparison.runningColumn(); running >= 0) {
        headline = words("Running {0}…", comparison.nameOf(running).toStdString());
        findings = words("They run one at a time, so that their times can be compared.");
    } else if (comparison.isBusy()) {
        headline = words("Comparing the results…");
        findings = words("Every row counts, not only those that were printed.");
    } else {
        headline =
            columns.size() < 2 ? words("Add another program to compare this one with.") : words("Cancelled.");
        findings =
            columns.size() < 2 ? words("Up to seven fit side by side.") : words("Run all starts again.");
    }
}

std::optional<CompareSheet::Stop> CompareSheet::stopOf(const Column &column, Stop stop) {
    const std::vector<RunOutline::Stage> &stages = column.outline.stages;
    if (stages.empty()) {
        return std::nullopt;
    }
    const bool isOver = stop.stage >= std::ssize(stages);
    const int stage = isOver ? static_cast<int>(stages.size()) - 1 : stop.stage;
    const int last = static_cast<int>(stages[stage].nodes.size()) - 1;
    return Stop{stage, isOver ? last : std::min(stop.node, last),
                (isOver || stop.isShuffle) && stages[stage].shuffle};
}

const RunOutline::Place &CompareSheet::placeOf(const Column &column, Stop own) {
    const RunOutline::Stage &stage = column.outline.stages[own.stage];
    return own.isShuffle ? *stage.shuffle : stage.nodes[own.node].place;
}

QString CompareSheet::narrate(Stop stop) const {
    // Columns that are at the same thing with as many records are told of together.
    std::vector<std::pair<QString, std::vector<trace::Phrase>>> groups;
    for (std::int64_t index = 0; index < std::ssize(columns); ++index) {
        const Column &column = columns[index];
        const std::optional<Stop> own = stopOf(column, stop);
        if (!own || own->stage != stop.stage || own->isShuffle != stop.isShuffle ||
            (!stop.isShuffle && own->node != stop.node) || (column.trace->log && !stop.isShuffle)) {
            continue;
        }
        const trace::Phrase records = trace::recordCount(placeOf(column, *own).records);
        const QString what =
            stop.isShuffle
                ? words("the shuffle carries {0}", records)
                : words("{0} gives {1}",
                        column.outline.stages[own->stage].nodes[own->node].label.toStdString(), records);
        auto group = std::ranges::find(groups, what, [](const auto &each) { return each.first; });
        (group == groups.end() ? groups.emplace_back(what, std::vector<trace::Phrase>()) : *group)
            .second.emplace_back(index + 1);
    }
    QStringList sentences;
    for (const auto &[what, numbers] : groups) {
        sentences << (numbers.size() == columns.size()
                          ? words("In every one, {0}.", what.toStdString())
                          : words("In {0}, {1}.", trace::listed(numbers), what.toStdString()));
    }
    return sentences.join(u' ');
}

QString resultText(const CompareSheet::Column &column, std::size_t rows) {
    const trace::Verdict::Entry &result = column.result;
    if (!result.isJudged) {
        return column.state;
    }
    QStringList labels;
    for (const trace::Row &row :
         std::span(result.leadingRows).first(std::min(rows, result.leadingRows.size()))) {
        labels << QString::fromStdString(trace::rowLabel(row));
    }
    return result.rowCount == 0 ? words("No rows")
           : labels.size() == result.rowCount
               ? labels.join(", ")
               : words("{0} and {1} more", labels.join(", ").toStdString(), result.rowCount - labels.size());
}

} // namespace stagelight
