#pragma once

#include "engine/trace/Update.h"

namespace stagelight::eventlog {

/// One of a trace's vectors, which remembers the items that have changed since they were last sent.
template <class Item>
class Tracked {
public:
    int size() const { return static_cast<int>(items.size()); }
    const Item &operator[](int id) const { return items[id]; }

    int add(Item item) {
        items.push_back(std::move(item));
        isChanged.push_back(true);
        changed.push_back(size() - 1);
        return size() - 1;
    }

    Item &change(int id) {
        if (!isChanged[id]) {
            isChanged[id] = true;
            changed.push_back(id);
        }
        return items[id];
    }

    void send(const trace::Sink &sink) {
        for (const int id : changed) {
            isChanged[id] = false;
            sink(trace::Put<Item>{id, items[id]});
        }
        changed.clear();
    }

private:
    std::vector<Item> items;
    std::vector<bool> isChanged;
    std::vector<int> changed;
};

/// The trace so far. A task is told once however many events it took, which keeps a long log quick to open.
struct LogTrace {
    Tracked<trace::Executor> executors;
    Tracked<trace::Operator> operators;
    Tracked<trace::Shuffle> shuffles;
    Tracked<trace::Stage> stages;
    Tracked<trace::Task> tasks;
    Tracked<trace::Job> jobs;
    std::vector<trace::DriverEvent> unsentEvents;

    /// Driver events go last, as a replay shows nothing that they do not lead to.
    void send(const trace::Sink &sink) {
        executors.send(sink);
        operators.send(sink);
        shuffles.send(sink);
        stages.send(sink);
        tasks.send(sink);
        jobs.send(sink);
        for (trace::DriverEvent &event : unsentEvents) {
            sink(std::move(event));
        }
        unsentEvents.clear();
    }
};

} // namespace stagelight::eventlog
