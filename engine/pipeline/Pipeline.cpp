#include "engine/pipeline/Pipeline.h"

#include "engine/pipeline/Program.h"

#include <algorithm>

namespace stagelight::pipeline {

int Pipeline::blockAt(Span span) const {
    const SourceFile &source = program->source;
    if (span.end > source.text().size()) {
        return -1;
    }
    const Span line = source.line(source.locate(span.begin).line);
    int best = -1;
    std::pair<std::uint32_t, std::uint32_t> bestRank; // How far away it is, then how large.
    for (int i = 0; i < std::ssize(blocks); ++i) {
        const Span own = blocks[i].span;
        if (own == span) {
            return i;
        }
        if (own.end < line.begin || own.begin > line.end) {
            continue;
        }
        const std::uint32_t nearest = std::clamp(span.begin, own.begin, own.end);
        const std::pair rank{std::max(nearest, span.begin) - std::min(nearest, span.begin), own.size()};
        if (best < 0 || rank < bestRank) {
            best = i;
            bestRank = rank;
        }
    }
    return best;
}

std::vector<int> Pipeline::consumers(int block) const {
    std::vector<int> found;
    for (int i = block + 1; i < std::ssize(blocks); ++i) {
        if (std::ranges::count(blocks[i].inputs, block, &Block::Input::block) > 0) {
            found.push_back(i);
        }
    }
    return found;
}

std::vector<bool> Pipeline::downstream(int block) const {
    std::vector<bool> reached(blocks.size());
    reached.at(block) = true;
    for (std::size_t i = block + 1; i < blocks.size(); ++i) {
        reached[i] = std::ranges::any_of(blocks[i].inputs,
                                         [&](const Block::Input &input) { return reached[input.block]; });
    }
    return reached;
}

} // namespace stagelight::pipeline
