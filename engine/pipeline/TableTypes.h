#pragma once

#include "engine/pipeline/Catalogue.h"

namespace stagelight {
struct SparkMethod;
}

/// Blocks for the RDD operations that the catalogue does not list, made from their rows in the method tables.
namespace stagelight::pipeline {

struct TableParameter {
    std::string_view name;
    bool isOptional = false;
    int list = 0; ///< Which of Scala's argument lists takes it.
};
/// Reads "zeroValue, numPartitions?; func", as far as the first `*`.
std::vector<TableParameter> tableParameters(std::string_view declared);

/// A new block takes its arguments from the row's example. That is in Python, so in Scala a block that needs
/// more than numbers and a second RDD is shown and edited, but cannot be added.
BlockType tableType(const SparkMethod &method, BlockType::Category category, SourceLanguage language);

/// Adds one for each transformation and action that has no type yet.
std::vector<BlockType> withTableTypes(std::vector<BlockType> types, SourceLanguage language);

} // namespace stagelight::pipeline
