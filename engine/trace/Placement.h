#pragma once

#include "engine/trace/Family.h"
#include "engine/trace/Phrase.h"

/// Why a record is where it is.
namespace stagelight::trace {

/// The shuffle or the source that put the record, or what it was made from, in its partition.
Phrase explainPlacement(const Trace &trace, RecordId id);

/// For a record that has crossed a shuffle, the rule that sent it, with its real numbers:
/// "portable_hash('to') is 17, and 17 mod 3 is 2". None where the trace does not know.
std::optional<Phrase> explainRoute(const Trace &trace, RecordId arrival);

/// "humpty.txt, line 3", for a record that was read from a file.
std::optional<Phrase> describeInputLine(const Trace &trace, RecordId id);

/// Why the family's head is in its partition, and then the lines that the family began with.
Phrase explainFamily(const Trace &trace, const Family &family, RecordId head);

} // namespace stagelight::trace
