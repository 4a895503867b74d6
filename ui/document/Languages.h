#pragma once

#include "engine/syntax/SourceLanguage.h"
#include "engine/syntax/Token.h"

#include <QString>

#include <vector>

namespace stagelight {

struct ParseResult;

/// What the window needs to know of a language.
struct LanguageTraits {
    QString name;
    QString ending; ///< Of its files, without the dot.
    QString commentStart;
    QString bodyStart; ///< Like a bracket at the end of a line, it indents the next.
    int indentWidth = 0;
    ParseResult (*parse)(std::string_view text) = nullptr;
    std::vector<Token> (*tokenize)(std::string_view text) = nullptr;
};

const LanguageTraits &traitsOf(SourceLanguage language);

/// The names of the files that open as programs, as wildcards.
QStringList programPatterns();

} // namespace stagelight
