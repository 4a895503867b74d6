#include "engine/trace/Differences.h"

#include "engine/trace/Family.h"
#include "engine/trace/Totals.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace stagelight::trace {
namespace {

Phrase beforeAndAfter(const Phrase &what, std::int64_t before, std::int64_t after) {
    return before == after ? say("{0}: still {1}", what, after) : say("{0}: {1} → {2}", what, before, after);
}

std::int64_t allShuffled(const Trace &trace) {
    std::int64_t total = 0;
    for (int shuffle = 0; shuffle < std::ssize(trace.shuffles); ++shuffle) {
        total += recordsShuffled(trace, shuffle);
    }
    return total;
}

/// "[6, 2, 4]", or a summary where the partitions are many.
Phrase spreadOf(const Trace &trace, int shuffle) {
    constexpr std::size_t mostListed = 8;
    const std::vector<std::int64_t> sizes = recordsByPartition(trace, shuffle);
    if (sizes.size() <= mostListed) {
        return say("[{0}] records", fmt::to_string(fmt::join(sizes, ", ")));
    }
    return say("{0} of {1} used", partitionsReached(trace, shuffle), partitionCount(std::ssize(sizes)));
}

/// The partition of each key that the run kept.
std::map<std::string, int> partitionsOfKeys(const Trace &trace, int shuffle) {
    std::map<std::string, int> partitions;
    for (const int id : writerOf(trace, shuffle)->tasks) {
        const Task &task = trace.tasks[id];
        for (std::size_t index = 0; index < std::min(task.routes.size(), task.destinations.size()); ++index) {
            if (!task.routes[index].key.empty()) {
                partitions.emplace(task.routes[index].key, task.destinations[index]);
            }
        }
    }
    return partitions;
}

Phrase compareShuffles(const Trace &before, int earlier, const Trace &after, int later, bool knowsAll) {
    const std::map<std::string, int> was = partitionsOfKeys(before, earlier);
    std::int64_t common = 0;
    std::int64_t moved = 0;
    for (const auto &[key, partition] : partitionsOfKeys(after, later)) {
        if (const auto found = was.find(key); found != was.end()) {
            ++common;
            moved += found->second != partition ? 1 : 0;
        }
    }
    Phrase sizes = say("After {0}: {1} → {2}", after.operators[after.shuffles[later].op].name,
                       spreadOf(before, earlier), spreadOf(after, later));
    if (common == 0) {
        return sizes;
    }
    return say(knowsAll ? "{0}; {1} of {2} changed partition"
                        : "{0}; {1} of {2} in the trace changed partition",
               sizes, moved, plural(common, "{0} key", "{0} keys"));
}

/// The shuffles that were written, by their call's name.
std::map<std::string, std::vector<int>> shufflesByName(const Trace &trace) {
    std::map<std::string, std::vector<int>> named;
    for (int shuffle = 0; shuffle < std::ssize(trace.shuffles); ++shuffle) {
        if (writerOf(trace, shuffle) != nullptr) {
            named[trace.operators[trace.shuffles[shuffle].op].name].push_back(shuffle);
        }
    }
    return named;
}

std::string printedBy(const Trace &trace) {
    std::string text;
    for (const DriverEvent &event : trace.driver) {
        text += event.kind == DriverEvent::Kind::Printed ? event.text : "";
    }
    return text;
}

std::pair<Phrase, Agreement> judgeRuns(const Trace &before, const Trace &after) {
    using Kind = Agreement::Kind;
    if (after.failure) {
        return {say("The run fails."), {Kind::Different, after.failure->diagnostic.headline()}};
    }
    if (before.outcome != Trace::Outcome::Finished) {
        return {say("No result to compare."), {Kind::SameInPart, say("The first run did not finish.")}};
    }
    if (before.results.size() != after.results.size()) {
        return {say("The result differs."), {Kind::Different, say("The program now runs other actions.")}};
    }
    Agreement whole;
    for (std::size_t index = 0; index < after.results.size(); ++index) {
        const Agreement agreement = compareResults(before.results[index], after.results[index],
                                                   say("the first run"), say("this run"));
        if (agreement.differs()) {
            return {say("The result of {0} differs.", after.operators[after.results[index].op].name),
                    agreement};
        }
        whole = agreement.kind == Kind::SameInPart ? agreement : whole;
    }
    const bool printsAlike = printedBy(before) == printedBy(after);
    if (whole.kind == Kind::SameInPart) {
        return {printsAlike ? say("It prints the same.") : say("It prints something else."), whole};
    }
    return {printsAlike ? say("The result is the same.") : say("Same records, printed differently."), whole};
}

} // namespace

Differences differencesBetween(const Trace &before, const Trace &after) {
    Differences differences;
    if (before.cores != after.cores) {
        differences.work.push_back(beforeAndAfter(say("Cores"), before.cores, after.cores));
    }
    differences.work.push_back(
        beforeAndAfter(say("Tasks"), std::ssize(before.tasks), std::ssize(after.tasks)));
    differences.work.push_back(
        beforeAndAfter(say("Records shuffled"), allShuffled(before), allShuffled(after)));
    const bool knowsAll = keptAllRecords(before) && keptAllRecords(after);
    std::map<std::string, std::vector<int>> earlier = shufflesByName(before);
    for (const auto &[name, later] : shufflesByName(after)) {
        for (std::size_t index = 0; index < std::min(later.size(), earlier[name].size()); ++index) {
            differences.spread.emplace(
                later[index], compareShuffles(before, earlier[name][index], after, later[index], knowsAll));
        }
    }
    std::tie(differences.verdict, differences.agreement) = judgeRuns(before, after);
    return differences;
}

} // namespace stagelight::trace
