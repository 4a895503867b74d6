#include "engine/eval/Attributes.h"
#include "engine/eval/python/Compilation.h"

namespace stagelight {
namespace {

/// Whether the expression is sure to give an object that nothing else refers to.
bool makesNewObject(const ast::Expression &expression) {
    if (const auto *call = expression.as<ast::Call>()) {
        static const std::set<std::string_view> makers{"list",        "dict",    "set",   "sorted",
                                                       "defaultdict", "Counter", "split", "findall"};
        const auto *function = call->callee->as<ast::Name>();
        const auto *method = call->callee->as<ast::Attribute>();
        return (function || method) && makers.contains(function ? function->name : method->name);
    }
    return expression.as<ast::Collection>() || expression.as<ast::Dictionary>() ||
           expression.as<ast::Comprehension>() || expression.as<ast::Lambda>();
}

} // namespace

TargetPtr PythonCompilation::storeName(const std::string &name, bool isFresh) {
    if (!classes.empty() && classes.back().enclosing == &scopes.function() &&
        !scopes.isDeclaredInBlock(name)) {
        classes.back().members.emplace_back(name, scopes.declare(name));
    }
    const Reference reference = scopes.resolve(name);
    scopes.noteStore(reference, isFresh);
    return node::store(reference);
}

void PythonCompilation::noteChanged(const ast::Expression &object) {
    const auto *name = object.as<ast::Name>();
    scopes.noteReliance(name ? std::optional(scopes.resolve(name->name)) : std::nullopt);
}

TargetPtr PythonCompilation::compileTarget(const ast::Expression &target, bool isFresh) {
    const Span span = place(target.span);
    if (const auto *name = target.as<ast::Name>()) {
        return storeName(name->name, isFresh);
    }
    if (const auto *attribute = target.as<ast::Attribute>()) {
        noteChanged(*attribute->object);
        return node::target([&python = python, object = compile(*attribute->object),
                             name = text(attribute->name), span](Frame &frame, const Value &value) {
            const Value owner = object->evaluate(frame);
            frame.runtime.at = span;
            python.setAttribute(owner, name, value);
        });
    }
    if (const auto *subscript = target.as<ast::Subscript>()) {
        noteChanged(*subscript->object);
        return node::target([&python = python, object = compile(*subscript->object),
                             index = compile(*subscript->index), span](Frame &frame, Value value) {
            const Value owner = object->evaluate(frame);
            const Value key = index->evaluate(frame);
            frame.runtime.at = span;
            if (value.isBound()) {
                python.setItem(owner, key, std::move(value));
            } else {
                python.deleteItem(owner, key);
            }
        });
    }
    std::vector<TargetPtr> parts;
    std::optional<std::size_t> rest;
    for (const ast::ExpressionPtr &item : std::get<ast::Collection>(target.node).items) {
        const auto *starred = item->as<ast::Starred>();
        rest = starred ? parts.size() : rest;
        parts.push_back(compileTarget(starred ? *starred->value : *item));
    }
    return node::unpack(std::move(parts), rest, span);
}

StmtPtr PythonCompilation::compileAssignment(const ast::Assignment &assignment) {
    const auto *yield = assignment.value->as<ast::Yield>();
    ExprPtr value = yield ? nullptr : compile(*assignment.value);
    std::vector<TargetPtr> targets;
    for (const ast::ExpressionPtr &target : assignment.targets) {
        targets.push_back(compileTarget(*target, makesNewObject(*assignment.value)));
    }
    TargetPtr target = targets.size() == 1
                           ? std::move(targets.front())
                           : node::target([targets = std::move(targets)](Frame &frame, const Value &shared) {
                                 for (const TargetPtr &each : targets) {
                                     each->assign(frame, shared);
                                 }
                             });
    return yield ? compileYield(*yield, std::move(target), place(assignment.value->span))
                 : node::assign(std::move(target), std::move(value));
}

StmtPtr PythonCompilation::compileAugmented(const ast::AugmentedAssignment &assignment, Span span) {
    const Primitive update = python.augmented(assignment.op);
    ExprPtr value = compile(*assignment.value);
    if (const auto *name = assignment.target->as<ast::Name>()) {
        ExprPtr result = node::binary(update, compile(*assignment.target), std::move(value), span);
        return node::assign(storeName(name->name, true), std::move(result));
    }
    // The object and the index are evaluated once, though they are both read and written.
    const auto *subscript = assignment.target->as<ast::Subscript>();
    const auto *attribute = assignment.target->as<ast::Attribute>();
    const ast::Expression &object = subscript ? *subscript->object : *attribute->object;
    noteChanged(object);
    return node::statement([&python = python, update, read = python.subscript(),
                            isItem = subscript != nullptr, object = compile(object), value = std::move(value),
                            span,
                            index = subscript ? compile(*subscript->index)
                                              : node::constant(text(attribute->name))](Frame &frame) {
        const Value owner = object->evaluate(frame);
        const Value key = index->evaluate(frame);
        frame.runtime.at = span;
        const Value old = isItem ? read.scalar(owner, key) : getAttribute(python, owner, key);
        const Value operand = value->evaluate(frame);
        frame.runtime.at = span;
        if (isItem) {
            python.setItem(owner, key, update.scalar(old, operand));
        } else {
            python.setAttribute(owner, key, update.scalar(old, operand));
        }
        return Flow::Next;
    });
}

StmtPtr PythonCompilation::compileDelete(const ast::Expressions &targets) {
    node::Stmts deletions;
    for (const ast::ExpressionPtr &target : targets) {
        if (const auto *several = target->as<ast::Collection>()) {
            deletions.push_back(compileDelete(several->items));
            continue;
        }
        if (target->as<ast::Name>()) {
            deletions.push_back(node::evaluate(compile(*target))); // Fails if it has no value.
        }
        deletions.push_back(node::assign(compileTarget(*target, true), node::constant({})));
    }
    return node::block(std::move(deletions));
}

} // namespace stagelight
