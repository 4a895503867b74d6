#pragma once

#include "engine/syntax/ParseResult.h"
#include "engine/syntax/Token.h"
#include "engine/syntax/Walk.h"

/// What must hold of a parser's results for any text at all.
namespace stagelight {

inline bool spansNest(const ast::Expression &node, Span parent) {
    bool nested = node.span.begin <= node.span.end && node.outerSpan.contains(node.span) &&
                  parent.contains(node.outerSpan);
    forEachChild(node, [&](const ast::Expression &child) { nested &= spansNest(child, node.span); });
    return nested;
}

inline bool spansNest(const ast::Body &body, Span parent) {
    bool nested = true;
    for (const ast::Statement &node : body) {
        nested &= !node.header.empty() && node.span.contains(node.header) && parent.contains(node.span);
        forEachExpression(node, [&](const ast::Expression &part) { nested &= spansNest(part, node.span); });
        forEachBody(node, [&](const ast::Body &inner) { nested &= spansNest(inner, node.span); });
        parent.begin = node.span.end;
    }
    return nested;
}

inline bool tokensAreInOrder(const std::vector<Token> &tokens, std::string_view text) {
    std::uint32_t end = 0;
    for (const Token &token : tokens) {
        if (token.span.begin < end || token.span.end <= token.span.begin) {
            return false;
        }
        end = token.span.end;
    }
    return end <= text.size();
}

/// Either a tree whose spans nest, or an error that has a hint and points at something.
inline bool isSound(const ParseResult &result, std::string_view text) {
    const Span whole{0, static_cast<std::uint32_t>(text.size())};
    if (!result.error) {
        return spansNest(result.program, whole);
    }
    const Span span = result.error->span;
    return span.begin < span.end && whole.contains(span) && !result.error->hint.empty();
}

} // namespace stagelight
