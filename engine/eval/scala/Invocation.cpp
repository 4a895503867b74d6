// Matches argument lists to the parameters of a def or a native.

#include "engine/eval/scala/Invocation.h"

#include "engine/eval/Attributes.h"
#include "engine/eval/Spelling.h"
#include "engine/eval/ValueBuffer.h"
#include "engine/eval/scala/Exactly.h"
#include "engine/eval/scala/NativeClosure.h"
#include "engine/eval/scala/ScalaSignature.h"

#include <fmt/core.h>

#include <algorithm>

namespace stagelight {
namespace {

/// A method with some of its lists given. It holds the method, its instance, the implicit values and the
/// lists.
Value callWithEarlierLists(std::span<const Value> held, Arguments arguments) {
    std::vector<Arguments> lists;
    for (const Value &list : held.subspan(3)) {
        lists.push_back({itemsOf(list)});
    }
    lists.push_back(arguments);
    return invokeMethod(held[0], held[1], {.lists = lists, .implicits = itemsOf(held[2])});
}

Value withEarlierLists(const Value &method, const Value &self, const Application &application) {
    std::vector<Value> held{method, self, Tuple::of(application.implicits)};
    for (const Arguments &list : application.lists) {
        if (!list.keywords.empty()) {
            unsupported("named arguments to a method that is only partly applied");
        }
        held.push_back(Tuple::of(list.positional));
    }
    return makeClosure(callWithEarlierLists, std::move(held));
}

Value callOverloads(std::span<const Value> defs, Arguments arguments);

const NativeClosure *overloadsOf(const Value &method) {
    const auto *closure = exactly<NativeClosure>(method);
    return closure && closure->body == callOverloads ? closure : nullptr;
}

/// A case class stands among overloads for its own `apply`.
const ScalaSignature &overloadSignature(const Value &def) {
    const Value &function = def.is(Kind::Type) ? def.as<Type>().constructor : def;
    const NativeClosure *constructors = overloadsOf(function);
    return *ScalaSignature::of(constructors ? constructors->held.front() : function);
}

/// Negative if the def cannot take the arguments; higher the more of them are exactly of the declared types.
int suitability(const ScalaSignature &signature, const Arguments &arguments) {
    const std::size_t first = signature.hasSelf ? 1 : 0;
    const auto list = std::span(signature.parameters).subspan(first);
    const auto size = static_cast<std::size_t>(std::ranges::count(list, 0, &Native::Parameter::list));
    const auto required =
        static_cast<std::size_t>(std::ranges::count(list.first(size), false, &Native::Parameter::isOptional));
    const std::size_t given = arguments.positional.size() + arguments.keywords.size();
    const bool repeats = signature.repeated >= 0;
    if (given + (repeats ? 1 : 0) < required || (given > size && !repeats)) {
        return -1;
    }
    int score = given == size && !repeats ? 1 : 0;
    for (std::size_t index = 0; index < std::min(size, arguments.positional.size()); ++index) {
        const std::string &wanted = signature.typeNames[first + index];
        const Value &argument = arguments.positional[index];
        if (!list[index].isByName && !fitsType(argument, wanted)) {
            return -1;
        }
        score += runningScala().typeOf(argument).name() == wanted ? 4 : wanted == "Any" ? 0 : 2;
    }
    return score;
}

const Value &chooseOverload(std::span<const Value> defs, const Arguments &arguments) {
    const auto score = [&](const Value &def) { return suitability(overloadSignature(def), arguments); };
    const Value &best = *std::ranges::max_element(defs, {}, score);
    if (score(best) < 0) {
        failToCompile(fmt::format("overloaded method {} cannot be applied to these arguments",
                                  overloadSignature(best).name));
    }
    return best;
}

Value callOverloads(std::span<const Value> defs, Arguments arguments) {
    const bool hasSelf = ScalaSignature::of(defs.front())->hasSelf;
    const Arguments own{arguments.positional.subspan(hasSelf ? 1 : 0), arguments.keywords};
    return invokeMethod(chooseOverload(defs, own), hasSelf ? arguments.positional.front() : Value(),
                        {.lists = {&own, 1}});
}

/// One call, from its argument lists to the row of values that the method takes.
class Invocation {
public:
    Invocation(const Value &method, const Value &self, const Application &application)
        : method(method), self(self), application(application), native(exactly<Native>(method)),
          signature(ScalaSignature::of(method)),
          parameters(native ? native->parameters : signature->parameters),
          first((native ? native->isMethod() : signature->hasSelf) ? 1 : 0),
          positional(native ? native->mostPositional : parameters.size()), values(parameters.size()) {}

    Value run() {
        const std::size_t declared = listCount();
        const std::size_t given = application.lists.size();
        const std::size_t used = std::min(declared, given);
        if (lacksList(used) || (application.wantsFunction && given == 0)) {
            return asFunction();
        }
        if (first > 0) {
            values[0] = self;
        }
        for (std::size_t list = 0; list < used; ++list) {
            fill(static_cast<int>(list), application.lists[list]);
        }
        complete();
        Value result = call();
        return used == given ? result : applyValue(result, {.lists = application.lists.subspan(used)});
    }

private:
    std::string_view name() const { return native ? native->spec.name : signature->name; }

    /// A native without parameters takes empty parentheses, but leaves any others to its result.
    std::size_t listCount() const {
        if (!native) {
            return static_cast<std::size_t>(signature->lists);
        }
        const bool isBare = positional == first && !native->takesRest && !native->takesKeywords;
        const bool isApplied = !application.lists.empty() && !application.lists[0].positional.empty();
        return isBare && isApplied ? 0 : static_cast<std::size_t>(native->lists);
    }

    bool lacksList(std::size_t given) const {
        return std::ranges::any_of(parameters.subspan(first), [&](const Native::Parameter &parameter) {
            return std::cmp_greater_equal(parameter.list, given) &&
                   (native ? !parameter.isOptional : parameter.list != signature->implicitList);
        });
    }

    Value asFunction() const {
        const bool isPlain = native ? native->lists == 1 : signature->lists <= 1 && signature->isPlain;
        if (!isPlain) {
            return withEarlierLists(method, self, application);
        }
        return first == 0 ? method : make<BoundMethod>(method, self);
    }

    void fill(int list, const Arguments &arguments) {
        std::size_t begin = first;
        while (begin < positional && parameters[begin].list < list) {
            ++begin;
        }
        std::size_t end = begin;
        while (end < positional && parameters[end].list == list) {
            ++end;
        }
        const bool repeats = native ? native->takesRest && list == native->restList
                                    : end > begin && std::cmp_equal(signature->repeated, end - 1);
        const std::size_t places = end - begin - (repeats && !native ? 1 : 0);
        const std::span<const Value> given = arguments.positional;
        if (given.size() > places && !repeats) {
            if (places != 1) {
                refuse(fmt::format("too many arguments (found {}, expected {}) for method {}", given.size(),
                                   places, name()));
            }
            values[begin] = Tuple::of(given);
        } else {
            for (std::size_t index = 0; index < given.size(); ++index) {
                if (index < places) {
                    put(begin + index, given[index]);
                } else {
                    spare.push_back(force(given[index]));
                }
            }
        }
        if (repeats && !native) {
            values[end - 1] = runningScala().makeRepeated(std::exchange(spare, {}));
        }
        for (const Keyword &keyword : arguments.keywords) {
            putNamed(keyword);
        }
    }

    void put(std::size_t index, const Value &value) {
        values[index] = parameters[index].isByName ? value : force(value);
    }

    void putNamed(const Keyword &keyword) {
        const std::string_view wanted = keyword.name.asString();
        const std::size_t index =
            std::ranges::find(parameters, wanted, &Native::Parameter::name) - parameters.begin();
        if (index < parameters.size() && !values[index].isBound()) {
            put(index, keyword.value);
        } else if (index < parameters.size()) {
            refuse(fmt::format("parameter '{}' of method {} is already specified", wanted, name()));
        } else if (native && native->takesKeywords) {
            spareKeywords.push_back(keyword);
        } else {
            std::vector<std::string> known(parameters.size());
            std::ranges::transform(parameters, known.begin(), &Native::Parameter::name);
            failToCompile(fmt::format("unknown parameter name: {}", wanted), didYouMean(wanted, known));
        }
    }

    void complete() {
        for (std::size_t index = first; index < parameters.size(); ++index) {
            if (!values[index].isBound()) {
                values[index] = implicitValue(index);
            }
            if (values[index].isBound() || parameters[index].isOptional) {
                continue;
            }
            if (signature && parameters[index].list == signature->implicitList) {
                failToCompile(fmt::format("could not find implicit value for parameter {}: {}",
                                          parameters[index].name, signature->typeNames[index]));
            }
            refuse(fmt::format("not enough arguments for method {}: parameter {} is unspecified", name(),
                               parameters[index].name));
        }
    }

    Value implicitValue(std::size_t index) const {
        const std::string_view parameter = parameters[index].name;
        if (native && parameter == "types") {
            return application.types;
        }
        if (native ? parameter != "ord" && parameter != "codec"
                   : parameters[index].list != signature->implicitList) {
            return {};
        }
        const std::string_view wanted = !native              ? std::string_view(signature->typeNames[index])
                                        : parameter == "ord" ? "Ordering"
                                                             : "Codec";
        const auto found = std::ranges::find_if(application.implicits, [&](const Value &candidate) {
            return candidate.isBound() && runningScala().isInstance(candidate, wanted);
        });
        if (found != application.implicits.end()) {
            return *found;
        }
        if (!native && (wanted == "Ordering" || wanted == "Numeric")) {
            return scalaMember(runningScala().builtin(wanted), "apply");
        }
        // These only carry types to run time, where the values already have theirs.
        return wanted == "ClassTag" || wanted == "TypeTag" || wanted == "Encoder" ? Value::unit() : Value();
    }

    Value call() {
        if (!native) {
            return method.object().call({values.values()});
        }
        Call nativeCall(*native, values.values(), spare, spareKeywords);
        return native->spec.invoke(nativeCall);
    }

    [[noreturn]] void refuse(std::string message) const {
        const bool hasExample = native && !native->spec.example.empty();
        failToCompile(std::move(message),
                      hasExample ? fmt::format("For example: {}", native->spec.example) : "");
    }

    const Value &method;
    const Value &self;
    const Application &application;
    const Native *native;
    const ScalaSignature *signature;
    std::span<const Native::Parameter> parameters;
    std::size_t first;      ///< 1 where the instance is a parameter.
    std::size_t positional; ///< Those after this many can only be named.
    ValueBuffer values;
    std::vector<Value> spare;
    std::vector<Keyword> spareKeywords;
};

} // namespace

bool isMethod(const Value &member) {
    return exactly<Native>(member) || exactly<Function>(member) || overloadsOf(member);
}

Value withOverload(const Value &existing, Value def) {
    const NativeClosure *overloads = overloadsOf(existing);
    std::vector<Value> defs = overloads ? overloads->held : std::vector{existing};
    defs.push_back(std::move(def));
    return makeClosure(callOverloads, std::move(defs));
}

Value invokeMethod(const Value &method, const Value &self, const Application &application) {
    const NativeClosure *overloads = overloadsOf(method);
    if (!overloads) {
        return Invocation(method, self, application).run();
    }
    const auto isBare = [](const Value &def) { return suitability(overloadSignature(def), {}) >= 0; };
    if (application.lists.empty() &&
        (application.wantsFunction || std::ranges::none_of(overloads->held, isBare))) {
        return withEarlierLists(method, self, application);
    }
    const Value &chosen =
        chooseOverload(overloads->held, application.lists.empty() ? Arguments() : application.lists[0]);
    return chosen.is(Kind::Type) ? construct(chosen, application)
                                 : Invocation(chosen, self, application).run();
}

} // namespace stagelight
