#include "engine/eval/Attributes.h"
#include "engine/eval/python/Compilation.h"
#include "engine/eval/python/PythonCompiler.h"
#include "engine/syntax/Overloaded.h"

namespace stagelight {
namespace {

/// Calls a context manager's `__exit__`, and says whether that swallowed the exception.
bool leaveContext(Runtime &runtime, const Value &manager, const Value &exception) {
    const Value type = exception.isNone() ? exception : Value(runtime.language.typeOf(exception));
    const std::array arguments{manager, type, exception, Value::none()};
    return runtime.language.test(callMethod(runtime.language, Value::string("__exit__"), {arguments}));
}

} // namespace

std::unique_ptr<ModuleCode> compilePython(const ast::Body &program, const PythonSemantics &python,
                                          std::uint32_t spanOffset) {
    auto module = std::make_unique<ModuleCode>();
    PythonCompilation(*module, python, spanOffset).compileModule(program);
    return module;
}

void PythonCompilation::compileModule(const ast::Body &program) {
    scopes.function().body = compile(program);
    scopes.closeFunction();
}

StmtPtr PythonCompilation::compile(const ast::Body &body) {
    node::Stmts statements;
    for (const ast::Statement &statement : body) {
        const auto *bare = statement.as<ast::ExpressionStatement>();
        const bool isDocumentation =
            bare && bare->value->as<ast::StringLiteral>() && body.size() > 1 && &statement == &body.front();
        if (!isDocumentation) {
            statements.push_back(compile(statement));
            statements.back()->traced = place(statement.header);
        }
    }
    return node::block(std::move(statements));
}

StmtPtr PythonCompilation::compileIfAny(const ast::Body &body) {
    return body.empty() ? nullptr : compile(body);
}

StmtPtr PythonCompilation::compile(const ast::Statement &statement) {
    const Span span = place(statement.header);
    // Bodies are compiled in order, since that numbers their yields.
    return std::visit(
        Overloaded{
            [&](const ast::ExpressionStatement &bare) {
                const auto *yield = bare.value->as<ast::Yield>();
                return yield ? compileYield(*yield, nullptr, span)
                             : node::evaluate(compile(*bare.value), span);
            },
            [&](const ast::Assignment &assignment) { return compileAssignment(assignment); },
            [&](const ast::AugmentedAssignment &assignment) { return compileAugmented(assignment, span); },
            [&](const ast::Delete &deletion) { return compileDelete(deletion.targets); },
            [&](const ast::If &choice) {
                ExprPtr condition = compile(*choice.condition);
                StmtPtr body = compile(choice.body);
                return node::branch(std::move(condition), std::move(body), compileIfAny(choice.otherwise));
            },
            [&](const ast::While &loop) {
                ExprPtr condition = compile(*loop.condition);
                StmtPtr body = compile(loop.body);
                return node::whileLoop(std::move(condition), std::move(body), compileIfAny(loop.otherwise));
            },
            [&](const ast::For &loop) {
                TargetPtr target = compileTarget(*loop.target);
                StmtPtr body = compile(loop.body);
                return node::forLoop(std::move(target), compile(*loop.iterable), place(loop.iterable->span),
                                     scopes.temporary().index, std::move(body), compileIfAny(loop.otherwise));
            },
            [&](const ast::FunctionDefinition &definition) { return compileDefinition(definition); },
            [&](const ast::ClassDefinition &definition) { return compileClass(definition, span); },
            [&](const ast::Return &exit) { return node::jump(Flow::Return, compileOrNone(exit.value)); },
            [&](const ast::Raise &raise) {
                return node::raise(raise.exception ? compile(*raise.exception) : nullptr, span);
            },
            [&](const ast::Try &attempt) { return compileTry(attempt, span); },
            [&](const ast::With &with) { return compileWith(with.items, with.body); },
            [&](const ast::Import &import) { return compileImport(import); },
            [&](const ast::Assert &assertion) {
                std::vector<node::Argument> message;
                if (assertion.message) {
                    message.push_back({.value = compile(*assertion.message)});
                }
                ExprPtr error =
                    node::call(node::constant(python.builtin("AssertionError")), std::move(message), span);
                return node::branch(compile(*assertion.condition), node::block({}),
                                    node::raise(std::move(error), span));
            },
            [&](const ast::Break &) { return node::jump(Flow::Break); },
            [&](const ast::Continue &) { return node::jump(Flow::Continue); },
            [&](const ast::Pass &) { return node::block({}); },
            [&](const ast::ScopeDeclaration &) { return node::block({}); },
            [&](const ast::Unsupported &missing) {
                return node::evaluate(node::lacking(missing.feature, span));
            },
            [&](const auto &) { return node::evaluate(node::lacking("this kind of statement here", span)); },
        },
        statement.node);
}

StmtPtr PythonCompilation::compileYield(const ast::Yield &yield, TargetPtr sent, Span span) {
    const int number = scopes.nextYield();
    if (!yield.delegates) {
        return node::yield(number, compileOrNone(yield.value), std::move(sent));
    }
    if (sent) {
        return node::evaluate(node::lacking("the result of yield from", span));
    }
    const Reference item = scopes.temporary();
    return node::forLoop(node::store(item), compile(*yield.value), span, scopes.temporary().index,
                         node::yield(number, node::load(item, span), nullptr), nullptr);
}

StmtPtr PythonCompilation::compileTry(const ast::Try &attempt, Span span) {
    StmtPtr whole = compile(attempt.body);
    const Reference exception = scopes.temporary();
    std::vector<node::Handler> handlers;
    for (const ast::Try::Handler &handler : attempt.handlers) {
        ExprPtr test;
        if (handler.type) {
            test = node::expression([&python = python, type = compile(*handler.type), slot = exception.index,
                                     header = place(handler.header)](Frame &frame) {
                const Value handled = type->evaluate(frame);
                frame.runtime.at = header;
                return Value::boolean(python.catches(handled, frame.slots[slot]));
            });
        }
        node::Stmts body;
        if (!handler.name.empty()) {
            body.push_back(node::assign(storeName(handler.name), node::load(exception, span)));
        }
        body.push_back(compile(handler.body));
        handlers.push_back({std::move(test), node::block(std::move(body))});
    }
    if (!handlers.empty()) {
        whole = node::tryCatch(std::move(whole), exception.index, std::move(handlers),
                               compileIfAny(attempt.otherwise));
    }
    if (attempt.finally.empty()) {
        return whole;
    }
    StmtPtr cleanup = compile(attempt.finally);
    if (cleanup->lastYield > 0) {
        return node::evaluate(node::lacking("yield inside finally", span));
    }
    return node::tryFinally(std::move(whole), std::move(cleanup));
}

StmtPtr PythonCompilation::compileWith(std::span<const ast::With::Item> items, const ast::Body &body) {
    if (items.empty()) {
        return compile(body);
    }
    const Span span = place(items.front().context->span);
    const Reference manager = scopes.temporary();
    const int exception = scopes.temporary().index;
    node::Stmts steps;
    steps.push_back(node::assign(node::store(manager), compile(*items.front().context)));
    ExprPtr entered = node::methodCall(node::load(manager, span), text("__enter__"), {}, span);
    steps.push_back(items.front().target
                        ? node::assign(compileTarget(*items.front().target), std::move(entered))
                        : node::evaluate(std::move(entered)));
    // Whichever of the handler and the cleanup comes first takes the manager, so it is left only once.
    std::vector<node::Handler> handlers;
    handlers.push_back({node::expression([slot = manager.index, exception, span](Frame &frame) {
                            frame.runtime.at = span;
                            const Value taken = std::move(frame.slots[slot]);
                            return Value::boolean(leaveContext(frame.runtime, taken, frame.slots[exception]));
                        }),
                        node::block({})});
    StmtPtr guarded =
        node::tryCatch(compileWith(items.subspan(1), body), exception, std::move(handlers), nullptr);
    steps.push_back(
        node::tryFinally(std::move(guarded), node::statement([slot = manager.index, span](Frame &frame) {
                             if (const Value taken = std::move(frame.slots[slot]); taken.isBound()) {
                                 frame.runtime.at = span;
                                 leaveContext(frame.runtime, taken, Value::none());
                             }
                             return Flow::Next;
                         })));
    return node::block(std::move(steps));
}

} // namespace stagelight
