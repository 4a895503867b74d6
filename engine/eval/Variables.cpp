// The nodes that read, write and capture variables.

#include "engine/eval/Expressions.h"
#include "engine/eval/ValueBuffer.h"

#include <fmt/format.h>

namespace stagelight::node {
namespace {

[[noreturn]] void unassigned(Frame &frame, const Variable &variable, Span span) {
    frame.runtime.at = span;
    fail("UnboundLocalError",
         fmt::format("cannot access local variable '{}' where it is not associated with a value",
                     variable.name),
         fmt::format("Give {0} a value first. If it is a variable outside this function, pass it in: a task "
                     "only has a copy, so count with an accumulator instead.",
                     variable.name));
}

[[noreturn]] void undefined(Frame &frame, int slot, Span span) {
    const Globals &globals = *frame.function.globals;
    std::vector<std::string> known;
    known.reserve(frame.function.code.variables.size());
    for (const Variable &variable : frame.function.code.variables) {
        known.push_back(variable.name);
    }
    for (std::size_t other = 0; other < globals.slots.size(); ++other) {
        if (globals.slots[other].isBound()) {
            known.push_back(globals.code.globalNames[other]);
        }
    }
    frame.runtime.at = span;
    frame.runtime.language.missingName(globals.code.globalNames[slot], std::move(known));
    std::terminate(); // Compilers do not trust a virtual function's [[noreturn]].
}

Value &localPlace(Frame &frame, const Variable &variable) {
    Value &slot = frame.slots[variable.slot];
    return variable.isCell ? slot.as<Cell>().value : slot;
}

class LoadLocal final : public Expr {
public:
    explicit LoadLocal(Variable &variable) : variable(variable) { variable.reads.push_back(this); }
    ~LoadLocal() override { std::erase(variable.reads, this); }

    Value evaluate(Frame &frame) const override {
        const Value &value = localPlace(frame, variable);
        if (!value.isBound()) {
            unassigned(frame, variable, span);
        }
        return value;
    }
    const Column &evaluateBatch(BatchFrame &batch, Column &scratch) const override {
        return localSlot == 0 ? batch.input : Expr::evaluateBatch(batch, scratch);
    }

private:
    Variable &variable;
};

} // namespace

ExprPtr load(const Reference &reference, Span span) {
    if (reference.place == Reference::Place::Global) {
        return expression([slot = reference.index, span](Frame &frame) {
            const Value &value = frame.function.globals->slots[slot];
            if (!value.isBound()) {
                undefined(frame, slot, span);
            }
            return value;
        });
    }
    if (reference.place == Reference::Place::Captured) {
        return expression([reference, span](Frame &frame) {
            const Value &value = frame.function.captures[reference.index]->value;
            if (!value.isBound()) {
                unassigned(frame, *reference.variable, span);
            }
            return value;
        });
    }
    ExprPtr node = std::make_unique<LoadLocal>(*reference.variable);
    node->span = span;
    return node;
}

TargetPtr store(const Reference &reference) {
    const int index = reference.index;
    if (reference.place == Reference::Place::Global) {
        return target([index](Frame &frame, Value value) {
            Globals &globals = *frame.function.globals;
            globals.slots[index] =
                value.isBound() ? std::move(value) : Value(globals.code.initialGlobals[index]);
        });
    }
    if (reference.place == Reference::Place::Captured) {
        return target(
            [index](Frame &frame, Value value) { frame.function.captures[index]->value = std::move(value); });
    }
    return target([&variable = *reference.variable](Frame &frame, Value value) {
        localPlace(frame, variable) = std::move(value);
    });
}

void renew(Frame &frame, const Variable &variable) {
    frame.slots[variable.slot] = variable.isCell ? Value(make<Cell>()) : Value();
}

ExprPtr closure(const Code &code, Exprs defaults) {
    return expression([&code, defaults = std::move(defaults)](Frame &frame) -> Value {
        Ref<Function> function = make<Function>(code, frame.function.globals);
        for (const ExprPtr &value : defaults) {
            function->defaults.push_back(value ? value->evaluate(frame) : Value());
        }
        function->captures.reserve(code.captures.size());
        for (const Reference &capture : code.captures) {
            function->captures.push_back(capture.place == Reference::Place::Local
                                             ? Ref<Cell>(frame.slots[capture.index].as<Cell>())
                                             : frame.function.captures[capture.index]);
        }
        return function;
    });
}

TargetPtr unpack(std::vector<TargetPtr> targets, std::optional<std::size_t> rest, Span span) {
    return target([targets = std::move(targets), rest, span](Frame &frame, const Value &value) {
        frame.runtime.at = span;
        ValueBuffer items(targets.size());
        if (rest) {
            std::vector<Value> all = frame.runtime.language.collect(value);
            const std::size_t after = targets.size() - *rest - 1;
            if (all.size() < *rest + after) {
                fail("ValueError", fmt::format("not enough values to unpack (expected at least {}, got {})",
                                               *rest + after, all.size()));
            }
            std::move(all.begin(), all.begin() + *rest, items.values().begin());
            std::move(all.end() - after, all.end(), items.values().end() - after);
            items[*rest] = makeList({all.begin() + *rest, all.end() - after});
        } else {
            frame.runtime.language.unpack(value, items.values());
        }
        for (std::size_t index = 0; index < targets.size(); ++index) {
            targets[index]->assign(frame, std::move(items[index]));
        }
    });
}

} // namespace stagelight::node
