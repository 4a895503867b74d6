#include "ui/theme/KeyColours.h"

#include "engine/trace/Trace.h"

namespace stagelight {

KeyColours::KeyColours(const trace::Trace &trace) {
    for (const trace::Task &task : trace.tasks) {
        for (const trace::StepOutput &output : task.outputs) {
            add(output.records);
        }
    }
    for (const trace::Preview &preview : trace.previews) {
        add(preview.records);
    }
}

void KeyColours::add(const std::vector<trace::Record> &records) {
    for (const trace::Record &record : records) {
        // A line would use up a colour that its words need. It earns one by becoming a pair's key.
        const bool isLine = record.label == record.subject && record.subject.find(' ') != std::string::npos;
        if (!isLine && !record.subject.empty()) {
            order.try_emplace(record.subject, order.size());
        }
    }
}

KeyColour KeyColours::of(const std::string &subject, const Theme &theme) const {
    const auto found = order.find(subject);
    return found == order.end() ? theme.plainKey : theme.keys[found->second % theme.keys.size()];
}

} // namespace stagelight
