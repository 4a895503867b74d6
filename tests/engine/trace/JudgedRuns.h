#pragma once

#include "engine/api/RunProgram.h"
#include "engine/trace/Verdict.h"

namespace stagelight::programs {

/// A program is Scala if its first line is the comment `//`. It has `sc` and `spark` on three cores.
inline trace::Trace judgedRun(const std::string &text, bool judges = true) {
    return traceProgram({.mode = RunRequest::Mode::Rehearsal,
                         .path = text.starts_with("//") ? "test.scala" : "test.py",
                         .text = text,
                         .conf = {{"spark.master", "local[3]"}, {"spark.sql.shuffle.partitions", "3"}},
                         .judgesResults = judges});
}

/// The programs are called A, B and so on.
inline trace::Verdict verdictOn(const std::vector<std::string> &texts) {
    std::vector<trace::Contender> contenders;
    contenders.reserve(texts.size());
    for (const std::string &text : texts) {
        contenders.push_back({std::string(1, static_cast<char>('A' + contenders.size())),
                              std::make_shared<trace::Trace>(judgedRun(text))});
    }
    return trace::judge(contenders);
}

inline std::string wordsOf(const trace::Verdict &verdict) {
    std::string text = verdict.headline.text();
    for (const trace::Phrase &finding : verdict.findings) {
        text += " " + finding.text();
    }
    return text;
}

} // namespace stagelight::programs
