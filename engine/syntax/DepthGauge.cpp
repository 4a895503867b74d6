#include "engine/syntax/DepthGauge.h"

#include "engine/syntax/ParseFailure.h"

#include <fmt/core.h>

#include <algorithm>

namespace stagelight {

DepthGauge::Level::Level(DepthGauge &gauge, Span where) : gauge(gauge) {
    if (gauge.nesting > deepestNesting) {
        refuseParse(where, fmt::format("code nested more than {} levels deep", deepestNesting),
                    "Move the inner parts into variables or functions of their own.");
    }
    gauge.checkTree(1, where);
    ++gauge.nesting;
}

void DepthGauge::addExpression(Span span) {
    int height = 1;
    for (; !parentless.empty() && parentless.back().begin >= span.begin; parentless.pop_back()) {
        height = std::max(height, parentless.back().height + 1);
    }
    parentless.push_back({span.begin, height});
    checkTree(height, span);
}

void DepthGauge::checkTree(int height, Span where) const {
    // After an error the tree is freed on top of the parser's own frames, which are larger.
    constexpr int linksPerLevel = 4;
    if (ladder + std::max(nesting - 1, 0) * linksPerLevel + height > deepestTree) {
        refuseParse(where,
                    fmt::format("a chain of operators, calls or branches about {} links long", deepestTree),
                    "Split it into several statements, or use a loop or a dictionary.");
    }
}

} // namespace stagelight
