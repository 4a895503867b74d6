// What runs when an instance is made.

#include "engine/eval/scala/Compilation.h"
#include "engine/eval/scala/Exactly.h"
#include "engine/eval/scala/ScalaClass.h"

namespace stagelight::scalac {
namespace {

/// Runs a parent's part of a constructor.
Value initializeAs(const Value &parent, const Value &instance, const Application &application) {
    const Value *initializer = exactly<ScalaClass>(parent) ? &parent.as<Type>().constructor
                                                           : parent.as<Type>().find(Value::string("<init>"));
    return initializer ? invokeMethod(*initializer, instance, application) : instance;
}

} // namespace

StmtPtr Compilation::compileParentCall(ExprPtr parent, const CallChain &arguments, Symbol &self) {
    node::Use use{.perform = initializeAs,
                  .subject = std::move(parent),
                  .second = load(self, arguments.span()),
                  .span = arguments.span()};
    addArguments(use, arguments, nullptr, {});
    use.lists.resize(std::max<std::size_t>(use.lists.size(), 1));
    return node::evaluate(node::use(std::move(use)));
}

ExprPtr Compilation::compileConstructor(const ast::ClassDefinition &definition, Symbol &self,
                                        Scope *&imports) {
    const FunctionHeader header{ScalaSignature::Form::Def, definition.name, definition.parameters,
                                std::max(definition.parameterLists, 1), &self};
    Scope &members = *scope;
    return compileFunction(header, [&] {
        node::Stmts steps;
        for (const ast::Parameter &parameter : definition.parameters) {
            steps.push_back(node::assign(fieldTarget(self, parameter.name),
                                         load(resolve(parameter.name), parameter.span)));
        }
        for (const ast::Argument &base : definition.bases) {
            // The class that a trait extends is started by whichever class mixes the trait in.
            const Symbol *parent = resolveType(typeOfBase(*base.value).name, members);
            if (definition.kind != ast::ClassDefinition::Kind::Trait || !parent || !parent->definition ||
                parent->definition->parameters.empty()) {
                steps.push_back(compileParentCall(loadParent(*base.value), CallChain(*base.value), self));
            }
        }
        // From here on a parameter's name means the field.
        const Entered outside(*this, members);
        const Entered body(*this);
        imports = scope;
        std::ranges::move(compileClassBody(definition, self), std::back_inserter(steps));
        steps.push_back(node::jump(Flow::Next, load(self, {})));
        return node::valueOf(node::block(std::move(steps)));
    });
}

TargetPtr Compilation::fieldTarget(Symbol &self, const std::string &name) {
    return node::target([instance = reference(self), name = text(name)](Frame &frame, Value value) {
        initializeField(node::placeOf(frame, instance), name, std::move(value));
    });
}

node::Stmts Compilation::compileClassBody(const ast::ClassDefinition &definition, Symbol &self) {
    const bool isEnumeration = !definition.bases.empty() &&
                               typeOfBase(*definition.bases.front().value).simpleName() == "Enumeration";
    Hoisted none;
    node::Stmts steps;
    for (const ast::Statement &statement : definition.body) {
        const auto *value = statement.as<ast::Assignment>();
        const bool isField = value && value->declaration != ast::Declaration::None;
        if (statement.as<ast::FunctionDefinition>() || statement.as<ast::ClassDefinition>() ||
            (value && value->declaration == ast::Declaration::LazyVal)) {
            continue;
        }
        if (isField && isEnumeration && value->value && value->value->as<ast::Name>() &&
            CallChain(*value->value).name() == "Value") {
            // The JVM finds these names by reflection.
            for (const std::string &name : namesDefinedBy(statement)) {
                steps.push_back(node::assign(
                    fieldTarget(self, name),
                    callMember(load(self, {}), "Value", node::constant(text(name)), statement.span)));
            }
        } else if (StmtPtr step =
                       isField ? compileValue(
                                     statement,
                                     [&](const std::string &name) { return fieldTarget(self, name); }, none)
                               : compileStatement(statement, {}, none)) {
            step->traced = statement.header;
            steps.push_back(std::move(step));
        }
    }
    return steps;
}

ExprPtr Compilation::compileOtherConstructor(const ast::FunctionDefinition &definition, Symbol &type,
                                             Symbol &self) {
    const auto *first =
        definition.body.empty() ? nullptr : definition.body.front().as<ast::ExpressionStatement>();
    const FunctionHeader header{ScalaSignature::Form::Def, type.name, definition.parameters,
                                definition.parameterLists, &self};
    return compileFunction(header, [&] {
        node::Stmts steps;
        if (first && CallChain(*first->value).name() == "this") {
            steps.push_back(compileParentCall(load(type, {}), CallChain(*first->value), self));
            steps.push_back(compileBlock(std::span(definition.body).subspan(1), {}));
        } else {
            reject(definition.body.empty() ? Span{} : definition.body.front().span,
                   "a constructor must start by calling this(...)");
        }
        steps.push_back(node::jump(Flow::Next, load(self, {})));
        return node::valueOf(node::block(std::move(steps)));
    });
}

/// A method that leaves its result in a field of the same name, which is found first from then on.
ExprPtr Compilation::compileLazyMember(const ast::Assignment &definition, const std::string &name,
                                       Symbol &self) {
    return compileFunction({.form = ScalaSignature::Form::Def, .name = name, .lists = 0, .self = &self}, [&] {
        return node::expression(
            [field = fieldTarget(self, name),
             value = compileAs(*definition.value, expand(definition.type))](Frame &frame) {
                Value result = value->evaluate(frame);
                field->assign(frame, result);
                return result;
            });
    });
}

} // namespace stagelight::scalac
