#include "engine/eval/scala/ScalaSignature.h"

#include "engine/eval/scala/Dispatch.h"
#include "engine/eval/scala/Exactly.h"

#include <fmt/core.h>

#include <algorithm>

namespace stagelight {

const ScalaSignature *ScalaSignature::of(const Value &function) {
    const auto *own = exactly<Function>(function);
    return own ? static_cast<const ScalaSignature *>(own->code.signature.get()) : nullptr;
}

void ScalaSignature::add(const ast::Parameter &parameter, std::string_view typeName) {
    const bool isRepeated = parameter.kind == ast::Parameter::Kind::Rest;
    repeated = isRepeated ? static_cast<int>(parameters.size()) : repeated;
    implicitList = parameter.isImplicit ? parameter.list : implicitList;
    isPlain &= !isRepeated && !parameter.isImplicit && !parameter.isByName;
    parameters.push_back({names.emplace_back(parameter.name), parameter.list,
                          parameter.defaultValue != nullptr, parameter.isByName});
    typeNames.emplace_back(typeName);
}

void ScalaSignature::addSelf() {
    add({.name = "this"}, {});
    hasSelf = true;
}

void ScalaSignature::bind(Arguments arguments, std::span<Value> slots) const {
    const std::size_t first = hasSelf ? 1 : 0;
    const std::size_t wanted = parameters.size() - first;
    const std::span<const Value> given = arguments.positional.subspan(first);
    if (form == Form::PartialCases && !arguments.keywords.empty()) {
        slots[1] = arguments.keywords.front().value;
    } else if (!arguments.keywords.empty()) {
        failToCompile(fmt::format("unknown parameter name: {}", arguments.keywords.front().name.asString()),
                      "A function value takes its arguments by position.");
    }
    if (wanted != 1 || given.empty()) {
        const bool isTuple =
            given.size() == 1 && given[0].is(Kind::Tuple) && itemsOf(given[0]).size() == wanted;
        failToCompile(
            fmt::format("type mismatch: this function takes {} parameter{}, but is given {}", wanted,
                        wanted == 1 ? "" : "s", isTuple ? "one tuple" : std::to_string(given.size())),
            isTuple ? "To take a tuple apart, write a case in braces: { case (key, value) => ... }." : "");
    }
    std::ranges::copy(arguments.positional.first(first), slots.begin());
    slots[first] = given.size() == 1 ? given[0] : Tuple::of(given);
}

Value queryCases(const Value &function, const Value &argument, CaseQuery query) {
    const ScalaSignature *signature = ScalaSignature::of(function);
    if (!signature || signature->form != ScalaSignature::Form::PartialCases) {
        return query == CaseQuery::IsDefined ? Value::boolean(true) : callWith(function, argument);
    }
    const Keyword keyword{Value::string("query"), Value::boolean(query == CaseQuery::IsDefined)};
    return function.object().call({{&argument, 1}, {&keyword, 1}});
}

} // namespace stagelight
