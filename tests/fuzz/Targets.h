#pragma once

#include <cstdio>
#include <cstdlib>
#include <string_view>

/// Each takes any bytes. A crash, an exception that gets out, a sanitizer's report or a hang is a bug.
namespace stagelight::fuzz {

void fuzzPython(std::string_view text);
void fuzzScala(std::string_view text);
void fuzzSql(std::string_view bytes);
/// Runs a program: Scala if it starts with `//`, else Python.
void fuzzEvaluator(std::string_view text);
/// The first line holds options, as in `header=true&schema=a int`, and the rest is the file.
void fuzzCsv(std::string_view bytes);
void fuzzEventLog(std::string_view bytes);

inline void require(bool holds, const char *promise) {
    if (!holds) {
        std::fprintf(stderr, "Broken promise: %s\n", promise);
        std::abort();
    }
}

} // namespace stagelight::fuzz
