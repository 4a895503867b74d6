#include "ui/build/BlockFacts.h"

#include "engine/pipeline/Program.h"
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

    static QString rows(std::int64_t count) {
        return count == 1 ? tr("1 row") : tr("%1 rows").arg(QLocale().toString(count));
    }
    static QString columns(const trace::Table &table) {
        return table.columns.size() == 1 ? tr("1 column") : tr("%1 columns").arg(table.columns.size());
    }
    static QString ofTable(const trace::Preview &preview, const trace::Table &table) {
        return preview.failure ? tr("no rows until the mistake is fixed")
                               : (preview.sampled ? tr("%1 × %2 · sample preview") : tr("%1 × %2 · preview"))
                                     .arg(rows(preview.count), columns(table));
    }
    static QString withoutJob(const trace::Table *table) {
        return table ? tr("%1 · starts no job").arg(columns(*table)) : tr("starts no job");
    }

    static QString missing(const trace::Trace &preview) {
        const bool lacksDownload =
            !preview.downloads.empty() && preview.downloads.back().state == trace::Download::State::Withheld;
        return lacksDownload ? tr("run once to download its input") : tr("the preview did not get this far");
    }

    static QString place(const Problem &problem) {
        if (problem.partition < 0) {
            return {};
        }
        return problem.record ? tr("Record %1 in partition %2")
                                    .arg(toQString(*problem.record), QString::number(problem.partition))
                              : tr("In partition %1").arg(problem.partition);
    }
};

/// Whether any of the operators that one call of a query has become reads a shuffle.
bool shufflesWithin(const trace::Trace &preview, int op, Span call) {
    return preview.operators[op].span == call &&
           std::ranges::any_of(preview.operators[op].inputs, [&](const trace::Operator::Input &input) {
               return input.wide || shufflesWithin(preview, input.op, call);
           });
}

void addChips(const trace::Preview &result, BlockFacts &facts) {
    for (const trace::Record &record : result.records) {
        facts.chips.push_back({toQString(record.label), record.subject});
    }
}

void addFrameFacts(const pipeline::Block &block, const trace::Trace &preview, const trace::Preview *result,
                   const trace::Table *input, BlockFacts &facts) {
    if (!result) {
        if (block.type->category == pipeline::BlockType::Category::Inspect && input) {
            facts.table = block.showsTable() ? input : nullptr;
            facts.caption = Captions::withoutJob(facts.table);
        }
        return;
    }
    const trace::Operator &op = preview.operators[result->op];
    facts.partitions = op.partitions;
    // An action such as show gives the first rows of its input.
    facts.table = result->table ? &*result->table : block.showsTable() ? input : nullptr;
    facts.tableRows = static_cast<int>(std::min<std::int64_t>(result->count, INT_MAX));
    if (!facts.table) {
        facts.caption = Captions::of(block, *result, false);
        addChips(*result, facts);
        return;
    }
    facts.caption = Captions::ofTable(*result, *facts.table);
    if (block.type->shuffles && !result->failure) {
        facts.wide.assign(block.inputs.size(), shufflesWithin(preview, result->op, op.span));
    }
}

void addPreview(const pipeline::Pipeline &pipeline, const trace::Trace &preview, const SpanMapping &mapping,
                PipelineFacts &all) {
    std::vector<BlockFacts> &facts = all.blocks;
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
    std::map<Span, const trace::Preview *> results;
    for (const trace::Preview &result : preview.previews) {
        results.emplace(preview.operators[result.op].span, &result);
    }

    const bool isOfThisText = preview.source.text() == pipeline.program->source.text();
    for (std::size_t i = 0; i < facts.size(); ++i) {
        const pipeline::Block &block = pipeline.blocks[i];
        if (block.hasPreview() && isOfThisText) {
            facts[i].caption = Captions::missing(preview);
        }
        const auto found = roundsNow.find(block.span);
        const auto result = found == roundsNow.end()
                                ? results.end()
                                : results.find(preview.operators[found->second->front()].span);
        all.previews[i] = result == results.end() ? nullptr : result->second;
        if (block.type && block.type->isAboutFrames()) {
            addFrameFacts(block, preview, all.previews[i],
                          block.inputs.empty() ? nullptr : facts[block.inputs.front().block].table, facts[i]);
            continue;
        }
        if (found == roundsNow.end()) {
            if (block.type && block.type->givesItsInput) {
                facts[i] = facts[block.inputs.front().block];
                facts[i].wide.assign(block.inputs.size(), false);
                all.previews[i] = all.previews[block.inputs.front().block];
            }
            continue;
        }
        const int first = found->second->front();
        const trace::Operator &op = preview.operators[first];
        facts[i].partitions = op.partitions;
        for (std::size_t input = 0; input < std::min(op.inputs.size(), block.inputs.size()); ++input) {
            facts[i].wide[input] = op.inputs[input].wide;
        }
        if (all.previews[i]) {
            facts[i].caption = Captions::of(block, *all.previews[i], found->second->size() > 1);
            addChips(*all.previews[i], facts[i]);
        }
    }
}

void addNotices(const pipeline::Pipeline &pipeline, const trace::Trace &preview, const SpanMapping &mapping,
                std::vector<BlockFacts> &facts) {
    for (const Diagnostic &notice : preview.notices) {
        const auto span = mapping(notice.span);
        if (const int block = span ? pipeline.blockAt(*span) : -1;
            block >= 0 && pipeline.blocks[block].type && pipeline.blocks[block].type->isAboutFrames()) {
            facts[block].notices << toQString(notice.message);
        }
    }
}

} // namespace

PipelineFacts gatherFacts(const pipeline::Pipeline &pipeline,
                          const std::shared_ptr<const trace::Trace> &preview, const SpanMapping &mapping,
                          const std::optional<Problem> &problem) {
    PipelineFacts facts{.previews = pipeline::BlockPreviews(pipeline.blocks.size()), .trace = preview};
    for (const pipeline::Block &block : pipeline.blocks) {
        facts.blocks.push_back(
            {.wide = std::vector(block.inputs.size(), block.type && block.type->shuffles)});
    }
    if (preview) {
        facts.colours = KeyColours(*preview);
        addPreview(pipeline, *preview, mapping, facts);
        addNotices(pipeline, *preview, mapping, facts.blocks);
    }
    if (problem && problem->origin != Problem::Origin::Parser) {
        if (const int block = pipeline.blockAt(problem->call.value_or(problem->diagnostic.span));
            block >= 0) {
            facts.blocks[block].problem = problem;
        }
    }
    return facts;
}

void pinAdvice(const pipeline::Pipeline &pipeline, const trace::Trace &run,
               const std::vector<trace::Advice> &given, const SpanMapping &mapping, PipelineFacts &facts) {
    for (const trace::Advice &advice : given) {
        const std::optional<Span> call = mapping(run.operators[advice.op].span);
        if (const int block = call ? pipeline.blockAt(*call) : -1; block >= 0) {
            facts.blocks[block].advice.push_back({words(advice.title), words(advice.text)});
        }
    }
}

QString tableCaption(const trace::Preview &preview) {
    return Captions::ofTable(preview, *preview.table);
}

QString problemPlace(const Problem &problem) {
    return Captions::place(problem);
}

} // namespace stagelight
