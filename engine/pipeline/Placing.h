#pragma once

#include "engine/pipeline/Draft.h"

/// The steps of an edit that put a call into the program.
namespace stagelight::pipeline {

/// A call that is about to be placed: a new one, or the text of one that is moved or copied.
struct NewCall {
    const BlockType &type;
    std::optional<std::string> copied;
    std::string pattern;   ///< In place of a DataFrame type's `call`.
    std::size_t parts = 2; ///< How many names take the result of a split.

    /// `input` names its input, which is also a new block's second input, so that it works at once.
    std::string text(const Program &program, std::uint32_t near, std::string_view input = {}) const;
    /// `input` is needed only where it is not the receiver.
    std::string statement(const Program &program, std::uint32_t near, const std::string &receiver,
                          std::string_view input = {}) const;
};

/// A Target that stays true while the text changes.
struct MarkedTarget {
    MarkedTarget(const Draft &draft, Target target)
        : kind(target.kind), block(target.block < 0 ? Draft::Mark{} : draft.mark(target.block)),
          input(target.input) {}

    Target::Kind kind;
    Draft::Mark block;
    int input;
};

Draft::Mark placeCall(Draft &draft, const NewCall &call, const MarkedTarget &target);

/// Gives an infix call a dot and parentheses, so that its text can be replaced or copied.
void writePlainly(Draft &draft, Draft::Mark mark);

} // namespace stagelight::pipeline
