#pragma once

#include "engine/trace/Agreement.h"

namespace stagelight::trace {

/// How two runs of one program differ, when partitions or cores were changed between them.
struct Differences {
    /// Tasks, and records shuffled: "Tasks: 9 → 15".
    std::vector<Phrase> work;
    /// For each shuffle, how its records are spread and how many keys went elsewhere. By the later run's
    /// shuffle; a shuffle that only one of them has is left out.
    std::map<int, Phrase> spread;
    Agreement agreement;
    /// Whether the result is the same, in a few words.
    Phrase verdict = std::string();
};

Differences differencesBetween(const Trace &before, const Trace &after);

} // namespace stagelight::trace
