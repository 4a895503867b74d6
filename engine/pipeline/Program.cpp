#include "engine/pipeline/Program.h"

#include <algorithm>

namespace stagelight::pipeline {

std::vector<Span> Program::commentsWithin(Span span) const {
    return {std::ranges::lower_bound(comments, span.begin, {}, &Span::begin),
            std::ranges::lower_bound(comments, span.end, {}, &Span::begin)};
}

std::optional<MethodCall> methodCall(const ast::Expression &expression) {
    const auto *call = expression.as<ast::Call>();
    const auto *method = call ? call->callee->as<ast::Attribute>() : nullptr;
    if (!method) {
        return std::nullopt;
    }
    return MethodCall{.call = call, .receiver = method->object.get(), .name = method->name};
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

const ast::Expression *assignedName(const ast::Statement &statement, const ast::Expression &value) {
    const auto *assignment = statement.as<ast::Assignment>();
    const bool assigns =
        assignment && assignment->value.get() == &value && assignment->targets.front()->as<ast::Name>();
    return assigns ? assignment->targets.front().get() : nullptr;
}

} // namespace stagelight::pipeline
