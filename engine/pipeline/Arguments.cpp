#include "engine/pipeline/Arguments.h"

#include "engine/pipeline/Fields.h"
#include "engine/pipeline/FrameArguments.h"
#include "engine/pipeline/Layout.h"
#include "engine/pipeline/Placing.h"

#include <algorithm>

namespace stagelight::pipeline {
namespace {

using ArgumentKind = ast::Argument::Kind;

std::string withoutOuterSpace(const std::string &text) {
    constexpr std::string_view space = " \t\r\n";
    const std::size_t begin = text.find_first_not_of(space);
    return begin == std::string::npos ? "" : text.substr(begin, text.find_last_not_of(space) + 1 - begin);
}

Edits leaveOut(const Program &program, const Block &block, const ast::Argument &argument) {
    const ast::Call &call = *methodCall(*block.expression)->call;
    Edits edits = removeArgument(program, *block.place.statement, call, argument);
    // Later arguments would slide into its position, so they get their keywords.
    for (std::size_t i = &argument - call.arguments.data() + 1; i < call.arguments.size(); ++i) {
        if (call.arguments[i].kind == ArgumentKind::Positional) {
            if (i >= block.type->parameters.size()) {
                throw Refusal(
                    "A later argument depends on the position of this one. Change it in the program.");
            }
            const std::uint32_t begin = call.arguments[i].span.begin;
            edits.push_back(
                {.span = {begin, begin},
                 .replacement = program.spelling.withKeyword(block.type->parameters[i].keyword, "")});
        }
    }
    return edits;
}

Edits appendArgument(const Program &program, const BlockType &type, const ast::Call &call, int number,
                     std::string code) {
    const Parameter &parameter = type.parameters[number];
    const int index = positionOf(type, number);
    // A bare True or False says nothing to a reader, and neither does a lone number of partitions.
    const bool isClear =
        parameter.unset.empty() || (parameter.kind == Parameter::Kind::Partitions && index > 0);
    if (!isClear ||
        std::ranges::count(call.arguments, ArgumentKind::Positional, &ast::Argument::kind) != index ||
        std::ssize(call.arguments) != index) {
        code = program.spelling.withKeyword(parameter.keyword, code);
    }
    return addArgument(call, code);
}

const ast::Call &listFor(const Block &block, const Parameter &parameter) {
    const MethodCall method = *methodCall(*block.expression);
    const ast::Call *list = parameter.list == 0 ? method.call : method.secondList;
    if (!list || std::ranges::any_of(list->arguments, [&](const ast::Argument &argument) {
            return argument.kind == ArgumentKind::Spread || argument.kind == ArgumentKind::KeywordSpread ||
                   (argument.value->outerSpan == list->parentheses &&
                    list->form == ast::Call::Form::Parentheses);
        })) {
        throw Refusal("This call does not list its arguments one by one. Change them in the program.");
    }
    return *list;
}

} // namespace

std::string fieldCode(const Program &program, const Block &block, const Parameter &parameter,
                      const Field &field) {
    const std::string trimmed = withoutOuterSpace(field.value);
    if (!parameter.unset.empty() && (trimmed.empty() || (!field.isCode && trimmed == parameter.unset))) {
        return {};
    }
    if (trimmed.empty() && (field.isCode || parameter.kind != Parameter::Kind::Lines)) {
        throw Refusal("“" + std::string(parameter.label) + "” cannot be left empty.");
    }
    if (field.isCode) {
        if (const std::string problem = program.spelling.argumentProblem(trimmed); !problem.empty()) {
            throw Refusal(problem);
        }
        return withLineEnds(program, trimmed);
    }
    const auto code = spellField(program.spelling, parameter.kind, field.value);
    if (!code) {
        throw Refusal(parameter.kind == Parameter::Kind::Partitions ? "Give a whole number from 1 up."
                      : parameter.kind == Parameter::Kind::Count    ? "Give a whole number from 0 up."
                                                                    : "Give two whole numbers.");
    }
    // Indenting a query would change its string.
    return parameter.kind == Parameter::Kind::Query ? withLineEnds(program, *code)
                                                    : fitted(program, block.span.begin, *code);
}

void writeArgument(Draft &draft, Draft::Mark mark, int parameter, const Field &field) {
    if (field == draft[mark].fields.at(parameter)) {
        return;
    }
    const BlockType &type = *draft[mark].type;
    const Parameter &declared = type.parameters[parameter];
    if (type.isAboutFrames()) {
        const Field before = draft[mark].fields[parameter];
        writeFrameArgument(draft, mark, declared, before, field);
        return;
    }
    const std::string code = fieldCode(draft.program(), draft[mark], declared, field);
    const auto method = [&] { return *methodCall(*draft[mark].expression); };
    const bool isGiven = findArgument(method(), type, parameter) != nullptr;
    if (!isGiven && code.empty()) {
        return;
    }
    writePlainly(draft, mark);
    if (const ast::Call &list = listFor(draft[mark], declared);
        !(isGiven && list.form == ast::Call::Form::Braces && code.starts_with('{') && code.ends_with('}'))) {
        draft.apply(withParentheses(draft.program(), method(), list));
    }
    const ast::Argument *argument = findArgument(method(), type, parameter);
    if (!argument) {
        draft.apply(appendArgument(draft.program(), type, listFor(draft[mark], declared), parameter, code));
    } else if (code.empty()) {
        draft.apply(leaveOut(draft.program(), draft[mark], *argument));
    } else {
        draft.apply({{.span = argument->value->outerSpan, .replacement = code}});
    }
}

Field fileField(std::string_view path) {
    Field field;
    for (const char c : path) {
        if (c == ',') {
            // The list is cut at commas before escapes are read, but not inside braces.
            field.value += "{\\,}";
            continue;
        }
        if (std::string_view("*?[]{}\\").find(c) != std::string_view::npos) {
            field.value += '\\';
        }
        field.value += c;
    }
    return field;
}

Edit setArgument(const Pipeline &pipeline, int block, int parameter, const Field &field) {
    return Draft::make(pipeline, [&](Draft &draft) {
        const Draft::Mark mark = draft.mark(block);
        writeArgument(draft, mark, parameter, field);
        return mark;
    });
}

} // namespace stagelight::pipeline
