#include "engine/eval/python/BoundNames.h"

#include "engine/syntax/Overloaded.h"
#include "engine/syntax/Walk.h"

namespace stagelight {

void BoundNames::addBody(const ast::Body &body) {
    const auto addTargets = [&](const ast::Expressions &targets) {
        for (const ast::ExpressionPtr &target : targets) {
            addTarget(*target);
        }
    };
    for (const ast::Statement &statement : body) {
        std::visit(Overloaded{
                       [&](const ast::Assignment &assignment) { addTargets(assignment.targets); },
                       [&](const ast::Delete &deletion) { addTargets(deletion.targets); },
                       [&](const ast::AugmentedAssignment &assignment) { addTarget(*assignment.target); },
                       [&](const ast::For &loop) { addTarget(*loop.target); },
                       [&](const ast::FunctionDefinition &definition) { assigned.insert(definition.name); },
                       [&](const ast::ClassDefinition &definition) { assigned.insert(definition.name); },
                       [&](const ast::Try &attempt) {
                           for (const ast::Try::Handler &handler : attempt.handlers) {
                               assigned.insert(handler.name);
                           }
                       },
                       [&](const ast::With &with) {
                           for (const ast::With::Item &item : with.items) {
                               if (item.target) {
                                   addTarget(*item.target);
                               }
                           }
                       },
                       [&](const ast::Import &import) {
                           for (const ast::ImportedName &imported : import.names) {
                               assigned.insert(importedAs(imported));
                           }
                       },
                       [&](const ast::ScopeDeclaration &declaration) {
                           (declaration.isGlobal ? global : nonlocal)
                               .insert(declaration.names.begin(), declaration.names.end());
                       },
                       [](const auto &) {},
                   },
                   statement.node);
        forEachExpression(statement, [&](const ast::Expression &expression) { addNamedValues(expression); });
        if (!statement.as<ast::FunctionDefinition>() && !statement.as<ast::ClassDefinition>()) {
            forEachBody(statement, [&](const ast::Body &inner) { addBody(inner); });
        }
    }
}

void BoundNames::addTarget(const ast::Expression &target) {
    if (const auto *name = target.as<ast::Name>()) {
        assigned.insert(name->name);
    } else if (target.as<ast::Collection>() || target.as<ast::Starred>()) {
        forEachChild(target, [&](const ast::Expression &part) { addTarget(part); });
    }
}

void BoundNames::addNamedValues(const ast::Expression &expression) {
    if (const auto *named = expression.as<ast::NamedValue>()) {
        assigned.insert(named->name);
    }
    if (!expression.as<ast::Lambda>()) {
        forEachChild(expression, [&](const ast::Expression &part) { addNamedValues(part); });
    }
}

std::string importedAs(const ast::ImportedName &imported) {
    return imported.alias.empty() ? imported.name.substr(0, imported.name.find('.')) : imported.alias;
}

} // namespace stagelight
