#pragma once

#include "engine/syntax/SourceLanguage.h"

#include <QString>

/// How the editor indents code as it is typed.
namespace stagelight {

qsizetype indentLength(QStringView line);

/// What a new line starts with, given the text to the left of the cursor.
QString indentAfter(QStringView line, SourceLanguage language);

/// How many characters at the start of the line make up one level.
qsizetype outdentLength(QStringView line, int indentWidth);

} // namespace stagelight
