#include "engine/syntax/python/PythonParser.h"

#include "engine/syntax/ParseFailure.h"
#include "engine/syntax/python/ForeignText.h"
#include "engine/syntax/python/StatementParser.h"

namespace stagelight {

ParseResult parsePython(std::string_view text) {
    constexpr std::size_t largestProgram = std::size_t{8} << 20;
    try {
        if (text.size() > largestProgram) {
            refuseParse({}, "a program larger than 8 MB",
                        "Keep data in a file of its own and read it from there.");
        }
        pysyntax::rejectBinaryText(text);
        return {.program = pysyntax::StatementParser(text).parseProgram()};
    } catch (const ParseFailure &failure) {
        return {.error = failure.diagnostic};
    }
}

} // namespace stagelight
