// The nodes that call functions and methods.

#include "engine/eval/Attributes.h"
#include "engine/eval/Expressions.h"
#include "engine/eval/StringMethod.h"
#include "engine/eval/ValueBuffer.h"
#include "engine/value/Dict.h"

#include <algorithm>

namespace stagelight::node {
namespace {

using ArgumentKind = ast::Argument::Kind;

void spreadKeywords(const Value &mapping, std::vector<Keyword> &keywords) {
    if (!mapping.is(Kind::Dict)) {
        fail("TypeError", "argument after ** must be a mapping");
    }
    for (const KeyTable::Entry &entry : mapping.as<Dict>().table()) {
        if (!entry.key.isString()) {
            fail("TypeError", "keywords must be strings");
        }
        keywords.push_back({entry.key, entry.value});
    }
}

/// Its first argument is the callee, or the object whose method is called.
class CallNode final : public Expr {
public:
    CallNode(ExprPtr subject, Value method, std::vector<Argument> rest, Span callSpan)
        : method(std::move(method)), arguments(std::move(rest)) {
        span = callSpan;
        arguments.insert(arguments.begin(), {.value = std::move(subject)});
        isPositional = std::ranges::all_of(
            arguments, [](const Argument &argument) { return argument.kind == ArgumentKind::Positional; });
    }

    Value evaluate(Frame &frame) const override {
        if (!isPositional) {
            return evaluateMixed(frame);
        }
        return withArguments(frame, [&](std::span<const Value> values) {
            const Native *native =
                method.isBound() ? onString.find(frame.runtime.language, method, values) : nullptr;
            return native ? native->callMatched(values) : invoke(frame, {values});
        });
    }
    bool appendItems(Frame &frame, std::vector<Value> &items) const override {
        return isPositional && method.isBound() && withArguments(frame, [&](std::span<const Value> values) {
                   return onString.appendItems(frame.runtime.language, method, values, items);
               });
    }

private:
    template <class Use>
    STAGELIGHT_INLINE std::invoke_result_t<Use, std::span<const Value>> withArguments(Frame &frame,
                                                                                      Use use) const {
        if (arguments.size() == 1) {
            Value scratch;
            const Value &only = arguments[0].value->peek(frame, scratch);
            frame.runtime.at = span;
            return use({&only, 1});
        }
        ValueBuffer values(arguments.size());
        for (std::size_t index = 0; index < arguments.size(); ++index) {
            values[index] = arguments[index].value->copy(frame);
        }
        frame.runtime.at = span;
        return use(values.values());
    }

    Value evaluateMixed(Frame &frame) const {
        std::vector<Value> positional;
        std::vector<Keyword> keywords;
        for (const Argument &argument : arguments) {
            Value value = argument.value->evaluate(frame);
            frame.runtime.at = span;
            switch (argument.kind) {
            case ArgumentKind::Positional: positional.push_back(std::move(value)); break;
            case ArgumentKind::Keyword: keywords.push_back({argument.keyword, std::move(value)}); break;
            case ArgumentKind::KeywordSpread: spreadKeywords(value, keywords); break;
            case ArgumentKind::Spread:
                std::ranges::move(frame.runtime.language.collect(value), std::back_inserter(positional));
                break;
            }
        }
        return invoke(frame, {positional, keywords});
    }

    Value invoke(Frame &frame, Arguments all) const {
        return method.isBound()
                   ? callMethod(frame.runtime.language, method, all)
                   : callValue(all.positional.front(), {all.positional.subspan(1), all.keywords});
    }

    Value method;
    std::vector<Argument> arguments;
    bool isPositional;
    StringMethod onString;
};

} // namespace

ExprPtr call(ExprPtr callee, std::vector<Argument> arguments, Span span) {
    return std::make_unique<CallNode>(std::move(callee), Value(), std::move(arguments), span);
}

ExprPtr methodCall(ExprPtr object, Value name, std::vector<Argument> arguments, Span span) {
    return std::make_unique<CallNode>(std::move(object), std::move(name), std::move(arguments), span);
}

} // namespace stagelight::node
