#include "ui/document/Languages.h"

#include "engine/syntax/python/PythonParser.h"
#include "engine/syntax/python/PythonTokens.h"
#include "engine/syntax/scala/ScalaParser.h"
#include "engine/syntax/scala/ScalaTokens.h"

#include <QStringList>

namespace stagelight {

const LanguageTraits &traitsOf(SourceLanguage language) {
    static const LanguageTraits python{.name = "Python",
                                       .ending = "py",
                                       .commentStart = "#",
                                       .bodyStart = ":",
                                       .indentWidth = 4,
                                       .parse = parsePython,
                                       .tokenize = tokenizePython};
    static const LanguageTraits scala{.name = "Scala",
                                      .ending = "scala",
                                      .commentStart = "//",
                                      .bodyStart = "=>",
                                      .indentWidth = 2,
                                      .parse = parseScala,
                                      .tokenize = tokenizeScala};
    return language == SourceLanguage::Scala ? scala : python;
}

QStringList programPatterns() {
    return {"*.py", "*.scala", "*.sc", "*.ipynb"};
}

} // namespace stagelight
