#include "engine/pipeline/Charts.h"

#include "engine/trace/ChartComments.h"

#include <algorithm>

namespace stagelight::pipeline {
namespace {

constexpr std::string_view chartPurpose = "Collects the records for a chart. Run the program, then choose "
                                          "its kind, columns and colours on the Chart page.";

bool startsJob(const Block &block) {
    return block.type != nullptr && block.type->category == BlockType::Category::Action;
}

bool mayHaveCharts(const Pipeline &pipeline) {
    return pipeline.program->source.text().find("chart:") != std::string::npos;
}

trace::ChartComments chartCommentsOf(const Pipeline &pipeline) {
    std::vector<Span> actions;
    for (const Block &block : pipeline.blocks) {
        if (startsJob(block)) {
            actions.push_back(block.span);
        }
    }
    return {pipeline.program->source.text(), pipeline.program->spelling.language, actions};
}

} // namespace

std::vector<BlockType> withChartTypes(std::vector<BlockType> types) {
    for (auto type = types.begin(); type != types.end(); ++type) {
        if (type->operation == "collect" && type->category == BlockType::Category::Action) {
            BlockType chart = *type;
            chart.title = chart.isAboutFrames() ? "Chart the rows" : "Chart";
            chart.purpose = chartPurpose;
            type = types.insert(type + 1, chart);
        }
    }
    return types;
}

bool isChart(const BlockType &type) {
    return type.purpose == chartPurpose;
}

Pipeline withChartsShown(Pipeline pipeline) {
    if (!mayHaveCharts(pipeline)) {
        return pipeline;
    }
    const trace::ChartComments comments = chartCommentsOf(pipeline);
    for (Block &block : pipeline.blocks) {
        const auto read = startsJob(block) ? comments.settingsOf(block.span) : std::nullopt;
        if (!read) {
            continue;
        }
        const auto kind = read->settings.kind;
        std::string chart =
            kind ? std::string(trace::chartKindNames.at(static_cast<std::size_t>(*kind))) + " chart"
                 : "chart";
        std::ranges::replace(chart, '-', ' ');
        if (block.type->operation == "collect") {
            ++block.type; // Its Chart follows it in the catalogue.
            block.title = block.type->title;
            block.detail = kind ? chart : block.detail;
        } else {
            block.detail += (block.detail.empty() ? "" : " · ") + chart;
        }
    }
    return pipeline;
}

void addChartComment(Draft &draft, Draft::Mark action, const trace::ChartSettings &settings) {
    const std::optional<TextEdit> edit = chartCommentsOf(draft.pipeline()).edit(draft[action].span, settings);
    if (!edit) {
        throw Refusal("There is no room here for the chart's comment. Give the statement a line of its own.");
    }
    draft.apply({*edit});
}

void keepChartComments(Draft &draft, const Pipeline &start, std::optional<Draft::Mark> focus) {
    if (!mayHaveCharts(start)) {
        return;
    }
    const trace::ChartComments before = chartCommentsOf(start);
    const bool isFocusNew =
        focus && focus->byte >= start.program->source.text().size() && startsJob(draft[*focus]);
    for (const Block &block : start.blocks) {
        const std::optional<Span> comment = startsJob(block) ? before.spanOf(block.span) : std::nullopt;
        const std::optional<std::uint32_t> commentAt =
            comment ? draft.offsetOf({comment->begin}) : std::nullopt;
        // What could not be read could not be written again.
        if (!commentAt || before.settingsOf(block.span)->error) {
            continue;
        }
        const Span left{*commentAt, *commentAt + comment->size()};
        const Draft::Mark own{block.span.begin};
        const std::optional<Draft::Mark> heir = draft.offsetOf(own) ? own : isFocusNew ? focus : std::nullopt;
        const trace::ChartComments after = chartCommentsOf(draft.pipeline());
        if (heir && after.spanOf(draft[*heir].span) == left) {
            continue;
        }
        draft.apply({after.removalAt(left)});
        if (heir) {
            addChartComment(draft, *heir, before.settingsOf(block.span)->settings);
        }
    }
}

} // namespace stagelight::pipeline
