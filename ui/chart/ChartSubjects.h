#pragma once

#include "engine/trace/ChartComments.h"
#include "engine/trace/ChartPlan.h"

#include <QString>

#include <memory>

namespace stagelight {

/// Something of a run that can be shown as a chart: an action's result, or a figure that the program drew.
/// It keeps the trace alive.
struct ChartSubject {
    std::shared_ptr<const trace::Result> result;
    std::shared_ptr<const trace::Figure> figure;
    Span span; ///< Of its call, in the text that ran.
    QString title;
    int round = 1; ///< A call in a loop makes several.

    /// As a list has it, given the line that its call is on.
    QString name(int line) const;
};

/// In the order of the program, results before figures.
std::vector<ChartSubject> chartSubjects(const std::shared_ptr<const trace::Trace> &trace);
/// The spans of those that are results.
std::vector<Span> actionSpans(const std::vector<ChartSubject> &subjects);
/// The last figure; else the last result with a comment; else the last with numbers in several rows. There
/// must be one.
std::size_t likeliestSubject(const std::vector<ChartSubject> &subjects, const trace::ChartComments &comments);

/// A subject as it is shown and exported.
struct Chart {
    std::shared_ptr<const trace::Figure> figure;
    std::shared_ptr<const trace::Table> table;
    std::optional<trace::ChartPlan> plan; ///< None for the program's own figure.

    /// Every row of the table. Throws std::runtime_error if the run kept only some.
    QByteArray csv() const;
};

Chart makeChart(const ChartSubject &subject, const trace::ChartSettings &settings);

} // namespace stagelight
