#pragma once

#include "engine/trace/Phrase.h"
#include "engine/trace/Rows.h"
#include "engine/trace/Trace.h"

#include <memory>

namespace stagelight::trace {

/// One program of a comparison, and its run, which has ended.
struct Contender {
    std::string name;
    std::shared_ptr<const Trace> trace;
};

/// What comes of putting runs side by side.
struct Verdict {
    enum class Kind : std::uint8_t { Agree, AgreeInPart, Differ, Undecided };

    /// What was judged of one contender.
    struct Entry {
        bool isJudged = false;
        bool differs = false;      ///< From the largest group that agrees; all do, if no two agree.
        std::int64_t rowCount = 0; ///< Of its last result.
        /// The first rows of that if it is sorted, and otherwise those with the largest numbers.
        /// Long fractions are rounded.
        std::vector<Row> leadingRows;
    };

    Kind kind = Kind::Undecided;
    Phrase headline = std::string(); ///< "All seven agree: Humpty 3, Dumpty 2."
    /// Sentences: where they differ, who failed, what was left out of the judging, and who moves most data.
    std::vector<Phrase> findings;
    std::vector<Entry> entries;
};

/// Programs with equally many actions are compared action by action, and others by their last. Where one has
/// no results, as on Apache Spark, what they printed is compared.
Verdict judge(const std::vector<Contender> &contenders);

/// Which of the runs moves most data, and why.
std::vector<Phrase> explainMovement(const std::vector<const Contender *> &contenders);

/// "a, b and c"
Phrase listed(const std::vector<Phrase> &items);

} // namespace stagelight::trace
