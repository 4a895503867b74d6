// Matches a call's arguments to the parameters of a function of the program.

#include "engine/eval/Code.h"
#include "engine/eval/Spelling.h"
#include "engine/value/Dict.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight {
namespace {

using ParameterKind = ast::Parameter::Kind;

std::size_t firstOfKind(const Code &code, ParameterKind kind) {
    return std::ranges::find(code.parameters, kind, &Code::Parameter::kind) - code.parameters.begin();
}

const char *pluralEnding(std::size_t count) {
    return count == 1 ? "" : "s";
}

[[noreturn]] void tooManyArguments(const Function &function, std::size_t most, std::size_t given) {
    const auto optional = std::ranges::count_if(
        std::span(function.defaults).first(std::min(most, function.defaults.size())), &Value::isBound);
    const std::string takes = optional > 0
                                  ? fmt::format("from {} to {} positional arguments", most - optional, most)
                                  : fmt::format("{} positional argument{}", most, pluralEnding(most));
    fail("TypeError", fmt::format("{}() takes {} but {} {} given", function.name(), takes, given,
                                  given == 1 ? "was" : "were"));
}

[[noreturn]] void missingArguments(const Function &function, const std::vector<std::string> &missing) {
    std::string names = missing.front();
    for (std::size_t index = 1; index < missing.size(); ++index) {
        names += index + 1 < missing.size() ? ", " : index == 1 ? " and " : ", and ";
        names += missing[index];
    }
    fail("TypeError", fmt::format("{}() missing {} required positional argument{}: {}", function.name(),
                                  missing.size(), pluralEnding(missing.size()), names));
}

void bindKeyword(const Code &code, const Keyword &keyword, std::span<Value> slots) {
    const auto named = std::ranges::find_if(code.parameters, [&](const Code::Parameter &parameter) {
        return (parameter.kind == ParameterKind::Ordinary || parameter.kind == ParameterKind::KeywordOnly) &&
               equals(parameter.name, keyword.name);
    });
    const std::size_t rest = firstOfKind(code, ParameterKind::KeywordRest);
    if (named == code.parameters.end() && rest == code.parameters.size()) {
        std::vector<std::string> known;
        known.reserve(code.parameters.size());
        for (const Code::Parameter &parameter : code.parameters) {
            known.emplace_back(parameter.name.asString());
        }
        fail("TypeError",
             fmt::format("{}() got an unexpected keyword argument '{}'", code.name, keyword.name.asString()),
             didYouMean(keyword.name.asString(), known));
    }
    Value &slot = named == code.parameters.end() ? slots[rest].as<Dict>().table()[keyword.name]
                                                 : slots[named - code.parameters.begin()];
    if (slot.isBound()) {
        fail("TypeError",
             fmt::format("{}() got multiple values for argument '{}'", code.name, keyword.name.asString()));
    }
    slot = keyword.value;
}

} // namespace

void Function::bindArguments(Arguments arguments, std::span<Value> slots) const {
    const std::size_t count = code.parameters.size();
    const std::size_t rest = firstOfKind(code, ParameterKind::Rest);
    const std::size_t keywordRest = firstOfKind(code, ParameterKind::KeywordRest);
    const std::size_t most = std::min({rest, keywordRest, firstOfKind(code, ParameterKind::KeywordOnly)});
    const std::size_t given = std::min(most, arguments.positional.size());
    std::ranges::copy(arguments.positional.first(given), slots.begin());
    if (rest < count) {
        slots[rest] = Tuple::of(arguments.positional.subspan(given));
    } else if (given < arguments.positional.size()) {
        tooManyArguments(*this, most, arguments.positional.size());
    }
    if (keywordRest < count) {
        slots[keywordRest] = make<Dict>();
    }
    for (const Keyword &keyword : arguments.keywords) {
        bindKeyword(code, keyword, slots);
    }
    std::vector<std::string> missing;
    for (std::size_t index = 0; index < count; ++index) {
        if (!slots[index].isBound() && !defaults.empty()) {
            slots[index] = defaults[index];
        }
        if (!slots[index].isBound()) {
            missing.push_back(fmt::format("'{}'", code.parameters[index].name.asString()));
        }
    }
    if (!missing.empty()) {
        missingArguments(*this, missing);
    }
}

} // namespace stagelight
