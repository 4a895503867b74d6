// The nodes that select members and apply argument lists.

#include "engine/eval/StringMethod.h"
#include "engine/eval/ValueBuffer.h"
#include "engine/eval/scala/Exactly.h"
#include "engine/eval/scala/ScalaNodes.h"
#include "engine/eval/scala/ScalaSignature.h"

#include <algorithm>

namespace stagelight::node {
namespace {

std::vector<Value> evaluateAll(const Exprs &expressions, Frame &frame) {
    std::vector<Value> values;
    values.reserve(expressions.size());
    for (const ExprPtr &expression : expressions) {
        values.push_back(expression->evaluate(frame));
    }
    return values;
}

struct EvaluatedList {
    EvaluatedList(const std::vector<Argument> &arguments, Frame &frame) {
        for (const Argument &argument : arguments) {
            Value value = argument.value->evaluate(frame);
            if (argument.kind == ast::Argument::Kind::Keyword) {
                keywords.push_back({argument.keyword, std::move(value)});
            } else if (argument.kind == ast::Argument::Kind::Spread) {
                std::ranges::move(frame.runtime.language.collect(value), std::back_inserter(positional));
            } else {
                positional.push_back(std::move(value));
            }
        }
    }

    std::vector<Value> positional;
    std::vector<Keyword> keywords;
};

Value evaluateInFull(const Use &parts, Frame &frame) {
    const Value subject = parts.subject->evaluate(frame);
    const Value second = parts.second ? parts.second->evaluate(frame) : Value();
    std::vector<EvaluatedList> evaluated;
    std::vector<Arguments> lists;
    evaluated.reserve(parts.lists.size());
    for (const std::vector<Argument> &list : parts.lists) {
        const EvaluatedList &values = evaluated.emplace_back(list, frame);
        lists.push_back({values.positional, values.keywords});
    }
    const std::vector<Value> implicits = evaluateAll(parts.implicits, frame);
    const std::vector<Value> extensions = evaluateAll(parts.extensions, frame);
    Value types = parts.types ? parts.types->evaluate(frame) : Value();
    frame.runtime.at = parts.span;
    return parts.perform(subject, second,
                         {lists, std::move(types), implicits, extensions, parts.wantsFunction});
}

/// `values` is the subject, then the arguments.
Value performPlainly(const Use &parts, std::span<const Value> values) {
    if (parts.perform == selectMember) {
        return callMember(parts.second->constant, values);
    }
    const Arguments list{values.subspan(1)};
    if (const ScalaSignature *signature = ScalaSignature::of(values[0]);
        signature && signature->isPlain && signature->lists == 1 &&
        signature->parameters.size() == list.positional.size()) {
        return values[0].object().call(list);
    }
    return parts.perform(values[0], {}, {.lists = {&list, 1}});
}

/// A use without arguments, and with nothing implicit.
class BareUse final : public Expr {
public:
    explicit BareUse(Use whole)
        : parts(std::move(whole)), name(parts.second ? parts.second->constant : Value()) {}

    Value evaluate(Frame &frame) const override {
        Value scratch;
        const Value &object = parts.subject->peek(frame, scratch);
        frame.runtime.at = parts.span;
        const Native *native = parts.perform == selectMember
                                   ? onString.find(frame.runtime.language, name, {&object, 1})
                                   : nullptr;
        return native ? native->callMatched({&object, 1}) : parts.perform(object, name, {});
    }

private:
    Use parts;
    Value name;
    StringMethod onString;
};

/// A use with one list of positional arguments, and nothing implicit.
class PlainUse final : public Expr {
public:
    explicit PlainUse(Use whole) : parts(std::move(whole)), isMember(parts.perform == selectMember) {}

    Value evaluate(Frame &frame) const override {
        ValueBuffer buffer(parts.lists[0].size() + 1);
        const std::span<const Value> values = evaluateInto(buffer, frame);
        if (values.size() == 2 && values[0].is(Kind::List) && values[1].is(Kind::Int32) &&
            parts.perform == applyToLists && values[1].bits()[0] < itemsOf(values[0]).size()) {
            return itemsOf(values[0])[values[1].asInteger()];
        }
        const Native *native =
            isMember ? onString.find(frame.runtime.language, parts.second->constant, values) : nullptr;
        return native ? native->callMatched(values) : performPlainly(parts, values);
    }
    bool appendItems(Frame &frame, std::vector<Value> &items) const override {
        ValueBuffer buffer(parts.lists[0].size() + 1);
        return isMember && onString.appendItems(frame.runtime.language, parts.second->constant,
                                                evaluateInto(buffer, frame), items);
    }

private:
    STAGELIGHT_INLINE std::span<const Value> evaluateInto(ValueBuffer &values, Frame &frame) const {
        const std::vector<Argument> &arguments = parts.lists[0];
        values[0] = parts.subject->copy(frame);
        for (std::size_t index = 0; index < arguments.size(); ++index) {
            values[index + 1] = arguments[index].value->copy(frame);
        }
        frame.runtime.at = parts.span;
        return values.values();
    }

    Use parts;
    bool isMember;
    StringMethod onString;
};

} // namespace

ExprPtr use(Use parts) {
    const bool isPlain = !parts.types && parts.implicits.empty() && parts.extensions.empty() &&
                         !parts.hasDelayedArguments && !parts.wantsFunction &&
                         (parts.perform == selectMember || !parts.second);
    if (isPlain && parts.lists.empty()) {
        return std::make_unique<BareUse>(std::move(parts));
    }
    if (isPlain && parts.lists.size() == 1 &&
        std::ranges::all_of(parts.lists[0], [](const Argument &argument) {
            return argument.kind == ast::Argument::Kind::Positional;
        })) {
        return std::make_unique<PlainUse>(std::move(parts));
    }
    return expression([parts = std::move(parts)](Frame &frame) { return evaluateInFull(parts, frame); });
}

Value applyToLists(const Value &value, const Value & /*unused*/, const Application &application) {
    return applyValue(value, application);
}

Value applyGlobal(const Value &value, const Value & /*unused*/, const Application &application) {
    if (exactly<Native>(value)) {
        return invokeMethod(value, {}, application);
    }
    // Types without arguments, as in Ordering[Int], ask a companion for its `apply`.
    if (application.lists.empty() && application.types.isBound() && value.tryAs<Module>()) {
        return selectMember(value, Value::string("apply"), application);
    }
    return applyValue(value, application);
}

} // namespace stagelight::node
