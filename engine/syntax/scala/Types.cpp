// Types, of which only names and arguments are kept.

#include "engine/syntax/scala/Parser.h"

#include <algorithm>

namespace stagelight::scalasyntax {

ast::TypeName Parser::parseType() {
    const DepthGauge::Level level(gauge, peek().span);
    std::vector<ast::TypeName> parts;
    if (at("(") && at("=>", peek().toCloser + 1)) {
        parts = parseTypeList(")");
    } else {
        parts.push_back(parseCompoundType());
    }
    if (!accept("=>")) {
        return std::move(parts.front());
    }
    parts.push_back(parseType());
    return {"Function" + std::to_string(parts.size() - 1), std::move(parts)};
}

ast::TypeName Parser::parseCompoundType() {
    if (accept("_")) {
        while (accept("<:") || accept(">:")) {
            parseSimpleType();
        }
        return {"Any"};
    }
    if (at("{")) {
        skipBrackets();
        return {"Any"};
    }
    ast::TypeName type = parseSimpleType();
    while (accept("with")) {
        parseSimpleType();
    }
    while (accept("@")) {
        parseSimpleType();
    }
    return type;
}

ast::TypeName Parser::parseSimpleType() {
    if (at("(")) {
        std::vector<ast::TypeName> items = parseTypeList(")");
        if (items.size() == 1) {
            return std::move(items.front());
        }
        return {"Tuple" + std::to_string(items.size()), std::move(items)};
    }
    if (!atName() && !at("this")) {
        failExpected("a type", "Name a type such as Int, String or List[Double].");
    }
    ast::TypeName type{accept("this") ? "this" : expectName()};
    while (accept(".") || accept("#")) {
        if (!accept("type")) {
            type.name += '.' + expectName();
        }
    }
    if (at("[")) {
        type.arguments = parseTypeList("]");
    }
    const bool isErased = std::ranges::find(typeParameters, type.name) != typeParameters.end();
    return isErased ? ast::TypeName{"Any"} : std::move(type);
}

std::vector<ast::TypeName> Parser::parseTypeList(std::string_view closing) {
    std::vector<ast::TypeName> types;
    advance();
    for (bool more = !accept(closing); more; more = continuesList(closing)) {
        accept("=>");
        types.push_back(parseType());
    }
    return types;
}

void Parser::parseTypeParameters() {
    if (!accept("[")) {
        return;
    }
    do {
        skipAnnotations();
        accept(Lexeme::Kind::Operator);
        typeParameters.push_back(accept("_") ? "_" : expectName());
        if (at("[")) {
            skipBrackets();
        }
        while (accept("<:") || accept(">:") || accept("<%") || accept(":")) {
            parseType();
        }
    } while (continuesList("]"));
}

} // namespace stagelight::scalasyntax
