#pragma once

#include "engine/syntax/SourceLanguage.h"
#include "engine/syntax/TextEdit.h"
#include "engine/trace/Trace.h"

/// Edits that make a program use other numbers of partitions or cores, whatever it says itself.
namespace stagelight {

/// Gives that many partitions to each RDD source, to each shuffle that names a count, and to the shuffles of
/// queries. `coalesce` is left alone. The edits are to the text that `run` ran, whose operators tell which
/// calls are Spark's.
std::vector<TextEdit> setPartitions(const trace::Trace &run, SourceLanguage language, int partitions);

/// Changes each number that says how many partitions a shuffle by key has, as an argument or a setting.
std::vector<TextEdit> setShufflePartitions(std::string_view text, SourceLanguage language, int partitions);

/// Changes the program's own master, also where that is kept in a variable. No edits if it has none.
std::vector<TextEdit> setCores(std::string_view text, SourceLanguage language, int cores);

} // namespace stagelight
