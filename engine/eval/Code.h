#pragma once

#include "engine/eval/Function.h"
#include "engine/eval/Runtime.h"

#include <deque>
#include <set>

/// Compiled code: trees of nodes that evaluate themselves. It never changes, so all threads share it.
namespace stagelight {

/// One call of a function.
struct Frame {
    Runtime &runtime;
    const Function &function;
    Value *slots;
    Value result;   ///< What was returned or yielded; on resuming, what was sent.
    int resume = 0; ///< The yield to go on from, while a generator finds its way back to it.
};

/// One call of a pure one-parameter function on a whole batch.
struct BatchFrame {
    Frame &frame;
    const Column &input;
    std::vector<Value> rows; ///< The input's tuples, once some node has needed them whole.
};

class Expr {
public:
    virtual ~Expr() = default;
    virtual Value evaluate(Frame &frame) const = 0;
    /// The results for a batch, in `scratch` or borrowed. The default evaluates row by row.
    virtual const Column &evaluateBatch(BatchFrame &batch, Column &scratch) const;
    /// Appends the items of the list that this would give, if it can without making the list. If it cannot,
    /// it may still have evaluated its parts.
    virtual bool appendItems(Frame & /*frame*/, std::vector<Value> & /*items*/) const { return false; }
    /// The primitive, if this is one applied to the first two parameters in order, or to that field of each.
    virtual const Primitive *asFold(std::optional<std::int64_t> /*field*/) const { return nullptr; }
    /// N, if this is item N of that parameter.
    virtual std::optional<std::int64_t> asFieldOf(int /*parameter*/) const { return std::nullopt; }
    /// The parts of the tuple that this makes, if it makes one.
    virtual std::span<const std::unique_ptr<Expr>> tupleItems() const { return {}; }

    /// Like evaluate(), without copying a constant or a plain local.
    STAGELIGHT_INLINE const Value &peek(Frame &frame, Value &scratch) const {
        if (localSlot >= 0 && frame.slots[localSlot].isBound()) {
            return frame.slots[localSlot];
        }
        return constant.isBound() ? constant : (scratch = evaluate(frame));
    }
    /// Like evaluate(), without a call for a constant or a plain local.
    STAGELIGHT_INLINE Value copy(Frame &frame) const {
        if (localSlot >= 0 && frame.slots[localSlot].isBound()) {
            return frame.slots[localSlot];
        }
        return constant.isBound() ? constant : evaluate(frame);
    }

    Span span;
    int localSlot = -1;
    Value constant;
};

enum class Flow : std::uint8_t { Next, Break, Continue, Return, Yield };

class Stmt {
public:
    virtual ~Stmt() = default;
    virtual Flow execute(Frame &frame) const = 0;
    /// Whether a resuming frame should enter this statement, given that it passed over those before.
    bool holdsResumePoint(const Frame &frame) const { return lastYield >= frame.resume; }

    int lastYield = 0; ///< Yields are numbered from 1 in the order they stand.
    Span traced;       ///< What the driver reports as the statement; empty for those the compiler adds.
};

/// Somewhere a value can be put. Assigning Unbound deletes.
class Target {
public:
    virtual ~Target() = default;
    virtual void assign(Frame &frame, Value value) const = 0;
};

using ExprPtr = std::unique_ptr<Expr>;
using StmtPtr = std::unique_ptr<Stmt>;
using TargetPtr = std::unique_ptr<Target>;

struct Variable {
    std::string name;
    int slot = 0;
    bool isCell = false; ///< An inner function captures it. Final once its function is compiled.
    bool isFresh = true; ///< It only ever holds objects that this call made, so changing them is no effect.
    std::vector<Expr *> reads; ///< Told their slot once `isCell` is final.
};

/// Where a name's value is kept, seen from one function.
struct Reference {
    enum class Place : std::uint8_t { Local, Captured, Global };
    Place place = Place::Global;
    int index = 0;                ///< Of the slot, the capture or the global.
    Variable *variable = nullptr; ///< For all but globals.
};

/// A language's own way to match arguments to parameters, for calls where they do not simply line up.
class Signature {
public:
    virtual ~Signature() = default;
    virtual void bind(Arguments arguments, std::span<Value> slots) const = 0;
};

struct Code {
    struct Parameter {
        Value name;
        ast::Parameter::Kind kind = ast::Parameter::Kind::Ordinary;
    };

    std::string name;
    std::string documentation;
    std::vector<Parameter> parameters; ///< They take the first slots.
    int plainArity = 0;                ///< Their number if all can be passed by position; otherwise -1.
    std::unique_ptr<const Signature> signature; ///< Null for Python's way.
    std::deque<Variable> variables;             ///< By slot.
    std::vector<int> cellSlots;
    std::vector<Reference> captures; ///< As the enclosing function sees them.
    StmtPtr body;
    ExprPtr result; ///< In place of a body, where the function is one expression.
    bool isGenerator = false;

    /// These three cover inner functions too.
    std::set<int> globalsUsed;
    std::set<std::string> methodsCalled;
    bool hasEffects = false;
};

/// One compiled file. It must outlive every value made by running it.
struct ModuleCode {
    ModuleCode() = default;
    ModuleCode(const ModuleCode &) = delete;
    ModuleCode &operator=(const ModuleCode &) = delete;
    ~ModuleCode();

    /// The slot of a global that the code mentions, or -1.
    int slotOf(std::string_view name) const;
    /// Makes a literal immortal for as long as this code lives.
    Value share(Value literal);

    std::deque<Code> functions; ///< The first is the top level.
    std::vector<std::string> globalNames;
    std::map<std::string, int, std::less<>> globalSlots;
    std::vector<Value> initialGlobals; ///< A built-in, or Unbound.
    std::set<std::string> ownMethods;  ///< Defined by its classes: calling one may do anything.

private:
    std::vector<const Object *> literals;
};

/// Runs a module's top level.
void runModule(const Ref<Globals> &globals);

} // namespace stagelight
