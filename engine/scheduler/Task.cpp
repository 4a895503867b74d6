#include "engine/scheduler/Task.h"

#include "engine/eval/RunBudget.h"
#include "engine/rdd/Work.h"
#include "engine/scheduler/ShuffleOutput.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight {
namespace {

using State = trace::Task::State;

/// Ends a task that a fault has doomed. No code of the program's can catch it.
struct TaskDeath {};

/// How many batches the steps of a task have asked each other for.
struct Pulls {
    std::size_t count = 0;
};

/// Lays a lack of memory to the step that was gathering records. Returns on any other stop.
void blameIfOutOfMemory(const Stopped &stopped, const Rdd &gatherer) {
    if (stopped.reason == Stopped::Reason::OutOfMemory) {
        ProgramError error = RunBudget::current().exceeded(gatherer.span, gatherer.opName);
        error.op = gatherer.op;
        throw std::move(error);
    }
}

/// Checks that a task is still wanted, but lets a lack of memory pass a few times.
class Patience {
public:
    explicit Patience(int checks) : checksLeft(checks) {}

    bool hasRunOut(TaskContext &task) {
        try {
            task.checkWanted();
        } catch (const Stopped &stopped) {
            if (stopped.reason != Stopped::Reason::OutOfMemory) {
                throw;
            }
            --checksLeft;
        }
        return checksLeft < 0;
    }

private:
    int checksLeft;
};

/// Records that flow count against a budget of steps too, or a preview of an endless flatMap would not end.
void countAsSteps(std::int64_t records) {
    constexpr int recordsPerStep = 16;
    Runtime &runtime = Runtime::current();
    for (; runtime.settings.stepBudget != INT64_MAX && records >= 0; records -= recordsPerStep) {
        runtime.step();
    }
}

bool readsInput(trace::Step::Role role) {
    using Role = trace::Step::Role;
    return role == Role::Read || role == Role::ReadCache || role == Role::Receive;
}

} // namespace

Task::Task(StageRun &stage, int id, int partition, const Attempt &attempt)
    : id(id), attempt(attempt), stage(stage), keeper(stage.keeping, stage.plan, stage.text, id, report) {
    report.attempt = attempt.number;
    report.stage = stage.stageId;
    report.partition = partition;
}

void Task::run() noexcept {
    const Console console{.output = [this](std::string_view text) { print(text, false); },
                          .error = [this](std::string_view text) { print(text, true); }};
    Runtime runtime(stage.settings, console, mixHash(stage.seed, report.partition + 1));
    // A function seldom holds the memory, so it may return and let the step that gathers take the blame.
    runtime.checkWanted = [this, patience = Patience(32)]() mutable {
        if (patience.hasRunOut(*this)) {
            throw RunBudget::current().exceeded();
        }
    };
    report.outputs.resize(stage.plan.steps.size());
    report.state = State::Failed;
    try {
        try {
            checkWanted();
            compute();
            report.state = State::Done;
        } catch (const TaskDeath &) {
            runtime.at = stage.plan.last.span;
            fail("SparkException",
                 fmt::format("the task for partition {} was made to fail {}", report.partition,
                             attempt.number == 0 ? "once" : fmt::format("{} times", attempt.number + 1)),
                 "Spark gives up a job when one task has used all its attempts: F of them under local[N,F], "
                 "and four on a cluster.");
        } catch (const ProgramExit &) {
            fail("SystemExit", "a task tried to end the program");
        } catch (const std::bad_alloc &) {
            throw RunBudget::current().exceeded();
        } catch (const Stopped &stopped) {
            blameIfOutOfMemory(stopped, stage.plan.last);
            throw;
        }
    } catch (ProgramError &error) {
        runtime.locate(error);
        error.exception = {};
        error.task = id;
        error.partition = report.partition;
        report.error = error.diagnostic.headline();
        isRetried = error.isCatchable() && !attempt.isLast;
        failure = std::current_exception();
    } catch (const Stopped &) {
        report.state = State::Cancelled;
        failure = std::current_exception();
    } catch (...) {
        failure = std::current_exception();
    }
    captures.clear();
    keeper.finish();
    for (int first = stage.firstFailure;
         failure && !isRetried && id < first && !stage.firstFailure.compare_exchange_weak(first, id);) {
    }
    report.progress = failure ? progress.load() : 1;
    report.recordsRead = recordsRead;
}

void Task::compute() {
    const Rdd &last = stage.plan.last;
    Work work(last, report.partition, *this, nullptr);
    const StreamPtr records = read(last, report.partition, nullptr);
    if (stage.shuffle) {
        writeShuffle(work, *records);
    } else {
        Writer writer;
        work.drain(*records, [&](Batch &batch) {
            work.eachRow(batch, [&](std::size_t row) { writer.writeRecord(batch.records, row); });
            results.push_back(writer.take());
        });
    }
    if (attempt.isDoomed) {
        throw TaskDeath();
    }
    Writer updates;
    for (const auto &[accumulator, update] : work.runtime.state<AccumulatorUpdates>().byId) {
        updates.writeRecord(makeTuple(Value::integer(accumulator), update));
    }
    accumulatorUpdates = updates.take();
}

void Task::writeShuffle(Work &work, Stream &records) {
    std::vector<std::unique_ptr<BlockWriter>> writers(stage.shuffle->description.reducePartitions);
    work.drain(records, [&](Batch &batch) {
        work.eachRow(batch, [&](std::size_t row) {
            std::unique_ptr<BlockWriter> &writer = writers[batch.destinations[row]];
            if (!writer) {
                writer = std::make_unique<BlockWriter>(stage.store);
            }
            writer->add(batch, row);
        });
        keeper.noteDestinations(batch);
    });
    for (int reducer = 0; reducer < std::ssize(writers); ++reducer) {
        if (writers[reducer]) {
            const Block &block = shuffleBlocks.emplace_back(reducer, writers[reducer]->finish()).second;
            report.sent.push_back({reducer, block.records, block.bytes});
        }
    }
}

StreamPtr Task::read(const Rdd &rdd, int partition, const Value *fusedCaptures) {
    return !fusedCaptures && rdd.cache ? readThroughCache(rdd, partition)
                                       : computeRdd(rdd, partition, fusedCaptures);
}

StreamPtr Task::computeRdd(const Rdd &rdd, int partition, const Value *own) {
    // An RDD that is reached along many paths is opened once for each.
    checkWanted();
    Runtime::current().step();
    if (!own) {
        Value &copy = captures[&rdd];
        if (!copy.isBound()) {
            copy = Reader(rdd.shipped).readRecord();
        }
        own = itemsOf(copy).data();
    }
    StreamPtr records = rdd.compute(Work(rdd, partition, *this, own));
    if (rdd.role == trace::Step::Role::Read && rdd.sourceSize > stage.sourceCap) {
        records = capped(rdd, std::move(records));
    }
    return observe(rdd, false, std::move(records));
}

StreamPtr Task::readThroughCache(const Rdd &rdd, int partition) {
    CachedPartitions::Partition &cached = rdd.cache->partitions[partition];
    const std::scoped_lock lock(cached.computing);
    if (cached.block) {
        return observe(rdd, true, readBlocks({&*cached.block, 1}, *this));
    }
    BlockWriter writer(stage.store);
    Work work(rdd, partition, *this, nullptr);
    work.drain(*computeRdd(rdd, partition, nullptr),
               [&](Batch &batch) { work.eachRow(batch, [&](std::size_t row) { writer.add(batch, row); }); });
    cached.block.emplace(writer.finish());
    cached.cachedInStage = stage.stageId;
    return readBlocks({&*cached.block, 1}, *this);
}

StreamPtr Task::readShuffle(const Shuffle &shuffle, int partition) {
    const std::span<const Block> blocks = shuffle.output->blocksFor(partition);
    // As in Spark, they count only once a shuffle has been read to its end.
    return makeStream([this, blocks = blocks,
                       records = readBlocks(blocks, *this)](Batch &batch, std::size_t limit) mutable {
        const bool hasMore = records->next(batch, limit);
        for (const Block &block : hasMore ? std::span<const Block>() : std::exchange(blocks, {})) {
            report.bytesReceived += block.bytes;
        }
        return hasMore;
    });
}

StreamPtr Task::capped(const Rdd &source, StreamPtr records) {
    const auto share =
        static_cast<std::size_t>(std::max<std::int64_t>(1, stage.sourceCap / source.settledPartitionCount()));
    return makeStream(
        [this, &source, left = share, records = std::move(records)](Batch &batch, std::size_t limit) mutable {
            const bool more = records->next(batch, std::clamp<std::size_t>(left, 1, limit));
            if (left == 0 && more) {
                cappedSources.insert(source.op);
                batch.clear();
                return false;
            }
            left -= batch.size();
            return more;
        });
}

StreamPtr Task::observe(const Rdd &rdd, bool fromCache, StreamPtr records) {
    const int step = stage.plan.stepOf(rdd, fromCache);
    if (step < 0) {
        return records;
    }
    report.outputs[step].ran = true;
    const bool isInput = readsInput(stage.plan.steps[step].role);
    return makeStream([this, &rdd, step, isInput, &pulls = Runtime::current().state<Pulls>().count,
                       patience = Patience(1),
                       records = std::move(records)](Batch &batch, std::size_t limit) mutable {
        // A function that has taken the blame raises its error at the next pull.
        if (patience.hasRunOut(*this)) {
            throw Stopped{Stopped::Reason::OutOfMemory};
        }
        // Dying this early, it has cached nothing that would spare the next attempt its work.
        if (attempt.isDoomed && isInput && report.outputs[step].count > 0) {
            throw TaskDeath();
        }
        const std::size_t pullsBefore = ++pulls;
        try {
            // A source's records come one by one while they may be kept, so that each has its own line.
            if (!records->next(batch, isInput && keeper.isWatching(step) ? 1 : limit)) {
                return false;
            }
        } catch (const Stopped &stopped) {
            // A step that only passes records on asks each of those before it once.
            if (pulls - pullsBefore > 2 * stage.plan.steps.size()) {
                blameIfOutOfMemory(stopped, rdd);
            }
            throw;
        }
        const auto count = static_cast<std::int64_t>(batch.size());
        if (isInput) {
            recordsRead.store(recordsRead.load(std::memory_order_relaxed) + count, std::memory_order_relaxed);
        }
        report.outputs[step].count += count;
        countAsSteps(count);
        keeper.keep(rdd, step, batch);
        return true;
    });
}

std::size_t Task::batchSize(std::size_t pulls) const {
    constexpr std::size_t doublings = 9;
    if (!stage.plan.isPure || stage.keeping.followed || pulls < stage.keeping.quota) {
        return 1;
    }
    return std::size_t{1} << std::min(pulls - stage.keeping.quota, doublings);
}

void Task::checkWanted() {
    stage.settings.host.stop.check();
    if (stage.firstFailure.load(std::memory_order_relaxed) < id) {
        throw Stopped{Stopped::Reason::OtherTaskFailed};
    }
}

void Task::notice(std::string topic, Span span, std::string message) {
    notices.push_back({std::move(topic), span, std::move(message)});
}

void Task::print(std::string_view text, bool isError) {
    constexpr std::size_t longestKept = std::size_t{64} << 10;
    constexpr std::size_t longestHeld = std::size_t{16} << 20;
    if (report.printed.size() < longestKept) {
        report.printed += text;
    }
    std::string &held = isError ? errorOutput : output;
    held += text;
    if (held.size() > (held.ends_with('\n') ? longestHeld : 2 * longestHeld)) {
        stage.print(std::exchange(held, {}), isError);
    }
}

} // namespace stagelight
