#pragma once

#include "engine/pipeline/BlockEdits.h"
#include "engine/pipeline/Program.h"

#include <functional>
#include <stdexcept>

namespace stagelight::pipeline {

/// Thrown while an edit is drafted, with the reason why it cannot be made.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A working copy of a program on which a block edit is made in small steps. It is read again after each
/// step, so every step sees true spans, and references to blocks last only until the next one.
class Draft {
public:
    /// Finds a block again after the text around it has changed.
    struct Mark {
        std::uint32_t byte = 0;
    };

    /// Runs the steps, which return the block to select, and sums them up as edits to the first text.
    static Edit make(const Pipeline &start, const std::function<std::optional<Mark>(Draft &)> &steps);

    const Pipeline &pipeline() const { return current; }
    const Program &program() const { return *current.program; }
    Mark mark(int block) const { return {bytes.at(current.blocks.at(block).span.begin).id}; }
    int index(Mark mark) const;
    /// Where a byte is now, unless it has been edited away.
    std::optional<std::uint32_t> offsetOf(Mark mark) const;
    const Block &operator[](Mark mark) const { return current.blocks[index(mark)]; }

    /// Marks within `carried` follow that text into the replacement that holds a copy of it.
    void apply(std::vector<TextEdit> edits, Span carried = {});
    /// Applies edits that write a Spark call, and marks its block.
    Mark applyAdding(std::vector<TextEdit> edits);

private:
    struct Byte {
        std::uint32_t id = 0; ///< For a byte of the first text, its offset there.
        bool untouched = false;
    };

    explicit Draft(const Pipeline &start);
    void requireCallsStay(const Pipeline &start) const;
    std::vector<TextEdit> summary(const std::string &firstText) const;

    Pipeline current;
    std::vector<Byte> bytes; ///< One for each byte of the current text.
    std::uint32_t nextId = 0;
};

} // namespace stagelight::pipeline
