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

/// Whether the blocks after it would get something other than they had, as after `toDF`.
bool converts(const BlockType &type) {
    return type.isAboutFrames() && type.gives != type.on.front();
}

/// The last block that the type can follow, or else the last that any can.
int lastFor(const Pipeline &pipeline, const BlockType &type) {
    int last = -1;
    for (int i = static_cast<int>(pipeline.blocks.size()) - 1; i >= 0; --i) {
        if (const Block &block = pipeline.blocks[i]; feedsChain(block)) {
            const Holder holder = holderAfter(pipeline, block);
            if (holdsRows(holder) == (type.isQuery() || holdsRows(type.on.front()))) {
                return i;
            }
            last = std::max(last, i);
        }
    }
    return last;
}

} // namespace

Holder holderAfter(const Pipeline &pipeline, const Block &block) {
    return block.yieldsRdd() || block.inputs.empty() ? block.gives
                                                     : pipeline.blocks[block.inputs.front().block].gives;
}

int inputAt(const Pipeline &pipeline, Target target) {
    return target.kind == Target::Kind::Output ? target.block
           : target.kind == Target::Kind::Arrow &&
                   target.input < std::ssize(pipeline.blocks.at(target.block).inputs)
               ? pipeline.blocks[target.block].inputs[target.input].block
               : -1;
}

bool canAdd(const Pipeline &pipeline, const BlockType &type, Target target) {
    if (target.kind == Target::Kind::Canvas) {
        return type.isSource() && type.api == pipeline.api;
    }
    const Block &block = pipeline.blocks.at(target.block);
    switch (target.kind) {
    case Target::Kind::Replace:
        return reads(&type) && reads(block.type) && type.api == block.type->api &&
               (type.gives == block.gives || pipeline.consumers(target.block).empty());
    case Target::Kind::Arrow:
        return type.isTransformation() && !converts(type) && target.input < std::ssize(block.inputs) &&
               type.worksOn(pipeline.blocks[block.inputs[target.input].block].gives);
    default:
        if (type.isQuery()) {
            return block.gives == Holder::View ? block.canBeSplitOff
                                               : block.gives == Holder::Frame && canName(block);
        }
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
    if (type.isSource() && !type.isQuery()) {
        return {};
    }
    if (selected < 0 || !feedsChain(blocks.at(selected))) {
        selected = lastFor(pipeline, type);
        if (selected < 0) {
            return {};
        }
    }
    if (type.isQuery()) {
        const Target target{Target::Kind::Output, blocks[selected].gives == Holder::Nothing
                                                      ? blocks[selected].inputs.front().block
                                                      : selected};
        return canAdd(pipeline, type, target) ? target : Target{};
    }
    const bool passesOn = type.isTransformation() && !converts(type);
    if (blocks[selected].gives == Holder::Parts && !pipeline.consumers(selected).empty()) {
        selected = pipeline.consumers(selected).front();
    }
    if (!blocks[selected].yieldsRdd()) {
        return passesOn ? Target{Target::Kind::Arrow, selected}
                        : Target{Target::Kind::Output, blocks[selected].inputs.front().block};
    }
    if (const auto next = pipeline.consumers(selected); next.size() == 1 && passesOn) {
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
