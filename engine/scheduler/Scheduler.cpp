#include "engine/scheduler/Scheduler.h"

#include "engine/rdd/TextFiles.h"

#include <algorithm>
#include <numeric>

namespace stagelight {
namespace {

void storeShuffleOutput(Shuffle &shuffle, std::deque<Task> &tasks) {
    auto output = std::make_shared<ShuffleOutput>();
    output->byReducer.resize(shuffle.description.reducePartitions);
    for (Task &task : tasks) {
        for (auto &[reducer, block] : task.shuffleBlocks) {
            output->records += block.records;
            output->byReducer[reducer].push_back(std::move(block));
        }
    }
    shuffle.output = std::move(output);
}

std::vector<Value> readResults(Task &task) {
    std::vector<Value> records;
    Reader reader;
    for (std::string &piece : task.results) {
        const std::string bytes = std::move(piece);
        for (reader.resume(bytes); !reader.atEnd();) {
            records.push_back(reader.readRecord());
        }
    }
    return records;
}

} // namespace

Scheduler::Scheduler(const SchedulerSettings &settings, Recorder &recorder)
    : text{Runtime::current().language, settings.shownAsList}, settings(settings), recorder(recorder),
      run(Runtime::current().settings), store(std::make_shared<BlockStore>(settings.blockMemory)),
      pool(settings.cores) {}

std::vector<std::vector<Value>> Scheduler::runJob(Rdd &rdd, std::span<const int> partitions, trace::Job job,
                                                  Span span) {
    std::deque<JobStage> stages;
    if (!partitions.empty()) {
        // Counters move only once planning has succeeded; it is where a missing file is noticed.
        std::pair next(recorder.stages, nextSparkStage);
        stages = JobPlan(rdd, recorder.jobs, next.first, next.second).stages;
        std::tie(recorder.stages, nextSparkStage) = next;
    }
    const int id = recorder.jobs++;
    for (JobStage &stage : stages) {
        job.stages.push_back(stage.id);
        if (recorder.detail >= Recorder::Detail::Schedule) {
            stage.description.steps = StagePlan(*stage.last).steps;
        }
        recorder.putIfScheduling(stage.id, stage.description);
    }
    job.start = recorder.now();
    recorder.putIfScheduling(id, job);
    recorder.driverEvent({.kind = trace::DriverEvent::Kind::Job, .span = span, .id = id});
    const auto end = [&](bool succeeded) {
        job.end = recorder.now();
        job.ended = true;
        job.succeeded = succeeded;
        recorder.putIfScheduling(id, job);
    };
    std::vector<std::vector<Value>> results;
    try {
        for (JobStage &stage : stages) {
            if (!stage.description.skipped) {
                std::vector<int> all(stage.shuffle ? stage.description.partitions : 0);
                std::iota(all.begin(), all.end(), 0);
                results = runStage(stage, stage.shuffle ? all : partitions);
            }
        }
    } catch (...) {
        end(false);
        throw;
    }
    end(true);
    jobEnded();
    return results;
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
                    .recordQuota =
                        recorder.recordQuota(partitions.size(), plan.steps.size(), plan.inputSize()),
                    .sourceCap = settings.sourceCap,
                    .print = [this](std::string_view printed, bool isError) { print(printed, isError); }};
    std::deque<Task> tasks;
    for (const int partition : partitions) {
        const Task &task = tasks.emplace_back(shared, recorder.tasks++, partition);
        stage.description.tasks.push_back(task.id);
        recorder.putIfScheduling(task.id, task.report);
    }
    stage.description.steps = plan.steps;
    recorder.putIfScheduling(stage.id, stage.description);
    if (stage.shuffle) {
        stage.shuffle->description.mapPartitions = stage.description.partitions;
        stage.shuffle->description.writtenBy = stage.id;
        recorder.putIfScheduling(stage.shuffle->id, stage.shuffle->description);
    }

    runTasks(tasks);
    for (Task &task : tasks) {
        absorb(task);
    }
    std::vector<std::vector<Value>> results;
    if (stage.shuffle) {
        storeShuffleOutput(*stage.shuffle, tasks);
    } else {
        std::ranges::transform(tasks, std::back_inserter(results), readResults);
    }
    return results;
}

void Scheduler::runTasks(std::deque<Task> &tasks) {
    const auto work = [&](int index, int thread) {
        Task &task = tasks[index];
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
        for (const Task &task : tasks) {
            if (task.isRunning && recorder.detail == Recorder::Detail::Records) {
                recorder.emit(trace::Progress{task.id, task.progress, task.recordsRead});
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
                return dependency.shuffle->output && !dependency.shuffle->output->byReducer[index].empty();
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
