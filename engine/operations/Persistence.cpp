#include "engine/operations/Persistence.h"

namespace stagelight::operations {

void persist(Session &session, Rdd &rdd, StorageLevel level) {
    if (!rdd.storage.isNone() && rdd.storage != level) {
        fail("SparkUnsupportedOperationException",
             "Cannot change storage level of an RDD after it was already assigned a level",
             "Call unpersist() first.");
    }
    session.seal(rdd);
    rdd.storage = level;
    session.recorder.driverEvent(
        {.kind = trace::DriverEvent::Kind::Cached, .span = Runtime::current().at, .id = rdd.op});
}

void unpersist(Session &session, Rdd &rdd) {
    session.seal(rdd);
    rdd.storage = {};
    if (rdd.checkpoint != Rdd::Checkpoint::Done) {
        rdd.cache.reset();
    }
    session.recorder.driverEvent(
        {.kind = trace::DriverEvent::Kind::Uncached, .span = Runtime::current().at, .id = rdd.op});
}

void dropShuffles(Rdd &rdd) {
    std::set<const Rdd *> seen;
    for (std::vector<const Rdd *> waiting{&rdd}; !waiting.empty();) {
        const Rdd *next = waiting.back();
        waiting.pop_back();
        for (const Dependency &dependency : next->dependencies) {
            if (dependency.shuffle) {
                dependency.shuffle->output.reset();
            }
            if (dependency.parent->storage.isNone() && seen.insert(dependency.parent.get()).second) {
                waiting.push_back(dependency.parent.get());
            }
        }
    }
}

void checkpoint(Session &session, Rdd &rdd, bool isLocal) {
    if (!isLocal && !session.checkpointFolder) {
        fail("SparkException", "Checkpoint directory has not been set in the SparkContext",
             "Call sc.setCheckpointDir first.");
    }
    session.seal(rdd);
    if (rdd.checkpoint == Rdd::Checkpoint::None) {
        rdd.checkpoint = isLocal ? Rdd::Checkpoint::WantedLocally : Rdd::Checkpoint::Wanted;
    }
    if (isLocal) {
        rdd.storage = rdd.storage.isNone() ? StorageLevel{.memory = true, .deserialized = true} : rdd.storage;
        rdd.storage.disk = true;
    }
}

} // namespace stagelight::operations
