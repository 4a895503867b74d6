#include "engine/sql/planner/Assembler.h"

#include "engine/operations/Persistence.h"
#include "engine/rdd/DerivedRdds.h"
#include "engine/sql/Context.h"
#include "engine/sql/execution/RowBatches.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/plan/Plan.h"
#include "engine/sql/planner/CachedTable.h"
#include "engine/sql/types/Cast.h"
#include "engine/sql/types/Errors.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

/// Has what is made meanwhile belong to another place in the program.
class AtSpan {
public:
    explicit AtSpan(Span span) : earlier(Runtime::current().at) {
        Runtime::current().at = span.empty() ? earlier : span;
    }
    ~AtSpan() { Runtime::current().at = earlier; }
    AtSpan(const AtSpan &) = delete;
    AtSpan &operator=(const AtSpan &) = delete;

private:
    Span earlier;
};

/// The same for expressions that do the same to the same positions of their input.
void appendFingerprint(std::string &text, const Expr &expr,
                       const std::map<std::int64_t, std::size_t> &positions) {
    if (expr.is(Expr::Column)) {
        text += positions.contains(expr.id) ? fmt::format("#{}", positions.at(expr.id)) : "#";
    } else if (!expr.is(Expr::Alias)) {
        const WindowFrame frame = expr.frame.value_or(WindowFrame());
        const std::string value = expr.is(Expr::Literal) ? toSqlLiteral(expr.value, expr.type) : "";
        text += fmt::format("{} {} {} {} {} {}{}{}{} {} {} {} {}:{}", static_cast<int>(expr.kind),
                            fmt::ptr(expr.function), fmt::ptr(expr.user.get()), expr.id,
                            expr.type.simpleString(), expr.distinct, expr.isTry, expr.ascending,
                            expr.nullsFirst, frame.byRows, frame.start, frame.end, value.size(), value);
    }
    for (const ExprPtr &child : expr.children) {
        text += expr.is(Expr::Alias) ? "" : "(";
        appendFingerprint(text, *child, positions);
        text += expr.is(Expr::Alias) ? "" : ")";
    }
}

} // namespace

int Assembler::identityOf(const PhysicalPlan &plan) {
    if (const auto known = knownIdentities.find(&plan); known != knownIdentities.end()) {
        return known->second;
    }
    std::string text = fmt::format("{} {} {}", plan.name, plan.setting, fmt::ptr(plan.cached.get()));
    std::map<std::int64_t, std::size_t> positions;
    std::size_t position = 0;
    for (const PhysicalPtr &child : plan.children) {
        text += fmt::format(" <{}", identityOf(*child));
        for (const ExprPtr &column : child->output) {
            positions.try_emplace(column->id, position++);
        }
    }
    for (const ExprPtr &expr : plan.expressions) {
        appendFingerprint(text += ';', *expr, positions);
    }
    for (const ExprPtr &subquery : subqueriesIn(plan.expressions)) {
        text += fmt::format(" ?{}", identityOf(*plan.subqueries.at(subquery->plan.get())));
    }
    return knownIdentities[&plan] = identities.try_emplace(text, identities.size()).first->second;
}

void Assembler::addInputs(const PhysicalPlan &plan, bool isWide, std::vector<RddPtr> &inputs,
                          std::vector<bool> &wide) {
    runSubqueries(plan);
    isWide |= plan.name == "Exchange";
    if (plan.existing) {
        inputs.push_back(plan.existing);
    }
    for (const PhysicalPtr &child : plan.children) {
        if (child->label.empty()) {
            addInputs(*child, isWide, inputs, wide);
        } else {
            inputs.push_back(build(child));
            wide.push_back(isWide);
        }
    }
}

RddPtr Assembler::build(const PhysicalPtr &plan) {
    if (!plan->build) {
        return build(plan->child());
    }
    const int identity = identityOf(*plan);
    if (plan->cached && plan->cached->rdd) {
        built[identity] = plan->cached->rdd;
    }
    if (const auto known = built.find(identity); known != built.end()) {
        return known->second;
    }
    std::vector<RddPtr> inputs;
    std::vector<bool> wide;
    addInputs(*plan, false, inputs, wide);
    const AtSpan place(plan->span);
    using Kind = trace::Operator::Kind;
    Operation op(*context.session, plan->label, inputs.empty() ? Kind::Source : Kind::Transformation, inputs);
    const auto markWide = [&] {
        for (std::size_t index = 0; index < wide.size(); ++index) {
            op.traced().inputs[index].wide = wide[index];
        }
        context.session->recorder.putOperator(op.id);
    };
    markWide();
    const RddPtr rdd = built[identity] = op.finish(buildUnder(op, plan));
    markWide();
    if (plan->cached && !plan->cached->isDropped) {
        plan->cached->rdd = rdd;
        operations::persist(*context.session, *rdd, {.disk = true, .memory = true, .deserialized = true});
    }
    return rdd;
}

RddPtr Assembler::buildUnder(Operation &op, const PhysicalPtr &plan) {
    std::vector<RddPtr> inputs;
    for (const PhysicalPtr &child : plan->children) {
        const int identity = identityOf(*child);
        if (child->label.empty() && !built.contains(identity)) {
            built[identity] = buildUnder(op, child);
        }
        inputs.push_back(child->label.empty() ? built.at(identity) : build(child));
    }
    Assembly assembly(*this, op, *plan, std::move(inputs));
    return plan->build ? plan->build(assembly) : assembly.inputs.front();
}

void Assembler::runSubqueries(const PhysicalPlan &plan) {
    for (const ExprPtr &subquery : subqueriesIn(plan.expressions)) {
        const PhysicalPtr &inner = plan.subqueries.at(subquery->plan.get());
        if (subqueryValues.contains(identityOf(*inner))) {
            continue;
        }
        const RddPtr rdd = build(inner);
        const AtSpan place(subquery->span);
        Operation op(*context.session, "Subquery", trace::Operator::Kind::Action, {rdd});
        op.purpose = trace::Job::Purpose::Subquery;
        const std::vector<Value> rows = collect(inner, op);
        if (rows.size() > 1) {
            raiseTooManyRows(subquery->span);
        }
        const Value &value = subqueryValues[identityOf(*inner)] =
            rows.empty() ? Value::none() : itemsOf(rows.front()).front();
        op.returned(shownValue(value, subquery->type));
    }
}

std::vector<Value> Assembler::collect(const PhysicalPtr &plan, Operation &op) {
    Assembly assembly(*this, op, *plan, {build(plan)});
    std::vector<Value> rows = plan->gather ? plan->gather(assembly) : op.runFlat(assembly.inputs.front());
    if (plan->output.empty()) {
        std::ranges::fill(rows, makeTuple());
    }
    return rows;
}

int Assembler::operatorOf(const PhysicalPlan &plan) const {
    const auto identity = knownIdentities.find(&plan);
    const auto rdd = identity == knownIdentities.end() ? built.end() : built.find(identity->second);
    return rdd == built.end() ? -1 : rdd->second->op;
}

Exprs Assembly::bind(const Exprs &exprs, const Exprs &columns) {
    const auto withValue = [&](const ExprPtr &part) {
        return part->plan ? literal(assembler.subqueryValues.at(
                                        assembler.identityOf(*step.subqueries.at(part->plan.get()))),
                                    part->type)
                          : nullptr;
    };
    return binder.bind(mapped(exprs, [&](const ExprPtr &expr) { return rewriteDown(expr, withValue); }),
                       columns);
}

RddPtr Assembly::add(RddPtr rdd, std::optional<Role> role) {
    rdd->captured = binder.captured;
    RddPtr added = op.add(std::move(rdd), role, "MapPartitionsRDD");
    added->shownAs = rowLook(schemaOf(step.output));
    return added;
}

RddPtr Assembly::pipe(Pipe pipe, std::optional<Role> role) {
    return add(std::make_shared<PipedRdd>(Dependency{inputs.front()}, std::move(pipe)), role);
}

std::shared_ptr<const std::string> Assembly::broadcast(std::size_t input) {
    std::shared_ptr<const std::string> &bytes =
        assembler.broadcasts[assembler.identityOf(*step.children[input])];
    if (!bytes) {
        op.purpose = trace::Job::Purpose::Broadcast;
        Writer writer;
        for (const Value &row : op.runFlat(inputs[input])) {
            writer.writeRecord(row);
        }
        bytes = std::make_shared<const std::string>(writer.take());
    }
    return bytes;
}

} // namespace stagelight::sql
