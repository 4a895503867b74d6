#include "ui/window/Relocation.h"

#include "engine/syntax/python/PythonParser.h"
#include "engine/syntax/python/PythonTokens.h"
#include "ui/document/DiskFiles.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace stagelight {
namespace {

/// A string in the program that might be a path.
struct PathLiteral {
    Span span;
    QString path;
};

std::optional<QString> stringValue(std::string_view token) {
    const ParseResult parsed = parsePython(token);
    const auto *statement =
        parsed.program.empty() ? nullptr : parsed.program.front().as<ast::ExpressionStatement>();
    const auto *literal = statement ? statement->value->as<ast::StringLiteral>() : nullptr;
    return literal ? std::optional(QString::fromStdString(literal->value)) : std::nullopt;
}

/// Found among the tokens, so that a program with a syntax error keeps its inputs too.
std::vector<PathLiteral> pathLiterals(std::string_view text) {
    static const QRegularExpression hasName(R"([^./\\\s])");
    static const QRegularExpression fileScheme("^file:(//)?");
    std::vector<PathLiteral> literals;
    for (const Token &token : tokenizePython(text)) {
        auto value = token.kind == Token::Kind::String
                         ? stringValue(text.substr(token.span.begin, token.span.size()))
                         : std::nullopt;
        if (value && value->contains(hasName)) {
            literals.push_back({.span = token.span, .path = value->remove(fileScheme)});
        }
    }
    return literals;
}

/// Whether reading the absolute path or pattern reads the file.
bool covers(const QString &pattern, const QString &file) {
    return file == pattern || file.startsWith(pattern + u'/') ||
           QRegularExpression::fromWildcard(pattern, Qt::CaseSensitive).match(file).hasMatch();
}

bool leadsOut(const QString &relative) {
    return relative.startsWith("../") || QDir::isAbsolutePath(relative);
}

bool haveSameBytes(const QString &onePath, const QString &otherPath) {
    constexpr qint64 piece = 1 << 20;
    QFile one(onePath);
    QFile other(otherPath);
    bool same =
        one.size() == other.size() && one.open(QIODevice::ReadOnly) && other.open(QIODevice::ReadOnly);
    for (qint64 at = 0; same && at < one.size(); at += piece) {
        same = one.read(piece) == other.read(piece);
    }
    return same;
}

std::string pythonString(QString text) {
    return (u'"' + text.replace(u'\\', R"(\\)").replace(u'"', R"(\")").replace(u'\n', R"(\n)") + u'"')
        .toStdString();
}

} // namespace

Relocation::Relocation(const std::string &text, const QStringList &filesRead, const QDir &from,
                       const QDir &to)
    : from(from), to(to) {
    if (from == to) {
        return;
    }
    const auto resolved = [&](const PathLiteral &literal) {
        return QDir::cleanPath(from.absoluteFilePath(literal.path));
    };
    const std::vector<PathLiteral> literals = pathLiterals(text);
    QStringList inputs = filesRead;
    for (const PathLiteral &literal : literals) {
        // A bare word is more likely a word, even if a file has that name.
        if ((literal.path.contains(u'.') || literal.path.contains(u'/')) &&
            QFileInfo(resolved(literal)).isFile()) {
            inputs << resolved(literal);
        }
    }
    inputs.removeDuplicates();

    for (const QString &input : std::as_const(inputs)) {
        const QString relative = from.relativeFilePath(input);
        std::vector<PathLiteral> naming;
        std::ranges::copy_if(literals, std::back_inserter(naming),
                             [&](const PathLiteral &literal) { return covers(resolved(literal), input); });
        // Unnamed, it is a stand-in or a computed path, and only those near the program depend on its folder.
        const bool isNear = !leadsOut(relative.startsWith("../") ? relative.mid(3) : relative);
        const bool isNamed = !naming.empty();
        std::erase_if(naming, [](const PathLiteral &literal) { return QDir::isAbsolutePath(literal.path); });
        const bool dependsOnFolder = isNamed ? !naming.empty() : isNear;
        if (!dependsOnFolder || !QFileInfo(input).isFile() || haveSameBytes(input, to.filePath(relative))) {
            continue;
        }
        lost << relative;
        repointsAll = repointsAll && isNamed;
        for (const PathLiteral &literal : naming) {
            const QString fromThere = to.relativeFilePath(resolved(literal));
            if (std::ranges::count(edits, literal.span, &TextEdit::span) == 0) {
                edits.push_back(
                    {literal.span, pythonString(leadsOut(fromThere) ? resolved(literal) : fromThere)});
            }
        }
    }
}

bool Relocation::canCopy() const {
    return std::ranges::none_of(lost,
                                [this](const QString &input) { return leadsOut(input) || to.exists(input); });
}

void Relocation::copyInputs() const {
    for (const QString &input : lost) {
        const QString target = to.filePath(input);
        QFile original(from.filePath(input));
        if (!to.mkpath(QFileInfo(input).path()) || !original.copy(target)) {
            throw DiskError(QCoreApplication::translate("Relocation", "“%1” could not be copied to “%2”.")
                                .arg(input, QDir::toNativeSeparators(to.path())));
        }
        // An installed sample is read-only, and its copy is the user's.
        QFile::setPermissions(target, QFile::permissions(target) | QFile::WriteOwner);
    }
}

} // namespace stagelight
