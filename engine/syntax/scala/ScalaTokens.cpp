#include "engine/syntax/scala/ScalaTokens.h"

#include "engine/syntax/scala/Scanner.h"

#include <algorithm>
#include <array>

namespace stagelight {
namespace {

Token::Kind scalaTokenKind(scalasyntax::Lexeme::Kind kind) {
    using enum scalasyntax::Lexeme::Kind;
    switch (kind) {
    case Keyword: return Token::Kind::Keyword;
    case Name:
    case QuotedName: return Token::Kind::Name;
    case Operator:
    case Mark: return Token::Kind::Operator;
    case Number: return Token::Kind::Number;
    case Comment:
    case UnclosedComment: return Token::Kind::Comment;
    case Invalid: return Token::Kind::Invalid;
    default: return Token::Kind::String;
    }
}

} // namespace

std::vector<Token> tokenizeScala(std::string_view text) {
    std::vector<Token> tokens;
    scalasyntax::Scanner scanner(text);
    for (auto lexeme = scanner.next(); lexeme.kind != scalasyntax::Lexeme::Kind::End;
         lexeme = scanner.next()) {
        if (!lexeme.span.empty()) {
            tokens.push_back({scalaTokenKind(lexeme.kind), lexeme.span});
        }
    }
    return tokens;
}

bool isScalaKeyword(std::string_view word) {
    static constexpr auto keywords = std::to_array<std::string_view>(
        {"abstract",  "case",   "catch",   "class", "def",     "do",       "else",     "extends",
         "false",     "final",  "finally", "for",   "forSome", "if",       "implicit", "import",
         "lazy",      "match",  "new",     "null",  "object",  "override", "package",  "private",
         "protected", "return", "sealed",  "super", "this",    "throw",    "trait",    "true",
         "try",       "type",   "val",     "var",   "while",   "with",     "yield"});
    return std::ranges::binary_search(keywords, word);
}

} // namespace stagelight
