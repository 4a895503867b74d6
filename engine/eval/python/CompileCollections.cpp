// Displays and comprehensions.

#include "engine/eval/python/BoundNames.h"
#include "engine/eval/python/Compilation.h"
#include "engine/value/Dict.h"

#include <algorithm>

namespace stagelight {

ExprPtr PythonCompilation::compileCollection(const ast::Collection &collection, Span span) {
    using CollectionKind = ast::Collection::Kind;
    node::Exprs items;
    std::vector<bool> spread;
    for (const ast::ExpressionPtr &item : collection.items) {
        const auto *starred = item->as<ast::Starred>();
        items.push_back(compile(starred ? *starred->value : *item));
        spread.push_back(starred != nullptr);
    }
    if (collection.kind == CollectionKind::Tuple && std::ranges::count(spread, true) == 0) {
        return node::tuple(std::move(items));
    }
    const bool isConstant =
        std::ranges::all_of(items, [](const ExprPtr &item) { return item->constant.isBound(); });
    return node::expression([&python = python, kind = collection.kind, items = std::move(items),
                             spread = std::move(spread), isConstant, span](Frame &frame) {
        std::vector<Value> values;
        values.reserve(items.size());
        for (std::size_t index = 0; index < items.size(); ++index) {
            Value value = items[index]->evaluate(frame);
            frame.runtime.at = span;
            if (spread[index]) {
                std::ranges::move(python.collect(value), std::back_inserter(values));
            } else {
                values.push_back(std::move(value));
            }
        }
        if (kind == CollectionKind::Set) {
            return python.makeSet(std::move(values), isConstant);
        }
        return kind == CollectionKind::List ? makeList(std::move(values)) : Tuple::of(values);
    });
}

ExprPtr PythonCompilation::compileDictionary(const ast::Dictionary &dictionary, Span span) {
    std::vector<std::pair<ExprPtr, ExprPtr>> entries;
    entries.reserve(dictionary.entries.size());
    for (const ast::Dictionary::Entry &entry : dictionary.entries) {
        entries.emplace_back(entry.key ? compile(*entry.key) : nullptr, compile(*entry.value));
    }
    return node::expression([entries = std::move(entries), span](Frame &frame) -> Value {
        Ref<Dict> dict = make<Dict>();
        for (const auto &[keyNode, valueNode] : entries) {
            const Value key = keyNode ? keyNode->evaluate(frame) : Value();
            Value value = valueNode->evaluate(frame);
            frame.runtime.at = span;
            if (keyNode) {
                dict->table()[key] = std::move(value);
                continue;
            }
            if (!value.is(Kind::Dict)) {
                fail("TypeError",
                     "'" + frame.runtime.language.typeOf(value).name() + "' object is not a mapping");
            }
            for (const KeyTable::Entry &entry : value.as<Dict>().table()) {
                dict->table()[entry.key] = entry.value;
            }
        }
        return dict;
    });
}

ExprPtr PythonCompilation::compileComprehension(const ast::Comprehension &comprehension, Span span) {
    using ComprehensionKind = ast::Comprehension::Kind;
    if (comprehension.kind == ComprehensionKind::Generator) {
        return compileGeneratorExpression(comprehension);
    }
    ExprPtr iterable = compile(*comprehension.clauses.front().iterable);
    const int result = scopes.temporary().index;
    const Code &code = scopes.function();
    scopes.openBlock();
    const std::size_t firstOwn = code.variables.size();
    StmtPtr loops = compileClauses(comprehension.clauses, std::move(iterable), [&] {
        return node::statement([key = comprehension.key ? compile(*comprehension.key) : nullptr,
                                element = compile(*comprehension.element), result, span](Frame &frame) {
            const Value keyValue = key ? key->evaluate(frame) : Value();
            Value value = element->evaluate(frame);
            frame.runtime.at = span;
            if (key) {
                frame.slots[result].as<Dict>().table()[keyValue] = std::move(value);
            } else {
                frame.slots[result].as<List>().items().push_back(std::move(value));
            }
            return Flow::Next;
        });
    });
    scopes.closeBlock();
    return node::expression([&python = python, &code, kind = comprehension.kind, loops = std::move(loops),
                             result, firstOwn, endOwn = code.variables.size()](Frame &frame) {
        for (std::size_t slot = firstOwn; slot < endOwn; ++slot) {
            node::renew(frame, code.variables[slot]);
        }
        frame.slots[result] = kind == ComprehensionKind::Dictionary ? Value(make<Dict>()) : makeList();
        loops->execute(frame);
        Value made = std::move(frame.slots[result]);
        return kind == ComprehensionKind::Set ? python.makeSet(std::move(made.as<List>().items()), false)
                                              : made;
    });
}

ExprPtr PythonCompilation::compileGeneratorExpression(const ast::Comprehension &comprehension) {
    // Only the first iterable is evaluated at once; the rest is a generator function of it.
    const ast::Expression &source = *comprehension.clauses.front().iterable;
    const Span span = place(source.span);
    std::vector<node::Argument> arguments;
    arguments.push_back({.value = node::expression([iterable = compile(source), span](Frame &frame) -> Value {
                             const Value items = iterable->evaluate(frame);
                             frame.runtime.at = span;
                             return frame.runtime.language.iterate(items);
                         })});
    Code &code = scopes.openFunction("<genexpr>");
    scopes.addParameter(".0");
    code.body = compileClauses(comprehension.clauses, node::load(scopes.resolve(".0"), span), [&] {
        return node::yield(scopes.nextYield(), compile(*comprehension.element), nullptr);
    });
    scopes.closeFunction();
    return node::call(node::closure(code), std::move(arguments), span);
}

StmtPtr PythonCompilation::compileClauses(std::span<const ast::Comprehension::Clause> clauses,
                                          ExprPtr iterable, const std::function<StmtPtr()> &innermost) {
    const ast::Comprehension::Clause &clause = clauses.front();
    BoundNames names;
    names.addTarget(*clause.target);
    for (const std::string &name : names.assigned) {
        if (!scopes.isDeclaredInBlock(name)) {
            scopes.declare(name);
        }
    }
    TargetPtr target = compileTarget(*clause.target);
    node::Exprs conditions;
    for (const ast::ExpressionPtr &condition : clause.conditions) {
        conditions.push_back(compile(*condition));
    }
    StmtPtr body = clauses.size() == 1
                       ? innermost()
                       : compileClauses(clauses.subspan(1), compile(*clauses[1].iterable), innermost);
    for (; !conditions.empty(); conditions.pop_back()) {
        body = node::branch(std::move(conditions.back()), std::move(body), nullptr);
    }
    return node::forLoop(std::move(target), std::move(iterable), place(clause.iterable->span),
                         scopes.temporary().index, std::move(body), nullptr);
}

} // namespace stagelight
