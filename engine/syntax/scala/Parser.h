#pragma once

#include "engine/syntax/SyntaxTree.h"
#include "engine/syntax/scala/Cursor.h"

namespace stagelight::scalasyntax {

/// Scala's grammar by recursive descent. An error throws a ParseFailure.
class Parser : private Cursor {
public:
    using Cursor::Cursor;
    ast::Body parseProgram();

private:
    /// A function literal that starts a statement in braces takes the rest of them as its body.
    enum class Place : std::uint8_t { Inline, InBlock };
    struct Modifiers {
        bool isImplicit = false;
        bool isLazy = false;
        bool isCase = false;
    };

    // Statements.cpp
    /// Up to a closing brace, the next case or the end.
    void parseStatements(ast::Body &body, Place place);
    void parseStatement(ast::Body &body, Place place);
    void parsePackage(ast::Body &body);
    void parseImport(ast::Body &body);
    void parseSelectors(ast::Import &import);
    Modifiers parseModifiers();
    void skipAnnotations();
    bool atCase() const;
    /// Adds the statements of a block, or else the expression as a statement.
    static void appendTo(ast::Body &body, ast::ExpressionPtr expression);

    // Definitions.cpp
    void parseValue(ast::Statement &statement, Modifiers modifiers);
    ast::ExpressionPtr parseDefaultValue(const ast::TypeName &type);
    void parseFunction(ast::Statement &statement, Modifiers modifiers);
    void parseClass(ast::Statement &statement, Modifiers modifiers);
    void parseAlias(ast::Statement &statement);
    /// Returns how many lists there were.
    int parseParameterLists(std::vector<ast::Parameter> &parameters);
    void parseParameter(ast::Parameter &parameter);
    void parseBases(ast::ClassDefinition &definition);
    /// Returns the opening brace, or nothing if there is no body.
    Span parseClassBody(ast::ClassDefinition &definition);
    ast::ExpressionPtr parseNew();

    // Types.cpp
    ast::TypeName parseType();
    /// Stops before `=>`.
    ast::TypeName parseCompoundType();
    ast::TypeName parseSimpleType();
    std::vector<ast::TypeName> parseTypeList(std::string_view closing);
    void parseTypeParameters();

    // Expressions.cpp
    ast::ExpressionPtr parseExpression(Place place = Place::Inline);
    bool atLambda(Place place) const;
    ast::ExpressionPtr parseLambda(Place place);
    ast::ExpressionPtr parseControl(Place place);
    ast::ExpressionPtr parseCondition();
    ast::ExpressionPtr parseIf();
    ast::ExpressionPtr parseWhile();
    ast::ExpressionPtr parseFor();
    ast::ExpressionPtr parseTry();
    ast::ExpressionPtr parseJump();
    ast::ExpressionPtr parseAfterOperators(ast::ExpressionPtr left, Place place);
    /// With their braces.
    std::vector<ast::Case> parseCases();
    /// Statements without braces of their own. A lone expression is itself.
    ast::ExpressionPtr parseRestOfBlock();
    ast::ExpressionPtr wrap(ast::Statement statement);

    // Operators.cpp
    ast::ExpressionPtr parseOperators(int loosest = 0);
    ast::ExpressionPtr parsePrefixed();
    ast::ExpressionPtr combine(ast::ExpressionPtr left, std::string name, Span nameSpan,
                               ast::ExpressionPtr right);

    // Primaries.cpp
    ast::ExpressionPtr parseSuffixes(ast::ExpressionPtr subject);
    ast::ExpressionPtr parseCall(ast::ExpressionPtr callee);
    void parseArgument(ast::Argument &argument);
    ast::ExpressionPtr parseAtom();
    ast::ExpressionPtr parseName();
    ast::ExpressionPtr parsePlaceholder();
    ast::ExpressionPtr parseParenthesized(ast::ExpressionPtr (Parser::*parseItem)());
    ast::ExpressionPtr parseItem() { return parseExpression(); }
    ast::ExpressionPtr parseBraces();
    bool atLiteral() const;
    ast::ExpressionPtr parseLiteral();
    ast::ExpressionPtr parseNumber(bool isNegated);
    ast::ExpressionPtr parseInterpolation();
    ast::ExpressionPtr parseField(bool isFormatted, std::uint32_t &textStart);
    ast::ExpressionPtr makeCall(ast::ExpressionPtr callee, ast::Expressions values, Span whole,
                                Span parentheses);

    // Patterns.cpp
    ast::ExpressionPtr parsePattern();
    ast::ExpressionPtr parseTypedPattern();
    ast::ExpressionPtr parseInfixPattern();
    ast::ExpressionPtr parseSimplePattern();

    /// The underscores that no expression has yet made its parameters.
    std::vector<ast::Parameter> placeholders;
    int placeholdersSeen = 0;
    std::vector<std::string> typeParameters;
};

} // namespace stagelight::scalasyntax
