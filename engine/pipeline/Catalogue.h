#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace stagelight::pipeline {

/// One argument of a block's call, and the kind of field that edits it.
struct Parameter {
    enum class Kind : std::uint8_t {
        Function,
        Value,      ///< Any expression.
        Count,      ///< A whole number from 0.
        Partitions, ///< A whole number from 1.
        Direction,  ///< "true" for ascending, or "false".
        Flag,       ///< "true" or "false".
        Text,       ///< A string, without its quotes.
        Path,       ///< The same, naming something to read.
        Lines,      ///< A list of strings, one to a line.
        Range,      ///< The first and the last number, with a space between.
        Rdd,        ///< A second input.
    };

    Kind kind = Kind::Value;
    std::string_view label;
    std::string_view keyword;
    std::string_view initial; ///< The code that a new block has. Empty where it leaves the argument out.
    std::string_view unset;   ///< What leaving it out means. Empty where that is not allowed.
};

/// Why a transformation starts jobs, given more than one partition. Empty for those that are lazy.
struct JobNote {
    std::string_view brief;
    std::string_view full;
};

/// A kind of block: a Spark operation, or a recipe, which is an operation with its function filled in.
struct BlockType {
    enum class Category : std::uint8_t { Read, Recipe, Narrow, Wide, Action, Inspect };
    /// How a new block that ends a chain shows its result.
    enum class Printing : std::uint8_t { Value, Bytes, Nothing };

    Category category = Category::Narrow;
    std::string_view title;
    std::string_view operation;
    std::vector<Parameter> parameters;
    std::string_view resultName; ///< What a new variable that holds its result is called.
    std::string_view gloss;      ///< A few words for a call that has no arguments to show.
    std::string_view purpose;    ///< What a recipe or a reading block is for.
    JobNote jobNote;
    bool shuffles = false; ///< Usually. A preview knows for certain.
    Printing printing = Printing::Value;

    bool isSource() const { return category == Category::Read; }
    bool yieldsRdd() const { return category != Category::Action && category != Category::Inspect; }
    bool isTransformation() const { return yieldsRdd() && !isSource(); }
    /// The index of the parameter that takes a second input, or -1.
    int secondInput() const;
};

/// Every kind of block, in the palette's order.
const std::vector<BlockType> &catalogue();

/// Null if there is none of that title.
const BlockType *blockType(std::string_view title);
const BlockType &textFileType();

} // namespace stagelight::pipeline
