#pragma once

#include "engine/syntax/SourceLanguage.h"
#include "engine/syntax/Span.h"

#include <QString>

#include <vector>

class QDir;

namespace stagelight {

/// A string in a program that might be a path.
struct PathLiteral {
    Span span;
    QString written;
    QString path; ///< Without any `file:`.

    /// Then it is more likely a word, even if a file has that name.
    bool isBareWord() const { return !path.contains(u'.') && !path.contains(u'/'); }
};

/// Found among the tokens, so that a program with a syntax error has them too.
std::vector<PathLiteral> pathLiterals(std::string_view text, SourceLanguage language);

/// A string, in Python and Scala alike, that leads to `path` from `folder`: relative if it lies within.
std::string literalForPath(const QString &path, const QDir &folder);

/// Whether a path that is relative to a folder ends outside it.
bool leadsOut(const QString &relative);

} // namespace stagelight
