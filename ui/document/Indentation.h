#pragma once

#include <QString>

/// How the editor indents Python as it is typed.
namespace stagelight {

constexpr int indentWidth = 4;

qsizetype indentLength(QStringView line);

/// What a new line starts with, given the text to the left of the cursor.
QString indentAfter(QStringView line);

/// How many characters at the start of the line make up one level.
qsizetype outdentLength(QStringView line);

} // namespace stagelight
