#pragma once

#include "engine/pipeline/Catalogue.h"
#include "engine/syntax/Diagnostic.h"

#include <memory>
#include <optional>

namespace stagelight::ast {
struct Expression;
struct Statement;
} // namespace stagelight::ast

namespace stagelight::pipeline {

struct Program;

/// A statement and the list that it is in.
struct Place {
    const std::vector<ast::Statement> *body = nullptr;
    const ast::Statement *statement = nullptr;
};

/// One line of a picker: a column, an aggregate, a test, or a pair of keys.
struct Term {
    enum class Operand : std::uint8_t { Text, Literal, Column };

    std::string_view form; ///< The name of a TermForm. Empty for code that somebody wrote by hand.
    std::string column;
    std::string operand;
    Operand operandKind = Operand::Text;
    std::string alias;
    std::string code; ///< As it is written in the program, if it is.

    /// How a term that a picker can show is written makes no difference.
    bool operator==(const Term &other) const;
};

Term keyTerm(std::string left, std::string right);

/// An argument as the inspector shows it.
struct Field {
    std::string value;   ///< In the form that its Parameter::Kind states. Empty if it is left out.
    bool isCode = false; ///< The value is source code, as when a count is given by a variable.
    std::vector<Term> terms;
    bool operator==(const Field &) const = default;
};

struct Block {
    enum class Kind : std::uint8_t {
        Call,  ///< A Spark call.
        Given, ///< An RDD from elsewhere: a parameter, or what a function of the program returns.
        Part,  ///< One of the RDDs that its input splits into.
        Code,  ///< Statements that are not Spark calls.
    };
    struct Input {
        int block = -1;
        const ast::Expression *use = nullptr; ///< Where this block refers to it.
        int parameter = -1;                   ///< None for the receiver of the call.
    };

    Kind kind = Kind::Call;
    const BlockType *type = nullptr; ///< Calls only.
    Holder gives = Holder::Nothing;
    Span span;   ///< A call's is its traced operator's: from its name to the end of the first argument list.
    Span extent; ///< A call's is all of its links, from the first name on.
    std::string title;
    std::string detail; ///< One line. For code, up to three.
    std::string resultName;
    std::vector<Input> inputs;
    std::vector<int> uses; ///< The views that its SQL reads, and the shared variables that its functions do.
    std::vector<Field> fields; ///< One per parameter of the type.
    int frame = -1;
    int follows = -1; ///< For code: the action in its header, as in `for pair in pairs.collect():`.

    Place place;
    int statementCount = 1;                      ///< For code.
    const ast::Expression *expression = nullptr; ///< For the other kinds.
    bool canBeSplitOff = false; ///< It would mean the same in a statement of its own, before this one.

    bool yieldsRdd() const { return holdsRecords(gives); }
    bool hasPreview() const { return type && type->category != BlockType::Category::Shared; }
    /// Whether its preview is a table of rows, rather than records or one value.
    bool showsTable() const;
    bool isSource() const { return type && type->isSource(); }
    bool isTransformation() const { return type && type->isTransformation(); }
};

/// A function, loop or other compound statement with Spark calls inside. It comes after its parent.
struct Frame {
    Span header;
    std::string title;
    int parent = -1;
};

/// A program seen as blocks. It is a value: an edit changes the text, which is then read again.
struct Pipeline {
    /// Where new sources go: after `place`, among its siblings.
    struct Home {
        Place place;
        std::string context; ///< The code for the SparkContext there, or Scalding's `TypedPipe`.
        std::string session; ///< The same for the SparkSession. Empty if there is none.
        const ast::Statement *sessionMade = nullptr;
    };

    std::shared_ptr<const Program> program;
    Api api = Api::PySpark;    ///< That of its first source, or of its imports. New sources are of the same.
    std::vector<Block> blocks; ///< In the order in which they are evaluated, so inputs come first.
    std::vector<Frame> frames;
    std::optional<Home> home; ///< None if the program has no SparkContext yet.

    /// The block to select for a span of the text, such as the caret; -1 if there is none on its line.
    int blockAt(Span span) const;
    std::vector<int> consumers(int block) const;
    /// Marks the block and every block that its records reach.
    std::vector<bool> downstream(int block) const;
};

struct ReadResult {
    std::optional<Pipeline> pipeline;
    std::optional<Diagnostic> error; ///< Set instead where the text does not parse.
};

ReadResult readPipeline(std::string text, SourceLanguage language = SourceLanguage::Python);

} // namespace stagelight::pipeline
