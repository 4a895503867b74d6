#include "ui/compare/Outline.h"

#include "engine/trace/Narration.h"
#include "engine/trace/Totals.h"
#include "ui/watch/drawing/Words.h"

#include <algorithm>

namespace stagelight {
namespace {

using StepRole = trace::Step::Role;

/// Empty for a step that is only part of sending records on, or of turning them into rows.
QString nodeLabel(const trace::Trace &trace, const trace::Stage &stage, const trace::Step &step,
                  bool namesAction) {
    if (step.op < 0) {
        return {};
    }
    const trace::Operator &op = trace.operators[step.op];
    const QString name = words(trace::operatorName(op));
    if (!step.yieldsOperator && (step.role == StepRole::Prepare || step.role == StepRole::Combine)) {
        return step.role == StepRole::Prepare && (op.name == "groupBy" || op.name == "sortBy")
                   ? words("key by")
                   : QString();
    }
    if (step.role == StepRole::Result) {
        const trace::Job::Purpose purpose = trace.jobs[stage.job].purpose;
        return purpose == trace::Job::Purpose::Broadcast               ? words("broadcast")
               : namesAction || purpose != trace::Job::Purpose::Action ? name
                                                                       : QString();
    }
    return (op.name == "Scan RDD" || op.name == "rows") && !step.inputs.empty() ? QString() : name;
}

/// Whether the step's records come from `earlier`, through steps that have no node.
bool followsStep(const trace::Stage &stage, int step, int earlier) {
    return step == earlier ||
           (step > earlier && std::ranges::any_of(stage.steps[step].inputs, [&](int input) {
                return followsStep(stage, input, earlier);
            }));
}

/// A sort goes through its input once or twice to choose its bounds, which would repeat a stage.
bool onlyPreparesSort(const trace::Trace &trace, const trace::Stage &stage) {
    const trace::Job::Purpose purpose = trace.jobs[stage.job].purpose;
    return stage.shuffle < 0 &&
           (purpose == trace::Job::Purpose::CountForSort || purpose == trace::Job::Purpose::SampleForSort);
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
        if (continues) {
            outlined.nodes.back().place.step = index;
        } else {
            const bool startsBranch = !outlined.nodes.empty() && !trace.log &&
                                      !followsStep(stage, index, outlined.nodes.back().place.step);
            outlined.nodes.push_back({label, {index}, step.role == StepRole::ReadCache, startsBranch});
        }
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
    signature.reserve(stage.steps.size());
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
        if (stage.tasks.empty() || onlyPreparesSort(trace, stage)) {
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
        for (const Node &node : stage.nodes) {
            all += (&node == stage.nodes.data() ? "" : node.startsBranch ? " + " : " → ") + node.label;
        }
        if (stage.shuffle) {
            all += QString(" ⇒ %1").arg(words(trace::recordCount(stage.shuffle->records)));
        }
        all += &stage == &stages.back() ? "" : stage.reader == &stage - stages.data() + 1 ? " ⇒ " : "; ";
    }
    return all;
}

} // namespace stagelight
