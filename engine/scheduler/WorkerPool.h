#pragma once

#include <functional>
#include <memory>

namespace stagelight {

/// Runs `work` to its end on a thread whose stack is large enough for programs: see Runtime.
void runOnLargeStack(const std::function<void()> &work);

/// The threads that run tasks, one per core, started when first needed.
class WorkerPool {
public:
    /// More cores than this share this many threads.
    static constexpr int mostThreads = 64;

    explicit WorkerPool(int cores);
    ~WorkerPool();

    /// Calls `work(index, thread)` for each index below `count`, starting them in order, and returns when all
    /// have ended. Meanwhile it calls `tick` on this thread now and then. `work` must not throw.
    void run(int count, const std::function<void(int index, int thread)> &work,
             const std::function<void()> &tick);

private:
    struct State;
    void serve(int thread);

    std::unique_ptr<State> state;
    int cores;
};

} // namespace stagelight
