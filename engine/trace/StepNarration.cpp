#include "engine/trace/StepNarration.h"

#include "engine/trace/Placement.h"
#include "engine/trace/PlanLinks.h"
#include "engine/trace/PlanNarration.h"
#include "engine/trace/Recovery.h"
#include "engine/trace/Totals.h"

#include <algorithm>
#include <array>

namespace stagelight::trace {
namespace {

/// Tells one step of a stage, as a whole or record by record.
class StepNarrator {
public:
    explicit StepNarrator(const Instant &instant)
        : instant(instant), trace(instant.trace()), moment(instant.moment()),
          stage(trace.stages[moment.stage]), step(*instant.step()), op(trace.operators[step.op]),
          in(recordsIn(trace, moment.stage, moment.step)), out(recordsOut(trace, moment.stage, moment.step)) {
    }

    Phrase whole() const {
        if (moment.repeats) {
            return repetition();
        }
        const Phrase told = firstTime();
        if (step.role == Role::Result && tasksPrinted(trace, trace.jobs[stage.job])) {
            return say("{0} What this job printed, it printed inside its tasks.", told);
        }
        return step.yieldsOperator && step.role != Role::ReadCache && instant.isCached(step.op)
                   ? say("{0} The result stays in the cache.", told)
                   : told;
    }

    Phrase single(RecordId id) const {
        const Record &record = trace.record(id);
        const Phrase text = quoted(id);
        const int partition = trace.tasks[id.task].partition;
        switch (step.role) {
        case Role::Read:
            if (const std::optional<Phrase> line = describeInputLine(trace, id)) {
                return say("Partition {0} reads {1} from {2}.", partition, text, *line);
            }
            return say("Partition {0} reads {1}.", partition, text);
        case Role::ReadCache: return say("Partition {0} takes {1} from the cache.", partition, text);
        case Role::Receive: return arrival(id);
        case Role::Sort:
            return say("Sorting puts {1} in place {2} of partition {0}.", partition, text, id.index + 1);
        case Role::Sample: return say("Partition {0} draws {1} for the sample.", partition, text);
        case Role::Result: return say("Partition {0} sends {1} to the driver.", partition, text);
        default: break;
        }
        const std::vector<RecordId> &parents = record.parents;
        if (parents.empty()) {
            return say("In partition {0}, {1} gives {2}.", partition, op.name, text);
        }
        if (parents.size() == 2) {
            return say("In partition {0}, {1} merges {2} and {3} into {4}.", partition, op.name,
                       quoted(parents[0]), quoted(parents[1]), text);
        }
        if (parents.size() > 2) {
            return say("In partition {0}, {1} merges {2}, {3} and others into {4}.", partition, op.name,
                       quoted(parents[0]), quoted(parents[1]), text);
        }
        if (trace.record(parents[0]).text == record.text) {
            return op.name == "filter"
                       ? say("In partition {0}, {1} passes the test, so filter keeps it.", partition, text)
                       : say("In partition {0}, {1} passes {2} on unchanged.", partition, op.name, text);
        }
        return say("In partition {0}, {1} makes {2} from {3}.", partition, op.name, text, quoted(parents[0]));
    }

private:
    using Role = Step::Role;

    Phrase quoted(RecordId id) const {
        constexpr std::size_t longestRecord = 48;
        return shortened(trace.record(id).text, longestRecord);
    }

    bool follows(Role role) const {
        return std::ranges::any_of(step.inputs, [&](int input) { return stage.steps[input].role == role; });
    }

    Phrase repetition() const {
        if (isRepair(stage) || (!stage.faults.empty() && step.role != Role::Receive)) {
            return say("{0} gives its {1} again, to make up for what was lost.", op.name, recordCount(out));
        }
        switch (step.role) {
        case Role::Receive:
            return say("This job fetches the same {0} again, from the shuffle output that Spark kept.",
                       recordCount(out));
        case Role::Read:
            return say("{0} reads its {1} again, as no cache holds the result.", op.name, recordCount(out));
        default:
            return say("{0} computes its {1} again, as no cache holds the result.", op.name,
                       recordCount(out));
        }
    }

    Phrase firstTime() const {
        if (const std::optional<Phrase> planned = narratePlannedStep(trace, step, in, out)) {
            return *planned;
        }
        switch (step.role) {
        case Role::Read: return reading();
        case Role::ReadCache:
            return say(
                std::ranges::all_of(stage.tasks,
                                    [&](int task) { return outputOf(trace.tasks[task], moment.step); })
                    ? "The cache supplies {0} of {1}, so nothing before it has to run again."
                    : "The cache supplies {0} of {1}, so only the other partitions have to be computed.",
                recordCount(out), op.name);
        case Role::Transform: return transforming();
        case Role::Prepare: return preparing();
        case Role::Combine:
            return out < in ? say("Before the shuffle, each task merges its own equal keys, which turns {0} "
                                  "into {1}.",
                                  recordCount(in), out)
                            : say("Before the shuffle, each task looks for equal keys to merge, but finds "
                                  "none in {0}.",
                                  recordCount(in));
        case Role::Receive: return receiving();
        case Role::Merge: return merging();
        case Role::Sort: return sorting();
        case Role::Sample:
            return out == in
                       ? say("The input is so small that the sample takes every record, {0} in all.", out)
                       : say("The tasks draw a random sample of {0} out of {1}.", recordCount(out), in);
        case Role::Finish: return finishing();
        case Role::Result: break;
        }
        return returning();
    }

    Phrase reading() const {
        if (op.detail.empty()) {
            return say("Each task takes its own slice of the data: {0} in all.", recordCount(out));
        }
        return say("Each task reads its own part of {0}: {1} in all.", shortened(op.detail, 60),
                   op.name == "textFile" ? plural(out, "{0} line", "{0} lines") : recordCount(out));
    }

    bool feedsSort() const {
        const auto readsThis = [&](const Operator::Input &input) { return input.op == step.op; };
        return std::ranges::any_of(trace.sorts, [&](const auto &sort) {
            const Operator &sorter = trace.operators[sort.first];
            return sorter.name == "sortByKey" && std::ranges::any_of(sorter.inputs, readsThis);
        });
    }

    Phrase transforming() const {
        if (op.swapsPairs) {
            if (follows(Role::Sort)) {
                return say("{0} swaps key and value in {1}. The sorted order stays.", op.name,
                           recordCount(out));
            }
            return feedsSort()
                       ? say("{0} swaps key and value in {1}, because sortByKey sorts by the key alone.",
                             op.name, recordCount(out))
                       : say("{0} swaps key and value in {1}.", op.name, recordCount(out));
        }
        if (op.name == "map") {
            return say("map makes one new record from each, {0} in all. None leaves its partition.", out);
        }
        if (op.name == "mapValues") {
            return say("mapValues changes the value of {0}. The keys stay, and so does the partitioning.",
                       recordCount(out));
        }
        if (op.name == "flatMap") {
            return say("flatMap turns {0} into {1}: each may give none, one or many.", recordCount(in), out);
        }
        if (op.name == "filter") {
            return say("filter tests {0} and keeps {1}.", recordCount(in), out);
        }
        if (op.name == "union") {
            return say("union lines up the partitions of its inputs, with {0} in all. It needs no shuffle.",
                       recordCount(out));
        }
        if (op.name == "glom") {
            return say("glom gathers each partition into one list, which turns {0} into {1}.",
                       recordCount(in), out);
        }
        return say("{0} turns {1} into {2}, without a shuffle.", op.name, recordCount(in), out);
    }

    Phrase preparing() const {
        if (op.inputs.size() > 1) {
            return follows(Role::Prepare) && step.inputs.size() > 1
                       ? say("{0} lines up its inputs as one, with {1} to group by key.", op.name,
                             recordCount(out))
                       : say("{0} tags {1} with the input that each came from.", op.name, recordCount(out));
        }
        if (op.name == "distinct") {
            return say("distinct makes a key of each record, {0} in all, so that equal ones will meet.", out);
        }
        return op.name.ends_with("By") && !follows(Role::Prepare)
                   ? say("{0} calls its function to give each record a key, {1} in all.", op.name, out)
                   : say("{0} prepares {1} for its next step.", op.name, recordCount(out));
    }

    Phrase hashRule(const Shuffle &shuffle) const {
        const int partitions = shuffle.reducePartitions;
        if (partitions == 1) {
            return say("Every record goes to the one partition.");
        }
        const int empty = partitions - partitionsReached(trace, step.shuffle);
        return partitions > fewPartitions && empty > 0
                   ? say("Each key goes to partition hash(key) mod {0}, which leaves {1} empty.", partitions,
                         empty)
                   : say("Each key goes to partition hash(key) mod {0}.", partitions);
    }

    Phrase receiving() const {
        const Shuffle &shuffle = trace.shuffles[step.shuffle];
        const std::int64_t sent = recordsShuffled(trace, step.shuffle);
        switch (shuffle.partitioning) {
        case Shuffle::Partitioning::Range:
            return say(
                "Each record goes to the partition whose range holds its key. The shuffle carries {0}.",
                recordCount(sent));
        case Shuffle::Partitioning::RoundRobin:
            return say("The shuffle deals {0} out to {1}, whatever their keys.", recordCount(sent),
                       partitionCount(shuffle.reducePartitions));
        case Shuffle::Partitioning::Custom:
            return say("The program's own function picks each key's partition. The shuffle carries {0}.",
                       recordCount(sent));
        case Shuffle::Partitioning::Hash: break;
        }
        const Phrase rule = hashRule(shuffle);
        if (std::ssize(stage.tasks) < stage.partitions && out < sent) {
            return say("{0} This job's tasks fetch {1} of the shuffle's {2}.", rule, out, recordCount(sent));
        }
        const Stage *writer = writerOf(trace, step.shuffle);
        const int combine = writer == nullptr ? -1 : findStep(*writer, Role::Combine);
        if (!shuffle.combinesFirst || combine < 0) {
            if (isPlanned(trace, step.op)) {
                return say("{0} The shuffle carries {1}.", rule, recordCount(sent));
            }
            return say("{0} {1} does not combine first, so the shuffle carries every record, {2} in all.",
                       rule, op.name, sent);
        }
        const std::int64_t before =
            recordsIn(trace, shuffle.writtenBy, static_cast<int>(writer->steps.size()) - 1);
        return sent < before ? say("{0} Thanks to combining, the shuffle carries {1} instead of {2}.", rule,
                                   recordCount(sent), before)
                             : say("{0} The shuffle carries {1}.", rule, recordCount(sent));
    }

    Phrase arrival(RecordId id) const {
        const int partition = trace.tasks[id.task].partition;
        const std::vector<RecordId> &parents = trace.record(id).parents;
        const Phrase journey = parents.empty()
                                   ? say("{0} arrives in partition {1}", quoted(id), partition)
                                   : say("{0} goes from map partition {1} to partition {2}", quoted(id),
                                         trace.tasks[parents[0].task].partition, partition);
        if (const std::optional<Phrase> route = explainRoute(trace, id)) {
            return say("{0}, because {1}.", journey, *route);
        }
        const Shuffle &shuffle = trace.shuffles[step.shuffle];
        if (shuffle.partitioning == Shuffle::Partitioning::Hash) {
            return say("{0}, because hash(key) mod {1} is {2}.", journey, shuffle.reducePartitions,
                       partition);
        }
        const std::string range = keyRange(trace, step.op, partition, shuffle.reducePartitions);
        return range.empty() ? say("{0}.", journey) : say("{0}, whose range is {1}.", journey, range);
    }

    Phrase merging() const {
        // take may stop before every key has been asked for.
        const Phrase result = say("{0} reads {1} and gives {2}, one per key", op.name, recordCount(in), out);
        return follows(Role::Receive)
                   ? say("Equal keys now share a partition, so {0}.", result)
                   : say("The input is already partitioned by key, so there is no shuffle: {0}.", result);
    }

    Phrase sorting() const {
        const auto sort = trace.sorts.find(step.op);
        const bool ascending = sort == trace.sorts.end() || sort->second.ascending;
        const Phrase order = ascending ? say("smallest key first") : say("largest key first");
        if (out < in) {
            return say("Each task sorts its own partition, {0}. Of {1}, the job needs only {2}.", order,
                       recordCount(in), out);
        }
        return stage.partitions > 1 ? say("Each task sorts its own partition, {0}. The ranges are in order, "
                                          "so that sorts the whole.",
                                          order)
                                    : say("One task sorts the only partition, {0}.", order);
    }

    Phrase finishing() const {
        if (op.name == "join") {
            return say("join pairs each left value with each right value of the same key, which gives {0}.",
                       recordCount(out));
        }
        if (op.name == "distinct") {
            return say("distinct keeps only the keys, which leaves {0} with no duplicates.",
                       recordCount(out));
        }
        return op.name == "sortBy"
                   ? say("sortBy drops the keys again, which leaves {0} in order.", recordCount(out))
                   : say("{0} shapes its result, which has {1}.", op.name, recordCount(out));
    }

    Phrase returning() const {
        const Job::Purpose purpose = trace.jobs[stage.job].purpose;
        if (purpose == Job::Purpose::SampleForSort) {
            return say("The tasks send their sampled keys to the driver, {0} in all.", out);
        }
        if (purpose == Job::Purpose::Broadcast) {
            return say("The tasks send the small side to the driver, {0} in all, for it to broadcast.",
                       recordCount(out));
        }
        const bool countsItself = op.name == "count" && !isPlanned(trace, stage.steps.front().op);
        if (purpose == Job::Purpose::CountForSort || purpose == Job::Purpose::CountForIndex || countsItself) {
            return say("Each task sends the driver just one number, its count. Together they counted {0}.",
                       recordCount(in));
        }
        constexpr std::array<std::string_view, 8> reductions{"reduce", "fold", "aggregate", "sum",
                                                             "mean",   "min",  "max",       "stats"};
        if (std::ranges::count(reductions, op.name) > 0) {
            return say("Each task reduces its own records, so the driver gets only {0}.",
                       plural(out, "{0} partial result", "{0} partial results"));
        }
        if (op.name == "collect") {
            return say("collect sends every record to the driver, {0} in all.", out);
        }
        return say("{0} sends {1} to the driver.", op.name, recordCount(out));
    }

    const Instant &instant;
    const Trace &trace;
    const Moment &moment;
    const Stage &stage;
    const Step &step;
    const Operator &op;
    std::int64_t in;
    std::int64_t out;
};

} // namespace

Phrase narrateStep(const Instant &instant) {
    return StepNarrator(instant).whole();
}

Phrase narrateRecord(const Instant &instant, RecordId id) {
    return StepNarrator(instant).single(id);
}

} // namespace stagelight::trace
