#include "engine/scheduler/WorkerPool.h"

#include <boost/thread/thread_only.hpp>

#include <condition_variable>
#include <future>
#include <mutex>
#include <vector>

namespace stagelight {
namespace {

/// The standard library cannot choose a stack size, and systems' defaults run from 512 KB to 8 MB.
boost::thread startOnLargeStack(std::function<void()> work) {
    boost::thread::attributes attributes;
    attributes.set_stack_size(std::size_t{256} << 20);
    return {std::as_const(attributes), std::move(work)};
}

} // namespace

void runOnLargeStack(const std::function<void()> &work) {
    std::packaged_task<void()> task(work);
    startOnLargeStack(std::ref(task)).join();
    task.get_future().get();
}

struct WorkerPool::State {
    std::mutex mutex;
    std::condition_variable workReady;
    std::condition_variable workDone;
    std::vector<boost::thread> threads;
    const std::function<void(int, int)> *work = nullptr;
    int count = 0;
    int started = 0;
    int ended = 0;
    bool isClosing = false;
};

WorkerPool::WorkerPool(int cores) : state(std::make_unique<State>()), cores(std::min(cores, mostThreads)) {}

// NOLINTNEXTLINE(bugprone-exception-escape): join() throws only for a thread that joins itself.
WorkerPool::~WorkerPool() {
    {
        const std::scoped_lock lock(state->mutex);
        state->isClosing = true;
    }
    state->workReady.notify_all();
    for (boost::thread &thread : state->threads) {
        thread.join();
    }
}

void WorkerPool::run(int count, const std::function<void(int, int)> &work,
                     const std::function<void()> &tick) {
    constexpr std::chrono::milliseconds tickInterval{50};
    while (std::ssize(state->threads) < std::min(cores, count)) {
        state->threads.push_back(
            startOnLargeStack([this, number = static_cast<int>(state->threads.size())] { serve(number); }));
    }
    std::unique_lock lock(state->mutex);
    state->work = &work;
    state->count = count;
    state->started = state->ended = 0;
    state->workReady.notify_all();
    while (!state->workDone.wait_for(lock, tickInterval, [&] { return state->ended == count; })) {
        lock.unlock();
        tick();
        lock.lock();
    }
}

void WorkerPool::serve(int thread) {
    std::unique_lock lock(state->mutex);
    while (true) {
        state->workReady.wait(lock, [&] { return state->isClosing || state->started < state->count; });
        if (state->isClosing) {
            return;
        }
        const int index = state->started++;
        lock.unlock();
        (*state->work)(index, thread);
        lock.lock();
        if (++state->ended == state->count) {
            state->workDone.notify_one();
        }
    }
}

} // namespace stagelight
