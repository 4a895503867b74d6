// Blocks and control flow. Whatever can hold statements is compiled as one, with a Sink for its value.

#include "engine/eval/ValueBuffer.h"
#include "engine/eval/scala/Compilation.h"
#include "engine/eval/scala/Conversions.h"
#include "engine/syntax/Overloaded.h"

namespace stagelight::scalac {

StmtPtr Compilation::keepUnit() {
    return node::jump(Flow::Next, node::constant(Value::unit()));
}

StmtPtr Compilation::compileInto(const ast::Expression &expression, const Sink &sink, Span reported) {
    if (const auto *block = expression.as<ast::Block>()) {
        const ast::Expression &only = withoutBraces(expression);
        return sink.keeps && &only != &expression ? compileInto(only, sink) : compileBlock(block->body, sink);
    }
    if (const auto *choice = expression.as<ast::Conditional>()) {
        return compileIf(*choice, sink);
    }
    if (const auto *match = expression.as<ast::Match>()) {
        return compileMatch(*match, compile(*match->subject), sink, -1, match->subject->span);
    }
    if (const auto *attempt = expression.as<ast::TryExpression>()) {
        Sink inner = sink;
        inner.isTail = false;
        StmtPtr body = compileInto(*attempt->attempt, inner);
        node::Cases handlers = compileCases(attempt->cases, inner);
        return node::attempt(std::move(body), std::move(handlers),
                             attempt->cleanup ? compileInto(*attempt->cleanup, sink.discarding()) : nullptr);
    }
    StmtPtr jump = sink.isTail ? compileTailCall(expression) : nullptr;
    return jump ? std::move(jump) : compileLeaf(expression, sink, reported);
}

StmtPtr Compilation::compileLeaf(const ast::Expression &expression, const Sink &sink, Span reported) {
    if (!sink.keeps) {
        return node::evaluate(compile(expression), reported);
    }
    const Value widest = sink.widened ? castNumber(Value::int32(0), *sink.widened) : Value();
    return node::statement([value = compileAs(expression, sink.expected), widest, reported](Frame &frame) {
        frame.result = widenedLike(widest, value->evaluate(frame));
        if (frame.runtime.onValue && !reported.empty()) {
            frame.runtime.onValue(reported, frame.result);
        }
        return Flow::Next;
    });
}

StmtPtr Compilation::compileBlock(Statements body, const Sink &sink) {
    const Entered inner(*this);
    Hoisted hoisted;
    declare(body, nullptr, hoisted);
    node::Stmts statements = compileStatements(body, sink, hoisted);
    if (!hoisted.symbols.empty()) {
        statements.insert(statements.begin(), finish(std::move(hoisted)));
    }
    if (sink.keeps && (body.empty() || !body.back().as<ast::ExpressionStatement>())) {
        statements.push_back(keepUnit());
    }
    return node::block(std::move(statements));
}

node::Stmts Compilation::compileStatements(Statements body, const Sink &sink, Hoisted &hoisted) {
    node::Stmts statements;
    for (const ast::Statement &statement : body) {
        StmtPtr compiled =
            compileStatement(statement, &statement == &body.back() ? sink : sink.discarding(), hoisted);
        statements.push_back(compiled ? std::move(compiled) : node::block({}));
        statements.back()->traced = statement.as<ast::Pass>() ? Span{} : statement.header;
    }
    return statements;
}

StmtPtr Compilation::compileStatement(const ast::Statement &statement, const Sink &sink, Hoisted &hoisted) {
    const Span span = statement.header;
    return std::visit(
        Overloaded{
            [&](const ast::ExpressionStatement &bare) { return compileInto(*bare.value, sink, span); },
            [&](const ast::Assignment &assignment) {
                return assignment.declaration == ast::Declaration::None
                           ? compileAssignment(assignment, span)
                           : compileValue(statement, nullptr, hoisted);
            },
            [&](const ast::While &loop) { return compileWhile(loop, sink); },
            [&](const ast::Return &exit) { return compileReturn(exit, sink, span); },
            [&](const ast::Raise &raise) { return node::raise(compile(*raise.exception), span); },
            [&](const ast::Import &import) { return compileImport(import, span); },
            [&](const ast::FunctionDefinition &) {
                hoistDef(statement, hoisted);
                return StmtPtr();
            },
            [&](const ast::ClassDefinition &) {
                compileClass(statement, hoisted);
                return StmtPtr();
            },
            [&](const auto &) { return StmtPtr(); },
        },
        statement.node);
}

Compilation::Sink Compilation::withCommonNumber(Sink sink, std::span<const ast::Expression *const> branches) {
    if (sink.keeps && sink.expected.name.empty() && !sink.widened) {
        sink.widened = numericKind(commonNumber(branches).name);
    }
    return sink;
}

StmtPtr Compilation::compileIf(const ast::Conditional &choice, const Sink &sink) {
    ExprPtr condition =
        node::expression([value = compile(*choice.condition), span = choice.condition->span](Frame &frame) {
            Value truth = value->evaluate(frame);
            frame.runtime.at = span;
            return truth;
        });
    if (!choice.whenFalse) {
        StmtPtr body = compileInto(*choice.whenTrue, sink);
        return node::branch(std::move(condition), std::move(body), sink.keeps ? keepUnit() : nullptr);
    }
    const Sink inner = withCommonNumber(
        sink, std::array<const ast::Expression *, 2>{choice.whenTrue.get(), choice.whenFalse.get()});
    StmtPtr body = compileInto(*choice.whenTrue, inner);
    return node::branch(std::move(condition), std::move(body), compileInto(*choice.whenFalse, inner));
}

StmtPtr Compilation::compileWhile(const ast::While &loop, const Sink &sink) {
    const std::size_t first = scopes.function().variables.size();
    ExprPtr condition = compile(*loop.condition);
    StmtPtr body = compileBlock(loop.body, sink.discarding());
    return node::statement([condition = std::move(condition), body = std::move(body),
                            testsAfter = loop.testsAfter, first,
                            end = scopes.function().variables.size()](Frame &frame) {
        for (bool skipsTest = testsAfter;
             skipsTest || frame.runtime.language.test(condition->evaluate(frame)); skipsTest = false) {
            frame.runtime.step();
            if (const Flow flow = body->execute(frame); flow != Flow::Next) {
                return flow;
            }
            node::renewCells(frame, first, end);
        }
        return Flow::Next;
    });
}

StmtPtr Compilation::compileReturn(const ast::Return &exit, const Sink &sink, Span span) {
    if (defs.empty()) {
        reject(span, "return outside method definition",
               "The last expression of a function is its result, without return.");
        return nullptr;
    }
    ExprPtr value = exit.value ? compileAs(*exit.value, expand(defs.back().definition->resultType))
                               : node::constant(Value::unit());
    if (sink.flows) {
        return node::jump(Flow::Return, std::move(value));
    }
    defs.back().returnsFromAfar = true;
    const Reference token = scopes.resolve(defs.back().tokenKey);
    scopes.noteStore(token, false);
    return node::returnFromAfar(node::load(token, span), std::move(value), span);
}

StmtPtr Compilation::compileTailCall(const ast::Expression &expression) {
    const CallChain chain(expression);
    const Symbol *def = defs.back().symbol;
    if (!def || def->overloads.size() != 1 || !chain.head->as<ast::Name>() ||
        scope->findTerm(chain.name()) != def) {
        return nullptr;
    }
    const std::vector<ast::Parameter> &parameters = def->overloads[0]->parameters;
    std::vector<const ast::Argument *> arguments;
    for (const ast::Call *call : chain.calls) {
        for (const ast::Argument &argument : call->arguments) {
            arguments.push_back(&argument);
        }
    }
    const auto linesUp = [](const ast::Argument *argument, const ast::Parameter &parameter) {
        return argument->kind == ast::Argument::Kind::Positional &&
               parameter.kind == ast::Parameter::Kind::Ordinary && !parameter.isByName;
    };
    if (!std::ranges::equal(arguments, parameters, linesUp)) {
        return nullptr;
    }
    node::Exprs values;
    for (const ast::Argument *argument : arguments) {
        values.push_back(
            compileArgument(*argument->value, chain.name(), expand(parameters[values.size()].type)));
    }
    const std::size_t token = scopes.resolve(defs.back().tokenKey).index;
    return node::statement([values = std::move(values), token](Frame &frame) {
        ValueBuffer next(values.size());
        for (std::size_t index = 0; index < values.size(); ++index) {
            next[index] = values[index]->evaluate(frame);
        }
        node::renewCells(frame, 0, token);
        node::renewCells(frame, token + 1, SIZE_MAX);
        for (std::size_t index = 0; index < values.size(); ++index) {
            Value &slot = frame.slots[index];
            (frame.function.code.variables[index].isCell ? slot.as<Cell>().value : slot) =
                std::move(next[index]);
        }
        return Flow::Continue;
    });
}

} // namespace stagelight::scalac
