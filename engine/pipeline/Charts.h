#pragma once

#include "engine/pipeline/Draft.h"
#include "engine/trace/ChartSettings.h"

/// Charts among blocks. Any action may have a `chart:` comment; a `collect` that has one is the Chart block.
namespace stagelight::pipeline {

/// Puts a Chart after each `collect` that is an action.
std::vector<BlockType> withChartTypes(std::vector<BlockType> types);
bool isChart(const BlockType &type);

/// Has the actions that have charts say so.
Pipeline withChartsShown(Pipeline pipeline);

void addChartComment(Draft &draft, Draft::Mark action, const trace::ChartSettings &settings = {});
/// After an edit, each chart comment goes with its action, or away with it. `focus` may be an action that
/// was written afresh in another place.
void keepChartComments(Draft &draft, const Pipeline &start, std::optional<Draft::Mark> focus);

} // namespace stagelight::pipeline
