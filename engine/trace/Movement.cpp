#include "engine/trace/Measures.h"
#include "engine/trace/ScheduleCheck.h"
#include "engine/trace/Totals.h"
#include "engine/trace/Verdict.h"

#include <algorithm>

namespace stagelight::trace {
namespace {

/// How one run moved its data.
struct Mover {
    explicit Mover(const Contender &contender) : name(&contender.name), total(measure(*contender.trace)) {
        const Trace &trace = *contender.trace;
        for (const Stage &stage : trace.stages) {
            if (stage.shuffle < 0 || stage.tasks.empty()) {
                continue;
            }
            ++shuffles;
            const Shuffle &shuffle = trace.shuffles.at(stage.shuffle);
            if (const std::int64_t records = measure(trace, stage).recordsShuffled;
                records >= largest && shuffle.op >= 0) {
                largest = records;
                operation = trace.operators.at(shuffle.op).name;
                combines = shuffle.combinesFirst || findStep(stage, Step::Role::Combine) >= 0;
                senders = std::ssize(stage.tasks);
            }
        }
        const auto isBroadcast = [](const DriverEvent &event) {
            return event.kind == DriverEvent::Kind::Broadcast;
        };
        broadcasts = std::ranges::count(trace.jobs, Job::Purpose::Broadcast, &Job::purpose) > 0 ||
                     std::ranges::any_of(trace.driver, isBroadcast);
        readsCache = std::ranges::any_of(trace.stages, [](const Stage &stage) {
            return !stage.skipped && findStep(stage, Step::Role::ReadCache) >= 0;
        });
        isLogged = trace.log.has_value();
    }

    const std::string *name;
    Measures total;
    std::int64_t shuffles = 0;
    // Of its largest shuffle:
    std::int64_t largest = 0;
    std::string operation;
    bool combines = false;
    std::int64_t senders = 0;

    bool broadcasts = false;
    bool readsCache = false;
    bool isLogged = false;
};

/// `light` moves least, and `others` all move less than `heavy`.
Phrase whyMore(const Mover &heavy, const Mover &light, std::span<const Mover> others) {
    if (heavy.isLogged || light.isLogged) {
        return say("Spark counts PySpark's shuffles in batches, so its numbers may not be records.");
    }
    if (light.broadcasts && !heavy.broadcasts) {
        return say("Its {0} shuffles, while {1} broadcasts the small side and leaves the rest in place.",
                   heavy.operation, *light.name);
    }
    if (light.shuffles == 0) {
        return say("Its {0} needs a shuffle, while {1} keeps every record in its partition.", heavy.operation,
                   *light.name);
    }
    const bool hasLarger = heavy.largest > light.largest;
    if (hasLarger && !heavy.combines && light.combines) {
        return others.size() > 1 && std::ranges::all_of(others, &Mover::combines)
                   ? say("Its {0} sends every record across the shuffle, while the others combine equal keys "
                         "first.",
                         heavy.operation)
                   : say("Its {0} sends every record across the shuffle, while {1} combines equal keys "
                         "first.",
                         heavy.operation, *light.name);
    }
    if (heavy.shuffles > light.shuffles) {
        return say("It has {0} shuffles, and {1} has {2}.", heavy.shuffles, *light.name, light.shuffles);
    }
    if (hasLarger && heavy.combines && heavy.senders > light.senders) {
        return say("It combines keys within each of {0}, and {1} within {2}.", partitionCount(heavy.senders),
                   *light.name, light.senders);
    }
    return hasLarger ? say("More records reach its {0}.", heavy.operation)
                     : say("Its largest shuffle is no larger than that of {0}, but the rest add up to more.",
                           *light.name);
}

Phrase describeShuffles(std::vector<Mover> movers) {
    const auto recordsOf = [](const Mover &mover) { return mover.total.recordsShuffled; };
    std::ranges::stable_sort(movers, std::greater(), recordsOf);
    const Mover &heavy = movers.front();
    const Mover &light = movers.back();
    if (recordsOf(heavy) == recordsOf(light)) {
        return recordsOf(heavy) == 0 ? say("Nothing crosses a shuffle in any of them.")
                                     : say("Each shuffles {0}.", recordCount(recordsOf(heavy)));
    }
    std::vector<Phrase> heaviest;
    while (recordsOf(movers[heaviest.size()]) == recordsOf(heavy)) {
        heaviest.emplace_back(*movers[heaviest.size()].name);
    }
    const std::span<const Mover> others = std::span(movers).subspan(heaviest.size());
    const Phrase rest = recordsOf(others.front()) == recordsOf(light)
                            ? Phrase(recordsOf(light))
                            : say("{0} to {1}", recordsOf(light), recordsOf(others.front()));
    return heaviest.size() == 1
               ? say("{0} moves most data: {1} against {2}. {3}", heaviest.front(),
                     recordCount(recordsOf(heavy)), rest, whyMore(heavy, light, others))
               : say("{0} move most data: {1} each against {2}. Take {3}. {4}", listed(heaviest),
                     recordCount(recordsOf(heavy)), rest, *heavy.name, whyMore(heavy, light, others));
}

} // namespace

std::vector<Phrase> explainMovement(const std::vector<const Contender *> &contenders) {
    std::vector<Mover> movers;
    std::ranges::transform(contenders, std::back_inserter(movers),
                           [](const Contender *each) { return Mover(*each); });
    if (movers.size() < 2) {
        return {};
    }
    if (movers.size() == 2 && !movers[0].isLogged && movers[1].isLogged) {
        return checkSchedule(*contenders[0]->trace, *contenders[1]->trace);
    }
    std::vector<Phrase> sentences{describeShuffles(movers)};
    const auto [least, most] =
        std::ranges::minmax_element(movers, {}, [](const Mover &mover) { return mover.total.recordsRead; });
    if (least->readsCache && !most->readsCache && most->total.recordsRead > least->total.recordsRead) {
        sentences.push_back(
            say("{0} reads {1} from its sources against {2}, because it computes again what {3} "
                "takes from the cache.",
                *most->name, recordCount(most->total.recordsRead), least->total.recordsRead, *least->name));
    }
    return sentences;
}

} // namespace stagelight::trace
