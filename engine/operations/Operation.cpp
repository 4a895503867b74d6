#include "engine/operations/Operation.h"

#include "engine/rdd/DerivedRdds.h"

#include <algorithm>
#include <numeric>

namespace stagelight {

Operation::Operation(Session &session, std::string operationName, trace::Operator::Kind kind,
                     std::vector<RddPtr> parents)
    : session(session), dialect(session.dialect), name(std::move(operationName)), span(Runtime::current().at),
      id(static_cast<int>(session.recorder.operators.size())), inputs(std::move(parents)) {
    if (session.isStopped) {
        fail("IllegalStateException", "Cannot call methods on a stopped SparkContext.",
             "Move stop() to the end of the program.");
    }
    Recorder &recorder = session.recorder;
    trace::Operator op{.kind = kind, .name = name, .span = span};
    for (const RddPtr &input : inputs) {
        op.inputs.push_back({input->op});
        op.partitions = recorder.operators[input->op].partitions;
    }
    recorder.operators.push_back(std::move(op));
    recorder.putOperator(id);
    recorder.driverEvent({.kind = trace::DriverEvent::Kind::Created, .span = span, .id = id});
}

Operation::Operation(Session &session, int id)
    : session(session), dialect(session.dialect), name(session.recorder.operators[id].name),
      span(session.recorder.operators[id].span), id(id) {}

void Operation::label(Rdd &rdd, std::optional<Role> role) const {
    rdd.op = id;
    rdd.opName = name;
    rdd.span = span;
    rdd.role = role;
}

RddPtr Operation::pipe(const RddPtr &parent, Pipe pipe, Piping piping) {
    const bool fused = isPython() && parent->isFusable &&
                       (parent->checkpoint == Rdd::Checkpoint::WantedLocally ||
                        (parent->storage.isNone() && parent->checkpoint == Rdd::Checkpoint::None));
    RddPtr rdd = std::make_shared<PipedRdd>(Dependency{.parent = parent, .fused = fused}, std::move(pipe));
    rdd->captured = std::move(piping.captured);
    rdd->isFusable = isPython();
    if (piping.keepsPartitioner) {
        rdd->partitioner = parent->partitioner;
    }
    return add(std::move(rdd), piping.role, isPython() ? "" : piping.jvmClass);
}

RddPtr Operation::add(RddPtr rdd, std::optional<Role> role, std::string_view className,
                      std::string_view viaPy4j) {
    label(*rdd, role);
    if (!rdd->dependencies.empty() && (!role || role == Role::Sample || role == Role::Result)) {
        rdd->shownAs = rdd->parent().shownAs;
    }
    for (const Dependency &dependency : rdd->dependencies) {
        if (!dependency.fused) {
            session.seal(*dependency.parent);
        }
    }
    if (!className.empty()) {
        const std::string method(viaPy4j.empty() ? name : viaPy4j);
        const bool isWhole = method.find(" at ") != std::string::npos;
        session.name(*rdd, className,
                     !isPython() ? site()
                     : isWhole   ? method
                                 : method + " at NativeMethodAccessorImpl.java:0");
    }
    return rdd;
}

RddPtr Operation::alias(const RddPtr &parent, std::string_view className, std::string_view viaPy4j) {
    RddPtr rdd = std::make_shared<PipedRdd>(Dependency{parent}, pipes::identity());
    rdd->partitioner = parent->partitioner;
    rdd->pickling = parent->pickling;
    return add(std::move(rdd), std::nullopt, className, viaPy4j);
}

RddPtr Operation::finish(RddPtr result) {
    if (result->op != id) {
        // The call had nothing to do, but it still needs a step of its own.
        result = alias(result, "");
        result->role = Role::Transform;
    }
    result->yieldsOperator = true;
    if (session.recorder.detail >= Recorder::Detail::Lineage) {
        for (trace::Operator::Input &input : traced().inputs) {
            input.wide = false;
        }
        noteWideInputs(*result, false);
        traced().partitions = result->likelyPartitionCount();
        traced().rddId = result->spark.id;
        traced().rddClass = result->spark.className;
        session.recorder.putOperator(id);
    }
    session.onMade(id, result);
    return result;
}

void Operation::noteWideInputs(const Rdd &rdd, bool crossedShuffle) {
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        traced().inputs[index].wide |= crossedShuffle && inputs[index].get() == &rdd;
    }
    if (rdd.op == id) {
        for (const Dependency &dependency : rdd.dependencies) {
            noteWideInputs(*dependency.parent, crossedShuffle || dependency.shuffle);
        }
    }
}

Value Operation::returned(Value result) const {
    if (session.recorder.detail == Recorder::Detail::Records) {
        session.recorder.driverEvent({.kind = trace::DriverEvent::Kind::Returned,
                                      .span = span,
                                      .id = id,
                                      .text = session.scheduler.text.text(result)});
    }
    session.onReturned(id, result);
    if (session.results) {
        session.results->returned(*this, result);
    }
    return result;
}

void Operation::consume(const RddPtr &rdd, Pipe pipe, std::vector<Value> captured) {
    if (session.results) {
        session.results->consume(*this, rdd, std::move(pipe), std::move(captured));
    } else {
        run(rdd, std::move(pipe), std::move(captured));
    }
}

std::vector<std::vector<Value>> Operation::run(const RddPtr &rdd, Pipe summary, std::vector<Value> captured,
                                               std::optional<std::vector<int>> partitions) {
    RddPtr last;
    if (summary) {
        last = pipe(rdd, std::move(summary),
                    {.role = Role::Result, .captured = std::move(captured), .jvmClass = ""});
        session.seal(*last, site());
    } else {
        session.seal(*rdd, site());
        last = alias(rdd, "");
        last->role = Role::Result;
    }
    std::vector<std::vector<Value>> results = runJob(last, std::move(partitions));
    takeCheckpoints(last, false);
    return results;
}

std::vector<Value> Operation::runFlat(const RddPtr &rdd, Pipe summary, std::vector<Value> captured,
                                      std::optional<std::vector<int>> partitions) {
    std::vector<Value> all;
    for (std::vector<Value> &records :
         run(rdd, std::move(summary), std::move(captured), std::move(partitions))) {
        std::ranges::move(std::exchange(records, {}), std::back_inserter(all));
    }
    return all;
}

std::vector<std::vector<Value>> Operation::runJob(const RddPtr &last,
                                                  std::optional<std::vector<int>> partitions) {
    if (!partitions) {
        partitions.emplace(last->partitionCount());
        std::iota(partitions->begin(), partitions->end(), 0);
    }
    if (traced().kind == trace::Operator::Kind::Action &&
        session.recorder.detail >= Recorder::Detail::Lineage) {
        noteWideInputs(*last, false);
        session.recorder.putOperator(id);
    }
    return session.scheduler.runJob(*last, *partitions, {.op = id, .purpose = purpose}, span);
}

void Operation::takeCheckpoints(const RddPtr &rdd, bool fused) {
    if (!fused && std::exchange(rdd->checkpointsSought, true)) {
        return;
    }
    if (fused || rdd->checkpoint == Rdd::Checkpoint::None) {
        for (const Dependency &dependency : rdd->dependencies) {
            takeCheckpoints(dependency.parent, dependency.fused);
        }
        return;
    }
    // A checkpoint is kept as a cache that is never dropped. Spark writes a reliable one in a further job.
    const bool isLocal = rdd->checkpoint == Rdd::Checkpoint::WantedLocally;
    if (!rdd->cache) {
        rdd->cache = std::make_shared<CachedPartitions>(rdd->partitionCount());
    }
    std::vector<int> wanted;
    for (int partition = 0; partition < rdd->partitionCount(); ++partition) {
        if (!isLocal || !rdd->cache->partitions[partition].block) {
            wanted.push_back(partition);
        }
    }
    if (!wanted.empty()) {
        runJob(add(std::make_shared<PipedRdd>(Dependency{rdd}, pipes::take(0)), Role::Result, ""), wanted);
    }
    rdd->checkpoint = Rdd::Checkpoint::Done;
    rdd->checkpointName = {.className = isLocal ? "LocalCheckpointRDD" : "ReliableCheckpointRDD",
                           .site = site(),
                           .id = session.nextRddId++};
}

} // namespace stagelight
