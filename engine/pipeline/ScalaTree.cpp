#include "engine/pipeline/ScalaTree.h"

#include "engine/pipeline/Catalogue.h"
#include "engine/pipeline/Idioms.h"
#include "engine/syntax/Walk.h"
#include "engine/syntax/scala/ScalaParser.h"

namespace stagelight::pipeline {
namespace {

/// The walks hand out constant parts, but this tree is ours to change.
template <class Part>
Part &editable(const Part &part) {
    return const_cast<Part &>(part); // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

ast::ExpressionPtr tupleOf(ast::Expressions items) {
    if (items.size() == 1) {
        return std::move(items.front());
    }
    const Span span{items.front()->outerSpan.begin, items.back()->outerSpan.end};
    return std::make_unique<ast::Expression>(
        ast::Expression{span, span, ast::Collection{.items = std::move(items)}});
}

ast::For plainLoop(ast::ForExpression loop) {
    ast::Expressions targets;
    ast::Expressions values;
    for (ast::Comprehension::Clause &clause : loop.clauses) {
        targets.push_back(std::move(clause.target));
        values.push_back(std::move(clause.iterable));
        std::ranges::move(clause.conditions, std::back_inserter(values));
    }
    ast::For plain{.target = tupleOf(std::move(targets)), .iterable = tupleOf(std::move(values))};
    if (auto *block = std::get_if<ast::Block>(&loop.body->node)) {
        plain.body = std::move(block->body);
    } else {
        const Span span = loop.body->outerSpan;
        plain.body.push_back({span, span, ast::ExpressionStatement{std::move(loop.body)}});
    }
    return plain;
}

class Reshaper {
public:
    explicit Reshaper(std::string_view text) : text(text) {}

    void reshape(ast::Body &body, bool givesValue) const {
        for (ast::Statement &statement : body) {
            reshape(statement, givesValue && &statement == &body.back());
        }
    }

private:
    void reshape(ast::Statement &statement, bool givesValue) const {
        if (auto *bare = std::get_if<ast::ExpressionStatement>(&statement.node)) {
            auto *loop = std::get_if<ast::ForExpression>(&bare->value->node);
            if (!loop || loop->yields) {
                givesValue = givesValue && !givesNothing(*bare->value);
                reshape(*bare->value, givesValue);
                if (givesValue) {
                    statement.node = ast::Return{std::move(bare->value)};
                }
                return;
            }
            statement.node = plainLoop(std::move(*loop));
        }
        forEachExpression(statement, [&](const ast::Expression &part) { reshape(editable(part), true); });
        const auto *function = statement.as<ast::FunctionDefinition>();
        const bool hasResult = function && function->resultType.name != "Unit" && function->name != "main";
        forEachBody(statement, [&](const ast::Body &body) { reshape(editable(body), hasResult); });
    }

    void reshape(ast::Expression &expression, bool isUsed) const {
        if (auto *block = std::get_if<ast::Block>(&expression.node)) {
            reshape(block->body, isUsed);
            return;
        }
        if (auto *field = std::get_if<ast::FormattedValue>(&expression.node)) {
            unwrap(field->value);
        }
        const auto *call = expression.as<ast::Call>();
        const bool onlyChooses = expression.as<ast::Conditional>() || expression.as<ast::Match>() ||
                                 expression.as<ast::TryExpression>();
        forEachChild(expression, [&](const ast::Expression &child) {
            const auto *method = call && &child == call->callee.get() ? child.as<ast::Attribute>() : nullptr;
            reshape(method ? *method->object : editable(child), isUsed || !onlyChooses);
        });
        if (const auto *member = expression.as<ast::Attribute>();
            member && isOperation(member->name, SourceLanguage::Scala)) {
            const Span gap{member->object->outerSpan.end, member->nameSpan.begin};
            const bool hasDot = text.substr(gap.begin, gap.size()).find('.') != std::string_view::npos;
            const Span span = expression.span;
            expression.node =
                ast::Call{.callee = std::make_unique<ast::Expression>(
                              ast::Expression{span, span, std::move(expression.node)}),
                          .parentheses = {span.end, span.end},
                          .form = hasDot ? ast::Call::Form::Parentheses : ast::Call::Form::Infix};
        }
    }

    static void unwrap(ast::ExpressionPtr &value) {
        auto *block = std::get_if<ast::Block>(&value->node);
        if (auto *only = block && block->body.size() == 1
                             ? std::get_if<ast::ExpressionStatement>(&block->body.front().node)
                             : nullptr) {
            ast::ExpressionPtr inner = std::move(only->value);
            value = std::move(inner);
        }
    }

    std::string_view text;
};

} // namespace

ParseResult parseScalaForBlocks(std::string_view text) {
    ParseResult result = parseScala(text);
    Reshaper(text).reshape(result.program, false);
    return result;
}

} // namespace stagelight::pipeline
