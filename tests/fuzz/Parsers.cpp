// All that the editor does with a program's text before anything runs.

#include "engine/syntax/Notebook.h"
#include "engine/syntax/PastedText.h"
#include "engine/syntax/python/PythonParser.h"
#include "engine/syntax/python/PythonTokens.h"
#include "engine/syntax/scala/ScalaParser.h"
#include "engine/syntax/scala/ScalaTokens.h"
#include "tests/engine/syntax/Soundness.h"
#include "tests/fuzz/Targets.h"

namespace stagelight::fuzz {
namespace {

void checkText(std::string_view text, SourceLanguage language) {
    const bool isPython = language == SourceLanguage::Python;
    require(tokensAreInOrder(isPython ? tokenizePython(text) : tokenizeScala(text), text),
            "tokens come in order");
    const ParseResult parsed = isPython ? parsePython(text) : parseScala(text);
    require(isSound(parsed, text), "spans lie within their parents'");
    if (parsed.error) {
        parsed.error->describe(SourceFile("program", std::string(text)));
        tidyPasted(text, language);
    }
    const char *path = text.starts_with('{') ? "a.ipynb" : isPython ? "a.py" : "a.scala";
    const ProgramText opened = openProgramText(path, std::string(text));
    for (const NotebookCell &cell : cellsOf(opened.text)) {
        require(cell.span.begin <= cell.span.end && cell.span.end <= opened.text.size(),
                "cells lie within the text");
    }
}

} // namespace

void fuzzPython(std::string_view text) {
    checkText(text, SourceLanguage::Python);
}

void fuzzScala(std::string_view text) {
    checkText(text, SourceLanguage::Scala);
}

} // namespace stagelight::fuzz
