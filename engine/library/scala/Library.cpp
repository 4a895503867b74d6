#include "engine/library/scala/Library.h"

#include "engine/eval/scala/ScalaClass.h"

#include <fmt/core.h>

#include <algorithm>

namespace stagelight::scalalib {

Type &libraryType(std::string name, Table table, std::string_view lacking,
                  std::initializer_list<const Type *> parents) {
    std::vector<Ref<const Type>> ancestors;
    for (const Type *parent : parents) {
        ancestors.emplace_back(*parent);
        std::ranges::copy(parent->ancestors(), std::back_inserter(ancestors));
    }
    const Value made = forever(make<Type>(std::move(name), std::move(ancestors)));
    Type &type = made.as<Type>();
    addMethods(type, table);
    while (!lacking.empty()) {
        type.lacking.push_back(lacking.substr(0, lacking.find(' ')));
        lacking.remove_prefix(std::min(lacking.size(), type.lacking.back().size() + 1));
    }
    return type;
}

void addAliases(KeyTable &members,
                std::initializer_list<std::pair<std::string_view, std::string_view>> aliases) {
    for (const auto &[alias, existing] : aliases) {
        Value member = *members.find(Value::string(existing));
        members[forever(Value::string(alias))] = std::move(member);
    }
}

void setConstructor(Type &type, std::string_view parameters, Invoke invoke, bool hasEffects) {
    type.constructor = Value(Native::create({.name = type.name(),
                                             .parameters = parameters,
                                             .invoke = invoke,
                                             .role = NativeSpec::Role::Static,
                                             .hasEffects = hasEffects},
                                            &type));
}

Type &asCaseClass(Type &type, std::initializer_list<std::string_view> fields) {
    type.comparison = Type::Comparison::ByTypeAndItems;
    for (const std::string_view field : fields) {
        type.fields.push_back(forever(Value::string(field)));
    }
    if (fields.size() == 1) {
        setConstructor(type, *fields.begin(),
                       [](Call &call) { return Tuple::of({&call[0], 1}, call.native.owner); });
    }
    return type;
}

Module &libraryModule(std::string name, Table table) {
    Module &module = Module::define(std::move(name));
    module.addFunctions(table);
    return module;
}

void throwJava(std::string_view name, std::string message, std::string hint) {
    fail(fmt::format("java.lang.{}", name), std::move(message), std::move(hint));
}

void throwNoSuchElement(std::string message, std::string hint) {
    fail("java.util.NoSuchElementException", std::move(message), std::move(hint));
}

std::span<const Value> pairOf(const Value &value) {
    if (!value.is(Kind::Tuple) || itemsOf(value).size() != 2) {
        failToCompile(fmt::format("type mismatch: found {}, required a pair (key, value)",
                                  scala().typeOf(value).name()),
                      "Make pairs first, as in map(word => (word, 1)).");
    }
    return itemsOf(value);
}

Value makeInstance(const Type &type, std::initializer_list<std::pair<std::string_view, Value>> fields) {
    Ref<Instance> instance = make<Instance>(Ref<const Type>(type));
    for (const auto &[name, value] : fields) {
        instance->fields[Value::string(name)] = value;
    }
    return instance;
}

Value &fieldOf(const Value &instance, std::string_view name) {
    return instance.as<Instance>().fields[Value::string(name)];
}

} // namespace stagelight::scalalib
