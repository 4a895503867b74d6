#include "engine/eval/Runtime.h"
#include "engine/library/python/Python.h"
#include "engine/sql/parser/SqlParser.h"
#include "engine/value/ProgramError.h"
#include "engine/value/Text.h"
#include "tests/fuzz/MemoryFiles.h"
#include "tests/fuzz/Targets.h"

namespace stagelight::fuzz {

void fuzzSql(std::string_view bytes) {
    const std::string text = repairUtf8(bytes); // SQL comes from a string of a program.
    MemoryFiles files;
    const StopSignal stop;
    const Host host{.files = files, .stop = stop};
    const RunSettings settings{.language = python(), .host = host};
    const Runtime runtime(settings, {}, 0);
    const auto attempt = [](const auto &parse) {
        try {
            parse();
        } catch (const ProgramError &error) {
            require(!error.diagnostic.message.empty(), "an error says what is wrong");
        }
    };
    attempt([&] { sql::splitStatements(text); });
    attempt([&] { sql::parseStatement(text); });
    attempt([&] { sql::parseExpression(text); });
    attempt([&] { sql::parseDataType(text); });
}

} // namespace stagelight::fuzz
