#include "engine/syntax/Walk.h"

#include "engine/syntax/Overloaded.h"

namespace stagelight {
namespace {

/// Hands a visitor the expressions held by any parts of a node.
class PartVisitor {
public:
    explicit PartVisitor(const ExpressionVisitor &visit) : visit(visit) {}

    template <class... Parts>
    void operator()(const Parts &...parts) const {
        (enter(parts), ...);
    }

private:
    void enter(const ast::ExpressionPtr &expression) const {
        if (expression) {
            visit(*expression);
        }
    }
    void enter(const ast::Parameter &parameter) const { enter(parameter.defaultValue); }
    void enter(const ast::Argument &argument) const { enter(argument.value); }
    void enter(const ast::Dictionary::Entry &entry) const { (*this)(entry.key, entry.value); }
    void enter(const ast::Try::Handler &handler) const { enter(handler.type); }
    void enter(const ast::With::Item &item) const { (*this)(item.context, item.target); }
    void enter(const ast::Comprehension::Clause &clause) const {
        (*this)(clause.target, clause.iterable, clause.conditions);
    }
    void enter(const ast::Case &option) const { (*this)(option.pattern, option.guard, option.body); }
    void enter(const ast::Statement &statement) const {
        forEachExpression(statement, visit);
        forEachBody(statement, [this](const ast::Body &body) { enter(body); });
    }
    template <class Part>
    void enter(const std::vector<Part> &parts) const {
        for (const Part &part : parts) {
            enter(part);
        }
    }

    const ExpressionVisitor &visit;
};

} // namespace

void forEachChild(const ast::Expression &expression, const ExpressionVisitor &visit) {
    const PartVisitor each(visit);
    std::visit(Overloaded{
                   [&](const ast::Interpolation &node) { each(node.parts); },
                   [&](const ast::FormattedValue &node) { each(node.value, node.format); },
                   [&](const ast::Collection &node) { each(node.items); },
                   [&](const ast::Dictionary &node) { each(node.entries); },
                   [&](const ast::Starred &node) { each(node.value); },
                   [&](const ast::Unary &node) { each(node.operand); },
                   [&](const ast::Binary &node) { each(node.left, node.right); },
                   [&](const ast::Logical &node) { each(node.left, node.right); },
                   [&](const ast::Comparison &node) { each(node.operands); },
                   [&](const ast::Conditional &node) {
                       if (node.condition->span.begin < node.whenTrue->span.begin) {
                           each(node.condition, node.whenTrue, node.whenFalse);
                       } else {
                           each(node.whenTrue, node.condition, node.whenFalse);
                       }
                   },
                   [&](const ast::Attribute &node) { each(node.object); },
                   [&](const ast::Subscript &node) { each(node.object, node.index); },
                   [&](const ast::Slice &node) { each(node.start, node.stop, node.step); },
                   [&](const ast::Call &node) { each(node.callee, node.arguments); },
                   [&](const ast::Lambda &node) { each(node.parameters, node.body); },
                   [&](const ast::Comprehension &node) { each(node.key, node.element, node.clauses); },
                   [&](const ast::Yield &node) { each(node.value); },
                   [&](const ast::NamedValue &node) { each(node.value); },
                   [&](const ast::Block &node) { each(node.body); },
                   [&](const ast::Ascription &node) { each(node.value); },
                   [&](const ast::MethodValue &node) { each(node.method); },
                   [&](const ast::Match &node) { each(node.subject, node.cases); },
                   [&](const ast::ForExpression &node) { each(node.clauses, node.body); },
                   [&](const ast::TryExpression &node) { each(node.attempt, node.cases, node.cleanup); },
                   [](const auto &) {},
               },
               expression.node);
}

void forEachExpression(const ast::Statement &statement, const ExpressionVisitor &visit) {
    const PartVisitor each(visit);
    std::visit(
        Overloaded{
            [&](const ast::ExpressionStatement &node) { each(node.value); },
            [&](const ast::Assignment &node) { each(node.targets, node.value); },
            [&](const ast::AugmentedAssignment &node) { each(node.target, node.value); },
            [&](const ast::If &node) { each(node.condition); },
            [&](const ast::While &node) { each(node.condition); },
            [&](const ast::For &node) { each(node.target, node.iterable); },
            [&](const ast::FunctionDefinition &node) { each(node.decorators, node.parameters); },
            [&](const ast::ClassDefinition &node) { each(node.decorators, node.parameters, node.bases); },
            [&](const ast::Return &node) { each(node.value); },
            [&](const ast::Raise &node) { each(node.exception, node.cause); },
            [&](const ast::Try &node) { each(node.handlers); },
            [&](const ast::With &node) { each(node.items); },
            [&](const ast::Delete &node) { each(node.targets); },
            [&](const ast::Assert &node) { each(node.condition, node.message); },
            [](const auto &) {},
        },
        statement.node);
}

void forEachBody(const ast::Statement &statement, const std::function<void(const ast::Body &)> &visit) {
    const auto enter = [&](const ast::Body &body) {
        if (!body.empty()) {
            visit(body);
        }
    };
    std::visit(
        [&](const auto &node) {
            if constexpr (requires { node.body; }) {
                enter(node.body);
            }
            if constexpr (requires { node.handlers; }) {
                for (const ast::Try::Handler &handler : node.handlers) {
                    enter(handler.body);
                }
            }
            if constexpr (requires { node.otherwise; }) {
                enter(node.otherwise);
            }
            if constexpr (requires { node.finally; }) {
                enter(node.finally);
            }
        },
        statement.node);
}

void walkProgram(const ast::Body &body, const std::function<void(const ast::Statement &)> &onStatement,
                 const ExpressionVisitor &onExpression) {
    const ExpressionVisitor descend = [&](const ast::Expression &expression) {
        onExpression(expression);
        if (const auto *block = expression.as<ast::Block>()) {
            walkProgram(block->body, onStatement, onExpression);
        } else {
            forEachChild(expression, descend);
        }
    };
    for (const ast::Statement &statement : body) {
        onStatement(statement);
        forEachExpression(statement, descend);
        forEachBody(statement,
                    [&](const ast::Body &inner) { walkProgram(inner, onStatement, onExpression); });
    }
}

} // namespace stagelight
