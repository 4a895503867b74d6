#include "engine/sql/Query.h"

#include "engine/rdd/DerivedRdds.h"
#include "engine/sql/PlanPictures.h"
#include "engine/sql/analysis/Analyser.h"
#include "engine/sql/execution/RowPipes.h"
#include "engine/sql/optimizer/Optimizer.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/plan/Plans.h"
#include "engine/sql/planner/Assembler.h"
#include "engine/sql/planner/Planner.h"
#include "engine/trace/PlanChanges.h"

namespace stagelight::sql {

struct Query::State {
    State(Context &context, PlanPtr plan) : context(context), written(std::move(plan)), assembler(context) {}

    const PlanPtr &optimisedPlan() {
        if (!optimised) {

            steps.clear();
            noteStep({}, written);
            optimised = optimise(context, written,
                                 [&](const Rule &rule, const PlanPtr &plan) { noteStep(rule, plan); });
        }
        return optimised;
    }

    const PhysicalPtr &physicalPlan(bool isForDriver) {
        firstOp = static_cast<int>(context.session->recorder.operators.size());
        PhysicalPtr &plan = isForDriver ? forDriver : forRdd;
        if (!plan) {
            plan = isForDriver ? Planner(context).planForDriver(optimisedPlan())
                               : Planner(context).plan(optimisedPlan());
        }
        return plan;
    }

    void noteStep(const Rule &rule, const PlanPtr &plan) {
        if (context.session->recorder.detail != Recorder::Detail::Records ||
            !context.reservePlanNodes(plan->size)) {
            return;
        }
        PlanTree tree = treeOf(plan);
        tree.rule = rule.name;
        tree.explanation = rule.explanation;
        if (!steps.empty()) {
            markChanges(tree, steps.back());
        }
        steps.push_back(std::move(tree));
    }

    void record(const PhysicalPtr &plan, int op) const {
        if (!steps.empty()) {
            const auto operatorOf = [&](const PhysicalPlan &step) { return assembler.operatorOf(step); };
            context.session->recorder.emit(trace::QueryPlan{op, steps, treeOf(plan, operatorOf, op),
                                                            context.shufflePartitions(), firstOp});
        }
    }

    Context &context;
    const PlanPtr written;
    PlanPtr optimised;
    PhysicalPtr forDriver;
    PhysicalPtr forRdd;
    Assembler assembler;
    std::vector<PlanTree> steps;
    int firstOp = 0; ///< The first operator made since the physical plan was last asked for.
};

Query::Query(Context &context, PlanPtr plan) : state(std::make_unique<State>(context, std::move(plan))) {}

Query::~Query() = default;

Query::Result Query::collect(std::string action) {
    const PhysicalPtr &plan = state->physicalPlan(true);
    Operation op(*state->context.session, std::move(action), trace::Operator::Kind::Action,
                 {state->assembler.build(plan)});
    state->record(plan, op.id);
    return {state->assembler.collect(plan, op), op};
}

RddPtr Query::toRdd(std::string name, Value decode) {
    const PhysicalPtr &plan = state->physicalPlan(false);
    const RddPtr rows = state->assembler.build(plan);
    Operation op(*state->context.session, std::move(name), trace::Operator::Kind::Transformation, {rows});
    state->record(plan, op.id);
    const std::size_t width = plan->output.size();
    const Pipe split = pipes::eachBatch([width](Work &, Batch &batch) { splitRows(batch.records, width); });
    const RddPtr rdd =
        std::make_shared<PipedRdd>(Dependency{rows}, decode.isBound() ? rowPipes::decode(width) : split);
    rdd->captured = {{}, std::move(decode)};
    return op.finish(op.add(rdd, Role::Transform, "MapPartitionsRDD"));
}

Query::Result take(Context &context, const PlanPtr &plan, std::int64_t count, std::string action) {
    return Query(context, analyse(context, limit(plan, count))).collect(std::move(action));
}

Query::Result count(Context &context, const PlanPtr &plan) {
    return Query(context, analyse(context, aggregate(plan, {}, {alias(call("count", {star()}), "count")})))
        .collect("count");
}

} // namespace stagelight::sql
