#pragma once

#include "engine/pipeline/BlockEdits.h"
#include "engine/trace/Advice.h"
#include "ui/document/Problem.h"
#include "ui/theme/KeyColours.h"

#include <QStringList>

#include <functional>

namespace stagelight {

namespace trace {
struct Table;
struct Trace;
} // namespace trace

/// What a preview has found out about one block.
struct BlockFacts {
    struct Chip {
        QString label;
        std::string subject;
    };

    struct Advice {
        QString title;
        QString text;
    };

    std::vector<Chip> chips;
    const trace::Table *table = nullptr; ///< In place of chips.
    int tableRows = 0;                   ///< How many of its rows to show, at most.
    QStringList notices;
    std::vector<Advice> advice; ///< From the latest run, while that is of the present text.
    QString caption;            ///< Counts the records, and says that they are a preview.
    std::vector<bool> wide;     ///< For each input. The catalogue's guess until a preview knows.
    int partitions = 0;         ///< None where it is not known.
    std::optional<Problem> problem;
};

struct PipelineFacts {
    std::vector<BlockFacts> blocks;
    pipeline::BlockPreviews previews;
    std::shared_ptr<const trace::Trace> trace; ///< Which the previews and the tables are in.
    KeyColours colours;
    bool isStale = false; ///< A newer preview is on its way.
};

/// Where a span of the previewed text is in the pipeline's, unless it has been edited away.
using SpanMapping = std::function<std::optional<Span>(Span)>;

PipelineFacts gatherFacts(const pipeline::Pipeline &pipeline,
                          const std::shared_ptr<const trace::Trace> &preview, const SpanMapping &mapping,
                          const std::optional<Problem> &problem);

/// Counts the rows and columns of a preview that has a table.
QString tableCaption(const trace::Preview &preview);

void pinAdvice(const pipeline::Pipeline &pipeline, const trace::Trace &run,
               const std::vector<trace::Advice> &given, const SpanMapping &mapping, PipelineFacts &facts);

/// The failing record and its partition; empty for a mistake outside the tasks.
QString problemPlace(const Problem &problem);

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

} // namespace stagelight
