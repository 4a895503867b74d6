#include "engine/syntax/ParseFailure.h"
#include "engine/syntax/python/StatementParser.h"
#include "engine/syntax/python/Targets.h"

#include <fmt/core.h>

#include <utility>

namespace stagelight::pysyntax {

ast::Body StatementParser::parseProgram() {
    ast::Body program;
    while (!at(Lexeme::Kind::End)) {
        parseLine(program);
    }
    return program;
}

void StatementParser::parseLine(ast::Body &body) {
    rejectStrayLine();
    if (!atCompound()) {
        parseSimpleStatements(body);
        return;
    }
    const DepthGauge::Level level(gauge, peek().span);
    ast::Statement &statement = body.emplace_back();
    statement.header.begin = position();
    parseCompound(statement);
    statement.span = spanFrom(statement.header.begin);
}

void StatementParser::rejectStrayLine() const {
    if (at(Lexeme::Kind::Indent)) {
        failParse(peek().span, "this line is indented, but no block starts above it",
                  "Line it up with the line above. Only a line that ends with ':' starts a block.",
                  "IndentationError");
    }
    if (at("else") || at("elif") || at("except") || at("finally")) {
        const std::string_view opener = at("else") || at("elif") ? "if" : "try";
        failParse(peek().span, fmt::format("this '{}' has no '{}' to belong to", spelling(), opener),
                  fmt::format("Line it up with its '{}', and indent every line between the two.", opener));
    }
}

bool StatementParser::atCompound() const {
    if (at("=", 1)) {
        return false; // A keyword used as a name, which has an error of its own.
    }
    return at("if") || at("for") || at("while") || at("try") || at("with") || at("def") || at("class") ||
           at("@") || at("async") || atMatch();
}

void StatementParser::parseCompound(ast::Statement &statement) {
    const bool isAsync = (at("for", 1) || at("with", 1)) && accept("async");
    if (accept("if")) {
        parseIf(statement);
    } else if (accept("while")) {
        parseWhile(statement);
    } else if (accept("for")) {
        parseFor(statement);
    } else if (at("try")) {
        parseTry(statement);
    } else if (accept("with")) {
        parseWith(statement);
    } else if (at("match")) {
        skipMatch(statement);
    } else {
        parseDefinition(statement);
    }
    if (isAsync) {
        statement.node = ast::Unsupported{"async and await"};
    }
}

void StatementParser::expectBlockColon(std::string_view keyword) {
    if (at(Lexeme::Kind::Newline)) {
        failExpected("':'", fmt::format("End the '{}' line with a colon.", keyword));
    }
    if (at("{")) {
        failExpected("':'", "Python marks a block with a colon and indentation, not with braces.");
    }
    expect(":", keyword != "else" ? ""
                : at("if")        ? "Python writes 'else if' as 'elif'."
                                  : "'else' takes no condition; for another test, write 'elif'.");
    if (at(Lexeme::Kind::Newline) && !at(Lexeme::Kind::Indent, 1) && !at(Lexeme::Kind::Error, 1)) {
        failParse(peek(1).span.empty() ? previous() : peek(1).span,
                  fmt::format("expected an indented block after '{}'", keyword),
                  "Indent the lines that belong to it. If there are none yet, write 'pass'.",
                  "IndentationError");
    }
}

std::uint32_t StatementParser::parseBlock(ast::Body &body, std::string_view keyword) {
    expectBlockColon(keyword);
    const std::uint32_t colonEnd = previous().end;
    if (accept(Lexeme::Kind::Newline)) {
        advance();
        while (!accept(Lexeme::Kind::Dedent)) {
            parseLine(body);
        }
    } else {
        parseSimpleStatements(body);
    }
    return colonEnd;
}

std::uint32_t StatementParser::parseLoopBlocks(ast::Body &body, ast::Body &otherwise,
                                               std::string_view keyword) {
    const bool wasInLoop = std::exchange(scope.inLoop, true);
    const std::uint32_t colonEnd = parseBlock(body, keyword);
    scope.inLoop = wasInLoop;
    parseOptionalClause(otherwise, "else");
    return colonEnd;
}

void StatementParser::parseOptionalClause(ast::Body &body, std::string_view keyword) {
    if (accept(keyword)) {
        parseBlock(body, keyword);
    }
}

/// A loop, since a ladder of `elif`s may be longer than the parser may recurse.
void StatementParser::parseIf(ast::Statement &statement) {
    std::vector<ast::Statement *> rungs;
    for (ast::Statement *rung = &statement;;) {
        auto &branch = rung->node.emplace<ast::If>();
        branch.condition = parseNamed();
        rung->header.end = parseBlock(branch.body, rungs.empty() ? "if" : "elif");
        if (!accept("elif")) {
            parseOptionalClause(branch.otherwise, "else");
            break;
        }
        rung = rungs.emplace_back(&branch.otherwise.emplace_back());
        rung->header.begin = previous().begin;
        gauge.descendLadder(1);
    }
    for (ast::Statement *rung : rungs) {
        rung->span = spanFrom(rung->header.begin);
        gauge.descendLadder(-1);
    }
}

void StatementParser::parseWhile(ast::Statement &statement) {
    auto &loop = statement.node.emplace<ast::While>();
    loop.condition = parseNamed();
    statement.header.end = parseLoopBlocks(loop.body, loop.otherwise, "while");
}

void StatementParser::parseFor(ast::Statement &statement) {
    auto &loop = statement.node.emplace<ast::For>();
    loop.target = parseLoopTarget();
    loop.iterable = parseExpressionList();
    statement.header.end = parseLoopBlocks(loop.body, loop.otherwise, "for");
}

void StatementParser::parseTry(ast::Statement &statement) {
    const Span keyword = advance();
    auto &attempt = statement.node.emplace<ast::Try>();
    statement.header.end = parseBlock(attempt.body, "try");
    if (!at("except") && !at("finally") && !at(Lexeme::Kind::Error)) {
        failParse(keyword, "this 'try' has no 'except' or 'finally'",
                  "Add one after its block, lined up with 'try'.");
    }
    const bool catchesGroups = at("except") && at("*", 1);
    while (at("except")) {
        if (!attempt.handlers.empty() && !attempt.handlers.back().type) {
            failParse(attempt.handlers.back().header, "an 'except' without a type must be the last one",
                      "It catches everything, so move it below the others.");
        }
        if (at("*", 1) != catchesGroups) {
            failParse(peek().span, "one 'try' cannot have both 'except' and 'except*'", "Use one form only.");
        }
        parseHandler(attempt.handlers.emplace_back());
    }
    parseOptionalClause(attempt.otherwise, "else");
    parseOptionalClause(attempt.finally, "finally");
    if (catchesGroups) {
        statement.node = ast::Unsupported{"except*"};
    }
}

void StatementParser::parseHandler(ast::Try::Handler &handler) {
    handler.header.begin = advance().begin;
    if (accept("*") || atExpression()) {
        handler.type = parseExpression();
        if (at(",")) {
            failParse(peek().span, "a comma after the exception's type is Python 2",
                      "In Python 3, write 'except ValueError as e:', or 'except (KeyError, ValueError):'.");
        }
        if (accept("as")) {
            handler.name = expectName();
        }
    }
    handler.header.end = parseBlock(handler.body, "except");
}

/// Tells `with (a as b, c):` from `with (a) as b:` and from a generator, without backtracking.
bool StatementParser::atParenthesizedWithItems() const {
    if (!at("(") || at(")", 1)) {
        return false;
    }
    std::size_t ahead = 1;
    for (int depth = 1; depth > 0; depth += bracketStep(ahead++)) {
        if (depth == 1 && (at("for", ahead) || at("yield", ahead) || at(":=", ahead))) {
            return false;
        }
    }
    return at(":", ahead);
}

void StatementParser::parseWith(ast::Statement &statement) {
    auto &with = statement.node.emplace<ast::With>();
    const bool parenthesized = atParenthesizedWithItems() && accept("(");
    do {
        ast::With::Item &item = with.items.emplace_back();
        item.context = parseExpression();
        if (accept("as")) {
            item.target = parseTarget();
            checkAssignable(*item.target);
        }
    } while (accept(",") && !(parenthesized && at(")")));
    if (parenthesized) {
        expectClosing(")");
    }
    statement.header.end = parseBlock(with.body, "with");
}

void StatementParser::parseDefinition(ast::Statement &statement) {
    ast::Expressions decorators;
    while (accept("@")) {
        decorators.push_back(parseNamed());
        if (!accept(Lexeme::Kind::Newline)) {
            failExpected("the end of the line");
        }
        rejectStrayLine();
    }
    if (accept("class")) {
        parseClass(statement, std::move(decorators));
        return;
    }
    const bool isAsync = accept("async");
    expect("def", isAsync ? "'async' is a keyword, so it cannot be a name."
                          : "A decorator stands right above a def or a class.");
    parseFunction(statement, std::move(decorators), isAsync);
    if (isAsync) {
        statement.node = ast::Unsupported{"async and await"};
    }
}

void StatementParser::parseFunction(ast::Statement &statement, ast::Expressions decorators, bool isAsync) {
    auto &function = statement.node.emplace<ast::FunctionDefinition>();
    function.decorators = std::move(decorators);
    function.name = expectName();
    skipTypeParameters();
    expect("(", "A function needs parentheses even without parameters: def main():");
    function.parameters = parseParameters(")");
    if (accept("->")) {
        parseExpression();
    }
    Scope outer = std::exchange(scope, {.kind = Scope::Kind::Function, .isAsync = isAsync});
    statement.header.end = parseBlock(function.body, "def");
    scope = std::move(outer);
}

void StatementParser::parseClass(ast::Statement &statement, ast::Expressions decorators) {
    auto &definition = statement.node.emplace<ast::ClassDefinition>();
    definition.decorators = std::move(decorators);
    definition.name = expectName();
    skipTypeParameters();
    if (accept("(")) {
        definition.bases = parseArguments();
    }
    Scope outer = std::exchange(scope, {.kind = Scope::Kind::Class});
    statement.header.end = parseBlock(definition.body, "class");
    definition.annotatedNames = std::exchange(scope, std::move(outer)).annotatedNames;
}

/// Like annotations, they do not change what a program computes.
void StatementParser::skipTypeParameters() {
    for (int depth = accept("[") ? 1 : 0; depth > 0; advance()) {
        depth += bracketStep(0);
    }
}

/// `match` is an ordinary name unless its line opens a block of cases.
bool StatementParser::atMatch() const {
    if (!at("match")) {
        return false;
    }
    const std::size_t length = statementLength();
    return at(":", length - 1) && (at("case", length + 2) || at(Lexeme::Kind::Error, length + 1));
}

void StatementParser::skipMatch(ast::Statement &statement) {
    while (!accept(Lexeme::Kind::Indent)) {
        advance();
    }
    statement.header.end = previous().end;
    for (int depth = 1; depth > 0; advance()) {
        depth += at(Lexeme::Kind::Indent) ? 1 : at(Lexeme::Kind::Dedent) ? -1 : 0;
    }
    statement.node = ast::Unsupported{"the match statement"};
}

} // namespace stagelight::pysyntax
