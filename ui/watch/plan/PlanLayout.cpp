#include "ui/watch/plan/PlanLayout.h"

#include <algorithm>

namespace stagelight {

PlanLayout::PlanLayout(const trace::QueryPlan::Tree &tree, const QRectF &area, qreal gutter)
    : boxes(tree.nodes.size()), parents(tree.nodes.size(), -1) {
    constexpr qreal narrowestBox = 230;
    constexpr qreal widestBox = 620;
    constexpr qreal columnGap = 18;
    const int count = static_cast<int>(tree.nodes.size());

    // Each leaf has a column, and a node spans those of the leaves below it.
    std::vector<std::pair<int, int>> spans(count);
    int columns = 0;
    for (int node = 0; node < count; ++node) {
        const std::vector<int> &inputs = tree.nodes[node].inputs;
        if (inputs.empty()) {
            spans[node] = {columns, columns + 1};
            ++columns;
        } else {
            spans[node] = {spans[inputs.front()].first, spans[inputs.back()].second};
        }
        for (const int input : inputs) {
            parents[input] = node;
        }
    }
    std::vector<int> depths(count, 0);
    int rows = 1;
    for (int node = count - 2; node >= 0; --node) {
        depths[node] = depths[parents[node]] + 1;
        rows = std::max(rows, depths[node] + 1);
    }

    const qreal pitch = std::clamp((area.height() + 12) / rows, 33.0, 68.0);
    const qreal height = pitch >= 60 ? 44 : std::min(pitch - 10, 32.0);
    gap = pitch - height;
    const qreal besides = gutter + columnGap;
    const qreal column =
        std::clamp(area.width() / std::max(1, columns), narrowestBox + besides, widestBox + besides);
    const qreal left = area.left() + std::max(0.0, area.width() - columns * column) / 2;
    for (int node = 0; node < count; ++node) {
        const auto [first, end] = spans[node];
        const qreal width = std::min((end - first) * column - besides, widestBox);
        const qreal middle = left + (first + end) * column / 2 + gutter / 2;
        boxes[node] = {middle - width / 2, area.top() + depths[node] * pitch, width, height};
    }
    bounds = {left, area.top(), columns * column, rows * pitch - gap};
}

} // namespace stagelight
