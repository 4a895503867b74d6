#pragma once

#include "engine/syntax/SourceLanguage.h"
#include "engine/syntax/TextEdit.h"

#include <optional>
#include <string_view>

namespace stagelight {

/// The master that a program sets for itself, which wins over the one it is started with.
struct ProgramMaster {
    std::string url;          ///< "local[2]"
    Span span;                ///< Of the string literal.
    std::optional<int> cores; ///< 1 for "local", N for "local[N]"; none for "local[*]" or a cluster.
};

/// See ProgramMaster::cores.
std::optional<int> localCores(std::string_view url);

/// Finds the literal in `SparkContext("local[2]")`, `setMaster`, `.master()` or a `spark.master` setting.
std::optional<ProgramMaster> programMaster(std::string_view text,
                                           SourceLanguage language = SourceLanguage::Python);

/// Makes the program's own master `local[cores]`. No edits if it sets none or does not parse.
std::vector<TextEdit> setProgramMaster(std::string_view text, int cores,
                                       SourceLanguage language = SourceLanguage::Python);

} // namespace stagelight
