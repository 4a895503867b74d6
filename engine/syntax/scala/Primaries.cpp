// Names, literals, brackets, selections and calls.

#include "engine/syntax/Characters.h"
#include "engine/syntax/ParseFailure.h"
#include "engine/syntax/scala/Literals.h"
#include "engine/syntax/scala/Parser.h"

#include <algorithm>

namespace stagelight::scalasyntax {
namespace {

/// The length of the `%5.2f` that the text starts with, or 0.
std::uint32_t specifierLength(std::string_view text) {
    const std::size_t letter = text.find_first_not_of("-#+ 0,(.123456789", 1);
    if (!text.starts_with('%') || letter == std::string_view::npos || text[letter] == '%' ||
        text[letter] == 'n' || static_cast<unsigned char>(text[letter]) < 'A' ||
        static_cast<unsigned char>(text[letter]) > 'z' || text[letter] == '\\') {
        return 0;
    }
    return static_cast<std::uint32_t>(letter + 1);
}

std::string withPercentsRead(std::string_view text, Span span) {
    std::string read;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '%') {
            read += text[at];
        } else if (at + 1 < text.size() && (text[at + 1] == '%' || text[at + 1] == 'n')) {
            read += text[++at] == 'n' ? '\n' : '%';
        } else {
            failParse(span, "a % in an f string must directly follow a value",
                      "Write $price%.2f to format a value, and %% for a plain percent sign.");
        }
    }
    return read;
}

} // namespace

ast::ExpressionPtr Parser::parseSuffixes(ast::ExpressionPtr subject) {
    const std::uint32_t begin = subject->outerSpan.begin;
    // Braces cannot be called, so after them a bracket starts something else.
    for (bool isCallable = !subject->as<ast::Block>() || subject->span != subject->outerSpan;;
         isCallable = true) {
        if (accept(".")) {
            ast::Attribute attribute{std::move(subject), expectName(), previous()};
            if (at("[")) {
                attribute.typeArguments = parseTypeList("]");
            }
            subject = make(begin, std::move(attribute));
        } else if (isCallable && (at("(") || reaches("{"))) {
            subject = parseCall(std::move(subject));
        } else if (at("[")) {
            failParse(peek().span, "square brackets hold types, not positions",
                      "To take an item, write words(0).");
        } else if (accept("_")) {
            return make(begin, ast::MethodValue{std::move(subject)});
        } else {
            return subject;
        }
    }
}

ast::ExpressionPtr Parser::parseCall(ast::ExpressionPtr callee) {
    const std::uint32_t begin = callee->outerSpan.begin;
    const std::uint32_t opening = position();
    ast::Call call{.callee = std::move(callee)};
    if (accept("(")) {
        for (bool more = !accept(")"); more; more = continuesList(")")) {
            parseArgument(call.arguments.emplace_back());
        }
    } else {
        call.form = ast::Call::Form::Braces;
        ast::ExpressionPtr value = parseBraces();
        call.arguments.push_back({.span = value->outerSpan, .value = std::move(value)});
    }
    call.parentheses = spanFrom(opening);
    return make(begin, std::move(call));
}

void Parser::parseArgument(ast::Argument &argument) {
    const std::uint32_t begin = position();
    if (atName() && at("=", 1)) {
        argument.kind = ast::Argument::Kind::Keyword;
        argument.keyword = expectName();
        advance();
    }
    argument.value = parseExpression();
    if (accept(":")) {
        expect("_");
        expect("*");
        argument.kind = ast::Argument::Kind::Spread;
    }
    argument.span = spanFrom(begin);
}

ast::ExpressionPtr Parser::makeCall(ast::ExpressionPtr callee, ast::Expressions values, Span whole,
                                    Span parentheses) {
    ast::Call call{.callee = std::move(callee), .parentheses = parentheses};
    for (ast::ExpressionPtr &value : values) {
        call.arguments.push_back({.span = value->outerSpan, .value = std::move(value)});
    }
    return make(whole, std::move(call));
}

ast::ExpressionPtr Parser::parseAtom() {
    if (atLiteral()) {
        return parseLiteral();
    }
    if (atName() || at("this") || at("super")) {
        return parseName();
    }
    if (at("_")) {
        return parsePlaceholder();
    }
    if (at("(")) {
        return parseParenthesized(&Parser::parseItem);
    }
    if (at("{")) {
        return parseBraces();
    }
    if (!at("new")) {
        failExpected("a value");
    }
    return parseNew();
}

ast::ExpressionPtr Parser::parseName() {
    ast::Name name{.name = std::string(spelling()), .isQuoted = at(Lexeme::Kind::QuotedName)};
    const std::uint32_t begin = advance().begin;
    if (at("[") && !at(Lexeme::Kind::Number, 1)) {
        name.typeArguments = parseTypeList("]");
    }
    return make(begin, std::move(name));
}

ast::ExpressionPtr Parser::parsePlaceholder() {
    placeholders.push_back({.name = "_ " + std::to_string(++placeholdersSeen), .span = advance()});
    return make(previous(), ast::Name{placeholders.back().name});
}

ast::ExpressionPtr Parser::parseParenthesized(ast::ExpressionPtr (Parser::*parseItem)()) {
    const std::uint32_t begin = advance().begin;
    ast::Expressions items;
    for (bool more = !accept(")"); more; more = continuesList(")")) {
        items.push_back((this->*parseItem)());
    }
    if (items.size() != 1) {
        return make(begin, ast::Collection{.items = std::move(items)});
    }
    items.front()->outerSpan = spanFrom(begin);
    return std::move(items.front());
}

ast::ExpressionPtr Parser::parseBraces() {
    const std::uint32_t begin = position();
    if (at("case", 1) && !at("class", 2) && !at("object", 2)) {
        ast::ExpressionPtr match = make(begin, ast::Match{.cases = parseCases()});
        return make(begin, ast::Lambda{.body = std::move(match)});
    }
    advance();
    ast::Block block{.isBraced = true};
    parseStatements(block.body, Place::InBlock);
    expect("}");
    auto *only =
        block.body.size() == 1 ? std::get_if<ast::ExpressionStatement>(&block.body.front().node) : nullptr;
    if (!only || !only->value->as<ast::Lambda>()) {
        return make(begin, std::move(block));
    }
    only->value->outerSpan = spanFrom(begin);
    return std::move(only->value);
}

bool Parser::atLiteral() const {
    using enum Lexeme::Kind;
    return at(Number) || at(Character) || at(Symbol) || at(String) || at(FormatStart) || at("true") ||
           at("false") || at("null") || (at("-") && at(Number, 1));
}

ast::ExpressionPtr Parser::parseLiteral() {
    const Span span = peek().span;
    if (accept("-")) {
        return make(span.begin, ast::Unary{ast::UnaryOperator::Negate, parseNumber(true)});
    }
    if (at(Lexeme::Kind::Number)) {
        return parseNumber(false);
    }
    if (at(Lexeme::Kind::FormatStart)) {
        return parseInterpolation();
    }
    const std::string_view written = spelling();
    if (accept(Lexeme::Kind::Character)) {
        return make(span, ast::CharLiteral{readCharacter(source(), span)});
    }
    if (accept(Lexeme::Kind::String)) {
        const std::uint32_t quote = written.starts_with(R"(""")") ? 3 : 1;
        return make(span, ast::StringLiteral{readText(source(), {span.begin + quote, span.end - quote},
                                                      {.hasEscapes = quote == 1})});
    }
    if (accept(Lexeme::Kind::Symbol)) {
        ast::ExpressionPtr callee = make(Span{span.begin, span.begin + 1}, ast::Name{"Symbol"});
        ast::Expressions name;
        name.push_back(make(span.begin + 1, ast::StringLiteral{std::string(written.substr(1))}));
        return makeCall(std::move(callee), std::move(name), span, {span.begin + 1, span.end});
    }
    advance();
    return written == "null" ? make(span, ast::NoneLiteral{})
                             : make(span, ast::BoolLiteral{written == "true"});
}

ast::ExpressionPtr Parser::parseNumber(bool isNegated) {
    const Span span = advance();
    return std::visit([&](auto number) { return make(span, std::move(number)); },
                      readNumber(source(), span, isNegated));
}

ast::ExpressionPtr Parser::parseInterpolation() {
    const std::string prefix(spelling().substr(0, spelling().find('"')));
    const std::uint32_t begin = advance().begin;
    const std::uint32_t quote = begin + static_cast<std::uint32_t>(prefix.size());
    ast::Expressions parts;
    for (std::uint32_t textStart = 0; !accept(Lexeme::Kind::FormatEnd);) {
        if (accept("$")) {
            parts.push_back(parseField(prefix == "f", textStart));
            continue;
        }
        Span span = advance();
        span.begin = std::max(span.begin, textStart);
        const std::string text =
            readText(source(), span, {.hasEscapes = prefix != "raw", .isInterpolated = true});
        parts.push_back(make(span, ast::StringLiteral{prefix == "f" ? withPercentsRead(text, span) : text}));
    }
    if (prefix == "s" || prefix == "f" || prefix == "raw") {
        return make(begin, ast::Interpolation{std::move(parts)});
    }
    if (prefix != "$") {
        return make(begin, ast::Unsupported{"the string interpolator " + prefix});
    }
    ast::Expressions name;
    const bool isPlain = parts.size() == 1 && parts.front()->as<ast::StringLiteral>();
    name.push_back(isPlain ? std::move(parts.front()) : make(quote, ast::Interpolation{std::move(parts)}));
    name.front()->span = name.front()->outerSpan = spanFrom(quote);
    return makeCall(make(Span{begin, quote}, ast::Name{"$"}), std::move(name), spanFrom(begin),
                    spanFrom(quote));
}

ast::ExpressionPtr Parser::parseField(bool isFormatted, std::uint32_t &textStart) {
    Span span = previous();
    if (!at("{") && !atName() && !at("this")) {
        failParse(span, "a $ in this string must be followed by a name or by {",
                  "For a plain dollar sign, write $$.");
    }
    ast::FormattedValue field{.value = at("{") ? parseBraces() : parseName()};
    span.end = previous().end;
    if (const std::uint32_t length =
            isFormatted && at(Lexeme::Kind::FormatText) ? specifierLength(spelling()) : 0) {
        span.end = textStart = position() + length;
        field.format =
            make(Span{position(), textStart}, ast::StringLiteral{std::string(spelling().substr(0, length))});
    }
    return make(span, std::move(field));
}

} // namespace stagelight::scalasyntax
