#pragma once

#include "engine/eval/Code.h"

/// The statement nodes that every language compiles to. A generator resumes by walking back down to its
/// yield, so whatever a statement needs after one lives in a slot of the frame.
namespace stagelight::node {

using Stmts = std::vector<StmtPtr>;

/// A statement from a `Flow(Frame &)` function.
template <class Execute>
StmtPtr statement(Execute execute, int lastYield = 0) {
    struct Node final : Stmt {
        explicit Node(Execute run) : run(std::move(run)) {}
        Flow execute(Frame &frame) const override { return run(frame); }
        Execute run;
    };
    StmtPtr node = std::make_unique<Node>(std::move(execute));
    node->lastYield = lastYield;
    return node;
}

StmtPtr block(Stmts statements);
/// Reports the value to the driver as that of the bare expression at `span`, unless that is empty.
StmtPtr evaluate(ExprPtr value, Span span = {});
StmtPtr assign(TargetPtr target, ExprPtr value);
/// Ends with `flow`: Break, Continue, or Return with a value.
StmtPtr jump(Flow flow, ExprPtr value = nullptr);
/// `otherwise` may be null in these three. A loop's runs unless the loop was broken.
StmtPtr branch(ExprPtr condition, StmtPtr body, StmtPtr otherwise);
StmtPtr whileLoop(ExprPtr condition, StmtPtr body, StmtPtr otherwise);
StmtPtr forLoop(TargetPtr target, ExprPtr iterable, Span span, int iteratorSlot, StmtPtr body,
                StmtPtr otherwise);
/// `sent` may be null.
StmtPtr yield(int number, ExprPtr value, TargetPtr sent);
/// Without an exception, raises again the one being handled.
StmtPtr raise(ExprPtr exception, Span span);

struct Handler {
    ExprPtr test; ///< Evaluated with the exception in its slot. Null catches everything.
    StmtPtr body;
};
/// `otherwise` may be null.
StmtPtr tryCatch(StmtPtr body, int exceptionSlot, std::vector<Handler> handlers, StmtPtr otherwise);
/// `cleanup` must not yield.
StmtPtr tryFinally(StmtPtr body, StmtPtr cleanup);

} // namespace stagelight::node
