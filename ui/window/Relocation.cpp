#include "ui/window/Relocation.h"

#include "ui/document/DiskFiles.h"
#include "ui/window/PathLiterals.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace stagelight {
namespace {

/// Whether reading the absolute path or pattern reads the file.
bool covers(const QString &pattern, const QString &file) {
    return file == pattern || file.startsWith(pattern + u'/') ||
           QRegularExpression::fromWildcard(pattern, Qt::CaseSensitive).match(file).hasMatch();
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

} // namespace

Relocation::Relocation(const std::string &text, SourceLanguage language, const QStringList &filesRead,
                       const QDir &from, const QDir &to)
    : from(from), to(to) {
    if (from == to) {
        return;
    }
    const auto resolved = [&](const PathLiteral &literal) {
        return QDir::cleanPath(from.absoluteFilePath(literal.path));
    };
    const std::vector<PathLiteral> literals = pathLiterals(text, language);
    QStringList inputs = filesRead;
    for (const PathLiteral &literal : literals) {
        if (!literal.isBareWord() && QFileInfo(resolved(literal)).isFile()) {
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
            if (std::ranges::count(edits, literal.span, &TextEdit::span) == 0) {
                edits.push_back({literal.span, literalForPath(resolved(literal), to)});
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
