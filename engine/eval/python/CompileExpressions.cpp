#include "engine/eval/python/Compilation.h"
#include "engine/syntax/Overloaded.h"

namespace stagelight {

ExprPtr PythonCompilation::compile(const ast::Expression &expression) {
    const Span span = place(expression.span);
    const auto literal = [&](Value value) { return node::constant(module.share(std::move(value))); };
    return std::visit(
        Overloaded{
            [&](const ast::Name &name) { return node::load(scopes.resolve(name.name), span); },
            [&](const ast::NoneLiteral &) { return literal(Value::none()); },
            [&](const ast::EllipsisLiteral &) { return node::load(scopes.resolve("Ellipsis"), span); },
            [&](const ast::BoolLiteral &truth) { return literal(Value::boolean(truth.value)); },
            [&](const ast::IntLiteral &number) {
                return literal(python.makeInteger(number.digits, number.base));
            },
            [&](const ast::FloatLiteral &number) { return literal(Value::real(number.value)); },
            [&](const ast::StringLiteral &string) { return literal(Value::string(string.value)); },
            [&](const ast::BytesLiteral &bytes) { return literal(python.makeBytes(bytes.value)); },
            [&](const ast::Interpolation &interpolation) { return compileText(interpolation.parts); },
            [&](const ast::FormattedValue &field) { return compileField(field, span); },
            [&](const ast::Collection &collection) { return compileCollection(collection, span); },
            [&](const ast::Dictionary &dictionary) { return compileDictionary(dictionary, span); },
            [&](const ast::Comprehension &comprehension) {
                return compileComprehension(comprehension, span);
            },
            [&](const ast::Comparison &comparison) { return compileComparison(comparison, span); },
            [&](const ast::Subscript &subscript) { return compileSubscript(subscript, span); },
            [&](const ast::Call &call) { return compileCall(call); },
            [&](const ast::Lambda &lambda) { return compileLambda(lambda); },
            [&](const ast::Unary &unary) {
                ExprPtr operand = compile(*unary.operand);
                if (unary.op == ast::UnaryOperator::Negate && operand->constant.isNumber()) {
                    return literal(python.unary(unary.op, operand->constant));
                }
                return node::expression(
                    [&python = python, op = unary.op, operand = std::move(operand), span](Frame &frame) {
                        const Value value = operand->evaluate(frame);
                        frame.runtime.at = span;
                        return python.unary(op, value);
                    });
            },
            [&](const ast::Binary &binary) {
                return node::binary(python.binary(binary.op), compile(*binary.left), compile(*binary.right),
                                    span);
            },
            [&](const ast::Logical &logical) {
                return node::logical(logical.isAnd, compile(*logical.left), compile(*logical.right));
            },
            [&](const ast::Conditional &choice) {
                return node::conditional(compile(*choice.condition), compile(*choice.whenTrue),
                                         compile(*choice.whenFalse));
            },
            [&](const ast::Attribute &attribute) {
                return node::attribute(compile(*attribute.object), text(attribute.name),
                                       place(attribute.nameSpan));
            },
            [&](const ast::Slice &slice) {
                return node::expression([&python = python, start = compileOrNone(slice.start),
                                         stop = compileOrNone(slice.stop),
                                         step = compileOrNone(slice.step)](Frame &frame) {
                    Value first = start->evaluate(frame);
                    Value last = stop->evaluate(frame);
                    return python.makeSlice(std::move(first), std::move(last), step->evaluate(frame));
                });
            },
            [&](const ast::NamedValue &named) {
                // A variable that changes in mid-expression must be copied when read, which a cell is.
                const Reference reference = scopes.resolve(named.name);
                if (reference.variable) {
                    reference.variable->isCell = true;
                }
                return node::expression(
                    [value = compile(*named.value), target = storeName(named.name)](Frame &frame) {
                        Value result = value->evaluate(frame);
                        target->assign(frame, result);
                        return result;
                    });
            },
            [&](const ast::Yield &) { return node::lacking("yield inside a larger expression", span); },
            [&](const ast::Unsupported &missing) { return node::lacking(missing.feature, span); },
            [&](const auto &) { return node::lacking("this kind of expression here", span); },
        },
        expression.node);
}

ExprPtr PythonCompilation::compileOrNone(const ast::ExpressionPtr &expression) {
    return expression ? compile(*expression) : node::constant(Value::none());
}

ExprPtr PythonCompilation::compileText(const ast::Expressions &parts) {
    node::Exprs pieces;
    for (const ast::ExpressionPtr &part : parts) {
        pieces.push_back(compile(*part));
    }
    return node::expression([pieces = std::move(pieces)](Frame &frame) {
        std::string joined;
        for (const ExprPtr &piece : pieces) {
            Value scratch;
            joined += piece->peek(frame, scratch).asString();
        }
        checkAllocation(static_cast<double>(joined.size()));
        return Value::string(joined);
    });
}

ExprPtr PythonCompilation::compileField(const ast::FormattedValue &field, Span span) {
    return node::expression(
        [&python = python, value = compile(*field.value), conversion = field.conversion, span,
         format = field.format ? compile(*field.format) : node::constant(text(""))](Frame &frame) {
            const Value shown = value->evaluate(frame);
            const Value spec = format->evaluate(frame);
            frame.runtime.at = span;
            return Value::string(python.format(shown, conversion, spec.asString()));
        });
}

ExprPtr PythonCompilation::compileComparison(const ast::Comparison &comparison, Span span) {
    node::Exprs operands;
    for (const ast::ExpressionPtr &operand : comparison.operands) {
        operands.push_back(compile(*operand));
    }
    std::vector<Primitive> tests;
    tests.reserve(comparison.operators.size());
    for (const ast::ComparisonOperator op : comparison.operators) {
        tests.push_back(python.comparison(op));
    }
    if (tests.size() == 1) {
        return node::binary(tests[0], std::move(operands[0]), std::move(operands[1]), span);
    }
    return node::expression([operands = std::move(operands), tests = std::move(tests), span](Frame &frame) {
        Value left = operands[0]->evaluate(frame);
        for (std::size_t index = 0;; ++index) {
            Value right = operands[index + 1]->evaluate(frame);
            frame.runtime.at = span;
            Value result = tests[index].scalar(left, right);
            if (index + 1 == tests.size() || !frame.runtime.language.test(result)) {
                return result;
            }
            left = std::move(right);
        }
    });
}

ExprPtr PythonCompilation::compileSubscript(const ast::Subscript &subscript, Span span) {
    ExprPtr object = compile(*subscript.object);
    ExprPtr index = compile(*subscript.index);
    if (index->constant.is(Kind::Int) && index->constant.asInteger() >= 0) {
        return node::field(std::move(object), index->constant.asInteger(), python.subscript(), span);
    }
    return node::binary(python.subscript(), std::move(object), std::move(index), span);
}

ExprPtr PythonCompilation::compileCall(const ast::Call &call) {
    const Span span = place(ast::callSpan(call));
    std::vector<node::Argument> arguments = compileArguments(call.arguments);
    if (const auto *method = call.callee->as<ast::Attribute>()) {
        scopes.function().methodsCalled.insert(method->name);
        if (python.isMutator(method->name)) {
            noteChanged(*method->object);
        }
        return node::methodCall(compile(*method->object), text(method->name), std::move(arguments), span);
    }
    const auto *name = call.callee->as<ast::Name>();
    if (!name || scopes.resolve(name->name).place == Reference::Place::Local) {
        noteChanged(*call.callee);
    }
    const Code &code = scopes.function();
    if (name && name->name == "super" && arguments.empty() && !classes.empty() && !code.parameters.empty()) {
        arguments.push_back({.value = node::load(scopes.resolve("__class__"), span)});
        arguments.push_back({.value = node::load(scopes.resolve(code.variables.front().name), span)});
    }
    return node::call(compile(*call.callee), std::move(arguments), span);
}

std::vector<node::Argument> PythonCompilation::compileArguments(const std::vector<ast::Argument> &arguments) {
    std::vector<node::Argument> compiled;
    compiled.reserve(arguments.size());
    for (const ast::Argument &argument : arguments) {
        compiled.push_back({argument.kind, text(argument.keyword), compile(*argument.value)});
    }
    return compiled;
}

} // namespace stagelight
