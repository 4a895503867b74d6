#include "ui/window/PathLiterals.h"

#include "engine/syntax/ParseResult.h"
#include "ui/document/Languages.h"

#include <QDir>
#include <QRegularExpression>

namespace stagelight {
namespace {

std::optional<QString> stringValue(std::string_view token, SourceLanguage language) {
    const ParseResult parsed = traitsOf(language).parse(token);
    const auto *statement =
        parsed.program.empty() ? nullptr : parsed.program.front().as<ast::ExpressionStatement>();
    const auto *literal = statement ? statement->value->as<ast::StringLiteral>() : nullptr;
    return literal ? std::optional(QString::fromStdString(literal->value)) : std::nullopt;
}

} // namespace

std::vector<PathLiteral> pathLiterals(std::string_view text, SourceLanguage language) {
    static const QRegularExpression hasName(R"([^./\\\s])");
    static const QRegularExpression fileScheme("^file:(//)?");
    std::vector<PathLiteral> literals;
    for (const Token &token : traitsOf(language).tokenize(text)) {
        auto value = token.kind == Token::Kind::String
                         ? stringValue(text.substr(token.span.begin, token.span.size()), language)
                         : std::nullopt;
        if (value && value->contains(hasName)) {
            literals.push_back({.span = token.span, .written = *value, .path = value->remove(fileScheme)});
        }
    }
    return literals;
}

std::string literalForPath(const QString &path, const QDir &folder) {
    const QString relative = folder.relativeFilePath(path);
    QString text = leadsOut(relative) ? path : relative;
    return (u'"' + text.replace(u'\\', R"(\\)").replace(u'"', R"(\")").replace(u'\n', R"(\n)") + u'"')
        .toStdString();
}

bool leadsOut(const QString &relative) {
    return relative.startsWith("../") || QDir::isAbsolutePath(relative);
}

} // namespace stagelight
