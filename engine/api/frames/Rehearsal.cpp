#include "engine/api/frames/Rehearsal.h"

#include "engine/api/frames/Inference.h"
#include "engine/sql/analysis/Analyser.h"

#include <algorithm>

namespace stagelight::frames {
namespace {

/// Puts the RDDs under a plan back as they were, so that later jobs run and skip what they would in Spark.
class LineageKeeper {
public:
    explicit LineageKeeper(const sql::Plan &plan) { add(plan); }
    ~LineageKeeper() {
        for (auto &[rdd, kept] : rdds) {
            rdd->storage = kept.storage;
            rdd->cache = kept.cache;
            rdd->checkpoint = kept.checkpoint;
            rdd->checkpointsSought = kept.checkpointsSought;
        }
        for (Shuffle *shuffle : unwritten) {
            shuffle->output = nullptr;
        }
    }
    LineageKeeper(const LineageKeeper &) = delete;
    LineageKeeper &operator=(const LineageKeeper &) = delete;

private:
    struct Kept {
        StorageLevel storage;
        std::shared_ptr<CachedPartitions> cache;
        Rdd::Checkpoint checkpoint{};
        bool checkpointsSought = false;
    };

    void add(const sql::Plan &plan) {
        if (!plans.insert(&plan).second) {
            return;
        }
        if (plan.source && plan.source->rdd) {
            add(*plan.source->rdd);
        }
        std::ranges::for_each(plan.children, [&](const PlanPtr &child) { add(*child); });
        std::ranges::for_each(plan.expressions, [&](const ExprPtr &expr) { add(*expr); });
        if (plan.condition) {
            add(*plan.condition);
        }
    }

    void add(const sql::Expr &expr) {
        if (expr.plan) {
            add(*expr.plan);
        }
        std::ranges::for_each(expr.children, [&](const ExprPtr &child) { add(*child); });
    }

    void add(Rdd &rdd) {
        if (rdds.contains(&rdd)) {
            return;
        }
        rdds[&rdd] = {std::exchange(rdd.storage, {}), std::exchange(rdd.cache, {}),
                      std::exchange(rdd.checkpoint, {}), rdd.checkpointsSought};
        for (const Dependency &dependency : rdd.dependencies) {
            if (dependency.shuffle && !dependency.shuffle->output) {
                unwritten.push_back(dependency.shuffle.get());
            }
            add(*dependency.parent);
        }
    }

    std::set<const sql::Plan *> plans;
    std::map<Rdd *, Kept> rdds;
    std::vector<Shuffle *> unwritten;
};

std::vector<Value> rehearse(const sql::Context &context, const PlanPtr &plan, std::int64_t wanted,
                            std::int64_t sourceCap) {
    const Runtime &real = Runtime::current();
    Host host = real.settings.host;
    host.console = {};
    host.waits = false;
    const RunSettings settings{.language = real.language,
                               .host = host,
                               .programPath = real.settings.programPath,
                               .arguments = real.settings.arguments,
                               .importModule = real.settings.importModule,
                               .notice = [](Span, const std::string &) {},
                               .stepBudget = real.settings.stepBudget};
    Recorder recorder([](const trace::Update &) {}, Recorder::Detail::Notices);
    recorder.operators = context.session->recorder.operators;
    recorder.shuffles = context.session->recorder.shuffles;
    // A session's tasks take their settings from the runtime in which it starts.
    const auto session = [&] {
        const Runtime quiet(settings, host.console, real.seed);
        return std::make_shared<Session>(context.session->dialect, context.session->conf, recorder,
                                         sourceCap);
    }();
    session->describeSite = context.session->describeSite;
    session->onMade = [](int, const RddPtr &) {};
    session->scheduler.accumulate = [](std::int64_t, const Value &) {};
    session->scheduler.jobEnded = [] {};
    sql::Context shadow(session);
    shadow.conf = context.conf;
    const LineageKeeper keeper(*plan);
    try {
        std::vector<Value> objects = sql::take(shadow, plan, wanted, "rehearsal").rows;
        for (Value &row : objects) {
            row = itemsOf(row)[0];
        }
        return objects;
    } catch (ProgramError &error) {
        error.op = error.task = -1;
        throw;
    }
}

} // namespace

Encoder encoderByRehearsal(const sql::Context &context, const PlanPtr &objects) {
    constexpr std::int64_t few = 20;
    constexpr std::int64_t many = 1000;
    const PlanPtr plan = sql::analyse(context, objects);
    std::vector<Value> samples;
    try {
        samples = rehearse(context, plan, few, many);
        if (hasUnknownPart(encoderOfValues(samples).field.type)) {
            samples = rehearse(context, plan, many, INT64_MAX);
        }
    } catch (const ProgramError &) {
        // The record that fails is for the action to find, if it gets that far.
        if (samples.empty()) {
            samples = rehearse(context, plan, 1, INT64_MAX);
        }
    }
    if (samples.empty()) {
        unsupported("finding the columns of a Dataset that has no records",
                    "Say what it holds, as in map[Int](...) or spark.createDataset[Word](...).");
    }
    return encoderOfValues(samples);
}

} // namespace stagelight::frames
