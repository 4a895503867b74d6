#include "engine/library/python/Objects.h"

#include "engine/eval/Attributes.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Integers.h"
#include "engine/library/python/Strings.h"
#include "engine/value/Text.h"
#include "engine/value/python/PythonHash.h"

#include <algorithm>

namespace stagelight::py {
namespace {

/// For an object with `__next__`, or with `__getitem__` alone.
Ref<Iterator> iterateUntil(std::string_view ending, std::function<Value()> next) {
    return makeIterator(
        [ending, next = std::move(next)](Value &item) { return !raises(ending, [&] { item = next(); }); });
}

Ref<Iterator> iterateSpecially(const Value &value) {
    if (Value iterator = callSpecial("__iter__", {value}); iterator.isBound()) {
        if (auto *native = iterator.tryAs<Iterator>()) {
            return Ref<Iterator>(*native);
        }
        if (!findSpecial(iterator, "__next__")) {
            fail("TypeError", fmt::format("iter() returned non-iterator of type '{}'", typeName(iterator)),
                 "Return iter(...) from __iter__, or use yield in it.");
        }
        return iterateUntil("StopIteration", [iterator] { return callSpecial("__next__", {iterator}); });
    }
    // A built-in type with subscripts, such as a DataFrame's column, may never say that an index is too high.
    if (!findSpecial(value, "__getitem__") || typeOf(value).isImmortal()) {
        return {};
    }
    return iterateUntil("IndexError", [value, index = std::int64_t{0}]() mutable {
        return callSpecial("__getitem__", {value, Value::integer(index++)});
    });
}

std::int64_t hashObject(const Value &value) {
    if (const Value *member = findSpecial(value, "__hash__"); member && !member->isNone()) {
        const Value hash = callSpecial("__hash__", {value});
        if (!isInt(hash)) {
            fail("TypeError", "__hash__ method should return an integer");
        }
        return hash.isInteger() ? finishHash(hash.asInteger()) : hashOf(hash);
    }
    return finishHash(keyHash(value) >> 4);
}

} // namespace

bool isSubclass(const Type &type, const Value &classes) {
    if (classes.is(Kind::Tuple)) {
        const NestingGuard guard;
        return std::ranges::any_of(itemsOf(classes), [&](const Value &one) { return isSubclass(type, one); });
    }
    if (!classes.is(Kind::Type)) {
        fail("TypeError", "isinstance() arg 2 must be a type, a tuple of types, or a union");
    }
    if (const Type &wanted = classes.as<Type>();
        !wanted.lacking.empty() && wanted.lacking.front() == "__instancecheck__") {
        unsupported(fmt::format("testing a value against typing.{}", wanted.name()),
                    "Test against a class such as list or dict.");
    }
    return type.isSubtypeOf(classes.as<Type>()) || classes.as<Type>().isSame(pythonObjectType());
}

const Value *findSpecial(const Value &value, std::string_view name) {
    const Type *type = value.isObject() ? value.object().type() : nullptr;
    return type ? type->find(Value::string(name)) : nullptr;
}

Value callSpecial(std::string_view name, std::initializer_list<Value> arguments) {
    const Value &self = *arguments.begin();
    const Value *found = findSpecial(self, name);
    if (!found) {
        return {};
    }
    const Value member = *found;
    const std::span<const Value> all(arguments.begin(), arguments.size());
    return member.isObject() && member.object().takesSelf()
               ? member.object().call({.positional = all})
               : callValue(bindMember(member, self, typeOf(self)), {.positional = all.subspan(1)});
}

Value invoke(std::string_view method, std::initializer_list<Value> arguments) {
    return callMethod(python(), Value::string(method), {.positional = {arguments.begin(), arguments.size()}});
}

Value attributeOf(const Value &object, std::string_view name) {
    return getAttribute(python(), object, Value::string(name));
}

Value optionalAttribute(const Value &object, const Value &name) {
    Value found;
    raises("AttributeError", [&] { found = getAttribute(python(), object, name); });
    return found;
}

bool truth(const Value &value) {
    if (value.isInlineString()) {
        return value.tag() != 0;
    }
    if (!value.isObject()) {
        return value.isReal() ? value.asReal() != 0 : value.asBool();
    }
    if (value.object().type()) {
        if (const Value answer = callSpecial("__bool__", {value}); answer.isBound()) {
            return truth(answer);
        }
        if (findSpecial(value, "__len__")) {
            return lengthOf(value) != 0;
        }
    }
    return value.object().length().value_or(1) != 0;
}

std::int64_t lengthOf(const Value &value) {
    if (value.isString()) {
        return characterCount(value);
    }
    if (value.isObject()) {
        if (findSpecial(value, "__len__")) {
            const std::int64_t length = toIndex(callSpecial("__len__", {value}));
            if (length < 0) {
                fail("ValueError", "__len__() should return >= 0");
            }
            return length;
        }
        if (const std::optional<std::int64_t> length = value.object().length()) {
            return *length;
        }
    }
    fail("TypeError", fmt::format("object of type '{}' has no len()", shownTypeName(value)), hintFor(value));
}

std::int64_t hashOf(const Value &value) {
    if (value.isString()) {
        return hashString(value);
    }
    if (!value.isObject()) {
        constexpr std::int64_t hashOfNone = 0xFCA86420;
        return value.isInteger() ? hashInteger(value.asInteger())
               : value.isReal()  ? hashFloat(value.asReal())
                                 : hashOfNone;
    }
    if (!value.is(Kind::Tuple)) {
        return isBigInt(value) ? hashBigInt(value) : hashObject(value);
    }
    const NestingGuard guard;
    std::vector<std::int64_t> hashes(itemsOf(value).size());
    std::ranges::transform(itemsOf(value), hashes.begin(), hashOf);
    return hashTuple(hashes);
}

std::int64_t portableHash(const Value &key) {
    if (!key.is(Kind::Tuple)) {
        return key.isNone() ? 0 : hashOf(key);
    }
    const NestingGuard guard;
    std::uint64_t hash = 0x345678;
    for (const Value &item : itemsOf(key)) {
        hash = (hash ^ static_cast<std::uint64_t>(portableHash(item))) * 1000003 & INT64_MAX;
    }
    return static_cast<std::int64_t>(hash ^ itemsOf(key).size());
}

Ref<Iterator> tryIterate(const Value &value) {
    if (value.isString()) {
        return iterateCharacters(value);
    }
    if (!value.isObject()) {
        return {};
    }
    Ref<Iterator> own = value.object().iterate();
    return own ? own : iterateSpecially(value);
}

Ref<Iterator> iterate(const Value &value) {
    Ref<Iterator> iterator = tryIterate(value);
    if (!iterator) {
        fail("TypeError", fmt::format("'{}' object is not iterable", shownTypeName(value)),
             value.isInteger()
                 ? "To count up to a number use range(n). To pass one item, put it in a list: [n]."
                 : hintFor(value));
    }
    return iterator;
}

std::vector<Value> collect(const Value &iterable) {
    return python().collect(iterable);
}

std::int64_t toIndex(const Value &value) {
    if (value.isInteger()) {
        return value.asInteger();
    }
    if (isBigInt(value)) {
        unsupported("a count, position or range beyond 64 bits");
    }
    if (const Value index = callSpecial("__index__", {value}); isInt(index)) {
        return toIndex(index);
    }
    fail("TypeError", fmt::format("'{}' object cannot be interpreted as an integer", shownTypeName(value)),
         value.isReal()     ? "Dividing with / always gives a float. Use // or int(...)."
         : value.isString() ? "Convert the text with int(...)."
                            : hintFor(value));
}

void refuseArguments(const Call &call, std::initializer_list<std::size_t> indexes) {
    for (const std::size_t index : indexes) {
        if (call.given(index)) {
            unsupported(fmt::format("the '{}' argument of {}()", call.native.parameterName(index),
                                    call.native.spec.name));
        }
    }
}

void refuseKeywords(const Call &call) {
    if (!call.keywords.empty()) {
        unsupported(fmt::format("the '{}' argument of {}()", call.keywords.front().name.asString(),
                                call.native.spec.name));
    }
}

NativeSpec withEffects(NativeSpec spec) {
    spec.hasEffects = true;
    return spec;
}

NativeSpec staticMethod(NativeSpec spec) {
    spec.role = NativeSpec::Role::Static;
    return spec;
}

NativeSpec property(std::string_view name, std::string_view description, Value (*read)(Call &)) {
    return {.name = name, .description = description, .invoke = read, .role = NativeSpec::Role::Property};
}

NativeSpec special(std::string_view name, std::string_view parameters, Value (*invoke)(Call &)) {
    return {.name = name, .parameters = parameters, .invoke = invoke};
}

Type &builtinType(const TypeSpec &spec) {
    const std::size_t dot = spec.name.rfind('.');
    Type &type =
        defineType(std::string(spec.name.substr(dot + 1)), spec.parent ? spec.parent : &pythonObjectType());
    if (dot != std::string_view::npos) {
        type.members[Value::string("__module__")] = forever(Value::string(spec.name.substr(0, dot)));
    }
    if (spec.constructor.invoke) {
        type.constructor = Value(Native::create(spec.constructor));
    }
    addMethods(type, spec.methods);
    type.lacking = wordsOf(spec.lacking);
    type.comparison = spec.comparison;
    return type;
}

std::vector<std::string_view> wordsOf(std::string_view names) {
    std::vector<std::string_view> words;
    while (!names.empty()) {
        words.push_back(names.substr(0, names.find(' ')));
        names.remove_prefix(std::min(names.size(), words.back().size() + 1));
    }
    return words;
}

bool isAmong(std::string_view name, std::string_view names) {
    for (std::size_t at = 0; !name.empty() && (at = names.find(name, at)) != std::string_view::npos; ++at) {
        const std::size_t end = at + name.size();
        if ((at == 0 || names[at - 1] == ' ') && (end == names.size() || names[end] == ' ')) {
            return name.find(' ') == std::string_view::npos;
        }
    }
    return false;
}

} // namespace stagelight::py
