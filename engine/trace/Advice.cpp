#include "engine/trace/Advice.h"

#include "engine/trace/Narration.h"
#include "engine/trace/Recomputation.h"
#include "engine/trace/Totals.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <set>

namespace stagelight::trace {
namespace {

/// Whether one of the names stands in the code as a whole word.
bool mentions(std::string_view code, std::initializer_list<std::string_view> names) {
    const auto isInName = [&](std::size_t at) {
        return at < code.size() &&
               (std::isalnum(static_cast<unsigned char>(code[at])) != 0 || code[at] == '_');
    };
    return std::ranges::any_of(names, [&](std::string_view name) {
        std::size_t at = code.find(name);
        while (at != std::string_view::npos && (isInName(at - 1) || isInName(at + name.size()))) {
            at = code.find(name, at + 1);
        }
        return at != std::string_view::npos;
    });
}

class Adviser {
public:
    explicit Adviser(const Trace &trace)
        : trace(trace), users(trace.operators.size()), isSparse(trace.operators.size()) {
        for (int op = 0; op < std::ssize(trace.operators); ++op) {
            for (const Operator::Input &input : trace.operators[op].inputs) {
                users[input.op].push_back(op);
            }
        }
        for (const QueryPlan &query : trace.queries) {
            for (const QueryPlan::Node &node : query.physical.nodes) {
                queryOperators.insert(node.op);
            }
        }
    }

    std::vector<Advice> advise() && {
        for (const Job &job : trace.jobs) {
            for (const int stage : job.stages) {
                for (int step = 0; step < std::ssize(trace.stages[stage].steps); ++step) {
                    lookAt(stage, step);
                }
                lookForRepeats(stage);
            }
        }
        std::ranges::stable_sort(found, {},
                                 [&](const Advice &advice) { return trace.operators[advice.op].span; });
        return std::move(found);
    }

private:
    using Role = Step::Role;

    void give(Advice::Kind kind, int op, Phrase title, Phrase text) {
        if (given.emplace(kind, trace.operators[op].span).second) {
            found.push_back({kind, op, std::move(title), std::move(text)});
        }
    }

    /// Empty unless every partition took the step.
    std::vector<std::int64_t> countsOf(const Stage &stage, int step) const {
        std::vector<std::int64_t> counts;
        for (const int task : stage.tasks) {
            if (const StepOutput *output = outputOf(trace.tasks[task], step)) {
                counts.push_back(output->count);
            }
        }
        counts.resize(std::ssize(counts) == stage.partitions ? counts.size() : 0);
        return counts;
    }

    void lookAt(int id, int index) {
        const Stage &stage = trace.stages[id];
        const Step &step = stage.steps[index];
        if (step.role == Role::Result) {
            lookAtCollect(id, index);
        }
        const std::vector<std::int64_t> counts = countsOf(stage, index);
        if (counts.empty()) {
            return;
        }
        if (step.yieldsOperator) {
            lookForEmptiness(step.op, counts);
        }
        if (step.role == Role::Receive) {
            lookForSkew(stage, index, counts);
        }
        if (step.role == Role::Merge) {
            lookAtGrouping(id, index);
        }
    }

    void lookForEmptiness(int op, const std::vector<std::int64_t> &counts) {
        constexpr std::int64_t fewestPartitions = 8;
        const std::int64_t empty = std::ranges::count(counts, 0);
        const std::int64_t all = std::ssize(counts);
        isSparse[op] = all >= fewestPartitions && 3 * empty >= 2 * all && empty < all;
        const Operator &made = trace.operators[op];
        const auto inherits = [&](const Operator::Input &input) { return !input.wide && isSparse[input.op]; };
        if (!isSparse[op] || std::ranges::any_of(made.inputs, inherits)) {
            return;
        }
        give(Advice::Kind::EmptyPartitions, op, say("Mostly empty"),
             say("{0} of the {1} after {2} are empty, yet each costs a task. {3}", empty, partitionCount(all),
                 made.name,
                 isWide(made) && queryOperators.contains(op) ? say("Set spark.sql.shuffle.partitions lower.")
                 : isWide(made) || made.inputs.empty()
                     ? say("Ask for fewer partitions.")
                     : say("coalesce would merge them without a shuffle.")));
    }

    /// The subject of most of the task's records, if all were kept and there is one.
    static std::optional<std::string> commonSubject(const StepOutput &output) {
        std::map<std::string_view, std::int64_t> seen;
        for (const Record &record : output.records) {
            if (2 * ++seen[record.subject] > output.count) {
                return record.subject;
            }
        }
        return std::nullopt;
    }

    void lookForSkew(const Stage &stage, int step, const std::vector<std::int64_t> &counts) {
        constexpr std::int64_t fewestRecords = 12;
        constexpr std::int64_t timesTheOthers = 3;
        const auto largest = std::ranges::max_element(counts);
        const std::int64_t total = std::reduce(counts.begin(), counts.end());
        // Empty partitions are other advice, so they do not lower the average.
        const std::int64_t others =
            std::max<std::int64_t>(1, std::ssize(counts) - std::ranges::count(counts, 0) - 1);
        const int op = stage.steps[step].op;
        if (counts.size() < 2 || *largest < fewestRecords ||
            *largest * others < timesTheOthers * (total - *largest) ||
            trace.shuffles[stage.steps[step].shuffle].combinesFirst) {
            return;
        }
        const Task &task = trace.tasks[stage.tasks[largest - counts.begin()]];
        const std::optional<std::string> key = commonSubject(task.outputs[step]);
        give(Advice::Kind::Skew, op, say("Skew"),
             say("Partition {0} receives {1} of the {2} that {3} shuffles, and the stage waits for its "
                 "slowest task. {4}",
                 task.partition, *largest, recordCount(total), trace.operators[op].name,
                 key ? say("Most have the key {0}, and one key is never split: combine before the shuffle, "
                           "or salt that key.",
                           shortened(*key, 24))
                     : say("Try another number of partitions; if one key is the cause, combine before the "
                           "shuffle or salt it.")));
    }

    bool boilsGroupsDown(int user) const {
        const Operator &op = trace.operators[user];
        const std::string_view code =
            std::string_view(trace.source.text()).substr(op.span.begin, op.span.end - op.span.begin);
        return (op.name == "map" || op.name == "mapValues") &&
               mentions(code, {"sum", "len", "size", "length", "min", "max", "reduce", "mean"}) &&
               !mentions(code, {"sorted", "sortBy", "sortWith", "set", "toSet", "distinct", "join",
                                "mkString", "median"});
    }

    void lookAtGrouping(int stage, int index) {
        const Step &step = trace.stages[stage].steps[index];
        const std::string &name = trace.operators[step.op].name;
        if ((name != "groupByKey" && name != "groupBy") || queryOperators.contains(step.op) ||
            !isWide(trace.operators[step.op]) || users[step.op].empty() ||
            !std::ranges::all_of(users[step.op], [this](int user) { return boilsGroupsDown(user); })) {
            return;
        }
        const std::int64_t records = recordsIn(trace, stage, index);
        if (const std::int64_t keys = recordsOut(trace, stage, index); keys < records) {
            give(Advice::Kind::CouldCombine, step.op, say("Could combine"),
                 say("{0} shuffles all {1} to make {2}, and the next step only boils each group down. "
                     "reduceByKey or "
                     "aggregateByKey would do that before the shuffle, so each partition would send one "
                     "record per key.",
                     name, recordCount(records), plural(keys, "{0} group", "{0} groups")));
        }
    }

    void lookAtCollect(int stage, int step) {
        constexpr std::int64_t largeResult = 10'000;
        const int op = trace.jobs[trace.stages[stage].job].op;
        const std::string &name = trace.operators[op].name;
        const std::int64_t records = recordsOut(trace, stage, step);
        if ((name.starts_with("collect") || name == "toPandas") && records >= largeResult &&
            trace.jobs[trace.stages[stage].job].purpose == Job::Purpose::Action) {
            give(Advice::Kind::LargeCollect, op, say("Large collect"),
                 say("{0} brings {1} to the driver, which has one machine's memory. To look at some, use "
                     "take; to keep "
                     "them all, save them to files.",
                     name, recordCount(records)));
        }
    }

    /// Advises caching the last operator that the stage computes although an earlier action did.
    void lookForRepeats(int id) {
        const Stage &stage = trace.stages[id];
        const Job &job = trace.jobs[stage.job];
        if (job.purpose != Job::Purpose::Action) {
            return;
        }
        int repeated = -1;
        for (int index = 0; index < std::ssize(stage.steps); ++index) {
            const Step &step = stage.steps[index];
            const bool isNew = !computed.newTasks(trace, id, index).empty();
            const Operator &op = trace.operators[step.op];
            const bool isWork = op.kind == Operator::Kind::Transformation || !op.detail.empty();
            if (!isNew && step.yieldsOperator && isWork && !countsOf(stage, index).empty() &&
                firstAction.at(step.op) != job.op) {
                repeated = step.op;
            }
            firstAction.try_emplace(step.op, job.op);
        }
        if (repeated >= 0) {
            const auto lineOf = [&](int op) {
                return trace.source.locate(trace.operators[op].span.begin).line;
            };
            const int first = firstAction.at(repeated);
            give(Advice::Kind::ComputedTwice, repeated, say("Computed twice"),
                 say("{0} is computed for {1} on line {2}, and again for {3} on line {4}. Add cache() after "
                     "it, and later "
                     "jobs will read what the first one kept.",
                     operatorName(trace.operators[repeated]), trace.operators[first].name, lineOf(first),
                     trace.operators[job.op].name, lineOf(job.op)));
        }
    }

    const Trace &trace;
    std::vector<std::vector<int>> users;
    std::vector<bool> isSparse;
    std::set<int> queryOperators;
    Recomputation computed;
    std::map<int, int> firstAction; ///< By the operator that it computed.
    std::set<std::pair<Advice::Kind, Span>> given;
    std::vector<Advice> found;
};

} // namespace

std::vector<Advice> adviceFor(const Trace &trace) {
    const bool wasBroken =
        std::ranges::any_of(trace.stages, [](const Stage &stage) { return !stage.faults.empty(); });
    return trace.outcome != Trace::Outcome::Finished || wasBroken || trace.log ? std::vector<Advice>()
                                                                               : Adviser(trace).advise();
}

} // namespace stagelight::trace
