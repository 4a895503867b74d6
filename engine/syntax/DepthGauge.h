#pragma once

#include "engine/syntax/Span.h"

#include <vector>

namespace stagelight {

/// Bounds a parser's recursion and the depth of the tree that it builds, so that parsing, walking and
/// freeing all fit a 1 MB stack. Past a limit it throws a ParseFailure.
class DepthGauge {
public:
    /// Brackets, blocks, prefix operators and whatever else a parser recurses for.
    static constexpr int deepestNesting = 200;
    /// Nodes on a path down from the top level. Chains such as `a + b + c` and `elif` count here alone.
    static constexpr int deepestTree = 1000;

    /// Holds one level of nesting open.
    class Level {
    public:
        Level(DepthGauge &gauge, Span where);
        ~Level() { --gauge.nesting; }
        Level(const Level &) = delete;
        Level &operator=(const Level &) = delete;

    private:
        DepthGauge &gauge;
    };

    /// Notes a finished expression. Its children are the earlier ones that lie within its span.
    void addExpression(Span span);
    /// Notes that statements now hang this much further down a ladder of `elif`s, or further up.
    void descendLadder(int rungs) { ladder += rungs; }

private:
    struct Subtree {
        std::uint32_t begin = 0;
        int height = 0;
    };

    void checkTree(int height, Span where) const;

    std::vector<Subtree> parentless;
    int nesting = 0;
    int ladder = 0;
};

} // namespace stagelight
