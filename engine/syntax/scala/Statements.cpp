// Sequences of statements, packages and imports.

#include "engine/syntax/ParseFailure.h"
#include "engine/syntax/scala/Parser.h"

#include <algorithm>

namespace stagelight::scalasyntax {
namespace {

/// The block that an `if`, `for` or `try` opens first, if it has braces.
const ast::Expression *firstBracedBody(const ast::Expression &expression) {
    const ast::Expression *body = nullptr;
    if (const auto *choice = expression.as<ast::Conditional>()) {
        body = choice->whenTrue.get();
    } else if (const auto *loop = expression.as<ast::ForExpression>()) {
        body = loop->body.get();
    } else if (const auto *attempt = expression.as<ast::TryExpression>()) {
        body = attempt->attempt.get();
    }
    return body && body->as<ast::Block>() && body->as<ast::Block>()->isBraced ? body : nullptr;
}

void addExpressionStatement(ast::Body &body, ast::ExpressionPtr expression) {
    const Span span = expression->outerSpan;
    const ast::Expression *braced = firstBracedBody(*expression);
    body.push_back({span, braced ? Span{span.begin, braced->span.begin + 1} : span,
                    ast::ExpressionStatement{std::move(expression)}});
}

} // namespace

ast::Body Parser::parseProgram() {
    ast::Body program;
    parseStatements(program, Place::Inline);
    if (!at(Lexeme::Kind::End)) {
        failExpected("a statement");
    }
    return program;
}

bool Parser::atCase() const {
    return at("case") && !at("class", 1) && !at("object", 1);
}

void Parser::parseStatements(ast::Body &body, Place place) {
    const auto atEnd = [&] { return at(Lexeme::Kind::End) || at("}") || atCase(); };
    while (!atEnd()) {
        if (accept(Lexeme::Kind::Newline) || accept(";")) {
            continue;
        }
        const std::size_t unbound = placeholders.size();
        parseStatement(body, place);
        if (placeholders.size() > unbound) {
            failParse(placeholders.back().span, "this underscore stands for nothing",
                      "An underscore is a function's parameter inside a larger expression, as in _ + 1.");
        }
        if (!atEnd() && !at(Lexeme::Kind::Newline) && !at(";")) {
            failExpected("the end of the statement");
        }
    }
}

void Parser::parseStatement(ast::Body &body, Place place) {
    if (at("import")) {
        parseImport(body);
        return;
    }
    if (at("package") && !at("object", 1)) {
        parsePackage(body);
        return;
    }
    if (spelling() == "scala" && at(">", 1)) {
        failParse({position(), peek(1).span.end},
                  "'scala>' is the prompt of the shell, not part of a program",
                  "Remove the prompts, and the lines of output between them.");
    }
    if (atExpression() || atLambda(place)) {
        ast::ExpressionPtr expression = parseExpression(place);
        const auto *block = expression->as<ast::Block>();
        if (block && !block->isBraced && block->body.size() == 1) {
            appendTo(body, std::move(expression));
        } else {
            addExpressionStatement(body, std::move(expression));
        }
        return;
    }
    const DepthGauge::Level level(gauge, peek().span);
    const std::uint32_t begin = position();
    const Modifiers modifiers = parseModifiers();
    const std::size_t outerTypes = typeParameters.size();
    ast::Statement &statement = body.emplace_back();
    if (at("val") || at("var")) {
        parseValue(statement, modifiers);
    } else if (at("def")) {
        parseFunction(statement, modifiers);
    } else if (at("class") || at("trait") || at("object")) {
        parseClass(statement, modifiers);
    } else if (at("type")) {
        parseAlias(statement);
    } else {
        failExpected(position() == begin ? "a statement" : "a definition");
    }
    typeParameters.resize(outerTypes);
    statement.span = spanFrom(begin);
    statement.header = {begin, statement.header.empty() ? statement.span.end : statement.header.end};
}

void Parser::appendTo(ast::Body &body, ast::ExpressionPtr expression) {
    // The block of an anonymous class stays whole, since its last statement has no text of its own.
    auto *block = std::get_if<ast::Block>(&expression->node);
    if (block && (block->body.empty() || !block->body.back().span.empty())) {
        std::ranges::move(block->body, std::back_inserter(body));
    } else {
        addExpressionStatement(body, std::move(expression));
    }
}

void Parser::parsePackage(ast::Body &body) {
    const DepthGauge::Level level(gauge, peek().span);
    const std::uint32_t begin = advance().begin;
    do {
        expectName();
    } while (accept("."));
    body.push_back({spanFrom(begin), spanFrom(begin), ast::Pass{}});
    if (reaches("{")) {
        advance();
        parseStatements(body, Place::Inline);
        expect("}");
    }
}

void Parser::parseImport(ast::Body &body) {
    std::uint32_t begin = advance().begin;
    do {
        ast::Import import{.module = accept("this") ? "this" : expectName()};
        expect(".", "Name what to import from it, or write ._ for everything.");
        while (atName() && at(".", 1)) {
            import.module += '.' + expectName();
            advance();
        }
        parseSelectors(import);
        body.push_back({spanFrom(begin), spanFrom(begin), std::move(import)});
        begin = peek(1).span.begin;
    } while (accept(","));
}

void Parser::parseSelectors(ast::Import &import) {
    const bool isBraced = accept("{");
    do {
        ast::ImportedName &imported = import.names.emplace_back();
        imported.name = accept("_") ? "*" : expectName();
        imported.span = previous();
        if (isBraced && accept("=>")) {
            imported.alias = accept("_") ? "_" : expectName();
        }
    } while (isBraced && continuesList("}"));
}

void Parser::skipAnnotations() {
    while (accept("@")) {
        parseSimpleType();
        while (at("(")) {
            skipBrackets();
        }
        accept(Lexeme::Kind::Newline);
    }
}

Parser::Modifiers Parser::parseModifiers() {
    Modifiers modifiers;
    while (true) {
        skipAnnotations();
        if (accept("private") || accept("protected")) {
            if (at("[")) {
                skipBrackets();
            }
        } else if (accept("implicit")) {
            modifiers.isImplicit = true;
        } else if (accept("lazy")) {
            modifiers.isLazy = true;
        } else if (accept("case")) {
            modifiers.isCase = true;
        } else if (!accept("abstract") && !accept("final") && !accept("sealed") && !accept("override") &&
                   !accept("package")) {
            return modifiers;
        }
    }
}

} // namespace stagelight::scalasyntax
