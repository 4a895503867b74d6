// Values, functions and classes.

#include "engine/syntax/ParseFailure.h"
#include "engine/syntax/scala/Parser.h"

#include <algorithm>
#include <array>

namespace stagelight::scalasyntax {

void Parser::parseValue(ast::Statement &statement, Modifiers modifiers) {
    auto &definition = statement.node.emplace<ast::Assignment>();
    definition.declaration = at("var")          ? ast::Declaration::Var
                             : modifiers.isLazy ? ast::Declaration::LazyVal
                                                : ast::Declaration::Val;
    definition.isImplicit = modifiers.isImplicit;
    advance();
    do {
        if (at(Lexeme::Kind::Keyword)) {
            expectName();
        }
        definition.targets.push_back(parseInfixPattern());
    } while (accept(","));
    if (accept(":")) {
        definition.type = parseType();
        if (!at("=")) {
            return;
        }
    }
    expect("=", "A value is defined as in val total = 0.");
    const bool isDefault =
        at("_") && (at(Lexeme::Kind::Newline, 1) || at(Lexeme::Kind::End, 1) || at(";", 1) || at("}", 1));
    definition.value = isDefault ? parseDefaultValue(definition.type) : parseExpression();
}

ast::ExpressionPtr Parser::parseDefaultValue(const ast::TypeName &type) {
    constexpr auto numbers =
        std::to_array<std::string_view>({"Int", "Long", "Double", "Float", "Short", "Byte", "Char"});
    const Span span = advance();
    if (std::ranges::find(numbers, type.name) != numbers.end()) {
        return make(span, ast::IntLiteral{"0"});
    }
    return type.name == "Boolean" ? make(span, ast::BoolLiteral{}) : make(span, ast::NoneLiteral{});
}

void Parser::parseFunction(ast::Statement &statement, Modifiers modifiers) {
    auto &definition = statement.node.emplace<ast::FunctionDefinition>();
    definition.isImplicit = modifiers.isImplicit;
    advance();
    definition.name = accept("this") ? "this" : expectName();
    parseTypeParameters();
    definition.parameterLists = parseParameterLists(definition.parameters);
    if (accept(":")) {
        definition.resultType = parseType();
    } else if (!at("=")) {
        definition.resultType.name = "Unit";
        if (reaches("{")) {
            statement.header = peek().span;
            appendTo(definition.body, parseBraces());
            return;
        }
    }
    if (at("{")) {
        failExpected("'='", "After a result type, the body follows an equals sign: def f(): Int = { ... }.");
    }
    definition.isAbstract = !accept("=");
    if (!definition.isAbstract) {
        const Span first = peek().span;
        ast::ExpressionPtr body = parseExpression();
        if (const auto *block = body->as<ast::Block>(); block && block->isBraced) {
            statement.header = first;
        }
        appendTo(definition.body, std::move(body));
    }
}

int Parser::parseParameterLists(std::vector<ast::Parameter> &parameters) {
    int lists = 0;
    for (; reaches("("); ++lists) {
        advance();
        const bool isImplicit = accept("implicit");
        for (bool more = !accept(")"); more; more = continuesList(")")) {
            parseParameter(parameters.emplace_back(ast::Parameter{.list = lists, .isImplicit = isImplicit}));
        }
    }
    return lists;
}

void Parser::parseParameter(ast::Parameter &parameter) {
    parseModifiers();
    parameter.declaration = accept("val")   ? ast::Declaration::Val
                            : accept("var") ? ast::Declaration::Var
                                            : ast::Declaration::None;
    parameter.name = expectName();
    parameter.span = previous();
    expect(":", "Each parameter needs a type, as in (line: String).");
    parameter.isByName = accept("=>");
    parameter.type = parseType();
    if (accept("*")) {
        parameter.kind = ast::Parameter::Kind::Rest;
    }
    if (accept("=")) {
        parameter.defaultValue = parseExpression();
    }
}

void Parser::parseClass(ast::Statement &statement, Modifiers modifiers) {
    using Kind = ast::ClassDefinition::Kind;
    auto &definition = statement.node.emplace<ast::ClassDefinition>();
    definition.kind = at("object") ? Kind::Object : at("trait") ? Kind::Trait : Kind::Class;
    definition.isCase = modifiers.isCase;
    definition.isImplicit = modifiers.isImplicit;
    advance();
    definition.name = expectName();
    if (definition.kind != Kind::Object) {
        parseTypeParameters();
    }
    if (definition.kind == Kind::Class) {
        parseModifiers();
        definition.parameterLists = parseParameterLists(definition.parameters);
    }
    if (accept("extends") && !at("{")) {
        parseBases(definition);
    }
    statement.header = parseClassBody(definition);
}

void Parser::parseBases(ast::ClassDefinition &definition) {
    do {
        const std::uint32_t begin = position();
        ast::ExpressionPtr base = make(begin, ast::New{parseSimpleType()});
        while (at("(")) {
            base = parseCall(std::move(base));
        }
        definition.bases.push_back({.span = spanFrom(begin), .value = std::move(base)});
    } while (accept("with"));
}

Span Parser::parseClassBody(ast::ClassDefinition &definition) {
    if (!reaches("{")) {
        return {};
    }
    const Span brace = advance();
    // A self type, as in `this: Logging =>`, says nothing that matters at run time.
    if ((atName() || at("this") || at("_")) && at(":", 1)) {
        advance();
        advance();
        parseCompoundType();
        expect("=>", "A member starts with val, var or def.");
    }
    parseStatements(definition.body, Place::Inline);
    expect("}");
    return brace;
}

void Parser::parseAlias(ast::Statement &statement) {
    auto &alias = statement.node.emplace<ast::TypeAlias>();
    advance();
    alias.name = expectName();
    parseTypeParameters();
    while (accept("<:") || accept(">:")) {
        parseType();
    }
    alias.type = accept("=") ? parseType() : ast::TypeName{"Any"};
}

ast::ExpressionPtr Parser::parseNew() {
    const std::uint32_t begin = advance().begin;
    ast::Body body(1);
    auto &definition = body.front().node.emplace<ast::ClassDefinition>();
    if (!at("{")) {
        parseBases(definition);
    }
    const Span brace = parseClassBody(definition);
    if (brace.empty() && definition.bases.size() == 1) {
        ast::ExpressionPtr creation = std::move(definition.bases.front().value);
        for (ast::Expression *part = creation.get(); part;) {
            part->span.begin = part->outerSpan.begin = begin;
            part = part->as<ast::Call>() ? part->as<ast::Call>()->callee.get() : nullptr;
        }
        return creation;
    }
    definition.name = "$anon";
    body.front().span = spanFrom(begin);
    body.front().header = {begin, brace.empty() ? previous().end : brace.end};
    appendTo(body, make(Span{previous().end, previous().end}, ast::New{{definition.name}}));
    return make(begin, ast::Block{std::move(body)});
}

} // namespace stagelight::scalasyntax
