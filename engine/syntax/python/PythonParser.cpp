#include "engine/syntax/python/PythonParser.h"

#include "engine/syntax/ParseFailure.h"
#include "engine/syntax/Rejections.h"
#include "engine/syntax/python/StatementParser.h"

namespace stagelight {

ParseResult parsePython(std::string_view text) {
    try {
        checkProgramText(text);
        return {.program = pysyntax::StatementParser(text).parseProgram()};
    } catch (const ParseFailure &failure) {
        return {.error = failure.diagnostic};
    }
}

} // namespace stagelight
