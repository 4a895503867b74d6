#pragma once

#include "engine/syntax/Span.h"

#include <memory>
#include <string>
#include <variant>
#include <vector>

/// The tree that parsers produce, the evaluator compiles and blocks are read from.
/// Parsers bound its depth, so it may be walked and freed recursively.
namespace stagelight::ast {

struct Expression;
struct Statement;
using ExpressionPtr = std::unique_ptr<Expression>; ///< Null where a part is optional and absent.
using Expressions = std::vector<ExpressionPtr>;
using Body = std::vector<Statement>;

enum class UnaryOperator : std::uint8_t { Negate, Plus, Invert, Not };
enum class BinaryOperator : std::uint8_t {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    MatrixMultiply,
};
enum class ComparisonOperator : std::uint8_t {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
    Is,
    IsNot,
};

struct Parameter {
    enum class Kind : std::uint8_t { PositionalOnly, Ordinary, Rest, KeywordOnly, KeywordRest };
    Kind kind = Kind::Ordinary;
    std::string name;
    Span span;
    ExpressionPtr defaultValue;
};

struct Argument {
    enum class Kind : std::uint8_t { Positional, Keyword, Spread, KeywordSpread };
    Kind kind = Kind::Positional;
    std::string keyword;
    Span span; ///< With the keyword or the stars.
    ExpressionPtr value;
};

/// Valid in the language, but beyond Stagelight. It is an error only when it is reached.
struct Unsupported {
    std::string feature;
};

struct Name {
    std::string name;
};
struct NoneLiteral {};
struct EllipsisLiteral {};
struct BoolLiteral {
    bool value = false;
};
struct IntLiteral {
    std::string digits; ///< Without prefix or underscores.
    int base = 10;
};
struct FloatLiteral {
    double value = 0;
};
struct StringLiteral {
    std::string value;
};
struct BytesLiteral {
    std::string value;
};
/// An f-string: string literals and formatted values.
struct Interpolation {
    Expressions parts;
};
struct FormattedValue {
    ExpressionPtr value;
    char conversion = 0; ///< 'r', 's', 'a' or none.
    ExpressionPtr format;
};
struct Collection {
    enum class Kind : std::uint8_t { Tuple, List, Set };
    Kind kind = Kind::Tuple;
    Expressions items;
};
struct Dictionary {
    struct Entry {
        ExpressionPtr key; ///< Null for `**value`.
        ExpressionPtr value;
    };
    std::vector<Entry> entries;
};
struct Starred {
    ExpressionPtr value;
};
struct Unary {
    UnaryOperator op{};
    ExpressionPtr operand;
};
struct Binary {
    BinaryOperator op{};
    ExpressionPtr left;
    ExpressionPtr right;
};
struct Logical {
    bool isAnd = false;
    ExpressionPtr left;
    ExpressionPtr right;
};
/// `a < b <= c` has two operators and three operands.
struct Comparison {
    std::vector<ComparisonOperator> operators;
    Expressions operands;
};
struct Conditional {
    ExpressionPtr condition;
    ExpressionPtr whenTrue;
    ExpressionPtr whenFalse;
};
struct Attribute {
    ExpressionPtr object;
    std::string name;
    Span nameSpan;
};
struct Subscript {
    ExpressionPtr object;
    ExpressionPtr index;
};
struct Slice {
    ExpressionPtr start;
    ExpressionPtr stop;
    ExpressionPtr step;
};
struct Call {
    ExpressionPtr callee;
    std::vector<Argument> arguments;
    Span parentheses; ///< From the opening one to just past the closing one.
};
struct Lambda {
    std::vector<Parameter> parameters;
    ExpressionPtr body;
};
struct Comprehension {
    enum class Kind : std::uint8_t { List, Set, Dictionary, Generator };
    struct Clause {
        ExpressionPtr target;
        ExpressionPtr iterable;
        Expressions conditions;
    };
    Kind kind = Kind::List;
    ExpressionPtr key; ///< Dictionaries only.
    ExpressionPtr element;
    std::vector<Clause> clauses;
};
struct Yield {
    ExpressionPtr value;
    bool delegates = false;
};
/// `name := value`
struct NamedValue {
    std::string name;
    ExpressionPtr value;
};

struct Expression {
    Span span;      ///< Without parentheses that only group it.
    Span outerSpan; ///< With them.
    std::variant<Unsupported, Name, NoneLiteral, EllipsisLiteral, BoolLiteral, IntLiteral, FloatLiteral,
                 StringLiteral, BytesLiteral, Interpolation, FormattedValue, Collection, Dictionary, Starred,
                 Unary, Binary, Logical, Comparison, Conditional, Attribute, Subscript, Slice, Call, Lambda,
                 Comprehension, Yield, NamedValue>
        node;

    template <class Node>
    const Node *as() const {
        return std::get_if<Node>(&node);
    }
};

struct ExpressionStatement {
    ExpressionPtr value;
};
/// `a = b = value`. Annotations are dropped; one without a value is a Pass.
struct Assignment {
    Expressions targets;
    ExpressionPtr value;
};
struct AugmentedAssignment {
    BinaryOperator op{};
    ExpressionPtr target;
    ExpressionPtr value;
};
/// An `elif` is an If alone in `otherwise`.
struct If {
    ExpressionPtr condition;
    Body body;
    Body otherwise;
};
struct While {
    ExpressionPtr condition;
    Body body;
    Body otherwise;
};
struct For {
    ExpressionPtr target;
    ExpressionPtr iterable;
    Body body;
    Body otherwise;
};
struct FunctionDefinition {
    std::string name;
    std::vector<Parameter> parameters;
    Expressions decorators;
    Body body;
};
struct ClassDefinition {
    std::string name;
    std::vector<Argument> bases;
    Expressions decorators;
    Body body;
    std::vector<std::string> annotatedNames; ///< In order: the fields of a dataclass or NamedTuple.
};
struct Return {
    ExpressionPtr value;
};
struct Raise {
    ExpressionPtr exception;
    ExpressionPtr cause;
};
struct Try {
    struct Handler {
        Span header;
        ExpressionPtr type;
        std::string name;
        Body body;
    };
    Body body;
    std::vector<Handler> handlers;
    Body otherwise;
    Body finally;
};
struct With {
    struct Item {
        ExpressionPtr context;
        ExpressionPtr target;
    };
    std::vector<Item> items;
    Body body;
};
struct ImportedName {
    std::string name; ///< Dotted for a module; "*" for everything.
    std::string alias;
    Span span;
};
/// `import names`, or `from module import names` where the module is not empty.
struct Import {
    std::string module;
    std::vector<ImportedName> names;
};
struct ScopeDeclaration {
    bool isGlobal = false; ///< Otherwise nonlocal.
    std::vector<std::string> names;
};
struct Delete {
    Expressions targets;
};
struct Assert {
    ExpressionPtr condition;
    ExpressionPtr message;
};
struct Pass {};
struct Break {};
struct Continue {};

struct Statement {
    Span span;   ///< First token to last, with any body.
    Span header; ///< Up to and with the colon of a compound statement; otherwise the same as `span`.
    std::variant<Unsupported, ExpressionStatement, Assignment, AugmentedAssignment, If, While, For,
                 FunctionDefinition, ClassDefinition, Return, Raise, Try, With, Import, ScopeDeclaration,
                 Delete, Assert, Pass, Break, Continue>
        node;

    template <class Node>
    const Node *as() const {
        return std::get_if<Node>(&node);
    }
};

/// Where a call is said to be: from a method's name, or the callee, to the closing parenthesis.
/// Blocks and traced operators are matched by this span.
inline Span callSpan(const Call &call) {
    const auto *method = call.callee->as<Attribute>();
    return {method ? method->nameSpan.begin : call.callee->outerSpan.begin, call.parentheses.end};
}

} // namespace stagelight::ast
