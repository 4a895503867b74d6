#include "ui/build/BlockFacts.h"

#include "engine/pipeline/Program.h"
#include "engine/trace/Advice.h"
#include "ui/theme/Phrases.h"

#include <QCoreApplication>
#include <QLocale>

#include <map>

namespace stagelight {
namespace {

class Captions {
    Q_DECLARE_TR_FUNCTIONS(Captions)

public:
    static QString of(const pipeline::Block &block, const trace::Preview &preview, bool repeats) {
        if (preview.failure) {
            return tr("no preview until the mistake is fixed");
        }
        const bool isOneValue = block.gives == pipeline::Holder::Nothing && preview.count <= 1;
        const QString what = isOneValue           ? (preview.count == 0 ? tr("empty result") : tr("result"))
                             : preview.count == 1 ? tr("1 record")
                                                  : tr("%1 records").arg(QLocale().toString(preview.count));
        if (block.gives == pipeline::Holder::Parts) {
            return (preview.sampled ? tr("%1 in part 1 · sample") : tr("%1 in part 1 · preview")).arg(what);
        }
        // Inside a block there is no room for both "sample preview" and the round.
        const QString label = !preview.sampled ? tr("preview")
                              : repeats        ? tr("sample")
                                               : tr("sample preview");
        return (repeats ? tr("%1 · %2, round 1") : tr("%1 · %2")).arg(what, label);
    }

    static QString missing() { return tr("the preview did not get this far"); }

    static QString place(const Problem &problem) {
        if (problem.partition < 0) {
            return {};
        }
        return problem.record ? tr("Record %1 in partition %2")
                                    .arg(toQString(*problem.record), QString::number(problem.partition))
                              : tr("In partition %1").arg(problem.partition);
    }
};

/// These return the RDD that they are called on, so the trace has no operator for them.
bool passesItsInputOn(const pipeline::Block &block) {
    const std::string_view operation = block.type ? block.type->operation : "";
    return operation == "cache" || operation == "persist" || operation == "unpersist" ||
           operation == "setName";
}

void addPreview(const pipeline::Pipeline &pipeline, const trace::Trace &preview, const SpanMapping &mapping,
                std::vector<BlockFacts> &facts) {
    std::map<Span, std::vector<int>> rounds;
    for (int op = 0; op < std::ssize(preview.operators); ++op) {
        rounds[preview.operators[op].span].push_back(op);
    }
    std::map<Span, const std::vector<int> *> roundsNow;
    for (const auto &[span, operators] : rounds) {
        if (const auto now = mapping(span)) {
            roundsNow[*now] = &operators;
        }
    }
    std::map<int, const trace::Preview *> results;
    for (const trace::Preview &result : preview.previews) {
        results[result.op] = &result;
    }

    const bool isOfThisText = preview.source.text() == pipeline.program->source.text();
    for (std::size_t i = 0; i < facts.size(); ++i) {
        const pipeline::Block &block = pipeline.blocks[i];
        if (block.hasPreview() && isOfThisText) {
            facts[i].caption = Captions::missing();
        }
        const auto found = roundsNow.find(block.span);
        if (found == roundsNow.end()) {
            if (passesItsInputOn(block)) {
                facts[i] = facts[block.inputs.front().block];
                facts[i].wide.assign(block.inputs.size(), false);
            }
            continue;
        }
        const int first = found->second->front();
        const trace::Operator &op = preview.operators[first];
        facts[i].partitions = op.partitions;
        for (std::size_t input = 0; input < std::min(op.inputs.size(), block.inputs.size()); ++input) {
            facts[i].wide[input] = op.inputs[input].wide;
        }
        if (const auto result = results.find(first); result != results.end()) {
            facts[i].caption = Captions::of(block, *result->second, found->second->size() > 1);
            for (const trace::Record &record : result->second->records) {
                facts[i].chips.push_back({toQString(record.label), record.subject});
            }
        }
    }
}

} // namespace

PipelineFacts gatherFacts(const pipeline::Pipeline &pipeline, const trace::Trace *preview,
                          const SpanMapping &mapping, const std::optional<Problem> &problem) {
    PipelineFacts facts;
    for (const pipeline::Block &block : pipeline.blocks) {
        facts.blocks.push_back(
            {.wide = std::vector(block.inputs.size(), block.type && block.type->shuffles)});
    }
    if (preview) {
        facts.colours = KeyColours(*preview);
        addPreview(pipeline, *preview, mapping, facts.blocks);
    }
    if (problem && problem->origin != Problem::Origin::Parser) {
        if (const int block = pipeline.blockAt(problem->call.value_or(problem->diagnostic.span));
            block >= 0) {
            facts.blocks[block].problem = problem;
        }
    }
    return facts;
}

void pinAdvice(const pipeline::Pipeline &pipeline, const trace::Trace &run, const SpanMapping &mapping,
               PipelineFacts &facts) {
    for (const trace::Advice &advice : trace::adviceFor(run)) {
        const std::optional<Span> call = mapping(run.operators[advice.op].span);
        if (const int block = call ? pipeline.blockAt(*call) : -1; block >= 0) {
            facts.blocks[block].advice.push_back({words(advice.title), words(advice.text)});
        }
    }
}

QString problemPlace(const Problem &problem) {
    return Captions::place(problem);
}

} // namespace stagelight
