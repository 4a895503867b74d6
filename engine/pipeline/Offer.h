#pragma once

#include "engine/pipeline/Catalogue.h"

#include <string>

/// Joins the catalogue to the engine's method tables.
namespace stagelight::pipeline {

/// The types whose operation the engine can run, in the palette's order.
std::vector<const BlockType *> offeredTypes(Api api);

/// Whether the palette lists it with the blocks of DataFrames, rather than with those of RDDs.
bool isForFrames(const BlockType &type);

/// Whether a beginner needs it. The palette folds the others away until they are asked for.
bool isCommon(const BlockType &type);

/// What a block does: a recipe's purpose, its operation's description, and why it starts jobs.
std::string describeType(const BlockType &type);

} // namespace stagelight::pipeline
