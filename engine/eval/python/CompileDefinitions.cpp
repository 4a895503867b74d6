// Functions and classes.

#include "engine/eval/python/BoundNames.h"
#include "engine/eval/python/Compilation.h"

#include <algorithm>
#include <ranges>

namespace stagelight {
namespace {

const ast::StringLiteral *documentationOf(const ast::Body &body) {
    const auto *first = body.front().as<ast::ExpressionStatement>();
    return first ? first->value->as<ast::StringLiteral>() : nullptr;
}

} // namespace

ExprPtr PythonCompilation::compileFunction(const std::string &name,
                                           const std::vector<ast::Parameter> &parameters,
                                           const std::function<void(Code &)> &compileBody) {
    node::Exprs defaults;
    if (std::ranges::any_of(parameters,
                            [](const ast::Parameter &each) { return each.defaultValue != nullptr; })) {
        for (const ast::Parameter &parameter : parameters) {
            defaults.push_back(parameter.defaultValue ? compile(*parameter.defaultValue) : nullptr);
        }
    }
    Code &code = scopes.openFunction(name);
    for (const ast::Parameter &parameter : parameters) {
        scopes.addParameter(parameter.name, parameter.kind);
    }
    compileBody(code);
    scopes.closeFunction();
    return node::closure(code, std::move(defaults));
}

void PythonCompilation::declareLocals(const BoundNames &names) {
    for (const std::string &name : names.global) {
        scopes.declareGlobal(name);
    }
    for (const std::string &name : names.assigned) {
        if (!name.empty() && !names.nonlocal.contains(name) && !scopes.isDeclaredInBlock(name)) {
            scopes.declare(name);
        }
    }
}

ExprPtr PythonCompilation::compileLambda(const ast::Lambda &lambda) {
    return compileFunction("<lambda>", lambda.parameters, [&](Code &code) {
        BoundNames names;
        names.addNamedValues(*lambda.body);
        declareLocals(names);
        code.result = compile(*lambda.body);
    });
}

StmtPtr PythonCompilation::compileDefinition(const ast::FunctionDefinition &definition) {
    if (!classes.empty()) {
        module.ownMethods.insert(definition.name);
    }
    ExprPtr function = compileFunction(definition.name, definition.parameters, [&](Code &code) {
        BoundNames names;
        names.addBody(definition.body);
        declareLocals(names);
        const ast::StringLiteral *documentation = documentationOf(definition.body);
        code.documentation = documentation ? documentation->value : "";
        const auto *only = definition.body.size() == (documentation ? 2 : 1)
                               ? definition.body.back().as<ast::Return>()
                               : nullptr;
        if (only) {
            code.result = compileOrNone(only->value);
        } else {
            code.body = compile(definition.body);
        }
    });
    return define(definition.name, std::move(function), definition.decorators);
}

StmtPtr PythonCompilation::compileClass(const ast::ClassDefinition &definition, Span span) {
    node::Exprs bases;
    for (const ast::Argument &base : definition.bases) {
        bases.push_back(base.kind == ast::Argument::Kind::Positional
                            ? compile(*base.value)
                            : node::lacking("metaclasses and other class options", place(base.span)));
    }
    // Methods see `__class__`, for super(), but not the names in the class's body.
    scopes.openBlock();
    const Reference self = scopes.declare("__class__");
    scopes.openBlock(true);
    classes.push_back({.enclosing = &scopes.function()});
    StmtPtr body = compile(definition.body);
    std::vector<std::pair<Value, const Variable *>> members;
    for (const auto &[name, reference] : classes.back().members) {
        members.emplace_back(text(name), reference.variable);
    }
    classes.pop_back();
    scopes.closeBlock();
    scopes.closeBlock();
    ExprPtr made =
        node::expression([&python = python, name = definition.name, annotated = definition.annotatedNames,
                          bases = node::tuple(std::move(bases)), body = std::move(body),
                          members = std::move(members), self, keep = node::store(self), span](Frame &frame) {
            const Value parents = bases->evaluate(frame);
            node::renew(frame, *self.variable);
            body->execute(frame);
            KeyTable table;
            for (const auto &[member, variable] : members) {
                const Value &slot = frame.slots[variable->slot];
                if (const Value &value = variable->isCell ? slot.as<Cell>().value : slot; value.isBound()) {
                    table[member] = value;
                }
                node::renew(frame, *variable);
            }
            frame.runtime.at = span;
            Value type = python.makeClass(name, itemsOf(parents), std::move(table), annotated);
            keep->assign(frame, type);
            frame.runtime.adopt(type);
            return type;
        });
    return define(definition.name, std::move(made), definition.decorators);
}

StmtPtr PythonCompilation::define(const std::string &name, ExprPtr value,
                                  const ast::Expressions &decorators) {
    for (const ast::ExpressionPtr &decorator : std::views::reverse(decorators)) {
        std::vector<node::Argument> decorated;
        decorated.push_back({.value = std::move(value)});
        value = node::call(compile(*decorator), std::move(decorated), place(decorator->span));
    }
    return node::assign(storeName(name, decorators.empty()), std::move(value));
}

} // namespace stagelight
