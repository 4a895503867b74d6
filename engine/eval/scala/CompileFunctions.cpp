// Defs, function literals, and the functions that a `for` stands for.

#include "engine/eval/scala/Compilation.h"
#include "engine/eval/scala/Conversions.h"
#include "engine/eval/scala/Delayed.h"
#include "engine/eval/scala/Invocation.h"

namespace stagelight::scalac {

ExprPtr Compilation::compileFunction(const FunctionHeader &header,
                                     const std::function<ExprPtr()> &compileBody) {
    const Entered inner(*this);
    Code &code = scopes.openFunction(header.name);
    auto signature = std::make_unique<ScalaSignature>(header.form, header.name);
    signature->lists = header.lists;
    if (header.self) {
        signature->addSelf();
        scopes.addParameter(header.self->key);
    }
    std::vector<Symbol *> parameters;
    for (const ast::Parameter &parameter : header.parameters) {
        const bool isExpected =
            parameter.type.name.empty() && header.expectedTypes.size() > parameters.size();
        ast::TypeName type = isExpected ? header.expectedTypes[parameters.size()] : expand(parameter.type);
        signature->add(parameter, type.simpleName());
        Symbol &symbol = *parameters.emplace_back(
            &newSymbol(parameter.isByName ? Symbol::Kind::Delayed : Symbol::Kind::Val, parameter.name));
        symbol.type = parameter.kind == ast::Parameter::Kind::Rest ? ast::TypeName{"Seq", {std::move(type)}}
                                                                   : std::move(type);
        scopes.addParameter(symbol.key);
    }
    code.signature = std::move(signature);
    node::Stmts prologue;
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        addParameter(header.parameters[index], *parameters[index], prologue);
    }
    code.result = compileBody();
    if (!prologue.empty()) {
        code.result =
            node::expression([prologue = std::move(prologue), body = std::move(code.result)](Frame &frame) {
                for (const StmtPtr &step : prologue) {
                    step->execute(frame);
                }
                return body->evaluate(frame);
            });
    }
    scopes.closeFunction();
    return node::closure(code);
}

void Compilation::addParameter(const ast::Parameter &parameter, Symbol &symbol, node::Stmts &prologue) {
    const Reference place = reference(symbol);
    if (parameter.defaultValue) {
        prologue.push_back(
            node::statement([place, fallback = compile(*parameter.defaultValue, symbol.type)](Frame &frame) {
                if (!node::placeOf(frame, place).isBound()) {
                    Value value = fallback->evaluate(frame);
                    node::placeOf(frame, place) = std::move(value);
                }
                return Flow::Next;
            }));
    }
    const bool isRepeated = parameter.kind == ast::Parameter::Kind::Rest;
    const std::optional<Kind> kind =
        numericKind((isRepeated ? symbol.type.arguments[0] : symbol.type).simpleName());
    // Hardly anything widens to Int, and without a prologue `(a: Int, b: Int) => a + b` is a plain fold.
    if (kind && numericRank(*kind) > numericRank(Kind::Int32) && !parameter.isByName) {
        prologue.push_back(node::statement([place, kind = *kind, isRepeated](Frame &frame) {
            Value &argument = node::placeOf(frame, place);
            for (Value &value :
                 isRepeated ? std::span(argument.as<List>().items()) : std::span(&argument, 1)) {
                if (!value.is(kind)) {
                    value = convertDeclared(value, kind);
                }
            }
            return Flow::Next;
        }));
    }
    scope->terms[parameter.name] = &symbol;
    if (parameter.isImplicit) {
        scope->implicits.push_back(&symbol);
    }
}

ExprPtr Compilation::compileLambda(const ast::Lambda &lambda, const ast::TypeName &expected,
                                   bool mayBePartial) {
    const bool isTyped = expected.name.starts_with("Function") && !expected.arguments.empty();
    const ast::TypeName result = isTyped ? expected.arguments.back() : ast::TypeName{};
    const auto *match = lambda.body->as<ast::Match>();
    if (!match || match->subject) {
        FunctionHeader header{.parameters = lambda.parameters};
        if (isTyped) {
            header.expectedTypes = std::span(expected.arguments).first(expected.arguments.size() - 1);
        }
        return compileFunction(header, [&] { return compileAs(*lambda.body, result); });
    }
    const ast::Case &first = match->cases.front();
    const bool isTotal =
        !mayBePartial && match->cases.size() == 1 && !first.guard && onlyNamesParts(*first.pattern);
    return compileCaseFunction(
        isTotal ? ScalaSignature::Form::TotalCases : ScalaSignature::Form::PartialCases,
        [&](Symbol &subject) {
            if (isTotal) {
                defineParts(*first.pattern, subject, {});
                return compileAs(*first.body, result);
            }
            const int query = scopes.temporary().index;
            const Span span = lambda.body->span;
            return node::valueOf(
                compileMatch(*match, load(subject, span), {.keeps = true, .expected = result}, query, span));
        });
}

ExprPtr Compilation::compileCaseFunction(ScalaSignature::Form form,
                                         const std::function<ExprPtr(Symbol &)> &compileBody) {
    const ast::Parameter subject{.name = "<subject>"};
    return compileFunction({.form = form, .parameters = {&subject, 1}},
                           [&] { return compileBody(*scope->findTerm(subject.name)); });
}

ExprPtr Compilation::delay(const ast::Expression &expression, const ast::TypeName &type, bool once) {
    return node::expression([function = compileFunction({}, [&] { return compileAs(expression, type); }),
                             once](Frame &frame) -> Value {
        return make<Delayed>(function->evaluate(frame),
                             once ? Delayed::Evaluation::Once : Delayed::Evaluation::EachTime);
    });
}

ExprPtr Compilation::compileDef(const ast::FunctionDefinition &definition, const Symbol *symbol,
                                const Symbol *self) {
    const FunctionHeader header{ScalaSignature::Form::Def, definition.name, definition.parameters,
                                definition.parameterLists, self};
    return compileFunction(header, [&] {
        defs.push_back(
            {&scopes.function(), &definition, symbol, newVariable(Symbol::Kind::Val, "return").key});
        ExprPtr body = compileDefBody(definition);
        if (defs.back().returnsFromAfar) {
            body = node::catchReturn(node::store(scopes.resolve(defs.back().tokenKey)), std::move(body));
        }
        defs.pop_back();
        return body;
    });
}

ExprPtr Compilation::compileDefBody(const ast::FunctionDefinition &definition) {
    const ast::TypeName type = expand(definition.resultType);
    const bool isUnit = type.name == "Unit";
    const Sink sink{.keeps = !isUnit, .flows = true, .isTail = true, .expected = type};
    const auto *only = definition.body.size() == 1 && !isUnit
                           ? definition.body.front().as<ast::ExpressionStatement>()
                           : nullptr;
    if (only && (only->value->as<ast::Collection>() || only->value->as<ast::Binary>())) {
        return compileAs(*only->value, type); // These may run on batches.
    }
    StmtPtr body = only ? compileInto(*only->value, sink) : compileBlock(definition.body, sink);
    return node::expression([body = std::move(body), isUnit](Frame &frame) {
        while (body->execute(frame) == Flow::Continue) {
            frame.runtime.step();
        }
        return isUnit ? Value::unit() : std::move(frame.result);
    });
}

void Compilation::hoistDef(const ast::Statement &statement, Hoisted &hoisted) {
    const auto &definition = *statement.as<ast::FunctionDefinition>();
    if (definition.isAbstract) {
        reject(statement.span, "only a class or a trait can declare a method without defining it",
               "Give it a body after =.");
    }
    Symbol &symbol = *(scope->terms[definition.name] = declared.at(&statement));
    hoisted.functions.push_back(node::statement(
        [place = scopes.resolve(symbol.key), isFirst = symbol.overloads.front() == &definition,
         function = compileDef(definition, &symbol, nullptr)](Frame &frame) {
            Value made = function->evaluate(frame);
            Value &variable = node::placeOf(frame, place);
            variable = isFirst ? std::move(made) : withOverload(variable, std::move(made));
            return Flow::Next;
        }));
    symbol.isComplete = symbol.overloads.back() == &definition;
}

// Each generator becomes one function, which also holds the guards and definitions after it. For an item that
// they turn away it gives nothing, which is what `collect` and `flatMap` take for "leave it out".
ExprPtr Compilation::compileFor(const ast::ForExpression &loop, std::size_t clause) {
    const ast::Expression &source = *loop.clauses[clause].iterable;
    ExprPtr items = compile(source);
    bool filters = false;
    ExprPtr function = compileCaseFunction(ScalaSignature::Form::Lambda, [&](Symbol &item) {
        return compileClauses(loop, clause, item, filters);
    });
    const bool isLast = std::ranges::all_of(std::span(loop.clauses).subspan(clause + 1),
                                            &ast::Comprehension::Clause::isDefinition);
    const char *method = !loop.yields ? "foreach" : !isLast ? "flatMap" : filters ? "collect" : "map";
    return callMember(std::move(items), method, std::move(function),
                      {loop.clauses[clause].target->span.begin, source.outerSpan.end});
}

ExprPtr Compilation::compileClauses(const ast::ForExpression &loop, std::size_t clause, Symbol &item,
                                    bool &filters) {
    node::Exprs tests;
    std::size_t next = clause;
    do {
        const ast::Comprehension::Clause &current = loop.clauses[next];
        if (next == clause && onlyNamesParts(*current.target)) {
            defineParts(*current.target, item, {});
        } else {
            filters |= !onlyNamesParts(*current.target);
            ExprPtr value = next == clause ? load(item, current.target->span) : compile(*current.iterable);
            tests.push_back(node::expression(
                [value = std::move(value), pattern = compilePattern(*current.target)](Frame &frame) {
                    return Value::boolean(pattern->matches(frame, value->evaluate(frame)));
                }));
        }
        for (const ast::ExpressionPtr &condition : current.conditions) {
            filters = true;
            tests.push_back(compile(*condition));
        }
        ++next;
    } while (next < loop.clauses.size() && loop.clauses[next].isDefinition);
    const bool isLast = next == loop.clauses.size();
    ExprPtr body;
    if (!isLast) {
        body = compileFor(loop, next);
    } else if (loop.yields) {
        body = compile(*loop.body);
    } else {
        body = node::expression([statement = compileInto(*loop.body, {})](Frame &frame) {
            statement->execute(frame);
            return Value::unit();
        });
    }
    if (tests.empty()) {
        return body;
    }
    const Value nothing = !loop.yields ? Value::unit() : isLast ? Value() : scala.builtin("None");
    return node::expression([tests = std::move(tests), body = std::move(body), nothing](Frame &frame) {
        const bool passes = std::ranges::all_of(
            tests, [&](const ExprPtr &test) { return frame.runtime.language.test(test->evaluate(frame)); });
        return passes ? body->evaluate(frame) : nothing;
    });
}

} // namespace stagelight::scalac
