#pragma once

#include "engine/pipeline/Pipeline.h"
#include "engine/syntax/TextEdit.h"

namespace stagelight::trace {
struct Preview;
}

/// What can be done to blocks, each worked out as a change to the program's text.
namespace stagelight::pipeline {

/// Where a block is put.
struct Target {
    enum class Kind : std::uint8_t {
        Canvas,  ///< A source stands alone.
        Output,  ///< After `block`: it continues the chain, or branches from it.
        Arrow,   ///< On the arrow into `block` from its `input`.
        Replace, ///< A source takes the place of the source `block`.
    };

    Kind kind = Kind::Canvas;
    int block = -1;
    int input = 0;
    bool operator==(const Target &) const = default;
};

/// The text always parses afterwards. An edit that cannot be made has a refusal and changes nothing.
struct Edit {
    std::vector<TextEdit> edits;
    std::optional<Span> focus; ///< The block to select, in the new text.
    std::string refusal;       ///< A sentence for the student.

    explicit operator bool() const { return refusal.empty(); }
};

/// One for each block, null where there is none; or no entries at all.
using BlockPreviews = std::vector<const trace::Preview *>;

inline const trace::Preview *previewOf(const BlockPreviews &previews, int block) {
    return block >= 0 && block < std::ssize(previews) ? previews[block] : nullptr;
}

/// The block whose records would reach a new one there; -1 for a source.
int inputAt(const Pipeline &pipeline, Target target);

/// What a block that is added after this one would work on.
Holder holderAfter(const Pipeline &pipeline, const Block &block);

/// Quick checks for showing where a block may go. The edit itself can still be refused.
bool canAdd(const Pipeline &pipeline, const BlockType &type, Target target);
bool canMove(const Pipeline &pipeline, int block, Target target);
bool canWire(const Pipeline &pipeline, int from, int to);
bool canName(const Block &block);

/// Where a block goes when it is added without pointing: after `selected`, or else at the end.
Target targetAfter(const Pipeline &pipeline, const BlockType &type, int selected);
/// Where a block goes when it is moved one step earlier or later, if it can be.
std::optional<Target> neighbouringTarget(const Pipeline &pipeline, int block, bool earlier);

/// The value of a path field that names exactly this file, although Spark reads paths as lists of patterns.
Field fileField(std::string_view path);

/// `firstFields` replace the defaults of the first parameters, as the path of a dropped file does. Other
/// defaults come from the previews. Imports, a context and a session are added as the block needs them.
Edit addBlock(const Pipeline &pipeline, const BlockType &type, Target target,
              const std::vector<Field> &firstFields = {}, const BlockPreviews &previews = {});
Edit moveBlock(const Pipeline &pipeline, int block, Target target);
/// The copy is a branch from the same input.
Edit duplicateBlock(const Pipeline &pipeline, int block);
/// What followed the block is connected to its input.
Edit deleteBlock(const Pipeline &pipeline, int block);
/// Makes `from` the second input of `to`, moving its statements up if they come too late.
Edit wireSecondInput(const Pipeline &pipeline, int from, int to, const BlockPreviews &previews = {});
/// An empty field leaves out an optional argument.
Edit setArgument(const Pipeline &pipeline, int block, int parameter, const Field &field);
/// Names the result, or renames it together with its uses.
Edit nameResult(const Pipeline &pipeline, int block, const std::string &name);

} // namespace stagelight::pipeline
