#pragma once

#include "engine/syntax/Diagnostic.h"
#include "engine/trace/Figure.h"
#include "engine/trace/Luck.h"
#include "engine/trace/Table.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

/// What a run records, as plain data. Every id is an index into the Trace's vector of that kind, and
/// follows job, stage and partition, never the clock. -1 stands for none.
namespace stagelight::trace {

using Microseconds = std::int64_t; ///< Since the run started.

/// Names a kept record: `tasks[task].outputs[step].records[index]`.
struct RecordId {
    int task = -1;
    int step = -1;
    int index = -1;
    auto operator<=>(const RecordId &) const = default;
};

struct Record {
    /// As the program's language shows it, `('to', 1)`, cut with … past 200 characters.
    std::string text;
    /// The same with strings unquoted, `(to, 1)`, unless they are empty or have a space at an edge.
    std::string label;
    /// The label of what the record is about, for colouring and following it: a scalar itself; a pair's key,
    /// or its value once the two are swapped, so that `to`, `(to, 1)` and `(1, to)` match.
    std::string subject;
    /// What it was made from, as far as those were kept.
    std::vector<RecordId> parents;
};

/// One Spark call in the program: a source, a transformation or an action. A node of the lineage.
struct Operator {
    enum class Kind : std::uint8_t { Source, Transformation, Action };
    struct Input {
        int op = -1;
        bool wide = false; ///< Its records cross a shuffle on the way here.
    };

    Kind kind = Kind::Transformation;
    std::string name; ///< Spark's: "reduceByKey".
    Span span;        ///< ast::callSpan of the call. Rounds of a loop share it.
    std::vector<Input> inputs;
    int partitions = 0;      ///< Of its result; for an action, of its input.
    bool swapsPairs = false; ///< A map whose function turns (a, b) into (b, a).
    std::string detail;      ///< A source's path.
    /// Spark's RDD for its result, once PySpark has made one. Fused operators share it.
    int rddId = -1;
    std::string rddClass;
};

/// One thing that the tasks of a stage do to records. An operator may take several steps, in several stages.
struct Step {
    enum class Role : std::uint8_t {
        Read,      ///< A source's records.
        ReadCache, ///< The operator's result, from the cache: nothing before it runs in this task.
        Transform, ///< The result of a narrow operator.
        Prepare,   ///< Reshaping before a shuffle: distinct's (x, None), sortBy's key, join's side tag.
        Combine,   ///< Merging equal keys inside the map partition.
        Receive,   ///< What arrived over a shuffle, in map partition order.
        Merge,     ///< One record per key after a shuffle.
        Sort,      ///< The partition in order.
        Sample,    ///< The keys that a sort drew from the partition.
        Finish,    ///< Reshaping after a shuffle, into the operator's result.
        Result,    ///< What the task sends to the driver: its records, its count or its partial value.
    };

    int op = -1;
    Role role = Role::Transform;
    std::vector<int> inputs;     ///< Earlier steps of this stage that feed it.
    int shuffle = -1;            ///< For Receive.
    bool yieldsOperator = false; ///< Its records are the operator's own result.
};

/// Where in the input a record was read.
struct InputLine {
    std::string file;
    std::int64_t number = 0; ///< From 1; 0 where the file was read whole.
};

struct StepOutput {
    bool ran = false; ///< False where this task did not need the step: a union's other side, a cached parent.
    std::int64_t count = 0;
    /// The first of `count`, then any later ones that belong to RunRequest::followed.
    std::vector<Record> records;
    std::vector<InputLine> lines; ///< One for each of `records`, where the step reads files.
};

/// How a record's key chose its partition.
struct Route {
    enum class Method : std::uint8_t { None, PortableHash, HashCode, Murmur3, Function, Range };

    Method method = Method::None;
    std::string key;       ///< Its text.
    std::int64_t hash = 0; ///< Or what the partition function gave, before the remainder was taken.
};

/// What one map task sent to one reduce partition.
struct Traffic {
    int partition = 0;
    std::int64_t records = 0;
    std::int64_t bytes = 0;
};

/// A task's totals in Spark's event log, which has no records, no counts per step and no traffic per pair of
/// partitions.
struct LoggedTotals {
    std::int64_t recordsReceived = 0; ///< Over all the shuffles that it read.
    std::int64_t remoteBytes = 0;     ///< The part of `bytesReceived` that came from other executors.
    std::int64_t recordsSent = 0;
    std::int64_t bytesSent = 0;
    std::int64_t bytesSpilled = 0;
};

struct Task {
    enum class State : std::uint8_t { Waiting, Running, Done, Failed, Cancelled };

    int stage = -1;
    int partition = 0;
    State state = State::Waiting;
    int thread = -1;
    Microseconds start = 0;
    Microseconds end = 0;
    double progress = 0;             ///< The share of its input that it has read, from 0 to 1.
    std::int64_t recordsRead = 0;    ///< From sources, caches and shuffles, so far.
    std::vector<StepOutput> outputs; ///< One per step of the stage once the task has ended, else empty.
    std::vector<Traffic> sent;       ///< Map tasks: only partitions that got something, in order.
    std::vector<int> destinations;   ///< Map tasks: where each kept record of the last step went.
    std::vector<Route> routes;       ///< And why, where that is known.
    std::int64_t bytesReceived = 0;
    std::string printed; ///< What functions printed inside the task.
    int attempt = 0;     ///< How many times the partition had been tried in this stage before.
    std::string error;   ///< Why it failed, in a line.
    int executor = -1;   ///< From an event log; `thread` then counts within the executor.
    LoggedTotals logged; ///< From an event log, in place of `outputs` and `sent`.
};

struct Stage {
    int job = -1;
    int sparkId = 0;
    std::vector<int> parents;  ///< The stages of this job whose shuffles it reads.
    int shuffle = -1;          ///< The one it writes; none for a job's last stage.
    bool skipped = false;      ///< Its output was already there. It has steps but no tasks.
    int partitions = 0;        ///< It may run fewer tasks: take starts with one.
    std::vector<Step> steps;   ///< Inputs first. The last feeds the shuffle, or is the Result.
    std::vector<int> tasks;    ///< By partition, each one's last attempt. Filled when the stage starts.
    std::vector<int> retried;  ///< The attempts that failed before those, round by round.
    int attempt = 0;           ///< Above 0, it runs again in the same job, because a shuffle output was lost.
    std::vector<Fault> faults; ///< The losses that struck just before it.
};

struct Shuffle {
    enum class Partitioning : std::uint8_t { Hash, Range, Custom, RoundRobin };

    int op = -1;
    Partitioning partitioning = Partitioning::Hash;
    int mapPartitions = 0;
    int reducePartitions = 0;
    bool combinesFirst = false;
    int writtenBy = -1; ///< The stage that ran its map tasks.
};

struct Job {
    enum class Purpose : std::uint8_t {
        Action,
        CountForSort,  ///< A sort needs the size of its input to choose how much to sample.
        SampleForSort, ///< A sort samples keys to choose its bounds.
        CountForIndex, ///< zipWithIndex needs to know where each partition starts.
        Broadcast,     ///< A join collects its small side, to send it to every task.
        Subquery,      ///< A query needs the one value of a sub-query first.
    };

    int op = -1; ///< The call that started it. One call may start several jobs.
    Purpose purpose = Purpose::Action;
    std::vector<int> stages; ///< In the order they run, skipped ones too; the result stage is last.
    Microseconds start = 0;
    Microseconds end = 0;
    bool ended = false;
    bool succeeded = false;
    std::string error; ///< From an event log: why it failed, in a line.
};

/// How a sort cut its keys into ranges. A key goes to the first bound that is not below it;
/// a descending sort numbers the ranges from the other end. A sort into one partition has no bounds.
struct SortPlan {
    struct Key {
        std::string label;
        std::string subject;          ///< Of the record it came from.
        std::optional<double> number; ///< Where the key is one.
    };

    bool ascending = true;
    std::int64_t inputCount = 0;
    std::int64_t sampleCount = 0;
    std::vector<Key> samples; ///< Ascending; the first of `sampleCount`.
    std::vector<Key> bounds;  ///< Ascending.
};

/// How a DataFrame, Dataset or SQL query went from what was written to what ran.
struct QueryPlan {
    struct Node {
        std::string name;                 ///< "Filter"; in the physical plan, Spark's name: "HashAggregate".
        std::string detail;               ///< Its condition, keys or path.
        std::vector<std::string> columns; ///< Those that it gives.
        std::vector<int> inputs;          ///< Earlier nodes of the same tree. A sub-query's plan is one too.
        Span span;
        bool changed = false; ///< The rule made, moved or rewrote it.
        /// In the physical plan: the operator that does its work. An Exchange, and a Sort that another node
        /// needs, share that node's. None for what did not run.
        int op = -1;
    };
    /// The whole plan at one moment.
    struct Tree {
        std::string rule; ///< Spark's name for the rule that gave it; empty for the first and the last.
        std::string explanation; ///< One sentence.
        std::vector<Node> nodes; ///< The root is last.
    };

    int op = -1; ///< The action that ran it, or the operator that made an RDD of it.
    /// As written, then after each rule that changed it.
    std::vector<Tree> logical;
    Tree physical;
    int shufflePartitions = 0;
    int firstOp = 0; ///< How many operators there were when it was planned.
};

/// What an action gave, printed or saved, for charts and comparisons.
struct Result {
    int op = -1;
    Table table;
    std::optional<Span> sortedBy; ///< The call that put its rows in order.
    /// It has only the first rows of something longer: those that `show` printed.
    bool isGlimpse = false;

    // The rest is filled only for RunRequest::judgesResults.
    /// For each kept row of a sorted result, a number that rows with equal sort keys share.
    std::vector<std::int64_t> ranks;
    /// Rows that a take, top or limit left out, but that had as much right to be in as its last.
    std::vector<std::vector<Cell>> runnersUp;
    bool hasMoreRunnersUp = false; ///< There were too many to keep.
    std::uint64_t digest = 0;      ///< Of all its rows, kept or not, in any order.
    bool hasFractions = false;     ///< So that rounding may have changed the digest.
    Microseconds spent = 0;        ///< On making this, which is no part of the program's own time.
};

/// Something that the driver did. In order, these are the spine of a replay.
struct DriverEvent {
    enum class Kind : std::uint8_t {
        Statement, ///< Began the statement at `span`. A statement's first three runs are kept.
        Created,   ///< Added operator `id` to the lineage. A sort is created before its jobs.
        Cached,    ///< Marked operator `id` to be cached.
        Uncached,
        Job,         ///< Ran job `id`.
        Bounds,      ///< Chose `sorts[id]` for operator `id`.
        Returned,    ///< Action `id` combined its tasks' results into `text`, shortened like a record's.
        Value,       ///< The bare expression at `span` gave `text`.
        Broadcast,   ///< Sent broadcast `id`, whose value is `text`.
        Accumulated, ///< Added a job's updates to accumulator `id`, whose name and total are now `text`.
        Printed,     ///< Wrote `text` to standard output.
    };

    Kind kind = Kind::Statement;
    Span span;
    int id = -1;
    std::string text;
};

struct Failure {
    Diagnostic diagnostic; ///< Its span is the expression that failed, perhaps inside a function.
    int op = -1;           ///< The call whose work failed.
    int task = -1;
    int partition = -1;
    std::optional<std::string> record; ///< The text of the record being processed.

    /// The diagnostic, with the operator, partition and record where a task failed.
    std::string describe(const SourceFile &source, const std::vector<Operator> &operators) const;
};

/// What an operator would give, worked out from capped sources while the program is edited.
struct Preview {
    int op = -1;
    std::int64_t count = 0;
    bool sampled = false;           ///< A source behind it was capped.
    std::vector<Record> records;    ///< The first few. An action that gives one value has one record.
    std::optional<Failure> failure; ///< Set on the operator that fails and on those after it.
    /// A DataFrame's columns and first rows, in place of `records`. The columns are there even if it fails.
    std::optional<Table> table;
};

/// A process that ran tasks for Apache Spark.
struct Executor {
    std::string id; ///< Spark's: "0", or "driver" in local mode.
    std::string host;
    int cores = 0;
    Microseconds added = 0;
    std::optional<Microseconds> removed;
    std::string whyRemoved;
};

/// The application on Apache Spark whose event log a trace was read from.
struct LogOrigin {
    std::string name;
    std::string id;
    std::string sparkVersion;
    std::string master;
    bool ranFromHere = false; ///< Stagelight started it, so the trace has its program and its output too.
    bool isWhole = false;     ///< The log reaches the application's end.
};

struct Trace {
    enum class Outcome : std::uint8_t { Running, Finished, Failed, Cancelled };

    SourceFile source;
    int cores = 0;
    Luck luck;
    std::vector<std::string> inputFiles; ///< Absolute paths; a change to one makes the trace stale.
    std::vector<Download> downloads;
    std::vector<DriverEvent> driver;
    std::vector<Operator> operators;
    std::vector<Job> jobs;
    std::vector<Stage> stages;
    std::vector<Task> tasks;
    std::vector<Shuffle> shuffles;
    std::map<int, SortPlan> sorts; ///< By operator.
    std::vector<QueryPlan> queries;
    std::vector<Result> results;
    std::vector<Figure> figures;
    std::vector<Preview> previews; ///< Only from a preview, which has operators but no jobs.
    std::optional<LogOrigin> log;  ///< Set if Apache Spark did the work. Such a trace holds no records.
    std::vector<Executor> executors;
    std::vector<Diagnostic> notices;
    std::optional<Failure> failure;
    Outcome outcome = Outcome::Running;
    Microseconds duration = 0;

    const Record &record(RecordId id) const {
        return tasks.at(id.task).outputs.at(id.step).records.at(id.index);
    }
};

} // namespace stagelight::trace
