#include "engine/pipeline/Program.h"

#include "engine/pipeline/UrlSource.h"

#include <algorithm>

namespace stagelight::pipeline {
namespace {

/// After other calls, a second pair of parentheses picks an item of the result.
bool takesTwoLists(std::string_view method) {
    const auto isIn = [&](Api api) {
        return std::ranges::any_of(typesOf(method, api), [&](const BlockType *type) {
            return std::ranges::count(type->parameters, 1, &Parameter::list) > 0;
        });
    };
    return isIn(Api::ScalaSpark) || isIn(Api::Scalding);
}

void visitParts(const ast::Expression &expression, const ExpressionVisitor &visit) {
    forEachChild(expression, [&](const ast::Expression &child) { visitParts(child, visit); });
    visit(expression);
}

} // namespace

Program::Program(std::string text, ast::Body statements, const Spelling &spelling)
    : spelling(spelling), source({}, std::move(text)), body(std::move(statements)),
      names(body, spelling.hasBlockScopes) {
    for (const Token &token : spelling.tokenize(source.text())) {
        if (token.kind == Token::Kind::Comment) {
            comments.push_back(token.span);
        }
    }
}

std::vector<Span> Program::commentsWithin(Span span) const {
    return {std::ranges::lower_bound(comments, span.begin, {}, &Span::begin),
            std::ranges::lower_bound(comments, span.end, {}, &Span::begin)};
}

std::optional<MethodCall> methodCall(const ast::Expression &expression) {
    static const ast::Call noArguments;
    // The one property that is a block, even in Python.
    if (const auto *property = expression.as<ast::Attribute>(); property && property->name == "rdd") {
        return MethodCall{.call = &noArguments,
                          .receiver = property->object.get(),
                          .name = property->name,
                          .span = property->nameSpan};
    }
    const auto *call = expression.as<ast::Call>();
    // The one function that is a block: a notebook's display(df) stands for df.display().
    if (const auto *function = call ? call->callee->as<ast::Name>() : nullptr;
        function && function->name == "display" && call->arguments.size() == 1 &&
        call->arguments.front().kind == ast::Argument::Kind::Positional) {
        return MethodCall{.call = &noArguments,
                          .receiver = call->arguments.front().value.get(),
                          .name = function->name,
                          .span = ast::callSpan(*call)};
    }
    const auto *first = call && call->callee->as<ast::Call>() ? call->callee->as<ast::Call>() : call;
    const auto *method = first ? first->callee->as<ast::Attribute>() : nullptr;
    if (!method || (first != call && !takesTwoLists(method->name))) {
        return std::nullopt;
    }
    return MethodCall{.call = first,
                      .secondList = first == call ? nullptr : call,
                      .receiver = method->object.get(),
                      .name = method->name,
                      .span = first->parentheses.empty() ? method->nameSpan : ast::callSpan(*first)};
}

void visitWithin(const ast::Body &body, const ExpressionVisitor &visit) {
    for (const ast::Statement &statement : body) {
        forEachExpression(statement, [&](const ast::Expression &part) { visitParts(part, visit); });
        forEachBody(statement, [&](const ast::Body &inner) { visitWithin(inner, visit); });
    }
}

const ast::Argument *findArgument(const ast::Call &call, std::size_t position, std::string_view keyword) {
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        const ast::Argument &argument = call.arguments[i];
        if (argument.kind == ast::Argument::Kind::Positional
                ? i == position
                : argument.kind == ast::Argument::Kind::Keyword && argument.keyword == keyword) {
            return &argument;
        }
    }
    return nullptr;
}

int positionOf(const BlockType &type, int parameter) {
    const auto own = type.parameters.begin() + parameter;
    return static_cast<int>(std::ranges::count(type.parameters.begin(), own, own->list, &Parameter::list));
}

const ast::Argument *findArgument(const MethodCall &method, const BlockType &type, int parameter) {
    const Parameter &declared = type.parameters.at(parameter);
    const ast::Call *list = declared.list == 0 ? method.call : method.secondList;
    const ast::Argument *argument =
        list ? findArgument(*list, positionOf(type, parameter), declared.keyword) : nullptr;
    if (!argument || declared.wrapper.empty()) {
        return argument;
    }
    if (type.title == urlTitle) {
        const ast::Call *opening = callOpeningUrl(*argument->value, declared.wrapper);
        return opening ? findArgument(*opening, 0, "url") : nullptr;
    }
    const auto *inner = argument->value->as<ast::Call>();
    const auto *function = inner ? inner->callee->as<ast::Name>() : nullptr;
    return function && function->name == declared.wrapper ? findArgument(*inner, 0, {}) : nullptr;
}

bool opensBody(const Program &program, const ast::Statement &statement) {
    return !program.spelling.hasBlockScopes || program.source.text(statement.header).ends_with('{');
}

const ast::Expression *assignedName(const ast::Statement &statement, const ast::Expression &value) {
    const auto *assignment = statement.as<ast::Assignment>();
    const bool assigns =
        assignment && assignment->value.get() == &value && assignment->targets.front()->as<ast::Name>();
    return assigns ? assignment->targets.front().get() : nullptr;
}

} // namespace stagelight::pipeline
