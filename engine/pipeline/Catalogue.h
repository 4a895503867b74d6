#pragma once

#include "engine/syntax/SourceLanguage.h"

#include <string_view>
#include <vector>

namespace stagelight::pipeline {

/// Each has a catalogue of its own.
enum class Api : std::uint8_t { PySpark, ScalaSpark, Scalding };

constexpr Api sparkApi(SourceLanguage language) {
    return language == SourceLanguage::Scala ? Api::ScalaSpark : Api::PySpark;
}

constexpr SourceLanguage apiLanguage(Api api) {
    return api == Api::PySpark ? SourceLanguage::Python : SourceLanguage::Scala;
}

/// What a call is made on, or what it gives.
enum class Holder : std::uint8_t {
    Nothing, ///< That another block could work on.
    Context,
    Rdd,
    Parts,     ///< Several RDDs, from a split.
    PipeMaker, ///< Scalding's object `TypedPipe`.
    Pipe,
    Grouped,
    ValuePipe,
    AsInput, ///< Whatever the call is made on.
};

/// Scalding's pipes count as RDDs throughout.
constexpr bool holdsRecords(Holder holder) {
    return holder == Holder::Rdd || holder >= Holder::Pipe;
}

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
    int list = 0;             ///< Which of Scala's argument lists takes it.
    std::string_view wrapper; ///< The function whose argument it is in turn, as in `from(TextLine(path))`.

    /// Whether `initial` has a place for the name of an RDD.
    bool namesInput() const { return initial.find("{0}") != std::string_view::npos; }
};

/// Why a transformation starts jobs, given more than one partition. Empty for those that are lazy.
struct JobNote {
    std::string_view brief;
    std::string_view full;
};

/// A kind of block: a Spark operation, or a recipe, which is an operation with its function filled in.
struct BlockType {
    enum class Category : std::uint8_t { Read, Recipe, Narrow, Wide, Action, Inspect, Shared };

    Api api = Api::PySpark;
    Category category = Category::Narrow;
    std::vector<Holder> on;
    Holder gives = Holder::Rdd;
    std::string_view title;
    std::string_view operation;
    std::vector<Parameter> parameters;
    std::string_view resultName; ///< What a new variable that holds its result is called.
    std::string_view gloss;      ///< A few words for a call that has no arguments to show.
    std::string_view purpose;    ///< What a recipe or a reading block is for.
    JobNote jobNote;
    bool shuffles = false; ///< Usually. A preview knows for certain.
    /// The statement that shows an action's result, as a pattern for fmt. Empty if it has no result.
    std::string_view showing;
    std::string_view withoutArguments = "()";  ///< What follows the name in a new call that has none.
    std::vector<std::string_view> alsoWritten; ///< Other spellings of a recipe's function.

    bool worksOn(Holder holder) const;
    /// Whether it starts a chain, being called on the context.
    bool isSource() const { return worksOn(Holder::Context) || worksOn(Holder::PipeMaker); }
    bool yieldsRdd() const { return holdsRecords(gives); }
    bool isTransformation() const { return yieldsRdd() && !isSource(); }
    bool isAction() const { return category == Category::Action || category == Category::Inspect; }
    /// Whether its arguments name an RDD.
    bool needsInput() const;
    /// The index of the parameter that takes a second input, or -1.
    int secondInput() const;
};

/// Every kind of block, in the palette's order.
const std::vector<BlockType> &catalogue(Api api);

/// Null if there is none of that title.
const BlockType *blockType(std::string_view title, Api api);
const BlockType &textFileType(Api api);

/// Whether some block of the language calls a method of this name.
bool isOperation(std::string_view method, SourceLanguage language);

} // namespace stagelight::pipeline
