#pragma once

#include "engine/eval/Native.h"
#include "engine/eval/Runtime.h"
#include "engine/library/python/Python.h"
#include "engine/value/Dict.h"

#include <fmt/core.h>

/// What Python can ask of any value, and what its built-ins are written with.
/// Plain numbers, strings, tuples, lists and dicts are handled directly. Everything else answers through the
/// special members of its type, such as `__len__`, and failing that through Object's own functions.
namespace stagelight::py {

const Type &typeType();
const Type &noneType();
const Type &boolType();
const Type &intType();
const Type &floatType();
const Type &strType();
const Type &bytesType();
const Type &tupleType();
const Type &listType();
const Type &dictType();
const Type &setType();
const Type &frozenSetType();
const Type &rangeType();
const Type &sliceType();
const Type &iteratorType();
const Value &notImplemented();
const Value &ellipsis();

const Type &typeOf(const Value &value);
inline bool isInstance(const Value &value, const Type &type) {
    return typeOf(value).isSubtypeOf(type);
}
/// `classes` is a class or a tuple of them.
bool isSubclass(const Type &type, const Value &classes);
/// A List with a flavour is only an iterable.
inline bool isList(const Value &value) {
    return value.is(Kind::List) && !value.as<List>().flavour;
}
inline bool isCallable(const Value &value) {
    return value.isObject() && value.object().isCallable();
}
/// The object, if it is of exactly this built-in type. Quicker than Value::tryAs.
template <class T>
T *exactly(const Value &value, const Type &type) {
    return value.is(Kind::Other) && value.object().type() == &type ? &value.as<T>() : nullptr;
}

/// A special member of the value's type, or null, as it always is for a plain value.
const Value *findSpecial(const Value &value, std::string_view name);
/// Calls it, or gives Unbound if there is none. `arguments` starts with the value.
Value callSpecial(std::string_view name, std::initializer_list<Value> arguments);
/// Calls a method by name. `arguments` starts with the object.
Value invoke(std::string_view method, std::initializer_list<Value> arguments);
Value attributeOf(const Value &object, std::string_view name);
/// Unbound if there is none.
Value optionalAttribute(const Value &object, const Value &name);
/// Deletes the attribute if `value` is Unbound.
void assignAttribute(const Value &object, const Value &name, const Value &value);

bool truth(const Value &value);
std::int64_t lengthOf(const Value &value);
/// As `hash` gives it.
std::int64_t hashOf(const Value &value);
/// PySpark's `portable_hash`.
std::int64_t portableHash(const Value &key);

/// Null if the value has no items.
Ref<Iterator> tryIterate(const Value &value);
Ref<Iterator> iterate(const Value &value);
std::vector<Value> collect(const Value &iterable);
/// Stops early if `visit` returns false, and says whether it reached the end.
template <class Visit>
bool forEachWhile(const Value &iterable, Visit visit) {
    if (isSequence(iterable)) {
        for (std::size_t index = 0; index < itemsOf(iterable).size(); ++index) {
            if (!visit(Value(itemsOf(iterable)[index]))) {
                return false;
            }
        }
        return true;
    }
    Runtime &runtime = Runtime::current();
    const Ref<Iterator> iterator = iterate(iterable);
    for (Value item; iterator->next(item); runtime.step()) {
        if (!visit(std::exchange(item, {}))) {
            return false;
        }
    }
    return true;
}
template <class Visit>
void forEach(const Value &iterable, Visit visit) {
    forEachWhile(iterable, [&](Value &&item) {
        visit(std::move(item));
        return true;
    });
}

/// An integer where Python wants a count or a position.
std::int64_t toIndex(const Value &value);
inline std::int64_t indexOr(const Call &call, std::size_t index, std::int64_t otherwise) {
    return call.given(index) ? toIndex(call[index]) : otherwise;
}
inline std::string_view textOr(const Call &call, std::size_t index, std::string_view otherwise) {
    return call.given(index) ? call.text(index) : otherwise;
}
inline bool flagOr(const Call &call, std::size_t index, bool otherwise) {
    return call.has(index) ? truth(call[index]) : otherwise;
}
inline Value sizeValue(std::size_t size) {
    return Value::integer(static_cast<std::int64_t>(size));
}
/// The result of `key(item)`, or the item if the key is None or left out.
inline Value keyOf(const Value &key, const Value &item) {
    return !key.isBound() || key.isNone() ? item : callValue(key, {.positional = {&item, 1}});
}
/// Stops if any of these optional arguments was passed, since Stagelight would have to ignore it.
void refuseArguments(const Call &call, std::initializer_list<std::size_t> indexes);
/// The same for whatever `**options` has gathered.
void refuseKeywords(const Call &call);

/// Kinds of row for a method table.
NativeSpec withEffects(NativeSpec spec);
NativeSpec staticMethod(NativeSpec spec);
NativeSpec property(std::string_view name, std::string_view description, Value (*read)(Call &));
/// For a member such as `__add__`, which needs no description.
NativeSpec special(std::string_view name, std::string_view parameters, Value (*invoke)(Call &));

/// Everything about a built-in type.
struct TypeSpec {
    std::string_view name;        ///< With its module where Python shows one, as in "datetime.date".
    const Type *parent = nullptr; ///< `object` if null.
    NativeSpec constructor;
    std::initializer_list<NativeSpec> methods;
    std::string_view lacking; ///< Separated by spaces.
    Type::Comparison comparison = Type::Comparison::ByItems;
};
Type &builtinType(const TypeSpec &spec);
/// Takes names separated by spaces.
std::vector<std::string_view> wordsOf(std::string_view names);
bool isAmong(std::string_view name, std::string_view names);

} // namespace stagelight::py
