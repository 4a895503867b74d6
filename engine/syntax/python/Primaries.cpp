#include "engine/syntax/ParseFailure.h"
#include "engine/syntax/python/ExpressionParser.h"
#include "engine/syntax/python/Literals.h"
#include "engine/syntax/python/Targets.h"

#include <utility>

namespace stagelight::pysyntax {

ast::ExpressionPtr ExpressionParser::parsePrimary() {
    ast::ExpressionPtr value = parseAtom();
    while (true) {
        if (accept(".")) {
            value = parseAttribute(std::move(value));
        } else if (at("(")) {
            value = parseCall(std::move(value));
        } else if (accept("[")) {
            value = parseSubscript(std::move(value));
        } else {
            return value;
        }
    }
}

ast::ExpressionPtr ExpressionParser::parseAttribute(ast::ExpressionPtr object) {
    const std::uint32_t begin = object->outerSpan.begin;
    if (at(Lexeme::Kind::Newline)) {
        failExpected("a name", "To go on in the next line, put the whole chain of calls in parentheses.");
    }
    return make(begin, ast::Attribute{std::move(object), expectName(), previous()});
}

ast::ExpressionPtr ExpressionParser::parseCall(ast::ExpressionPtr callee) {
    const std::uint32_t begin = callee->outerSpan.begin;
    const std::uint32_t opening = advance().begin;
    return make(begin, ast::Call{std::move(callee), parseArguments(), spanFrom(opening)});
}

ast::ExpressionPtr ExpressionParser::parseSubscript(ast::ExpressionPtr object) {
    const std::uint32_t begin = object->outerSpan.begin;
    const std::uint32_t indexBegin = position();
    ast::ExpressionPtr index = parseSliceOrIndex();
    if (at(",") || index->as<ast::Starred>()) {
        ast::Collection tuple;
        tuple.items.push_back(std::move(index));
        while (accept(",") && !at("]")) {
            tuple.items.push_back(parseSliceOrIndex());
        }
        index = make(indexBegin, std::move(tuple));
    }
    expectClosing("]");
    return make(begin, ast::Subscript{std::move(object), std::move(index)});
}

ast::ExpressionPtr ExpressionParser::parseSliceOrIndex() {
    if (at("*")) {
        return parseStarred();
    }
    const std::uint32_t begin = position();
    ast::Slice slice{.start = at(":") ? nullptr : parseNamed()};
    if (!accept(":")) {
        return std::move(slice.start);
    }
    if (atExpression()) {
        slice.stop = parseExpression();
    }
    if (accept(":") && atExpression()) {
        slice.step = parseExpression();
    }
    return make(begin, std::move(slice));
}

ast::ExpressionPtr ExpressionParser::parseAtom() {
    if (at(Lexeme::Kind::String) || at(Lexeme::Kind::FormatStart)) {
        return parseStrings();
    }
    if (at("(")) {
        return parseParenthesized();
    }
    if (at("{")) {
        return parseBraces();
    }
    if (at("[")) {
        const std::uint32_t begin = advance().begin;
        return parseItems(begin, ast::Collection::Kind::List, at("]") ? nullptr : parseStarredOrNamed());
    }
    return parseWord();
}

ast::ExpressionPtr ExpressionParser::parseWord() {
    const Span span = peek().span;
    if (at(Lexeme::Kind::Name)) {
        return make(span, ast::Name{expectName()});
    }
    if (accept(Lexeme::Kind::Number)) {
        return std::visit([&](auto number) { return make(span, std::move(number)); },
                          readNumber(source(), span));
    }
    if (const bool truth = accept("True"); truth || accept("False")) {
        return make(span, ast::BoolLiteral{truth});
    }
    if (accept("None")) {
        return make(span, ast::NoneLiteral{});
    }
    if (accept("...")) {
        return make(span, ast::EllipsisLiteral{});
    }
    failExpected("a value");
}

ast::ExpressionPtr ExpressionParser::parseParenthesized() {
    const std::uint32_t begin = advance().begin;
    const bool yields = at("yield");
    ast::ExpressionPtr first = at(")") ? nullptr : yields ? parseYield() : parseStarredOrNamed();
    if (!yields && (!first || !at(")"))) {
        return parseItems(begin, ast::Collection::Kind::Tuple, std::move(first));
    }
    checkNotStarred(*first);
    expect(")");
    first->outerSpan = spanFrom(begin);
    return first;
}

ast::ExpressionPtr ExpressionParser::parseBraces() {
    const std::uint32_t begin = advance().begin;
    if (at("}") || at("**")) {
        return parseDictionary(begin, nullptr);
    }
    ast::ExpressionPtr first = parseStarredOrNamed();
    if (at(":")) {
        checkNotStarred(*first);
        return parseDictionary(begin, std::move(first));
    }
    if (at("=")) {
        failExpected("':'", "A dictionary entry is written key: value.");
    }
    return parseItems(begin, ast::Collection::Kind::Set, std::move(first));
}

/// The first key, if there is one, has been parsed already.
ast::ExpressionPtr ExpressionParser::parseDictionary(std::uint32_t begin, ast::ExpressionPtr key) {
    ast::Dictionary dictionary;
    while (key || !at("}")) {
        if (!key && accept("**")) {
            dictionary.entries.push_back({.value = parseOperand(Precedence::BitOr)});
        } else {
            ast::Dictionary::Entry entry{.key = key ? std::exchange(key, nullptr) : parseExpression()};
            expect(":", "A dictionary entry is written key: value.");
            entry.value = parseExpression();
            if (dictionary.entries.empty() && atComprehension()) {
                return parseComprehension(begin, ast::Comprehension::Kind::Dictionary, std::move(entry.key),
                                          std::move(entry.value), "}");
            }
            dictionary.entries.push_back(std::move(entry));
        }
        if (!accept(",")) {
            break;
        }
    }
    expectClosing("}");
    return make(begin, std::move(dictionary));
}

ast::ExpressionPtr ExpressionParser::parseItems(std::uint32_t begin, ast::Collection::Kind kind,
                                                ast::ExpressionPtr first) {
    using Lazy = ast::Comprehension::Kind;
    const bool isList = kind == ast::Collection::Kind::List;
    const bool isSet = kind == ast::Collection::Kind::Set;
    const std::string_view closing = isList ? "]" : isSet ? "}" : ")";
    if (atComprehension()) {
        const Lazy lazyKind = isList ? Lazy::List : isSet ? Lazy::Set : Lazy::Generator;
        return parseComprehension(begin, lazyKind, nullptr, std::move(first), closing);
    }
    ast::Collection collection{.kind = kind};
    if (first) {
        collection.items.push_back(std::move(first));
    }
    while (accept(",") && !at(closing)) {
        collection.items.push_back(parseStarredOrNamed());
    }
    if (atComprehension()) {
        failParse(spanFrom(collection.items.front()->outerSpan.begin),
                  "a comprehension makes one value at a time",
                  "Put these in parentheses to make a tuple: [(key, value) for ...].");
    }
    expectClosing(closing);
    return make(begin, std::move(collection));
}

bool ExpressionParser::atComprehension() const {
    return at("for") || (at("async") && at("for", 1));
}

ast::ExpressionPtr ExpressionParser::parseComprehension(std::uint32_t begin, ast::Comprehension::Kind kind,
                                                        ast::ExpressionPtr key, ast::ExpressionPtr element,
                                                        std::string_view closing) {
    checkNotStarred(*element);
    rejectYieldSince(begin);
    ast::Comprehension comprehension{kind, std::move(key), std::move(element)};
    bool isAsync = false;
    std::uint32_t firstIterableEnd = 0; // That iterable alone is evaluated outside the comprehension.
    while (atComprehension()) {
        isAsync |= accept("async");
        advance();
        ast::Comprehension::Clause &clause = comprehension.clauses.emplace_back();
        clause.target = parseLoopTarget();
        clause.iterable = parseOperand(Precedence::Or);
        firstIterableEnd = firstIterableEnd > 0 ? firstIterableEnd : position();
        while (accept("if")) {
            clause.conditions.push_back(parseOperand(Precedence::Or));
        }
    }
    rejectYieldSince(firstIterableEnd);
    if (at("else")) {
        failParse(peek().span, "a comprehension's filter has no 'else'",
                  "To choose between values, put the test first: [a if condition else b for ...].");
    }
    if (!closing.empty()) {
        expect(closing);
    }
    return isAsync ? make(begin, ast::Unsupported{"async and await"}) : make(begin, std::move(comprehension));
}

void ExpressionParser::rejectYieldSince(std::uint32_t begin) const {
    if (scope.lastYield.end > begin) {
        failParse(scope.lastYield, "'yield' cannot be used inside a comprehension",
                  "Write a for loop that yields each value.");
    }
}

} // namespace stagelight::pysyntax
