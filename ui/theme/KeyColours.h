#pragma once

#include "ui/theme/Theme.h"

#include <string>
#include <unordered_map>
#include <vector>

namespace stagelight {

namespace trace {
struct Record;
struct Trace;
} // namespace trace

/// Gives each subject of a trace its colour, in order of first appearance, so that the first several are
/// all different and a word keeps its colour from view to view. Make one per trace, not per paint.
class KeyColours {
public:
    KeyColours() = default;
    /// From the records of its tasks and of its previews.
    explicit KeyColours(const trace::Trace &trace);

    /// Whole lines of text, and subjects that the trace does not have, are plain.
    KeyColour of(const std::string &subject, const Theme &theme) const;

private:
    void add(const std::vector<trace::Record> &records);

    std::unordered_map<std::string, std::size_t> order;
};

} // namespace stagelight
