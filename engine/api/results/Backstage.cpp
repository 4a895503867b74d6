#include "engine/api/results/Backstage.h"

#include <algorithm>

namespace stagelight {
namespace {

RunSettings quietSettings(const Host &host) {
    const RunSettings &real = Runtime::current().settings;
    return {.language = real.language,
            .host = host,
            .programPath = real.programPath,
            .arguments = real.arguments,
            .importModule = real.importModule,
            .notice = [](Span, const std::string &) {},
            .stepBudget = real.stepBudget};
}

} // namespace

Backstage::Backstage(const Session &real, std::int64_t sourceCap)
    : host(Runtime::current().settings.host), settings(quietSettings(host)),
      recorder([](const trace::Update &) {}, Recorder::Detail::Notices) {
    host.console = {};
    host.waits = false;
    recorder.operators = real.recorder.operators;
    recorder.shuffles = real.recorder.shuffles;
    // A session's tasks take their settings from the runtime in which it starts.
    const Runtime quiet(settings, host.console, Runtime::current().seed);
    session = std::make_shared<Session>(real.dialect, real.conf, recorder, sourceCap);
    session->describeSite = real.describeSite;
    session->onMade = [](int, const RddPtr &) {};
    session->onReturned = [](int, const Value &) {};
    session->onSealed = [](Rdd &) {};
    session->scheduler.accumulate = [](std::int64_t, const Value &) {};
    session->scheduler.jobEnded = [] {};
}

Backstage::~Backstage() {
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

void Backstage::borrow(const sql::Plan &plan) {
    if (!plans.insert(&plan).second) {
        return;
    }
    if (plan.source && plan.source->rdd) {
        borrow(*plan.source->rdd);
    }
    std::ranges::for_each(plan.children, [&](const sql::PlanPtr &child) { borrow(*child); });
    std::ranges::for_each(plan.expressions, [&](const sql::ExprPtr &expr) { borrow(*expr); });
    if (plan.condition) {
        borrow(*plan.condition);
    }
}

void Backstage::borrow(const sql::Expr &expr) {
    if (expr.plan) {
        borrow(*expr.plan);
    }
    std::ranges::for_each(expr.children, [&](const sql::ExprPtr &child) { borrow(*child); });
}

void Backstage::borrow(Rdd &rdd) {
    if (rdds.contains(&rdd)) {
        return;
    }
    rdds[&rdd] = {std::exchange(rdd.storage, {}), std::exchange(rdd.cache, {}),
                  std::exchange(rdd.checkpoint, {}), rdd.checkpointsSought};
    for (const Dependency &dependency : rdd.dependencies) {
        if (dependency.shuffle && !dependency.shuffle->output) {
            unwritten.push_back(dependency.shuffle.get());
        }
        borrow(*dependency.parent);
    }
}

} // namespace stagelight
