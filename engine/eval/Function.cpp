#include "engine/eval/Function.h"

#include "engine/eval/ClosureScope.h"
#include "engine/eval/Code.h"
#include "engine/eval/ValueBuffer.h"
#include "engine/value/Serialization.h"

#include <algorithm>

namespace stagelight {
namespace {

void boxCells(const Code &code, Value *slots) {
    for (const int slot : code.cellSlots) {
        Ref<Cell> cell = make<Cell>();
        cell->value = std::move(slots[slot]);
        slots[slot] = std::move(cell);
    }
}

class GeneratorFrame final : public Generator {
public:
    GeneratorFrame(const Function &function, std::span<Value> arguments)
        : function(function),
          slots(std::move_iterator(arguments.begin()), std::move_iterator(arguments.end())) {}

    bool send(Value sent, Value &item) override {
        if (state == State::Running) {
            fail("ValueError", "generator already executing");
        }
        if (state == State::Finished) {
            return false;
        }
        Runtime &runtime = Runtime::current();
        const Runtime::CallScope scope(runtime);
        const Span caller = runtime.at;
        Frame frame{runtime, *function, slots.data(), std::move(sent), resume};
        state = State::Running;
        try {
            state = function->code.body->execute(frame) == Flow::Yield ? State::Paused : State::Finished;
        } catch (...) {
            state = State::Finished;
            throw;
        }
        runtime.at = caller;
        resume = frame.resume;
        item = std::move(frame.result);
        return state == State::Paused;
    }
    const std::string &name() const override { return function->name(); }

private:
    enum class State : std::uint8_t { Paused, Running, Finished };

    Ref<const Function> function;
    std::vector<Value> slots;
    int resume = 0;
    State state = State::Paused;
};

/// Whether one frame can serve many calls, with only the parameters set anew.
bool isPlainExpression(const Code &code, int arity) {
    return code.result && code.plainArity == arity && code.cellSlots.empty();
}

/// A function such as `lambda a, b: (a[0] + b[0], a[1] + b[1])`, which needs no new tuple for each record.
class FieldwiseFold {
public:
    explicit FieldwiseFold(const Expr &result) : items(result.tupleItems()) {
        for (const ExprPtr &item : items) {
            primitives.push_back(item->asFold(std::ssize(primitives)));
        }
        if (std::ranges::count(primitives, nullptr) > 0) {
            primitives.clear();
        }
    }

    /// False if the function is of another kind, or if anything else might see the total change.
    bool tryInPlace(Runtime &runtime, Value &total, const Value &value) const {
        if (primitives.empty() || !fits(total) || !fits(value) || total.object().isShared()) {
            return false;
        }
        for (std::size_t field = 0; field < primitives.size(); ++field) {
            runtime.at = items[field]->span;
            Value &part = total.as<Tuple>().items()[field];
            part = primitives[field]->scalar(part, itemsOf(value)[field]);
        }
        return true;
    }

private:
    bool fits(const Value &value) const {
        return isPlainTuple(value) && itemsOf(value).size() == primitives.size();
    }

    std::span<const ExprPtr> items;
    std::vector<const Primitive *> primitives;
};

Value readFunction(Reader &in) {
    const Code &code = *std::bit_cast<const Code *>(in.readPlain<std::uintptr_t>());
    Ref<Function> function = make<Function>(code, Ref<Globals>());
    in.keep(function);
    function->globals = Ref<Globals>(in.read().as<Globals>());
    for (const int slot : code.globalsUsed) {
        function->globals->slots[slot] = in.read();
    }
    while (function->captures.size() < code.captures.size()) {
        function->captures.emplace_back(in.read().as<Cell>());
    }
    function->defaults.resize(in.readSize());
    for (Value &value : function->defaults) {
        value = in.read();
    }
    for (std::size_t left = in.readSize(); left > 0; --left) {
        const Value name = in.read();
        function->setAttribute(name, in.read());
    }
    return function;
}

} // namespace

void Cell::serialize(Writer &out) const {
    out.begin([](Reader &in) -> Value {
        Ref<Cell> cell = make<Cell>();
        in.keep(cell);
        cell->value = in.read();
        if (cell->value.is(Kind::Other) || cell->value.is(Kind::Type)) {
            Runtime::current().adopt(cell);
        }
        return cell;
    });
    out.write(value);
}

Globals::Globals(const ModuleCode &code) : code(code), slots(code.initialGlobals) {}

void Globals::serialize(Writer &out) const {
    out.begin([](Reader &in) -> Value {
        Ref<Globals> globals =
            make<Globals>(*std::bit_cast<const ModuleCode *>(in.readPlain<std::uintptr_t>()));
        Runtime::current().adopt(globals);
        return globals;
    });
    out.writePlain(std::bit_cast<std::uintptr_t>(&code));
}

void Globals::dropReferences() {
    std::ranges::fill(slots, Value());
}

const std::string &Function::name() const {
    return code.name;
}

bool Function::swapsPairs() const {
    const std::span<const ExprPtr> items =
        code.result ? code.result->tupleItems() : std::span<const ExprPtr>();
    return items.size() == 2 && items[0]->asFieldOf(0) == 1 && items[1]->asFieldOf(0) == 0;
}

Value Function::attribute(const Value &name) {
    if (const Value *own = attributes.find(name)) {
        return *own;
    }
    if (name.asString() == "__doc__") {
        return code.documentation.empty() ? Value::none() : Value::string(code.documentation);
    }
    return name.asString() == "__name__" ? Value::string(code.name) : Value();
}

bool Function::setAttribute(const Value &name, const Value &value) {
    attributes[name] = value;
    return true;
}

Value Function::call(Arguments arguments) {
    Runtime &runtime = Runtime::current();
    const Runtime::CallScope scope(runtime);
    ValueBuffer slots(code.variables.size());
    if (arguments.keywords.empty() && std::ssize(arguments.positional) == code.plainArity) {
        std::ranges::copy(arguments.positional, slots.values().begin());
    } else if (code.signature) {
        code.signature->bind(arguments, slots.values());
    } else {
        bindArguments(arguments, slots.values());
    }
    boxCells(code, slots.values().data());
    if (code.isGenerator) {
        return make<GeneratorFrame>(*this, slots.values());
    }
    const Span caller = runtime.at;
    Frame frame{runtime, *this, slots.values().data()};
    if (code.result) {
        frame.result = code.result->evaluate(frame);
    } else if (code.body->execute(frame) != Flow::Return) {
        frame.result = Value::none();
    }
    runtime.at = caller;
    return std::move(frame.result);
}

void Function::callOnEach(const Column &input, Column &output) {
    // A stage only has batches of more than one record if its functions are pure, so after an error
    // the batch can be gone over again to find the first record that fails.
    if (input.size() > 1 && isPlainExpression(code, 1)) {
        Runtime &runtime = Runtime::current();
        const Span caller = runtime.at;
        ValueBuffer slots(code.variables.size());
        Frame frame{runtime, *this, slots.values().data()};
        BatchFrame batch{frame, input};
        try {
            Column scratch;
            const Column &results = code.result->evaluateBatch(batch, scratch);
            output = &results == &scratch ? std::move(scratch) : Column(results);
            runtime.at = caller;
            return;
        } catch (const ProgramError &) {
            runtime.at = caller;
        }
    }
    Object::callOnEach(input, output);
}

std::size_t Function::appendItemsOfEach(std::span<const Value> arguments, std::vector<Value> &items,
                                        std::size_t enough) {
    if (!isPlainExpression(code, 1)) {
        return 0;
    }
    Runtime &runtime = Runtime::current();
    const Span caller = runtime.at;
    ValueBuffer slots(code.variables.size());
    Frame frame{runtime, *this, slots.values().data()};
    std::size_t done = 0;
    std::size_t kept = items.size();
    try {
        for (; done < arguments.size() && kept < enough; ++done, kept = items.size()) {
            slots[0] = arguments[done];
            if (!code.result->appendItems(frame, items)) {
                break;
            }
        }
    } catch (const ProgramError &) {
        items.resize(kept);
    }
    runtime.at = caller;
    return done;
}

void Function::foldEach(std::span<Value *const> totals, std::span<const Value *const> values,
                        std::size_t &done) {
    if (!isPlainExpression(code, 2)) {
        Object::foldEach(totals, values, done);
        return;
    }
    Runtime &runtime = Runtime::current();
    const Span caller = std::exchange(runtime.at, code.result->span);
    done = 0;
    if (const Primitive *primitive = code.result->asFold(std::nullopt)) {
        primitive->fold(totals, values, done);
    } else {
        ValueBuffer slots(code.variables.size());
        Frame frame{runtime, *this, slots.values().data()};
        const FieldwiseFold fieldwise(*code.result);
        for (; done < totals.size(); ++done) {
            if (fieldwise.tryInPlace(runtime, *totals[done], *values[done])) {
                continue;
            }
            slots[0] = std::move(*totals[done]);
            slots[1] = *values[done];
            *totals[done] = code.result->evaluate(frame);
        }
    }
    runtime.at = caller;
}

bool Function::isPure(std::vector<const Object *> &seen) const {
    const auto pure = [&](const Value &value) { return stagelight::isPure(value, seen); };
    const auto isOwn = [&](const std::string &method) { return globals->code.ownMethods.contains(method); };
    return !code.hasEffects && std::ranges::none_of(code.methodsCalled, isOwn) &&
           std::ranges::all_of(code.globalsUsed, [&](int slot) { return pure(globals->slots[slot]); }) &&
           std::ranges::all_of(captures, [&](const Ref<Cell> &cell) { return pure(cell->value); }) &&
           std::ranges::all_of(defaults, pure);
}

void Function::serialize(Writer &out) const {
    out.begin(readFunction);
    out.writePlain(std::bit_cast<std::uintptr_t>(&code));
    out.write(globals);
    for (const int slot : code.globalsUsed) {
        const ClosureScope reachedByName(false);
        // Several functions may reach one global. The copy marks its object as shared.
        out.write(Value(globals->slots[slot]));
    }
    for (const Ref<Cell> &cell : captures) {
        out.write(cell);
    }
    out.writeSize(defaults.size());
    for (const Value &value : defaults) {
        out.write(value);
    }
    out.writeSize(attributes.size());
    for (const KeyTable::Entry &entry : attributes) {
        out.write(entry.key);
        out.write(entry.value);
    }
}

} // namespace stagelight
