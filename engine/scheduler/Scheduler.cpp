#include "engine/scheduler/Scheduler.h"

#include "engine/eval/RunBudget.h"
#include "engine/rdd/TextFiles.h"
#include "engine/scheduler/ShuffleOutput.h"

#include <algorithm>
#include <numeric>

namespace stagelight {
namespace {

/// A plain local master tries a task once, which would leave a fault nothing to show.
constexpr int attemptsOnCluster = 4;

std::vector<int> missingPartitions(const JobStage &stage) {
    Shuffle &shuffle = *stage.shuffle;
    if (!shuffle.output) {
        std::vector<int> all(stage.description.partitions);
        std::iota(all.begin(), all.end(), 0);
        return all;
    }
    return {shuffle.output->missing().begin(), shuffle.output->missing().end()};
}

std::vector<Value> readResults(Task &task) {
    std::vector<Value> records;
    Reader reader;
    for (std::string &piece : task.results) {
        Runtime::current().settings.host.stop.check();
        const std::string bytes = std::move(piece);
        for (reader.resume(bytes); !reader.atEnd();) {
            records.push_back(reader.readRecord());
        }
    }
    return records;
}

Keeping keepingOf(const Recorder &recorder, const StagePlan &plan, std::size_t tasks) {
    Keeping keeping{.quota = recorder.recordQuota(tasks, plan.steps.size(), plan.inputSize()),
                    .followed = recorder.followed};
    for (const trace::Step &step : plan.steps) {
        keeping.hasSwappedPairs.push_back(recorder.hasSwappedPairs(step.op));
    }
    return keeping;
}

} // namespace

Scheduler::Scheduler(const SchedulerSettings &settings, Recorder &recorder)
    : text{Runtime::current().language, settings.shownAsList}, settings(settings), recorder(recorder),
      run(Runtime::current().settings), store(std::make_shared<BlockStore>(settings.blockMemory)),
      pool(settings.cores) {}

std::vector<std::vector<Value>> Scheduler::runJob(Rdd &rdd, std::span<const int> partitions, trace::Job job,
                                                  Span span) {
    JobPlan plan(recorder.jobs, recorder.stages, nextSparkStage);
    if (!partitions.empty()) {
        plan.addStagesOf(rdd);
    }
    const int id = recorder.jobs++;
    job.start = recorder.now();
    announce(plan, id, job);
    recorder.driverEvent({.kind = trace::DriverEvent::Kind::Job, .span = span, .id = id});
    const auto end = [&](bool succeeded) {
        job.end = recorder.now();
        job.ended = true;
        job.succeeded = succeeded;
        recorder.putIfScheduling(id, job);
    };
    std::vector<std::vector<Value>> results;
    try {
        while (JobStage *stage = nextStage(plan, id, job)) {
            stage->hasRun = true;
            results =
                stage->shuffle ? runStage(*stage, missingPartitions(*stage)) : runStage(*stage, partitions);
        }
    } catch (...) {
        end(false);
        throw;
    }
    end(true);
    jobEnded();
    return results;
}

/// Tells the trace of the job, and of those of its stages that have not run.
void Scheduler::announce(const JobPlan &plan, int id, trace::Job &job) {
    job.stages.clear();
    for (JobStage *stage : plan.order) {
        job.stages.push_back(stage->id);
        if (!stage->hasRun && recorder.detail >= Recorder::Detail::Schedule) {
            stage->description.steps = StagePlan(*stage->last).steps;
            recorder.putIfScheduling(stage->id, stage->description);
        }
    }
    recorder.putIfScheduling(id, job);
}

/// The stage to run now, which after a loss may be one that has to write its output again.
JobStage *Scheduler::nextStage(JobPlan &plan, int id, trace::Job &job) {
    std::vector<trace::Fault> losses;
    JobStage *stage = nullptr;
    while (stage != plan.nextToRun()) {
        stage = plan.nextToRun();
        std::ranges::copy(faults.inflictLosses(*stage), std::back_inserter(losses));
        hasLostData |= !losses.empty();
        if (hasLostData) {
            plan.recover(*stage);
        }
    }
    if (stage && hasLostData) {
        stage->description.faults = std::move(losses);
        announce(plan, id, job);
    }
    return stage;
}

std::vector<std::vector<Value>> Scheduler::runStage(JobStage &stage, std::span<const int> partitions) {
    StagePlan plan(*stage.last);
    plan.prepare();
    for (const Rdd *rdd : plan.computed) {
        if (const auto *source = dynamic_cast<const FileRdd *>(rdd)) {
            for (const FileEntry &file : source->inputs()) {
                recorder.inputRead(file.real.string());
            }
        }
    }
    StageRun shared{.plan = plan,
                    .shuffle = stage.shuffle,
                    .settings = run,
                    .text = text,
                    .store = store,
                    .stageId = latestStage = stage.id,
                    .seed = mixHash(mixHash(run.host.seed, stage.description.job), stage.description.sparkId),
                    .keeping = keepingOf(recorder, plan, partitions.size()),
                    .sourceCap = settings.sourceCap,
                    .print = [this](std::string_view printed, bool isError) { print(printed, isError); }};
    stage.description.steps = plan.steps;
    std::deque<Task> attempts;
    const std::vector<Task *> tasks = runAttempts(stage, shared, partitions, attempts);
    for (Task *task : tasks) {
        absorb(*task);
    }
    std::vector<std::vector<Value>> results;
    if (!stage.shuffle) {
        std::ranges::transform(tasks, std::back_inserter(results),
                               [](Task *task) { return readResults(*task); });
        return results;
    }
    std::shared_ptr<ShuffleOutput> &output = stage.shuffle->output;
    if (!output) {
        output = std::make_shared<ShuffleOutput>(stage.description.partitions,
                                                 stage.shuffle->description.reducePartitions);
    }
    for (Task *task : tasks) {
        output->add(task->report.partition, std::move(task->shuffleBlocks));
    }
    return results;
}

/// Tries the partitions in rounds, so that ids do not depend on timing, and returns each one's last attempt.
std::vector<Task *> Scheduler::runAttempts(JobStage &stage, StageRun &shared, std::span<const int> partitions,
                                           std::deque<Task> &attempts) {
    std::vector<Task *> latest(partitions.size());
    stage.description.tasks.resize(partitions.size());
    const auto isWanted = [](const Task *task) { return !task || task->isRetried; };
    for (int number = 0;
         number == 0 || (shared.firstFailure == INT32_MAX && std::ranges::any_of(latest, isWanted));
         ++number) {
        std::vector<Task *> round;
        for (std::size_t index = 0; index < partitions.size(); ++index) {
            if (!isWanted(latest[index])) {
                continue;
            }
            if (latest[index]) {
                absorb(*latest[index]);
                stage.description.retried.push_back(latest[index]->id);
            }
            const bool isDoomed = number < faults.deaths(stage.description, partitions[index]);
            const int allowed = settings.attempts.value_or(isDoomed ? attemptsOnCluster : 1);
            Task &task = attempts.emplace_back(shared, recorder.tasks++, partitions[index],
                                               Task::Attempt{number, number + 1 >= allowed, isDoomed});
            round.push_back(latest[index] = &task);
            stage.description.tasks[index] = task.id;
            recorder.putIfScheduling(task.id, task.report);
        }
        recorder.putIfScheduling(stage.id, stage.description);
        if (number == 0 && stage.shuffle && !stage.shuffle->output) {
            stage.shuffle->description.mapPartitions = stage.description.partitions;
            stage.shuffle->description.writtenBy = stage.id;
            recorder.putIfScheduling(stage.shuffle->id, stage.shuffle->description);
        }
        runTasks(round);
    }
    return latest;
}

void Scheduler::runTasks(std::span<Task *const> tasks) {
    const auto work = [&, megabytes = RunBudget::current().megabytes](int index, int thread) {
        RunBudget budget(megabytes);
        Task &task = *tasks[index];
        task.report.thread = thread;
        task.report.state = trace::Task::State::Running;
        task.report.start = recorder.now();
        recorder.putIfScheduling(task.id, task.report);
        task.isRunning = true;
        task.run();
        task.report.end = recorder.now();
        const std::scoped_lock lock(reporting);
        task.isRunning = false;
        recorder.putIfScheduling(task.id, task.report);
    };
    const auto tick = [&] {
        const std::scoped_lock lock(reporting);
        for (const Task *task : tasks) {
            if (task->isRunning && recorder.detail == Recorder::Detail::Records) {
                recorder.emit(trace::Progress{task->id, task->progress, task->recordsRead});
            }
        }
    };
    pool.run(static_cast<int>(tasks.size()), work, tick);
}

void Scheduler::absorb(Task &task) {
    print(task.output, false);
    print(task.errorOutput, true);
    for (Task::Notice &notice : task.notices) {
        recorder.notice(notice.topic, notice.span, std::move(notice.message));
    }
    for (const trace::StepOutput &output : task.report.outputs) {
        recorder.spendRecords(output.records.size());
    }
    cappedSources.merge(task.cappedSources);
    if (task.isRetried) {
        return; // Spark takes no accumulator update from an attempt that failed.
    }
    if (task.failure) {
        std::rethrow_exception(task.failure);
    }
    for (Reader updates(task.accumulatorUpdates); !updates.atEnd();) {
        const Value update = updates.readRecord();
        accumulate(itemsOf(update)[0].asInteger(), itemsOf(update)[1]);
    }
}

void Scheduler::print(std::string_view printed, bool isError) {
    if (!printed.empty()) {
        const std::scoped_lock lock(reporting);
        (isError || settings.tasksPrintToError ? run.host.console.error : run.host.console.output)(printed);
    }
}

bool Scheduler::hasLocation(const Rdd &rdd, int partition) const {
    std::set<std::pair<const Rdd *, int>> seen;
    const std::function<bool(const Rdd &, int, bool)> search = [&](const Rdd &at, int index, bool fused) {
        if (!seen.emplace(&at, index).second) {
            return false;
        }
        // Spark looks at its caches again only when a further stage is submitted.
        const CachedPartitions::Partition *cached =
            !fused && at.cache ? &at.cache->partitions[index] : nullptr;
        if (cached && cached->block && cached->cachedInStage < latestStage) {
            return true;
        }
        for (std::size_t which = 0; which < at.dependencies.size(); ++which) {
            const Dependency &dependency = at.dependencies[which];
            if (dependency.shuffle) {
                return dependency.shuffle->output && !dependency.shuffle->output->blocksFor(index).empty();
            }
            const auto inParent = [&](int read) {
                return search(*dependency.parent, read, dependency.fused);
            };
            if (std::ranges::any_of(at.parentPartitions(index, which), inParent)) {
                return true;
            }
        }
        return false;
    };
    return search(rdd, partition, false);
}

} // namespace stagelight
