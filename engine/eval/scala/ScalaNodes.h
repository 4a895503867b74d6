#pragma once

#include "engine/eval/Expressions.h"
#include "engine/eval/Statements.h"
#include "engine/eval/scala/Dispatch.h"

/// The nodes that only Scala compiles to. Its statements leave their value in Frame::result.
namespace stagelight::node {

/// Where a variable's value is, bound or not.
Value &placeOf(Frame &frame, const Reference &reference);
/// Starts afresh those of a function's variables that closures capture, from slot `first` up to `end`.
void renewCells(Frame &frame, std::size_t first, std::size_t end);

/// The value that a statement leaves.
ExprPtr valueOf(StmtPtr statement);
/// Converts to a declared numeric type.
ExprPtr converted(ExprPtr value, Kind kind, Span span);

/// Whatever is selected or called, with everything that follows it.
struct Use {
    /// Such as selectMember(), with the name as `second`, or invokeMethod(), with the instance.
    using Perform = Value (*)(const Value &subject, const Value &second, const Application &);

    Perform perform = nullptr;
    ExprPtr subject;
    ExprPtr second; ///< May be null, like `types`.
    ExprPtr types;
    std::vector<std::vector<Argument>> lists;
    Exprs implicits;
    Exprs extensions;
    bool hasDelayedArguments = false;
    bool wantsFunction = false;
    Span span;
};
ExprPtr use(Use parts);

/// The Perform of any value.
Value applyToLists(const Value &value, const Value &unused, const Application &application);
/// The Perform of a name that the program has not defined: a native is called as a method is.
Value applyGlobal(const Value &value, const Value &unused, const Application &application);

class Pattern {
public:
    virtual ~Pattern() = default;
    /// Binds its variables as it goes.
    virtual bool matches(Frame &frame, const Value &value) const = 0;
};
using PatternPtr = std::unique_ptr<Pattern>;

/// A pattern from a `bool(Frame &, const Value &)` function.
template <class Test>
PatternPtr pattern(Test test) {
    struct Node final : Pattern {
        explicit Node(Test run) : run(std::move(run)) {}
        bool matches(Frame &frame, const Value &value) const override { return run(frame, value); }
        Test run;
    };
    return std::make_unique<Node>(std::move(test));
}

/// The patterns in a pair of parentheses. `rest` is that of a final `_*`.
struct PatternList {
    bool matches(Frame &frame, std::span<const Value> values) const;

    std::vector<PatternPtr> items;
    PatternPtr rest;
};
/// `extractor(patterns)`, where the extractor is a class, or has an unapply or unapplySeq.
PatternPtr extraction(ExprPtr extractor, PatternList patterns, Span span);
/// The same with the `unapply` of an object, or with its `unapplySeq`.
PatternPtr unapplication(ExprPtr unapply, bool givesSequence, PatternList patterns, Span span);

struct Case {
    PatternPtr pattern;
    ExprPtr guard;
    StmtPtr body;
};
using Cases = std::vector<Case>;

/// `querySlot`, unless it is negative, may hold a CaseQuery.
StmtPtr match(ExprPtr subject, Cases cases, int querySlot, Span span);
[[noreturn]] void failToMatch(const Value &value);
/// `cleanup` may be null.
StmtPtr attempt(StmtPtr body, Cases handlers, StmtPtr cleanup);

/// A `return` that is not a statement of its def: it leaves by unwinding, to the call whose token it has.
StmtPtr returnFromAfar(ExprPtr token, ExprPtr value, Span span);
ExprPtr catchReturn(TargetPtr token, ExprPtr body);

} // namespace stagelight::node
