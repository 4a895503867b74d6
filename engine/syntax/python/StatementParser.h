#pragma once

#include "engine/syntax/python/ExpressionParser.h"

namespace stagelight::pysyntax {

/// Python's statement grammar by recursive descent. An error throws a ParseFailure.
class StatementParser : private ExpressionParser {
public:
    explicit StatementParser(std::string_view text) : ExpressionParser(text) {}
    ast::Body parseProgram();

private:
    using Node = decltype(ast::Statement::node);

    // CompoundStatements.cpp. Each statement is filled in where it lies, which keeps stack frames small.
    void parseLine(ast::Body &body);
    void parseCompound(ast::Statement &statement);
    /// Parses a colon and the block after it. Returns where the colon ends.
    std::uint32_t parseBlock(ast::Body &body, std::string_view keyword);
    std::uint32_t parseLoopBlocks(ast::Body &body, ast::Body &otherwise, std::string_view keyword);
    void parseOptionalClause(ast::Body &body, std::string_view keyword);
    void parseIf(ast::Statement &statement);
    void parseWhile(ast::Statement &statement);
    void parseFor(ast::Statement &statement);
    void parseTry(ast::Statement &statement);
    void parseHandler(ast::Try::Handler &handler);
    void parseWith(ast::Statement &statement);
    void parseDefinition(ast::Statement &statement);
    void parseFunction(ast::Statement &statement, ast::Expressions decorators, bool isAsync);
    void parseClass(ast::Statement &statement, ast::Expressions decorators);
    void skipMatch(ast::Statement &statement);
    void skipTypeParameters();
    bool atCompound() const;
    bool atMatch() const;
    bool atParenthesizedWithItems() const;
    void expectBlockColon(std::string_view keyword);
    void rejectStrayLine() const;

    // SimpleStatements.cpp
    void parseSimpleStatements(ast::Body &body);
    Node parseSimple();
    Node parseExpressionOrAssignment();
    Node parseAnnotated(ast::ExpressionPtr target);
    Node parseReturn();
    Node parseLoopExit();
    Node parseRaise();
    Node parseDelete();
    Node parseScopeDeclaration();
    Node parseImport();
    Node parseFromImport();
    Node parseTypeAlias();
    ast::ImportedName parseImportedName(bool dotted);
    std::string parseDottedName();
    void rejectForeignStatement() const;
};

} // namespace stagelight::pysyntax
