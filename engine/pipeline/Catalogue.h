#pragma once

#include "engine/syntax/SourceLanguage.h"

#include <array>
#include <span>
#include <string>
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
    Session,
    Collection, ///< One of Scala's, which `toDF` makes a DataFrame of.
    Rdd,
    Parts,       ///< Several RDDs, from a split.
    View,        ///< A name by which SQL can read a DataFrame.
    Frame,       ///< A DataFrame or a Dataset.
    FrameGroups, ///< From its `groupBy`.
    FrameKeyed,  ///< From its `groupByKey`.
    PipeMaker,   ///< Scalding's object `TypedPipe`.
    Pipe,
    Grouped,
    ValuePipe,
    AsInput, ///< Whatever the call is made on.
};

constexpr bool holdsRows(Holder holder) {
    return holder >= Holder::Frame && holder <= Holder::FrameKeyed;
}

/// DataFrames and Scalding's pipes count as RDDs throughout.
constexpr bool holdsRecords(Holder holder) {
    return holder == Holder::Rdd || holdsRows(holder) || holder >= Holder::Pipe;
}

/// Where a block that is a chain of several calls begins.
enum class Entrance : std::uint8_t { None, Read, Write, MissingValues, Groups };

constexpr std::string_view entranceName(Entrance entrance) {
    return std::array<std::string_view, 5>{"", "read", "write", "na",
                                           "groupBy"}[static_cast<std::size_t>(entrance)];
}
constexpr std::string_view groupingNames = "groupBy groupby rollup cube";

struct Choice {
    std::string_view value;
    std::string_view label;
};
constexpr auto separatorChoices =
    std::to_array<Choice>({{",", "Comma"}, {";", "Semicolon"}, {"\t", "Tab"}, {"|", "Bar"}, {" ", "Space"}});
constexpr auto encodingChoices = std::to_array<Choice>({{"UTF-8", "UTF-8"}, {"ISO-8859-1", "Latin-1"}});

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
        Broadcast,  ///< "true" if the second input is inside `broadcast(...)`, or "false".
        Choice,     ///< A string from `choices`.
        Constant,   ///< A number, or a string without its quotes.
        Query,      ///< A string of several lines.
        Arguments,  ///< Code for all arguments from its position on.
        // These are made of terms:
        Column,
        ColumnObject, ///< The same, where Scala takes no name.
        Columns,      ///< An argument for each.
        ColumnList,   ///< One argument for all.
        Aggregates,
        Ordering,
        Condition, ///< Its value is "any" where one test is enough.
        Formula,
        WindowFunction,
        JoinKeys,
    };
    /// Which call of a DataFrame's block takes it.
    enum class Site : std::uint8_t {
        Own,             ///< The last.
        Receiver,        ///< None: it is what the block is called on.
        Lead,            ///< An earlier one, named in `link`.
        Setting,         ///< An earlier one that is named as its keyword is, and may be missing.
        Option,          ///< `option(keyword, ...)`, or a keyword argument. `link` has its other names.
        InFormula,       ///< The one named in `link`, inside the last argument.
        OnFormulaResult, ///< The call of what that one gives.
        FormulaReceiver, ///< None: it is what that one is called on.
    };
    /// What a new block takes from the preview of its input.
    enum class Start : std::uint8_t {
        AsWritten,
        OneTerm,
        TwoTerms,
        LastColumn,
        TextColumn,
        Group,
        OtherGroup,
        GappyColumn,
        Filler,
        FormulaName,
        RecordType,
    };

    Kind kind = Kind::Value;
    std::string_view label;
    std::string_view keyword;
    std::string_view initial; ///< The code that a new block has. Empty where it leaves the argument out.
    std::string_view unset;   ///< What leaving it out means. Empty where that is not allowed.
    int list = 0;             ///< Which of Scala's argument lists takes it.
    std::string_view wrapper; ///< The function whose argument it is in turn, as in `from(TextLine(path))`.
    // For DataFrames:
    Site site = Site::Own;
    std::string_view link; ///< Names with spaces between them.
    int position = 0;
    Start start = Start::AsWritten;
    bool takesPlainNames = false; ///< A dot in a column's name needs no backticks here.
    std::span<const Choice> choices;

    bool hasTerms() const { return kind >= Kind::Column; }
    bool takesRest() const {
        return kind == Kind::Arguments || kind == Kind::Columns || kind == Kind::Aggregates ||
               kind == Kind::Ordering;
    }
    /// Whether `initial` has a place for the name of an RDD.
    bool namesInput() const { return initial.find("{0}") != std::string_view::npos; }
};

constexpr Parameter secondRdd{Parameter::Kind::Rdd, "Second input", "other", "{0}"};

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
    Entrance entrance = Entrance::None;
    bool givesItsInput = false;  ///< The very same RDD, so a trace need have no operator for it.
    bool isFromTable = false;    ///< No more is known of it than its row in the method tables says.
    bool needsImplicits = false; ///< A session and, in Scala, its implicits.
    /// The statement that shows an action's result, as a pattern for fmt. Empty if it has no result.
    std::string_view showing;
    std::string_view withoutArguments = "()";  ///< What follows the name in a new call that has none.
    std::vector<std::string_view> alsoWritten; ///< Other spellings of a recipe's function.
    // For DataFrames:
    /// A new block's code, with `{0}` for its input's name. Empty if the palette does not offer it.
    std::string_view call;
    std::string_view format; ///< Of the files that it reads or writes.

    bool isAboutFrames() const { return holdsRows(on.front()) || holdsRows(gives); }
    /// Whether there is code for a new one.
    bool canBeAdded() const;
    bool isQuery() const { return operation == "sql"; }
    /// Its operation, after its entrance if it has one: "read.csv".
    std::string spokenName() const;
    bool worksOn(Holder holder) const;
    /// Whether it starts a chain, being called on the context.
    bool isSource() const {
        return worksOn(Holder::Context) || worksOn(Holder::Session) || worksOn(Holder::Collection) ||
               worksOn(Holder::PipeMaker);
    }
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

/// Those whose last call has this name, in the catalogue's order.
std::span<const BlockType *const> typesOf(std::string_view operation, Api api);

/// Null if there is none of that title that can be added.
const BlockType *blockType(std::string_view title, Api api);
const BlockType &textFileType(Api api);

/// Whether some block of the language calls a method of this name.
bool isOperation(std::string_view method, SourceLanguage language);

} // namespace stagelight::pipeline
