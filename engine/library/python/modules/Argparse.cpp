#include "engine/library/NumberText.h"
#include "engine/library/python/Classes.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/modules/Modules.h"

#include <algorithm>

/// The everyday part of `argparse`: positional arguments, options with values, and flags.
namespace stagelight::py {
namespace {

const Type &argumentParserType();

const Type &namespaceType() {
    static const Type &type = builtinType({
        .name = "argparse.Namespace",
        .methods = {special("__repr__", "",
                            [](Call &call) {
                                const Value attributes = attributeOf(call[0], "__dict__");
                                return Value::string(reprFields(call[0], collect(attributes),
                                                                collect(invoke("values", {attributes}))));
                            })},
    });
    return type;
}

[[noreturn]] void refuseCommandLine(const std::string &problem) {
    Runtime::current().console.error("error: " + problem + "\n");
    throw ProgramExit{2};
}

struct DeclaredArgument {
    /// From the arguments of add_argument.
    explicit DeclaredArgument(const Call &call)
        : converter(call.valueOr(1, Value::none())), choices(call.valueOr(3, Value::none())),
          count(textOr(call, 4, "")), action(textOr(call, 5, "store")) {
        for (const Value &name : call.rest) {
            names.push_back(str(name));
        }
        if (names.empty() || !isAmong(action, "store store_true store_false") ||
            !(count.empty() || isAmong(count, "? * +"))) {
            unsupported("this kind of command-line argument");
        }
        const auto longName =
            std::ranges::find_if(names, [](const std::string &name) { return name.starts_with("--"); });
        target = textOr(call, 7, longName == names.end() ? names.front() : *longName);
        if (isOption() && !call.given(7)) {
            std::ranges::replace(target.erase(0, target.find_first_not_of('-')), '-', '_');
        }
        isRequired = isOption() ? flagOr(call, 6, false) : count.empty() || count == "+";
        otherwise = call.valueOr(2, action != "store"             ? Value::boolean(action == "store_false")
                                    : !isOption() && count == "*" ? makeList()
                                                                  : Value::none());
    }

    bool isOption() const { return names.front().starts_with('-'); }
    std::size_t least() const { return action == "store" && (count.empty() || count == "+") ? 1 : 0; }
    std::size_t most() const { return action != "store" ? 0 : count == "*" || count == "+" ? SIZE_MAX : 1; }

    Value converted(const Value &word) const {
        Value value;
        if (raises("ValueError", [&] { value = keyOf(converter, word); }) ||
            (!choices.isNone() && !contains(choices, value))) {
            refuseCommandLine(fmt::format("argument {}: invalid value: {}", names.back(), repr(word)));
        }
        return value;
    }
    Value valueFrom(std::span<const Value> words) const {
        if (words.size() < least()) {
            refuseCommandLine(fmt::format("argument {}: expected a value", names.back()));
        }
        std::vector<Value> values(words.size());
        std::ranges::transform(words, values.begin(), [&](const Value &word) { return converted(word); });
        return most() == 0      ? Value::boolean(action == "store_true")
               : most() > 1     ? makeList(std::move(values))
               : values.empty() ? Value::none()
                                : values.front();
    }

    std::vector<std::string> names;
    std::string target;
    Value converter;
    Value choices;
    Value otherwise;
    std::string count;
    std::string action;
    bool isRequired = false;
};

class ArgumentParser final : public Object {
public:
    const Type *type() const override { return &argumentParserType(); }

    /// Leaves in `words` those that nothing takes.
    Value parse(std::vector<Value> &words) const {
        const Ref<Instance> parsed = make<Instance>(Value(namespaceType()));
        KeyTable given;
        std::vector<Value> unknown;
        std::vector<Value> positional = takeOptions(words, given, unknown);
        std::span<const Value> rest = positional;
        auto needed = static_cast<std::size_t>(std::ranges::count_if(
            declared, [](const auto &one) { return !one.isOption() && one.isRequired; }));
        for (const DeclaredArgument &one : declared) {
            const Value target = Value::string(one.target);
            if (!one.isOption()) {
                needed -= one.least();
                const std::size_t taken = std::min(one.most(), rest.size() - std::min(rest.size(), needed));
                if (taken > 0) {
                    given[target] = one.valueFrom(std::exchange(rest, rest.subspan(taken)).first(taken));
                }
            }
            const Value *value = given.find(target);
            if (!value && one.isRequired) {
                refuseCommandLine("the following arguments are required: " + one.names.back());
            }
            parsed->attributes[target] = value                      ? *value
                                         : one.otherwise.isString() ? keyOf(one.converter, one.otherwise)
                                                                    : one.otherwise;
        }
        unknown.insert(unknown.end(), rest.begin(), rest.end());
        words = std::move(unknown);
        return parsed;
    }

    std::vector<DeclaredArgument> declared;

private:
    static bool looksLikeOption(const Value &word) {
        return word.asString().size() > 1 && word.asString().starts_with('-') &&
               !parseDouble(word.asString());
    }

    /// Gives the words that belong to no option.
    std::vector<Value> takeOptions(std::span<const Value> words, KeyTable &given,
                                   std::vector<Value> &unknown) const {
        std::vector<Value> positional;
        for (std::size_t at = 0; at < words.size(); ++at) {
            const std::string_view word = words[at].asString();
            const std::string_view name = word.substr(0, word.find('='));
            const auto option = std::ranges::find_if(declared, [&](const auto &one) {
                return one.isOption() && std::ranges::count(one.names, name) > 0;
            });
            if (option != declared.end()) {
                std::vector<Value> values(name == word ? 0 : 1,
                                          Value::string(word.substr(std::min(word.size(), name.size() + 1))));
                while (name == word && values.size() < option->most() && at + 1 < words.size() &&
                       !looksLikeOption(words[at + 1])) {
                    values.push_back(words[++at]);
                }
                given[Value::string(option->target)] = option->valueFrom(values);
            } else if (!looksLikeOption(words[at])) {
                positional.push_back(words[at]);
            } else if (isAmong(word, "-h --help --") || std::ranges::any_of(declared, [&](const auto &one) {
                           return mayAbbreviate(name, one);
                       })) {
                unsupported(fmt::format("the command-line option {}", word),
                            "Write each option in full, with its value as the next word.");
            } else {
                unknown.push_back(words[at]);
            }
        }
        return positional;
    }

    static bool mayAbbreviate(std::string_view word, const DeclaredArgument &option) {
        return std::ranges::any_of(option.names, [&](std::string_view name) {
            return name.starts_with(word) || (name.size() == 2 && word.starts_with(name));
        });
    }
};

template <bool KeepsUnknown>
Value parseCommandLine(Call &call) {
    std::vector<Value> words = collect(call.given(1) ? call[1]
                                                     : getItem(attributeOf(pythonModule("sys"), "argv"),
                                                               makeSlice(Value::integer(1), {}, {})));
    std::ranges::transform(words, words.begin(), strValue);
    const Value parsed = call.self<ArgumentParser>().parse(words);
    if (!KeepsUnknown && !words.empty()) {
        refuseCommandLine("unrecognized arguments: " + reprList(words));
    }
    return KeepsUnknown ? makeTuple(parsed, makeList(std::move(words))) : parsed;
}

const Type &argumentParserType() {
    static const Type &type = builtinType({
        .name = "argparse.ArgumentParser",
        .constructor = {"ArgumentParser", "prog?, usage?, description?, epilog?, **options",
                        "Reads a program's arguments.", "",
                        [](Call &call) -> Value {
                            refuseKeywords(call);
                            return make<ArgumentParser>();
                        }},
        .methods =
            {
                withEffects({"add_argument",
                             "*names, type?, default?, choices?, nargs?, action?, required?, dest?, help?, "
                             "metavar?, **options",
                             "Declares an argument or option.",
                             "parser.add_argument('--top', type=int, default=10)",
                             [](Call &call) {
                                 refuseKeywords(call);
                                 if (call.given(4) && !call[4].isString()) {
                                     refuseArguments(call, {4});
                                 }
                                 call.self<ArgumentParser>().declared.emplace_back(call);
                                 return Value::none();
                             }}),
                withEffects(
                    {"parse_args", "args?", "The arguments, as attributes.", "", parseCommandLine<false>}),
                withEffects({"parse_known_args", "args?", "The arguments, and a list of the words left over.",
                             "", parseCommandLine<true>}),
                withEffects({"error", "message", "Ends the program with a complaint about its arguments.", "",
                             [](Call &call) -> Value { refuseCommandLine(str(call[1])); }}),
            },
        .lacking = "add_argument_group add_mutually_exclusive_group add_subparsers description exit "
                   "format_help format_usage get_default print_help print_usage prog set_defaults",
    });
    return type;
}

} // namespace

void defineArgparse(StandardModule &module) {
    module.hasEffects = true;
    module.addTypes({&argumentParserType()});
}

} // namespace stagelight::py
