#include "engine/syntax/python/PythonTokens.h"

#include "engine/syntax/python/Scanner.h"

#include <optional>
#include <unordered_set>

namespace stagelight {
namespace {

std::optional<Token::Kind> publicKind(pysyntax::Lexeme::Kind kind) {
    using enum pysyntax::Lexeme::Kind;
    switch (kind) {
    case Keyword: return Token::Kind::Keyword;
    case Name: return Token::Kind::Name;
    case Number: return Token::Kind::Number;
    case String:
    case UnclosedString:
    case FormatStart:
    case FormatText:
    case FormatEnd: return Token::Kind::String;
    case Comment: return Token::Kind::Comment;
    case Operator: return Token::Kind::Operator;
    case Invalid: return Token::Kind::Invalid;
    default: return std::nullopt;
    }
}

} // namespace

std::vector<Token> tokenizePython(std::string_view text) {
    std::vector<Token> tokens;
    pysyntax::Scanner scanner(text);
    for (auto lexeme = scanner.next(); lexeme.kind != pysyntax::Lexeme::Kind::End; lexeme = scanner.next()) {
        if (const auto kind = publicKind(lexeme.kind); kind && !lexeme.span.empty()) {
            tokens.push_back({*kind, lexeme.span});
        }
    }
    return tokens;
}

bool isPythonKeyword(std::string_view word) {
    static const std::unordered_set<std::string_view> keywords = {
        "False", "None",     "True",  "and",    "as",   "assert", "async",  "await",    "break",
        "class", "continue", "def",   "del",    "elif", "else",   "except", "finally",  "for",
        "from",  "global",   "if",    "import", "in",   "is",     "lambda", "nonlocal", "not",
        "or",    "pass",     "raise", "return", "try",  "while",  "with",   "yield"};
    return keywords.contains(word);
}

} // namespace stagelight
