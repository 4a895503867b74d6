#include "ui/build/BlocksPicture.h"

#include "engine/trace/Trace.h"
#include "ui/build/BlockPainter.h"
#include "ui/graph/LayoutClient.h"

namespace stagelight {

Picture blocksPicture(const trace::Trace &preview, SourceLanguage language) {
    auto blocks = pipeline::readPipeline(preview.source.text(), language).pipeline;
    if (!blocks) {
        return {};
    }
    PipelineFacts facts = gatherFacts(
        *blocks, std::make_shared<const trace::Trace>(preview), [](Span span) { return span; }, std::nullopt);
    return blocksPicture(std::move(*blocks), std::move(facts));
}

Picture blocksPicture(pipeline::Pipeline pipeline, PipelineFacts facts) {
    if (pipeline.blocks.empty()) {
        return {};
    }
    const Arranger arranger(pipeline);
    const GraphLayout layout = layOutNow(arranger.request());
    Arrangement arrangement = arranger.arrange(&layout);
    constexpr qreal moreRecords = 180;
    const QSizeF size = arrangement.size + QSizeF(arrangement.previewLeft ? moreRecords : 0, 0);
    facts.isStale = false;
    return {.size = size,
            .paint = [size, pipeline = std::move(pipeline), facts = std::move(facts),
                      arrangement = std::move(arrangement)](QPainter &painter) {
                BlockPainter{pipeline, facts, arrangement, lightTheme(), size.width()}.paint(painter,
                                                                                             {{}, size});
            }};
}

} // namespace stagelight
