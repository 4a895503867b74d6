#pragma once

#include "engine/pipeline/Draft.h"

/// The steps of an edit that make, change and choose the variables between blocks.
namespace stagelight::pipeline {

/// The variable that a block's own statement assigns it to, or null.
const ast::Expression *ownVariable(const Block &block);

/// `base`, with a number if the program already has that name.
std::string freshName(const Program &program, std::string_view base);

/// Whether the result has the name that a new block of its type gets, which may follow changes to the chain.
bool hasUsualName(const Block &block);
void giveUsualName(Draft &draft, Draft::Mark mark);

/// The name of a block's result, after giving it one if need be.
std::string ensureNamed(Draft &draft, Draft::Mark mark);

/// Gives a name to a second input that is written inside the call, so that it outlives that argument.
void nameSecondInput(Draft &draft, Draft::Mark mark);

} // namespace stagelight::pipeline
