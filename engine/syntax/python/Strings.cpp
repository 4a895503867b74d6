#include "engine/syntax/ParseFailure.h"
#include "engine/syntax/python/ExpressionParser.h"
#include "engine/syntax/python/Literals.h"

#include <utility>

namespace stagelight::pysyntax {

/// Adjacent strings, or a field's format, as far as they have been read.
struct ExpressionParser::StringParts {
    ast::Expressions finished;
    DecodedText text; ///< Since the last field.
    Span textSpan;

    void addText(std::string_view source, Span span, const StringOpening &opening) {
        textSpan = {text.value.empty() ? span.begin : textSpan.begin, span.end};
        text.append(source, span, opening);
    }
};

ast::ExpressionPtr ExpressionParser::parseStrings() {
    const std::uint32_t begin = position();
    const bool bytes = StringOpening::read(spelling()).bytes;
    bool formatted = false;
    StringParts parts;
    while (at(Lexeme::Kind::String) || at(Lexeme::Kind::FormatStart)) {
        const StringOpening opening = StringOpening::read(spelling());
        const Span span = advance();
        if (opening.bytes != bytes) {
            failParse(span, "bytes and a string cannot be joined", "Put a b before both, or before neither.");
        }
        if (opening.formatted) {
            formatted = true;
            parseFormatParts(parts, opening);
            advance();
        } else {
            const auto quoteSize = static_cast<std::uint32_t>(opening.quote.size());
            parts.addText(source(), {span.begin + opening.size, span.end - quoteSize}, opening);
        }
    }
    if (formatted || !parts.text.unsupported.empty()) {
        return makeInterpolation(begin, parts);
    }
    return bytes ? make(begin, ast::BytesLiteral{std::move(parts.text.value)})
                 : make(begin, ast::StringLiteral{std::move(parts.text.value)});
}

void ExpressionParser::parseFormatParts(StringParts &parts, const StringOpening &opening) {
    while (at(Lexeme::Kind::FormatText) || at("{")) {
        if (at("{")) {
            parseField(parts, opening);
        } else {
            parts.addText(source(), advance(), opening);
        }
    }
}

void ExpressionParser::parseField(StringParts &parts, const StringOpening &opening) {
    const DepthGauge::Level level(gauge, peek().span);
    flushText(parts);
    const Span brace = advance();
    if (at("}") || at(":") || at("!")) {
        failParse({brace.begin, peek().span.end}, "this field of the f-string has no value",
                  "Put a value after the brace, as in {count}, or write {{ and }} for plain braces.");
    }
    ast::FormattedValue field{.value = parseYieldOrList()};
    const bool echoed = accept("=");
    if (echoed) {
        parts.addText(source(), {brace.end, position()}, {.raw = true});
        flushText(parts);
    }
    field.conversion = parseConversion();
    if (accept(":")) {
        const std::uint32_t begin = previous().end;
        StringParts format;
        parseFormatParts(format, opening);
        field.format = makeInterpolation(begin, format);
    } else if (echoed && field.conversion == 0) {
        field.conversion = 'r';
    }
    expect("}", "A field holds one value, as in {count} or {share:.2f}. Write {{ and }} for plain braces.");
    parts.finished.push_back(make(brace.begin, std::move(field)));
}

char ExpressionParser::parseConversion() {
    if (!accept("!")) {
        return 0;
    }
    if (position() != previous().end || !(at("r") || at("s") || at("a"))) {
        failExpected("r, s or a right after '!'", "!r shows a value as repr() does, and !s as str() does.");
    }
    return source()[advance().begin];
}

void ExpressionParser::flushText(StringParts &parts) {
    if (!parts.text.value.empty()) {
        parts.finished.push_back(
            make(parts.textSpan, ast::StringLiteral{std::exchange(parts.text.value, {})}));
    }
}

ast::ExpressionPtr ExpressionParser::makeInterpolation(std::uint32_t begin, StringParts &parts) {
    if (!parts.text.unsupported.empty()) {
        return make(begin, ast::Unsupported{std::string(parts.text.unsupported)});
    }
    flushText(parts);
    return make(begin, ast::Interpolation{std::move(parts.finished)});
}

} // namespace stagelight::pysyntax
