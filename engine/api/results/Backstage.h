#pragma once

#include "engine/operations/Session.h"
#include "engine/sql/plan/Plan.h"

namespace stagelight {

/// A session in which jobs run unseen: none is recorded, nothing is printed, and no accumulator changes.
/// When it ends, the RDDs that it borrowed are as they were, so that later jobs run and skip what they would
/// in Spark.
class Backstage {
public:
    explicit Backstage(const Session &real, std::int64_t sourceCap = INT64_MAX);
    ~Backstage();
    Backstage(const Backstage &) = delete;
    Backstage &operator=(const Backstage &) = delete;

    /// Call before using an RDD or a plan here. They are computed afresh, whatever was cached.
    void borrow(Rdd &rdd);
    void borrow(const sql::Plan &plan);

private:
    struct Kept {
        StorageLevel storage;
        std::shared_ptr<CachedPartitions> cache;
        Rdd::Checkpoint checkpoint{};
        bool checkpointsSought = false;
    };

    void borrow(const sql::Expr &expr);

    Host host;
    const RunSettings settings;
    Recorder recorder;
    std::set<const sql::Plan *> plans;
    std::map<Rdd *, Kept> rdds;
    std::vector<Shuffle *> unwritten;

public:
    std::shared_ptr<Session> session;
};

} // namespace stagelight
