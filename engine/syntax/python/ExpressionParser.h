#pragma once

#include "engine/syntax/SyntaxTree.h"
#include "engine/syntax/python/Cursor.h"

namespace stagelight::pysyntax {

struct DecodedText;

/// The function, class or module being parsed, which decides the statements and expressions allowed.
struct Scope {
    enum class Kind : std::uint8_t { Module, Class, Function };
    Kind kind = Kind::Module;
    bool isAsync = false;
    bool inLoop = false;
    Span lastYield;
    std::vector<std::string> annotatedNames;
};

/// Python's expression grammar by recursive descent. An error throws a ParseFailure.
class ExpressionParser : protected Cursor {
protected:
    using Cursor::Cursor;

    // Operators.cpp
    /// A yield, or expressions that commas make a tuple.
    ast::ExpressionPtr parseYieldOrList();
    ast::ExpressionPtr parseExpressionList();
    /// What stands between `for` and `in`.
    ast::ExpressionPtr parseLoopTarget();
    ast::ExpressionPtr parseTarget();
    /// An expression, or `name := expression`.
    ast::ExpressionPtr parseNamed();
    ast::ExpressionPtr parseStarredOrExpression();
    ast::ExpressionPtr parseExpression();
    /// The operator of `+=` and its like.
    std::optional<ast::BinaryOperator> acceptAugmentedOperator();

    // Signatures.cpp
    /// Both take the closing mark too. A lambda's parameters end with a colon and have no annotations.
    std::vector<ast::Parameter> parseParameters(std::string_view closing);
    std::vector<ast::Argument> parseArguments();

    Scope scope;

private:
    /// From the loosest binding to the tightest.
    enum class Precedence : std::uint8_t {
        Or,
        And,
        Not,
        Comparison,
        BitOr,
        BitXor,
        BitAnd,
        Shift,
        Sum,
        Product,
        Sign,
        Power
    };
    struct InfixOperator;
    struct StringParts;
    using ItemParser = ast::ExpressionPtr (ExpressionParser::*)();

    // Operators.cpp
    ast::ExpressionPtr parseBareTuple(ItemParser parseItem);
    ast::ExpressionPtr parseStarredOrNamed();
    ast::ExpressionPtr parseStarred();
    ast::ExpressionPtr parseYield();
    ast::ExpressionPtr parseLambda();
    ast::ExpressionPtr parseConditional(ast::ExpressionPtr whenTrue);
    ast::ExpressionPtr parseOperators(Precedence loosest);
    ast::ExpressionPtr parseOperand(Precedence loosest);
    ast::ExpressionPtr parsePrefixed(Precedence loosest);
    ast::ExpressionPtr parseComparison(ast::ExpressionPtr first);
    std::optional<ast::ComparisonOperator> acceptComparisonOperator();
    static const InfixOperator *findInfixOperator(std::string_view symbol);

    // Primaries.cpp
    ast::ExpressionPtr parsePrimary();
    ast::ExpressionPtr parseAttribute(ast::ExpressionPtr object);
    ast::ExpressionPtr parseCall(ast::ExpressionPtr callee);
    ast::ExpressionPtr parseSubscript(ast::ExpressionPtr object);
    ast::ExpressionPtr parseSliceOrIndex();
    ast::ExpressionPtr parseAtom();
    ast::ExpressionPtr parseWord();
    ast::ExpressionPtr parseParenthesized();
    ast::ExpressionPtr parseBraces();
    ast::ExpressionPtr parseDictionary(std::uint32_t begin, ast::ExpressionPtr key);
    ast::ExpressionPtr parseItems(std::uint32_t begin, ast::Collection::Kind kind, ast::ExpressionPtr first);
    bool atComprehension() const;
    /// Without a closing bracket it is a generator that shares the parentheses of a call.
    ast::ExpressionPtr parseComprehension(std::uint32_t begin, ast::Comprehension::Kind kind,
                                          ast::ExpressionPtr key, ast::ExpressionPtr element,
                                          std::string_view closing);
    void rejectYieldSince(std::uint32_t begin) const;

    // Signatures.cpp
    ast::Parameter parseParameter(ast::Parameter::Kind kind, bool annotated);
    void parseArgument(ast::Argument &argument, bool first);

    // Strings.cpp
    ast::ExpressionPtr parseStrings();
    void parseFormatParts(StringParts &parts, const StringOpening &opening);
    void parseField(StringParts &parts, const StringOpening &opening);
    char parseConversion();
    void flushText(StringParts &parts);
    ast::ExpressionPtr makeInterpolation(std::uint32_t begin, StringParts &parts);
};

} // namespace stagelight::pysyntax
