#include "engine/eval/Native.h"

#include "engine/eval/Runtime.h"
#include "engine/eval/Spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

namespace stagelight {

std::int64_t Call::integer(std::size_t index) const {
    if (!named[index].isInteger()) {
        wrongType(index, "an integer");
    }
    return named[index].asInteger();
}

double Call::number(std::size_t index) const {
    if (!named[index].isNumber()) {
        wrongType(index, "a number");
    }
    return named[index].asNumber();
}

const Value &Call::function(std::size_t index) const {
    if (!named[index].isObject() || !named[index].object().isCallable()) {
        wrongType(index, "a function");
    }
    return named[index];
}

void Call::wrongType(std::size_t index, std::string_view expected) const {
    const std::string_view name = native.spec.name == "<new>" ? "new" : native.spec.name;
    fail("TypeError", fmt::format("{}() argument '{}' must be {}, not {}", name, native.parameterName(index),
                                  expected, Runtime::current().language.typeOf(named[index]).name()));
}

Native::Native(const NativeSpec &spec, const Type *owner) : spec(spec), owner(owner) {
    bool keywordOnly = false;
    const auto add = [&](std::string_view name, bool isOptional) {
        const bool isByName = name.starts_with("=>");
        parameters.push_back({name.substr(isByName ? 2 : 0), lists - 1, isOptional, isByName});
        if (keywordOnly) {
            needsKeyword |= !isOptional;
        } else {
            mostPositional = parameters.size();
            leastPositional = isOptional ? leastPositional : parameters.size();
        }
    };
    if (isMethod()) {
        add("self", false);
    }
    for (std::string_view rest = spec.parameters; !rest.empty();) {
        const std::string_view name = rest.substr(0, rest.find_first_of(",;"));
        const bool endsList = rest.substr(name.size()).starts_with(';');
        rest.remove_prefix(std::min(rest.size(), name.size() + 2));
        if (name.starts_with("**")) {
            takesKeywords = true;
        } else if (name.starts_with('*')) {
            takesRest = name.size() > 1;
            restList = lists - 1;
            keywordOnly = !endsList;
        } else if (!name.empty()) {
            add(name.substr(0, name.find('?')), name.ends_with('?'));
        }
        lists += endsList ? 1 : 0;
    }
}

Native &Native::create(const NativeSpec &spec, const Type *owner) {
    const Value native = forever(Value(*new Native(spec, owner)));
    return native.as<Native>();
}

Value Native::call(Arguments arguments) {
    if (isMethod() && !arguments.positional.empty()) {
        const Type &actual = Runtime::current().language.typeOf(arguments.positional.front());
        if (!actual.isSubtypeOf(*owner)) {
            fail("TypeError", fmt::format("descriptor '{}' for '{}' objects doesn't apply to a '{}' object",
                                          spec.name, owner->name(), actual.name()));
        }
    }
    return callChecked(arguments);
}

Value Native::callChecked(Arguments arguments) const {
    const std::size_t count = arguments.positional.size();
    if (!arguments.keywords.empty() || needsKeyword || count < leastPositional ||
        (count > mostPositional && !takesRest)) {
        return callMatching(arguments);
    }
    const std::size_t named = std::min(count, mostPositional);
    Call call(*this, arguments.positional.first(named), arguments.positional.subspan(named));
    return spec.invoke(call);
}

Value Native::callMatching(Arguments arguments) const {
    const std::size_t count = std::min(arguments.positional.size(), mostPositional);
    const std::size_t self = isMethod() ? 1 : 0;
    const auto refuse = [&](const std::string &problem, std::string hint = {}) {
        if (hint.empty() && !spec.example.empty()) {
            hint = fmt::format("For example: {}", spec.example);
        }
        fail("TypeError", fmt::format("{}() {}", spec.name, problem), std::move(hint));
    };
    if (arguments.positional.size() > count && !takesRest) {
        refuse(fmt::format("takes at most {} argument{} ({} given)", count - self,
                           count - self == 1 ? "" : "s", arguments.positional.size() - self));
    }
    std::vector<Value> named(arguments.positional.begin(), arguments.positional.begin() + count);
    named.resize(parameters.size());
    std::vector<Keyword> extra;
    for (const Keyword &keyword : arguments.keywords) {
        const std::string_view name = keyword.name.asString();
        const std::size_t index = std::ranges::find(parameters, name, &Parameter::name) - parameters.begin();
        if (index < parameters.size() && !named[index].isBound()) {
            named[index] = keyword.value;
        } else if (index < parameters.size()) {
            refuse(fmt::format("got multiple values for argument '{}'", name));
        } else if (takesKeywords) {
            extra.push_back(keyword);
        } else {
            std::vector<std::string> known(parameters.size());
            std::ranges::transform(parameters, known.begin(), &Parameter::name);
            refuse(fmt::format("got an unexpected keyword argument '{}'", name), didYouMean(name, known));
        }
    }
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        if (!named[index].isBound() && !parameters[index].isOptional) {
            refuse(fmt::format("missing 1 required positional argument: '{}'", parameters[index].name));
        }
    }
    Call call(*this, named, arguments.positional.subspan(count), extra);
    return spec.invoke(call);
}

Value Native::bind(const Value &self, const Type & /*owner*/) {
    return spec.role == NativeSpec::Role::Property && self.isBound() ? callChecked({.positional = {&self, 1}})
                                                                     : Value();
}

Value forever(Value value) {
    if (value.isObject() && !value.object().isImmortal()) {
        // Staying reachable tells leak checkers that this is meant.
        static std::mutex mutex;
        static auto *const kept = new std::vector<const Object *>;
        const std::scoped_lock lock(mutex);
        kept->push_back(&value.object());
        value.object().makeImmortal();
    }
    return value;
}

Type &defineType(std::string name, const Type *parent) {
    std::vector<Ref<const Type>> ancestors;
    if (parent) {
        ancestors = parent->ancestors();
        ancestors.emplace(ancestors.begin(), *parent);
    }
    const Value type = forever(make<Type>(std::move(name), std::move(ancestors)));
    return type.as<Type>();
}

void addMethods(Type &type, std::span<const NativeSpec> table) {
    for (const NativeSpec &spec : table) {
        type.members[forever(Value::string(spec.name))] = Value(Native::create(spec, &type));
    }
}

Module &Module::define(std::string name) {
    const Value module = forever(make<Module>(std::move(name)));
    return module.as<Module>();
}

void Module::add(std::string_view member, Value value) {
    members[forever(Value::string(member))] = forever(std::move(value));
}

void Module::addFunctions(std::initializer_list<NativeSpec> table) {
    for (const NativeSpec &spec : table) {
        add(spec.name, Value(Native::create(spec)));
    }
}

std::vector<std::string> Module::memberNames() const {
    std::vector<std::string> names;
    for (const KeyTable::Entry &member : members) {
        names.emplace_back(member.key.asString());
    }
    return names;
}

Value Module::attribute(const Value &member) {
    const Value *found = members.find(member);
    return found ? *found : Value();
}

} // namespace stagelight
