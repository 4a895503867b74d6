#include "engine/pipeline/BlockEdits.h"
#include "engine/pipeline/Naming.h"

namespace stagelight::pipeline {
namespace {

bool feedsChain(const Block &block) {
    return block.kind != Block::Kind::Code &&
           (!block.type || block.type->category != BlockType::Category::Shared);
}

bool reads(const BlockType *type) {
    return type && type->category == BlockType::Category::Read;
}

} // namespace

bool canAdd(const Pipeline &pipeline, const BlockType &type, Target target) {
    if (target.kind == Target::Kind::Canvas) {
        return type.isSource() && type.api == pipeline.api;
    }
    const Block &block = pipeline.blocks.at(target.block);
    switch (target.kind) {
    case Target::Kind::Replace: return reads(&type) && reads(block.type) && type.api == block.type->api;
    case Target::Kind::Arrow:
        return type.isTransformation() && target.input < std::ssize(block.inputs) &&
               type.worksOn(pipeline.blocks[block.inputs[target.input].block].gives);
    default:
        return type.worksOn(block.gives) &&
               (canName(block) || (block.kind == Block::Kind::Part && block.canBeSplitOff));
    }
}

bool canMove(const Pipeline &pipeline, int block, Target target) {
    const Block &moved = pipeline.blocks.at(block);
    if (!moved.type || moved.isSource() || target.block == block || !canAdd(pipeline, *moved.type, target)) {
        return false;
    }
    if (target.kind == Target::Kind::Arrow) {
        return pipeline.blocks[target.block].inputs[target.input].block != block;
    }
    // At the end of a chain it is on its input's output already.
    return target.block != moved.inputs.front().block || !pipeline.consumers(block).empty();
}

Target targetAfter(const Pipeline &pipeline, const BlockType &type, int selected) {
    const auto &blocks = pipeline.blocks;
    if (type.isSource()) {
        return {};
    }
    if (selected < 0 || !feedsChain(blocks.at(selected))) {
        selected = static_cast<int>(blocks.size()) - 1;
        while (selected >= 0 && !feedsChain(blocks[selected])) {
            --selected;
        }
        if (selected < 0) {
            return {};
        }
    }
    if (blocks[selected].gives == Holder::Parts && !pipeline.consumers(selected).empty()) {
        selected = pipeline.consumers(selected).front();
    }
    if (!blocks[selected].yieldsRdd()) {
        return type.isTransformation() ? Target{Target::Kind::Arrow, selected}
                                       : Target{Target::Kind::Output, blocks[selected].inputs.front().block};
    }
    if (const auto next = pipeline.consumers(selected); next.size() == 1 && type.isTransformation()) {
        Target arrow{Target::Kind::Arrow, next.front()};
        while (blocks[arrow.block].inputs[arrow.input].block != selected) {
            ++arrow.input;
        }
        return arrow;
    }
    return {Target::Kind::Output, selected};
}

std::optional<Target> neighbouringTarget(const Pipeline &pipeline, int block, bool earlier) {
    const Block &moved = pipeline.blocks.at(block);
    if (!moved.isTransformation()) {
        return std::nullopt;
    }
    Target target{Target::Kind::Arrow, moved.inputs.front().block};
    if (!earlier) {
        const auto next = pipeline.consumers(block);
        if (next.size() != 1 || !pipeline.blocks[next.front()].isTransformation()) {
            return std::nullopt;
        }
        target = targetAfter(pipeline, *moved.type, next.front());
    }
    return canMove(pipeline, block, target) ? std::optional(target) : std::nullopt;
}

} // namespace stagelight::pipeline
