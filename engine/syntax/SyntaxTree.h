#pragma once

#include "engine/syntax/Span.h"

#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

/// The tree that parsers produce, the evaluator compiles and blocks are read from.
/// Parsers bound its depth, so it may be walked and freed recursively.
///
/// Scala's patterns are expressions: a Name binds, or compares if it is capitalized or quoted; a Call is an
/// extractor, `::` too; an Ascription tests a type; `x @ p` is a NamedValue, `p | q` a Binary, `_*` a
/// Starred. Where Scala uses a statement as an expression, as in `if (c) n = 1`, it stands alone in a Block.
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

/// A Scala type as written. Tuples and functions are "Tuple2", "Function1" and so on; wildcards and type
/// parameters are "Any".
struct TypeName {
    std::string name; ///< Perhaps dotted. Empty where no type is written.
    std::vector<TypeName> arguments;

    /// Without its package.
    std::string_view simpleName() const { return std::string_view(name).substr(name.rfind('.') + 1); }
    bool operator==(const TypeName &) const = default;
};

/// How Scala introduces a name.
enum class Declaration : std::uint8_t { None, Val, Var, LazyVal };

struct Parameter {
    enum class Kind : std::uint8_t { PositionalOnly, Ordinary, Rest, KeywordOnly, KeywordRest };
    Kind kind = Kind::Ordinary;
    std::string name;
    Span span;
    ExpressionPtr defaultValue;
    // Scala only:
    TypeName type;
    int list = 0; ///< Which of the parameter lists holds it.
    Declaration declaration = Declaration::None;
    bool isByName = false;
    bool isImplicit = false;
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
    std::vector<TypeName> typeArguments;
    bool isQuoted = false; ///< In Scala's backticks.
};
/// Python's None and Scala's null.
struct NoneLiteral {};
struct EllipsisLiteral {};
struct BoolLiteral {
    bool value = false;
};
struct IntLiteral {
    std::string digits; ///< Without prefix or underscores.
    int base = 10;
    bool isLong = false;
};
struct FloatLiteral {
    double value = 0;
    bool isSingle = false;
};
struct CharLiteral {
    char16_t unit = 0;
};
struct StringLiteral {
    std::string value;
};
struct BytesLiteral {
    std::string value;
};
/// An f-string, or Scala's s"" and f"": string literals and formatted values.
struct Interpolation {
    Expressions parts;
};
struct FormattedValue {
    ExpressionPtr value;
    char conversion = 0;  ///< 'r', 's', 'a' or none.
    ExpressionPtr format; ///< In Scala, a literal such as "%.2f".
};
/// Scala's `()` is the empty tuple.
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
    ExpressionPtr whenFalse; ///< Scala may leave it out.
};
struct Attribute {
    ExpressionPtr object;
    std::string name;
    Span nameSpan;
    std::vector<TypeName> typeArguments;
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
/// Each of Scala's argument lists is a Call of its own. `$"a"` calls the name `$`, and `'a` calls `Symbol`.
struct Call {
    /// An infix call's callee is an Attribute of the left operand, or of the right if the name ends in a
    /// colon.
    enum class Form : std::uint8_t { Parentheses, Braces, Infix };
    ExpressionPtr callee;
    std::vector<Argument> arguments;
    Span
        parentheses; ///< From the opening one to just past the closing one; or an infix call's right operand.
    Form form = Form::Parentheses;
};
/// The parameters of Scala's placeholders are named "_ 1", "_ 2"... `{ case ... }` has no parameters, and
/// as its body a Match without a subject.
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
        bool isDefinition = false; ///< Scala's `target = value`, with the value as `iterable`.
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

/// Its value is that of its last statement.
struct Block {
    Body body;
    bool isBraced = false;
};
/// `value: type`
struct Ascription {
    ExpressionPtr value;
    TypeName type;
};
/// `method _`
struct MethodValue {
    ExpressionPtr method;
};
/// `new Type`, which is the callee of any arguments. With a body it is a Block that defines a class first.
struct New {
    TypeName type;
};
struct Case {
    ExpressionPtr pattern;
    ExpressionPtr guard;
    ExpressionPtr body;
};
struct Match {
    ExpressionPtr subject;
    std::vector<Case> cases;
};
struct ForExpression {
    std::vector<Comprehension::Clause> clauses;
    ExpressionPtr body;
    bool yields = false;
};
struct TryExpression {
    ExpressionPtr attempt;
    std::vector<Case> cases;
    ExpressionPtr cleanup;
};

struct Expression {
    Span span;      ///< Without parentheses that only group it.
    Span outerSpan; ///< With them.
    std::variant<Unsupported, Name, NoneLiteral, EllipsisLiteral, BoolLiteral, IntLiteral, FloatLiteral,
                 StringLiteral, BytesLiteral, Interpolation, FormattedValue, Collection, Dictionary, Starred,
                 Unary, Binary, Logical, Comparison, Conditional, Attribute, Subscript, Slice, Call, Lambda,
                 Comprehension, Yield, NamedValue, CharLiteral, Block, Ascription, MethodValue, New, Match,
                 ForExpression, TryExpression>
        node;

    template <class Node>
    const Node *as() const {
        return std::get_if<Node>(&node);
    }
};

struct ExpressionStatement {
    ExpressionPtr value;
};
/// `a = b = value`. Python's annotations are dropped; one without a value is a Pass. With a declaration it is
/// Scala's `val a, b = value`, whose targets are patterns and whose value is null if it is abstract.
struct Assignment {
    Expressions targets;
    ExpressionPtr value;
    Declaration declaration = Declaration::None;
    TypeName type;
    bool isImplicit = false;
};
/// Python only: Scala's `a += b` is an infix Call.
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
    bool testsAfter = false; ///< `do body while (condition)`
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
    // Scala only:
    int parameterLists = 0;
    TypeName resultType;
    bool isAbstract = false;
    bool isImplicit = false;
};
/// In Scala, each base is a New, or a Call of one.
struct ClassDefinition {
    enum class Kind : std::uint8_t { Class, Trait, Object };
    std::string name;
    std::vector<Argument> bases;
    Expressions decorators;
    Body body;
    std::vector<std::string> annotatedNames; ///< In order: the fields of a dataclass or NamedTuple.
    // Scala only:
    Kind kind = Kind::Class;
    std::vector<Parameter> parameters;
    int parameterLists = 0;
    bool isCase = false;
    bool isImplicit = false;
};
struct TypeAlias {
    std::string name;
    TypeName type;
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
/// `import names`, or `from module import names` where the module is not empty. Scala's `import a.b.{c => d}`
/// has the module "a.b", and hides a name with the alias "_".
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
    Span span; ///< First token to last, with any body.
    /// Up to and with the colon of a compound statement, or in Scala the brace that opens its first body;
    /// otherwise the same as `span`.
    Span header;
    std::variant<Unsupported, ExpressionStatement, Assignment, AugmentedAssignment, If, While, For,
                 FunctionDefinition, ClassDefinition, Return, Raise, Try, With, Import, ScopeDeclaration,
                 Delete, Assert, Pass, Break, Continue, TypeAlias>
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
