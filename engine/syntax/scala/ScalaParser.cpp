#include "engine/syntax/scala/ScalaParser.h"

#include "engine/syntax/ParseFailure.h"
#include "engine/syntax/Rejections.h"
#include "engine/syntax/scala/Parser.h"

namespace stagelight {

ParseResult parseScala(std::string_view text) {
    try {
        checkProgramText(text);
        return {.program = scalasyntax::Parser(text).parseProgram()};
    } catch (const ParseFailure &failure) {
        return {.error = failure.diagnostic};
    }
}

} // namespace stagelight
