#include "ui/compare/Outline.h"

#include "engine/trace/Narration.h"
#include "engine/trace/Totals.h"
#include "ui/watch/drawing/Words.h"

#include <QStringList>

#include <algorithm>

namespace stagelight {
namespace {

using StepRole = trace::Step::Role;

/// Empty for a step that is only part of sending records on, or of taking them for rows.
QString nodeLabel(const trace::Trace &trace, const trace::Stage &stage, const trace::Step &step,
                  bool namesAction) {
    if (step.op < 0) {
        return {};
    }
    const trace::Operator &op = trace.operators[step.op];
    const QString name = words(trace::operatorName(op));
    const bool leadsToShuffle =
        stage.shuffle >= 0 && trace.shuffles[stage.shuffle].op == step.op && !step.yieldsOperator;
    if (leadsToShuffle && (step.role == StepRole::Prepare || step.role == StepRole::Combine)) {
        return step.role == StepRole::Prepare && (op.name == "groupBy" || op.name == "sortBy")
                   ? words("key by")
                   : QString();
    }
    if (step.role == StepRole::Result || step.role == StepRole::Sample) {
        const trace::Job::Purpose purpose = trace.jobs[stage.job].purpose;
        return purpose == trace::Job::Purpose::Broadcast       ? words("broadcast")
               : purpose == trace::Job::Purpose::SampleForSort ? words("{0}: sample", op.name)
               : purpose != trace::Job::Purpose::Action        ? words("{0}: count", op.name)
               : namesAction                                   ? name
                                                               : QString();
    }
    return op.name == "Scan RDD" && !step.inputs.empty() ? QString() : name;
}

RunOutline::Stage outlineOf(const trace::Trace &trace, const trace::Stage &stage, bool namesAction) {
    RunOutline::Stage outlined;
    for (int index = 0; index < std::ssize(stage.steps); ++index) {
        const trace::Step &step = stage.steps[index];
        const QString label = nodeLabel(trace, stage, step, namesAction);
        if (label.isEmpty()) {
            continue;
        }
        const bool continues = !outlined.nodes.empty() && outlined.nodes.back().label == label &&
                               stage.steps[outlined.nodes.back().place.step].op == step.op;
        RunOutline::Node &node = continues ? outlined.nodes.back() : outlined.nodes.emplace_back();
        node = {label, {index}, node.isCached || step.role == StepRole::ReadCache};
    }
    if (outlined.nodes.empty()) {
        outlined.nodes.push_back({words("stage {0}", std::int64_t{stage.sparkId})});
    }
    if (stage.shuffle >= 0) {
        outlined.shuffle = {static_cast<int>(stage.steps.size()) - 1};
    }
    return outlined;
}

/// The same for the rounds of a loop.
std::vector<std::pair<Span, StepRole>> signatureOf(const trace::Trace &trace, const trace::Stage &stage) {
    std::vector<std::pair<Span, StepRole>> signature;
    for (const trace::Step &step : stage.steps) {
        signature.emplace_back(step.op < 0 ? Span() : trace.operators[step.op].span, step.role);
    }
    return signature;
}

} // namespace

RunOutline::RunOutline(const trace::Trace &trace) {
    const bool namesAction = trace.results.size() > 1;
    std::map<std::vector<std::pair<Span, StepRole>>, int> known;
    std::map<int, int> writers; // The stage of the outline, by shuffle.
    for (int id = 0; id < std::ssize(trace.stages); ++id) {
        const trace::Stage &stage = trace.stages[id];
        if (stage.tasks.empty()) {
            continue;
        }
        const int next = static_cast<int>(stages.size());
        const int place =
            stage.steps.empty() ? next : known.try_emplace(signatureOf(trace, stage), next).first->second;
        if (place == next) {
            stages.push_back(outlineOf(trace, stage, namesAction));
        }
        Stage &outlined = stages[place];
        outlined.stages.push_back(id);
        for (Node &node : outlined.nodes) {
            node.place.records += node.place.step < 0 ? 0 : trace::recordsOut(trace, id, node.place.step);
        }
        for (const int parent : stage.parents) {
            const auto writer = writers.find(trace.stages[parent].shuffle);
            if (writer != writers.end() && writer->second < place && stages[writer->second].reader < 0) {
                stages[writer->second].reader = place;
            }
        }
        if (outlined.shuffle) {
            outlined.shuffle->records += trace::measure(trace, stage).recordsShuffled;
            writers[stage.shuffle] = place;
        }
    }
}

QString RunOutline::text() const {
    QString all;
    for (const Stage &stage : stages) {
        QStringList labels;
        std::ranges::transform(stage.nodes, std::back_inserter(labels), &Node::label);
        all += labels.join(" → ");
        if (stage.shuffle) {
            all += QString(" ⇒ %1").arg(words(trace::recordCount(stage.shuffle->records)));
        }
        all += &stage == &stages.back() ? "" : stage.reader == &stage - stages.data() + 1 ? " ⇒ " : "; ";
    }
    return all;
}

} // namespace stagelight
