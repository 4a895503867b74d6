#pragma once

#include "engine/eval/Code.h"

/// The expression nodes and assignment targets that every language compiles to.
namespace stagelight::node {

using Exprs = std::vector<ExprPtr>;

/// An expression from a `Value(Frame &)` function, for nodes that need no batch form.
template <class Evaluate>
ExprPtr expression(Evaluate evaluate) {
    struct Node final : Expr {
        explicit Node(Evaluate run) : run(std::move(run)) {}
        Value evaluate(Frame &frame) const override { return run(frame); }
        Evaluate run;
    };
    return std::make_unique<Node>(std::move(evaluate));
}

/// A target from a `void(Frame &, Value)` function.
template <class Assign>
TargetPtr target(Assign assign) {
    struct Node final : Target {
        explicit Node(Assign run) : run(std::move(run)) {}
        void assign(Frame &frame, Value value) const override { run(frame, std::move(value)); }
        Assign run;
    };
    return std::make_unique<Node>(std::move(assign));
}

/// An object must come from ModuleCode::share or be immortal.
ExprPtr constant(Value value);
ExprPtr load(const Reference &reference, Span span);
TargetPtr store(const Reference &reference);
/// Starts a variable afresh, so that closures made earlier keep the old one.
void renew(Frame &frame, const Variable &variable);

ExprPtr binary(Primitive primitive, ExprPtr left, ExprPtr right, Span span);
/// Item `index` of a tuple, taken from a batch without making the tuples. For any other object it is
/// `otherwise(object, index)`.
ExprPtr field(ExprPtr object, std::int64_t index, Primitive otherwise, Span span);
ExprPtr tuple(Exprs items);
ExprPtr conditional(ExprPtr condition, ExprPtr whenTrue, ExprPtr whenFalse);
/// Gives the operand that decided it.
ExprPtr logical(bool isAnd, ExprPtr left, ExprPtr right);
ExprPtr attribute(ExprPtr object, Value name, Span span);
/// `defaults` is empty or has one place per parameter, null where there is none.
ExprPtr closure(const Code &code, Exprs defaults = {});
/// Stops with "Not in Stagelight" when it is reached.
ExprPtr lacking(std::string feature, Span span);

struct Argument {
    ast::Argument::Kind kind = ast::Argument::Kind::Positional;
    Value keyword;
    ExprPtr value;
};
ExprPtr call(ExprPtr callee, std::vector<Argument> arguments, Span span);
ExprPtr methodCall(ExprPtr object, Value name, std::vector<Argument> arguments, Span span);

/// Spreads a value's items over the targets. The one at `rest`, if any, takes a list of the spare items.
TargetPtr unpack(std::vector<TargetPtr> targets, std::optional<std::size_t> rest, Span span);

} // namespace stagelight::node
