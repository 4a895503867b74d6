// Definitions of values, assignments, and operators such as `+=`.

#include "engine/eval/scala/Compilation.h"
#include "engine/eval/scala/Conversions.h"
#include "engine/eval/scala/Invocation.h"

#include <fmt/core.h>

namespace stagelight::scalac {
namespace {

/// Whether the expression makes a new object, so that changing it is nobody else's concern.
bool makesObject(const ast::Expression &expression) {
    const CallChain chain(expression);
    return chain.head->as<ast::New>() || (isCapitalized(chain.name()) && !chain.calls.empty()) ||
           isOneOf(chain.name(),
                   {"empty", "fill", "ofDim", "tabulate", "split", "clone", "toBuffer", "iterator"});
}

/// `a op= b`: a method of that name if `a` has one, and otherwise `a = a op b`.
class Update {
public:
    Update(const ScalaSemantics &scala, Value method, Value op)
        : method(std::move(method)), op(std::move(op)) {
        using enum ast::BinaryOperator;
        constexpr std::string_view symbols = "+-*/%";
        constexpr std::array operators{Add, Subtract, Multiply, Divide, Modulo};
        if (const std::size_t index = symbols.find(this->op.asString());
            index != std::string_view::npos && this->op.asString().size() == 1) {
            arithmetic = scala.binary(operators[index]).scalar;
        }
    }

    /// Returns whether `current` was replaced. If not, `result` is what the method gave.
    bool apply(Value &current, const Value &operands, Value &result) const {
        const std::span<const Value> values = itemsOf(operands);
        result = Value::unit();
        if (arithmetic && values.size() == 1 && (!current.isObject() || current.isString())) {
            current = arithmetic(current, values[0]);
            return true;
        }
        const Arguments list{values};
        const bool mutates = hasMember(current, method);
        Value outcome = selectMember(Value(current), mutates ? method : op, {.lists = {&list, 1}});
        (mutates ? result : current) = std::move(outcome);
        return !mutates;
    }

    Value (*arithmetic)(const Value &, const Value &) = nullptr;

private:
    Value method;
    Value op;
};

bool isUpdateOperator(std::string_view name) {
    return name.size() > 1 && name.ends_with('=') && !name.starts_with('=') &&
           !isOneOf(name, {"<=", ">=", "!=", "!=="});
}

} // namespace

StmtPtr Compilation::compileValue(const ast::Statement &statement, const Binder &members, Hoisted &hoisted) {
    const auto &definition = *statement.as<ast::Assignment>();
    if (!definition.value) {
        if (!members) {
            reject(statement.span, "only a class or a trait can declare a value without defining it",
                   "Give it a value after =.");
        }
        return nullptr;
    }
    const ast::TypeName type = expand(definition.type);
    const auto known = declared.find(&statement);
    if (definition.declaration == ast::Declaration::LazyVal) {
        if (known == declared.end()) {
            return node::evaluate(node::lacking("a lazy val with a pattern", statement.span));
        }
        Symbol &symbol = *(scope->terms[known->second->name] = known->second);
        hoisted.functions.push_back(
            node::assign(node::store(scopes.resolve(symbol.key)), delay(*definition.value, type, true)));
        symbol.isComplete = true;
        return nullptr;
    }
    const ast::TypeName evident = type.name.empty() ? evidentType(*definition.value) : type;
    const bool isFresh = makesObject(*definition.value);
    const auto kind = definition.declaration == ast::Declaration::Var ? Symbol::Kind::Var : Symbol::Kind::Val;
    const Binder bind = [&](const std::string &name) {
        if (members) {
            return members(name);
        }
        Symbol &symbol = known != declared.end() ? *scope->findTerm(name) : define(kind, name);
        symbol.isComplete = true;
        if (definition.targets.front()->as<ast::Name>()) {
            symbol.type = definition.isImplicit ? implicitType(definition) : evident;
        }
        if (definition.isImplicit && known == declared.end()) {
            scope->implicits.push_back(&symbol);
        }
        const Reference place = scopes.resolve(symbol.key);
        scopes.noteStore(place, isFresh);
        return node::store(place);
    };
    // The value is compiled first: in a script, `val a = a + 1` means the earlier a.
    const std::shared_ptr<const Expr> value = compileAs(*definition.value, type);
    node::Stmts steps;
    for (const ast::ExpressionPtr &target : definition.targets) {
        const auto *name = target->as<ast::Name>();
        if (name && name->name != "_") {
            steps.push_back(node::statement([value, place = bind(name->name)](Frame &frame) {
                place->assign(frame, value->evaluate(frame));
                return Flow::Next;
            }));
            continue;
        }
        steps.push_back(node::statement(
            [value, pattern = compilePattern(*target, bind), span = target->span](Frame &frame) {
                if (const Value whole = value->evaluate(frame); !pattern->matches(frame, whole)) {
                    frame.runtime.at = span;
                    node::failToMatch(whole);
                }
                return Flow::Next;
            }));
    }
    return steps.size() == 1 ? std::move(steps.front()) : node::block(std::move(steps));
}

StmtPtr Compilation::compileAssignment(const ast::Assignment &assignment, Span span) {
    const ast::Expression &target = *assignment.targets.front();
    if (const auto *call = target.as<ast::Call>()) {
        node::Use use{.lists = std::vector<std::vector<node::Argument>>(1), .span = span};
        useMember(use, compile(*call->callee), "update", resolve(*call->callee));
        for (const ast::Argument &argument : call->arguments) {
            use.lists[0].push_back({.value = compile(*argument.value)});
        }
        const ast::TypeName container = evidentType(*call->callee);
        use.lists[0].push_back(
            {.value = compileAs(*assignment.value,
                                container.arguments.empty() ? ast::TypeName{} : container.arguments.back())});
        return node::evaluate(node::use(std::move(use)));
    }
    Symbol *symbol = resolve(target);
    if (!symbol || symbol->kind == Symbol::Kind::Member) {
        noteChanged(symbol ? nullptr : resolve(*target.as<ast::Attribute>()->object));
        return node::statement(
            [object = symbol ? load(*symbol->receiver, span) : compile(*target.as<ast::Attribute>()->object),
             name = text(CallChain(target).name()), value = compile(*assignment.value), span](Frame &frame) {
                const Value owner = object->evaluate(frame);
                Value assigned = value->evaluate(frame);
                frame.runtime.at = span;
                assignMember(owner, name, std::move(assigned));
                return Flow::Next;
            });
    }
    if (symbol->kind != Symbol::Kind::Var) {
        const bool isUndefined = symbol->kind == Symbol::Kind::Global;
        reject(target.span,
               fmt::format("{} {}", isUndefined ? "not found: value" : "reassignment to val", symbol->name),
               isUndefined
                   ? fmt::format("Define it first: val {} = ...", symbol->name)
                   : "A val never changes. Define it with var, or give the new value a name of its own.");
        return nullptr;
    }
    const Reference place = reference(*symbol);
    scopes.noteStore(place, makesObject(*assignment.value));
    return node::statement([place,
                            value = afterStarting(symbol->owner, compile(*assignment.value, symbol->type)),
                            widens = !symbol->type.name.starts_with("Any")](Frame &frame) {
        Value assigned = value->evaluate(frame);
        Value &variable = node::placeOf(frame, place);
        variable = widens ? widenedLike(variable, std::move(assigned)) : std::move(assigned);
        return Flow::Next;
    });
}

ExprPtr Compilation::compileUpdate(const CallChain &chain) {
    const std::string_view method = chain.name();
    if (!isUpdateOperator(method)) {
        return nullptr;
    }
    const ast::Expression &target = *chain.head->as<ast::Attribute>()->object;
    const auto *call = target.as<ast::Call>();
    const auto *attribute = target.as<ast::Attribute>();
    Symbol *symbol = resolve(target);
    const bool isVariable = symbol && symbol->kind == Symbol::Kind::Var;
    const bool isMember = symbol ? symbol->kind == Symbol::Kind::Member : attribute != nullptr;
    const bool isItem = call && call->form == ast::Call::Form::Parentheses && call->arguments.size() == 1 &&
                        (call->callee->as<ast::Call>() || !scala.isMutator(CallChain(target).name())) &&
                        CallChain(target).name() != "getOrElse";
    if (!isVariable && !isMember && !isItem) {
        return nullptr;
    }
    const Span span = chain.span();
    const ast::TypeName targetType = evidentType(target);
    node::Exprs values;
    for (const ast::Argument &argument : chain.calls[0]->arguments) {
        values.push_back(compileAs(*argument.value, expectedArgument(chain, nullptr, targetType, 0, 0)));
    }
    const Update update(scala, text(method), text(method.substr(0, method.size() - 1)));
    if (isVariable) {
        const Reference place = reference(*symbol);
        scopes.noteStore(place, true);
        if (update.arithmetic && values.size() == 1 &&
            (numericKind(targetType.name) || targetType.name == "String")) {
            return node::expression([place, old = load(*symbol, span), operand = std::move(values[0]),
                                     op = update.arithmetic, span](Frame &frame) {
                const Value left = old->evaluate(frame);
                const Value right = operand->evaluate(frame);
                frame.runtime.at = span;
                node::placeOf(frame, place) = op(left, right);
                return Value::unit();
            });
        }
        noteChanged(symbol);
        return node::expression([place, update,
                                 operands = afterStarting(symbol->owner, node::tuple(std::move(values))),
                                 span](Frame &frame) {
            const Value given = operands->evaluate(frame);
            frame.runtime.at = span;
            Value result;
            update.apply(node::placeOf(frame, place), given, result);
            return result;
        });
    }
    const ast::Expression *owner = isItem ? call->callee.get() : symbol ? nullptr : attribute->object.get();
    noteChanged(owner ? resolve(*owner) : nullptr);
    ExprPtr object = owner ? compile(*owner) : load(*symbol->receiver, span);
    ExprPtr key =
        isItem ? compile(*call->arguments[0].value) : node::constant(text(CallChain(target).name()));
    return node::expression([object = std::move(object), key = std::move(key), isItem, update,
                             operands = node::tuple(std::move(values)), span](Frame &frame) {
        const Value container = object->evaluate(frame);
        const Value index = key->evaluate(frame);
        frame.runtime.at = span;
        Value current = isItem ? scalaCall(container, "apply", index) : selectMember(container, index, {});
        const Value given = operands->evaluate(frame);
        frame.runtime.at = span;
        Value result;
        if (!update.apply(current, given, result)) {
            return result;
        }
        if (isItem) {
            scalaCall(container, "update", index, std::move(current));
        } else {
            assignMember(container, index, std::move(current));
        }
        return result;
    });
}

} // namespace stagelight::scalac
