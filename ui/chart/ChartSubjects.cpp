#include "ui/chart/ChartSubjects.h"

#include "engine/trace/Csv.h"
#include "engine/trace/FigureTable.h"
#include "engine/trace/ResultFigure.h"
#include "ui/chart/drawing/ChartStyle.h"

#include <map>

namespace stagelight {

QString ChartSubject::name(int line) const {
    const QString placed = ChartWords::tr("%1, line %2").arg(title, QString::number(line));
    return round > 1 ? placed + QString(" (%1)").arg(round) : placed;
}

std::vector<ChartSubject> chartSubjects(const std::shared_ptr<const trace::Trace> &trace) {
    std::vector<ChartSubject> subjects;
    std::map<Span, int> rounds;
    const auto add = [&](ChartSubject subject) {
        subject.round = ++rounds[subject.span];
        subjects.push_back(std::move(subject));
    };
    for (const trace::Result &result : trace->results) {
        const trace::Operator &action = trace->operators.at(result.op);
        add({.result = {trace, &result}, .span = action.span, .title = chartText(action.name)});
    }
    rounds.clear();
    for (const trace::Figure &figure : trace->figures) {
        constexpr qsizetype longestName = 32;
        const QString title = chartText(trace::titleOf(figure)).simplified();
        const QString brief =
            title.size() > longestName ? title.left(longestName - 1).trimmed() + u'…' : title;
        add({.figure = {trace, &figure},
             .span = figure.span,
             .title = title.isEmpty() ? ChartWords::tr("Figure") : brief});
    }
    return subjects;
}

std::vector<Span> actionSpans(const std::vector<ChartSubject> &subjects) {
    std::vector<Span> spans;
    for (const ChartSubject &subject : subjects) {
        if (subject.result) {
            spans.push_back(subject.span);
        }
    }
    return spans;
}

std::size_t likeliestSubject(const std::vector<ChartSubject> &subjects,
                             const trace::ChartComments &comments) {
    const auto appeal = [&](const ChartSubject &subject) {
        if (subject.figure || comments.settingsOf(subject.span)) {
            return subject.figure ? 5 : 4;
        }
        const auto &rows = subject.result->table.rows;
        const bool hasNumbers = !rows.empty() && std::ranges::count(rows.back(), trace::Cell::Kind::Number,
                                                                    &trace::Cell::kind) > 0;
        return (rows.size() > 1 ? 2 : 0) + (hasNumbers ? 1 : 0);
    };
    return subjects.rend() - std::ranges::max_element(subjects.rbegin(), subjects.rend(), {}, appeal) - 1;
}

QByteArray Chart::csv() const {
    if (table->rowCount > std::ssize(table->rows)) {
        throw std::runtime_error(
            ChartWords::tr("The result has %1 rows, which is too much for a spreadsheet. "
                           "Write all of it with saveAsTextFile or write.csv.")
                .arg(fullNumber(static_cast<double>(table->rowCount)))
                .toStdString());
    }
    return QByteArray::fromStdString(trace::toCsv(*table));
}

Chart makeChart(const ChartSubject &subject, const trace::ChartSettings &settings) {
    if (subject.figure) {
        return {subject.figure, std::make_shared<trace::Table>(trace::tableOf(*subject.figure)),
                std::nullopt};
    }
    trace::ChartPlan plan = trace::planChart(*subject.result, settings);
    return {std::make_shared<trace::Figure>(trace::figureOf(*subject.result, plan)),
            {subject.result, &subject.result->table},
            plan};
}

} // namespace stagelight
