#include "engine/syntax/Characters.h"
#include "engine/syntax/ParseFailure.h"
#include "engine/syntax/python/StatementParser.h"
#include "engine/syntax/python/Targets.h"

#include <fmt/core.h>

#include <utility>

namespace stagelight::pysyntax {

void StatementParser::parseSimpleStatements(ast::Body &body) {
    do {
        const std::uint32_t begin = position();
        Node node = parseSimple();
        body.push_back({spanFrom(begin), spanFrom(begin), std::move(node)});
    } while (accept(";") && !at(Lexeme::Kind::Newline));
    if (!accept(Lexeme::Kind::Newline)) {
        failExpected("the end of the statement",
                     atExpression() ? "An operator, a comma or a line break may be missing before it." : "");
    }
}

StatementParser::Node StatementParser::parseSimple() {
    if (at(Lexeme::Kind::Keyword) && at("=", 1) && !at("None") && !at("True") && !at("False")) {
        expectName(); // Fails, saying that a keyword cannot be a name.
    }
    if (accept("pass")) {
        return ast::Pass{};
    }
    if (at("break") || at("continue")) {
        return parseLoopExit();
    }
    if (at("global") || at("nonlocal")) {
        return parseScopeDeclaration();
    }
    if (accept("return")) {
        return parseReturn();
    }
    if (accept("raise")) {
        return parseRaise();
    }
    if (accept("del")) {
        return parseDelete();
    }
    if (accept("import")) {
        return parseImport();
    }
    if (accept("from")) {
        return parseFromImport();
    }
    if (accept("assert")) {
        return ast::Assert{parseExpression(), accept(",") ? parseExpression() : nullptr};
    }
    if (at(Lexeme::Kind::Name, 1) && accept("type")) {
        return parseTypeAlias();
    }
    if (at(Lexeme::Kind::Keyword) && atCompound()) {
        failParse(peek().span, fmt::format("'{}' must start a line of its own", spelling()),
                  "Move it to the next line.");
    }
    rejectForeignStatement();
    return parseExpressionOrAssignment();
}

/// A name followed by a value is never Python 3, but it is how other languages start some statements.
void StatementParser::rejectForeignStatement() const {
    using enum Lexeme::Kind;
    const bool valueFollows = at(Name, 1) || at(Number, 1) || at(String, 1) || at(FormatStart, 1) ||
                              at("{", 1) || at("True", 1) || at("False", 1) || at("None", 1);
    if (!at(Name) || !valueFollows) {
        return;
    }
    if (at("print") || at("exec")) {
        const Span values{peek(1).span.begin, peek(statementLength() - 1).span.end};
        failParse({position(), values.end}, fmt::format("{} without parentheses is Python 2", spelling()),
                  fmt::format("In Python 3, write {}({}).", spelling(), quotable(slice(source(), values))));
    }
    if (at("val") || at("var")) {
        failParse(peek().span, fmt::format("'{}' is Scala, not Python", spelling()),
                  "Leave it out: in Python, name = value makes a variable.");
    }
}

StatementParser::Node StatementParser::parseExpressionOrAssignment() {
    ast::ExpressionPtr value = parseYieldOrList();
    if (accept(":")) {
        return parseAnnotated(std::move(value));
    }
    if (const auto op = acceptAugmentedOperator()) {
        checkSingleTarget(*value, "update");
        return ast::AugmentedAssignment{*op, std::move(value), parseYieldOrList()};
    }
    if (!at("=")) {
        return ast::ExpressionStatement{std::move(value)};
    }
    ast::Expressions targets;
    while (accept("=")) {
        checkAssignable(*value);
        targets.push_back(std::exchange(value, parseYieldOrList()));
    }
    return ast::Assignment{std::move(targets), std::move(value)};
}

StatementParser::Node StatementParser::parseAnnotated(ast::ExpressionPtr target) {
    if (at(Lexeme::Kind::Newline)) {
        failParse(previous(), "this line ends with a colon, but it does not start a block",
                  "Remove the colon, or start the line with a keyword such as if, for or def.");
    }
    checkSingleTarget(*target, "give a type to");
    parseExpression();
    if (const auto *name = target->as<ast::Name>(); name && target->span == target->outerSpan) {
        scope.annotatedNames.push_back(name->name);
    }
    if (!accept("=")) {
        return ast::Pass{};
    }
    ast::Assignment assignment{.value = parseYieldOrList()};
    assignment.targets.push_back(std::move(target));
    return assignment;
}

StatementParser::Node StatementParser::parseReturn() {
    if (scope.kind != Scope::Kind::Function) {
        failParse(previous(), "'return' is outside a function", "Indent it so that it belongs to a def.");
    }
    return ast::Return{atStatementEnd() ? nullptr : parseExpressionList()};
}

StatementParser::Node StatementParser::parseLoopExit() {
    if (!scope.inLoop) {
        failParse(peek().span, fmt::format("'{}' is outside a loop", spelling()),
                  "Indent it so that it belongs to a for or while loop. To leave a function, write return.");
    }
    const bool leaves = at("break");
    advance();
    return leaves ? Node(ast::Break{}) : Node(ast::Continue{});
}

StatementParser::Node StatementParser::parseRaise() {
    if (atStatementEnd()) {
        return ast::Raise{};
    }
    ast::Raise raise{parseExpression(), accept("from") ? parseExpression() : nullptr};
    if (at(",")) {
        failParse(peek().span, "a comma after the exception's type is Python 2",
                  "In Python 3, write raise ValueError(\"message\").");
    }
    return raise;
}

StatementParser::Node StatementParser::parseDelete() {
    ast::Delete deletion;
    do {
        checkDeletable(*deletion.targets.emplace_back(parseTarget()));
    } while (accept(",") && !atStatementEnd());
    return deletion;
}

StatementParser::Node StatementParser::parseScopeDeclaration() {
    ast::ScopeDeclaration declaration{.isGlobal = at("global")};
    const Span keyword = advance();
    if (!declaration.isGlobal && scope.kind == Scope::Kind::Module) {
        failParse(keyword, "'nonlocal' is outside a function",
                  "Remove it: it is for a function that changes a variable of the function around it.");
    }
    do {
        declaration.names.push_back(expectName());
    } while (accept(","));
    return declaration;
}

StatementParser::Node StatementParser::parseImport() {
    ast::Import import;
    do {
        import.names.push_back(parseImportedName(true));
    } while (accept(","));
    if (at("from")) {
        failParse(peek().span, "'from' goes before 'import'", "Write it as: from module import name");
    }
    return import;
}

StatementParser::Node StatementParser::parseFromImport() {
    ast::Import import;
    while (at(".") || at("...")) {
        import.module += slice(source(), advance());
    }
    if (import.module.empty() || !at("import")) {
        import.module += parseDottedName();
    }
    expect("import", "Write it as: from module import name");
    if (accept("*")) {
        if (scope.kind != Scope::Kind::Module) {
            failParse(previous(), "'import *' is allowed only at the top level",
                      "Move the import to the top of the file, or list the names.");
        }
        import.names.push_back({.name = "*", .span = previous()});
        return import;
    }
    const bool parenthesized = accept("(");
    do {
        import.names.push_back(parseImportedName(false));
    } while (accept(",") && !(parenthesized && at(")")));
    if (parenthesized) {
        expectClosing(")");
    }
    return import;
}

ast::ImportedName StatementParser::parseImportedName(bool dotted) {
    const std::uint32_t begin = position();
    return {.name = dotted ? parseDottedName() : expectName(),
            .alias = accept("as") ? expectName() : std::string(),
            .span = spanFrom(begin)};
}

std::string StatementParser::parseDottedName() {
    std::string name = expectName();
    while (accept(".")) {
        name += '.' + expectName();
    }
    return name;
}

StatementParser::Node StatementParser::parseTypeAlias() {
    expectName();
    skipTypeParameters();
    expect("=");
    parseExpression();
    return ast::Unsupported{"the type statement"};
}

} // namespace stagelight::pysyntax
