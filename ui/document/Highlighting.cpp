#include "ui/document/Highlighting.h"

#include "ui/document/Languages.h"
#include "ui/theme/Theme.h"

namespace stagelight {

std::vector<ColouredSpan> highlight(std::string_view text, SourceLanguage language, const Theme &theme) {
    const auto isCalled = [text](Span name) { return text.substr(name.end).starts_with('('); };
    const auto colourOf = [&](const Token &token) {
        switch (token.kind) {
        case Token::Kind::Keyword: return theme.codeKeyword;
        case Token::Kind::Name: return isCalled(token.span) ? theme.codeCall : QColor();
        case Token::Kind::Number: return theme.codeNumber;
        case Token::Kind::String: return theme.codeString;
        case Token::Kind::Comment: return theme.muted;
        case Token::Kind::Invalid: return theme.error;
        case Token::Kind::Operator: break;
        }
        return QColor();
    };
    std::vector<ColouredSpan> spans;
    for (const Token &token : traitsOf(language).tokenize(text)) {
        if (const QColor colour = colourOf(token); colour.isValid()) {
            spans.push_back({.span = token.span, .colour = colour});
        }
    }
    return spans;
}

} // namespace stagelight
