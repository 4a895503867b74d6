#include "engine/pipeline/Links.h"

#include "engine/pipeline/Idioms.h"
#include "engine/sql/types/DataType.h"
#include "engine/syntax/Walk.h"

#include <algorithm>

namespace stagelight::pipeline {
namespace {

using Site = Parameter::Site;

/// The outermost call of one of these names within an expression.
const ast::Expression *callNamed(const ast::Expression &expression, std::string_view names) {
    const auto *call = expression.as<ast::Call>();
    if (call && !call->callee->as<ast::Call>() && isOneOf(lastName(expression), names)) {
        return &expression;
    }
    const ast::Expression *found = nullptr;
    if (!expression.as<ast::Lambda>()) {
        forEachChild(expression,
                     [&](const ast::Expression &child) { found = found ? found : callNamed(child, names); });
    }
    return found;
}

const ast::Expression *linkNamed(const Links &links, std::string_view names) {
    for (const ast::Expression *lead : links.leads) {
        if (isOneOf(lastName(*lead), names)) {
            return lead;
        }
    }
    return nullptr;
}

/// The last argument of the block, which holds a column's formula.
const ast::Expression *formulaOf(const Links &links) {
    return links.last.call->arguments.empty() ? nullptr : links.last.call->arguments.back().value.get();
}

Slot slotOf(const ast::Call &call, const ast::Argument *argument) {
    if (!argument) {
        return {.call = &call};
    }
    return {.call = &call,
            .arguments = {argument},
            .value = argument->value.get(),
            .span = argument->value->outerSpan};
}

Slot slotIn(const ast::Call &call, const Parameter &parameter) {
    const auto position = static_cast<std::size_t>(parameter.position);
    if (!parameter.takesRest()) {
        return slotOf(call, findArgument(call, position, parameter.keyword));
    }
    Slot slot{.call = &call};
    for (std::size_t i = position; i < call.arguments.size(); ++i) {
        slot.arguments.push_back(&call.arguments[i]);
    }
    if (!slot.arguments.empty()) {
        slot.value = slot.arguments.front()->value.get();
        slot.span = {slot.arguments.front()->span.begin, slot.arguments.back()->span.end};
    }
    return slot;
}

/// Spark reads the names of options without regard to case.
bool namesOption(std::string_view name, const Parameter &parameter) {
    return isOneOf(sql::foldName(name), sql::foldName(parameter.keyword) + ' ' + std::string(parameter.link));
}

const ast::Argument *keywordOption(const ast::Call &call, const Parameter &parameter) {
    const auto found = std::ranges::find_if(call.arguments, [&](const ast::Argument &argument) {
        return argument.kind == ast::Argument::Kind::Keyword && namesOption(argument.keyword, parameter);
    });
    return found == call.arguments.end() ? nullptr : &*found;
}

/// The last that sets it wins.
Slot optionSlot(const Links &links, const Parameter &parameter) {
    Slot slot;
    for (const ast::Expression *lead : links.leads) {
        const MethodCall link = *methodCall(*lead);
        const auto &arguments = link.call->arguments;
        const auto *key = link.name == "option" && arguments.size() == 2
                              ? arguments[0].value->as<ast::StringLiteral>()
                              : nullptr;
        const ast::Argument *argument =
            key && namesOption(key->value, parameter) ? &arguments[1] : keywordOption(*link.call, parameter);
        if (argument) {
            slot = slotOf(*link.call, argument);
            slot.ownLink = key || arguments.size() == 1 ? lead : nullptr;
        }
    }
    const ast::Argument *own = keywordOption(*links.last.call, parameter);
    return own ? slotOf(*links.last.call, own) : slot;
}

Slot settingSlot(const Links &links, const Parameter &parameter) {
    if (const ast::Argument *own = findArgument(*links.last.call, SIZE_MAX, parameter.keyword)) {
        return slotOf(*links.last.call, own);
    }
    const ast::Expression *link = linkNamed(links, parameter.keyword);
    if (!link) {
        return {};
    }
    Slot slot = slotIn(*link->as<ast::Call>(), parameter);
    slot.ownLink = link;
    return slot;
}

Slot formulaSlot(const Links &links, const Parameter &parameter) {
    const ast::Expression *formula = formulaOf(links);
    const ast::Expression *link = formula ? callNamed(*formula, parameter.link) : nullptr;
    if (!link) {
        return {};
    }
    const ast::Call &call = *link->as<ast::Call>();
    if (parameter.site == Site::InFormula) {
        return slotIn(call, parameter);
    }
    if (parameter.site == Site::OnFormulaResult) {
        const auto *outer = formula->as<ast::Call>();
        return outer && outer->callee.get() == link ? slotIn(*outer, parameter) : Slot{};
    }
    const auto method = link == formula ? methodCall(*link) : std::nullopt;
    return method ? Slot{.call = &call, .value = method->receiver, .span = method->receiver->outerSpan}
                  : Slot{};
}

Slot unwrappedSlot(const Links &links, const Parameter &parameter) {
    switch (parameter.site) {
    case Site::Own: return slotIn(*links.last.call, parameter);
    case Site::Receiver:
        return {.call = links.last.call, .value = links.receiver, .span = links.receiver->outerSpan};
    case Site::Option: return optionSlot(links, parameter);
    case Site::Setting: return settingSlot(links, parameter);
    case Site::Lead: {
        const ast::Expression *link = linkNamed(links, parameter.link);
        return link ? slotIn(*link->as<ast::Call>(), parameter) : Slot{};
    }
    default: return formulaSlot(links, parameter);
    }
}

} // namespace

std::optional<Links> linksOf(const MethodCall &last, Entrance entrance) {
    Links links{.receiver = last.receiver, .begin = last.span.begin, .last = last};
    const auto take = [&](std::string_view names) {
        const auto link = methodCall(*links.receiver);
        if (!link || link->isInfix() || !isOneOf(link->name, names) ||
            links.receiver->span != links.receiver->outerSpan) {
            return false;
        }
        links.leads.insert(links.leads.begin(), links.receiver);
        links.receiver = link->receiver;
        links.begin = link->span.begin;
        return true;
    };
    if (entrance == Entrance::None) {
        return links;
    }
    if (entrance == Entrance::Groups) {
        take("pivot");
        return take(groupingNames) ? std::optional(links) : std::nullopt;
    }
    while (take("option options format schema mode partitionBy")) {
    }
    const auto *start = links.receiver->as<ast::Attribute>();
    if (!start || start->name != entranceName(entrance) ||
        links.receiver->span != links.receiver->outerSpan) {
        return std::nullopt;
    }
    links.receiver = start->object.get();
    links.begin = start->nameSpan.begin;
    return links;
}

Links linksOf(const Block &block) {
    return *linksOf(*methodCall(*block.expression), block.type->entrance);
}

Slot findSlot(const Links &links, const Parameter &parameter) {
    Slot slot = unwrappedSlot(links, parameter);
    const ast::Expression *inner =
        slot.value && parameter.kind == Parameter::Kind::Rdd ? broadcastFrame(*slot.value) : nullptr;
    if (inner) {
        slot.value = inner;
        slot.span = inner->outerSpan;
    }
    return slot;
}

const ast::Expression *broadcastFrame(const ast::Expression &expression) {
    const auto *call = expression.as<ast::Call>();
    const bool isHint = call && !call->callee->as<ast::Call>() && lastName(expression) == "broadcast" &&
                        call->arguments.size() == 1;
    return isHint ? call->arguments.front().value.get() : nullptr;
}

bool isOneOf(std::string_view word, std::string_view words) {
    for (std::size_t begin = 0; begin < words.size();) {
        const std::size_t end = std::min(words.find(' ', begin), words.size());
        if (words.substr(begin, end - begin) == word) {
            return true;
        }
        begin = end + 1;
    }
    return false;
}

} // namespace stagelight::pipeline
