#include "engine/pipeline/Pipeline.h"

#include "engine/pipeline/Links.h"

#include <algorithm>
#include <tuple>

namespace stagelight::pipeline {

bool Term::operator==(const Term &other) const {
    return form == other.form &&
           (form.empty() ? code == other.code
                         : std::tie(column, operand, operandKind, alias) ==
                               std::tie(other.column, other.operand, other.operandKind, other.alias));
}

Term keyTerm(std::string left, std::string right) {
    return {.form = "equal",
            .column = std::move(left),
            .operand = std::move(right),
            .operandKind = Term::Operand::Column};
}

bool Block::showsTable() const {
    return type && type->isAboutFrames() &&
           (holdsRows(gives) || gives == Holder::View || type->entrance == Entrance::Write ||
            isOneOf(type->operation, "show display collect take printSchema"));
}

int Pipeline::blockAt(Span span) const {
    const SourceFile &source = program->source;
    if (span.end > source.text().size()) {
        return -1;
    }
    const Span line = source.line(source.locate(span.begin).line);
    int best = -1;
    std::pair<std::uint32_t, std::uint32_t> bestRank; // How far away it is, then how large.
    for (int i = 0; i < std::ssize(blocks); ++i) {
        const Span own = blocks[i].type ? blocks[i].extent : blocks[i].span;
        if (blocks[i].span == span) {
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
