#include "engine/trace/Placement.h"

#include "engine/trace/Totals.h"

#include <algorithm>

namespace stagelight::trace {
namespace {

/// Back through the records of its own partition, as far as they were kept.
RecordId entryOf(const Trace &trace, RecordId id) {
    while (true) {
        const std::vector<RecordId> &parents = trace.record(id).parents;
        if (parents.empty() || stepOf(trace, id).role == Step::Role::Receive) {
            return id;
        }
        id = parents.front();
    }
}

} // namespace

std::optional<Phrase> explainRoute(const Trace &trace, RecordId arrival) {
    constexpr std::size_t longestKey = 32;
    const Step &step = stepOf(trace, arrival);
    const std::vector<RecordId> &parents = trace.record(arrival).parents;
    if (step.role != Step::Role::Receive || parents.empty()) {
        return std::nullopt;
    }
    const Task &sender = trace.tasks[parents.front().task];
    if (parents.front().index >= std::min(std::ssize(sender.routes), std::ssize(sender.destinations))) {
        return std::nullopt;
    }
    const Route &route = sender.routes[parents.front().index];
    const int partition = sender.destinations[parents.front().index];
    const int partitions = trace.shuffles[step.shuffle].reducePartitions;
    const std::string key = shortened(route.key, longestKey);
    const auto hashed = [&](const char *pattern) {
        return say("{0}, and that mod {1} is {2}", say(pattern, key, std::to_string(route.hash)), partitions,
                   partition);
    };
    switch (route.method) {
    case Route::Method::None: return std::nullopt;
    case Route::Method::PortableHash: return hashed("portable_hash({0}) is {1}");
    case Route::Method::HashCode: return hashed("the hashCode of {0} is {1}");
    case Route::Method::Murmur3: return hashed("the Murmur3 hash of {0} is {1}");
    case Route::Method::Function: return hashed("the program's partition function gives {1} for {0}");
    case Route::Method::Range: break;
    }
    const std::string range = keyRange(trace, step.op, partition, partitions);
    return range.empty() ? say("its key {0} lies in the range of partition {1}", key, partition)
                         : say("its key is {0}, and partition {1} takes {2}", key, partition, range);
}

std::optional<Phrase> describeInputLine(const Trace &trace, RecordId id) {
    const std::vector<InputLine> &lines = trace.tasks[id.task].outputs[id.step].lines;
    if (id.index >= std::ssize(lines) || lines[id.index].file.empty()) {
        return std::nullopt;
    }
    const InputLine &line = lines[id.index];
    const std::string name = line.file.substr(line.file.rfind('/') + 1);
    return line.number == 0 ? Phrase(name) : say("{0}, line {1}", name, line.number);
}

Phrase explainPlacement(const Trace &trace, RecordId id) {
    const RecordId entry = entryOf(trace, id);
    const Step &step = stepOf(trace, entry);
    const std::string &name = trace.operators[step.op].name;
    const int partition = trace.tasks[id.task].partition;
    const int entered = trace.tasks[entry.task].partition;
    if (step.role == Step::Role::Read) {
        const std::optional<Phrase> line = describeInputLine(trace, entry);
        return line ? say("It is in partition {0} because that task read {1}. No shuffle has moved it.",
                          partition, *line)
                    : say("It is in partition {0} because it comes from that slice of the data. No shuffle "
                          "has moved it.",
                          partition);
    }
    if (step.role != Step::Role::Receive) {
        return say("It is in partition {0}. The run did not keep what it was made from.", partition);
    }
    const Shuffle &shuffle = trace.shuffles[step.shuffle];
    if (shuffle.partitioning == Shuffle::Partitioning::RoundRobin) {
        return say("It is in partition {0} because {1} deals records out in turn, whatever their keys.",
                   partition, name);
    }
    if (shuffle.reducePartitions == 1) {
        return say("It is in partition {0} because {1} brings every record to one partition.", entered, name);
    }
    const std::optional<Phrase> route = explainRoute(trace, entry);
    return route ? say("The shuffle of {0} put it in partition {1}, because {2}.", name, partition, *route)
                 : say("The shuffle of {0} put it in partition {1}. The run did not keep its key's hash.",
                       name, partition);
}

Phrase explainFamily(const Trace &trace, const Family &family, RecordId head) {
    constexpr std::size_t longestRecord = 40;
    Phrase placed =
        say("{0}: {1}", shortened(trace.record(head).text, longestRecord), explainPlacement(trace, head));
    std::optional<Phrase> first;
    std::int64_t others = -1;
    for (const Family::Generation &generation : family.generations()) {
        if (const std::optional<Phrase> line = describeInputLine(trace, generation.records.front())) {
            first = first.value_or(*line);
            others += std::ssize(generation.records);
        }
    }
    if (!first || stepOf(trace, entryOf(trace, head)).role == Step::Role::Read) {
        return placed;
    }
    const Phrase lines = others == 0 ? *first : say("{0}, and {1} more", *first, others);
    return say(keptAllRecords(trace) ? "{0} It comes from {1}." : "{0} Of its input, the run kept {1}.",
               placed, lines);
}

} // namespace stagelight::trace
