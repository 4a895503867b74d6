#include "engine/library/python/Errors.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Set.h"

namespace stagelight::py {
namespace {

/// Each operation has a form that changes a set and one that makes another; their results differ in order.
using SetChange = void (*)(Set &, const Value &);
using SetResult = Ref<Set> (*)(const Set &, const Value &);

void addToSet(Set &set, const Value &other) {
    set.addAll(other);
}
void keepCommon(Set &set, const Value &other) {
    set.takeItemsOf(*set.intersection(other));
}
void takeFromSet(Set &set, const Value &other) {
    set.discardAll(other);
}
void toggleInSet(Set &set, const Value &other) {
    set.toggleAll(other);
}

Ref<Set> copyOfSet(const Set &set) {
    return Set::of(Value(set), set.isFrozen);
}
Ref<Set> unionOf(const Set &set, const Value &other) {
    Ref<Set> all = copyOfSet(set);
    if (asSet(other) != &set) {
        all->addAll(other);
    }
    return all;
}
Ref<Set> intersectionOf(const Set &set, const Value &other) {
    return set.intersection(other);
}
Ref<Set> differenceOf(const Set &set, const Value &other) {
    return set.difference(other);
}
Ref<Set> symmetricDifferenceOf(const Set &set, const Value &other) {
    Ref<Set> odd = Set::of(other, set.isFrozen);
    odd->toggleAll(Value(set));
    return odd;
}

template <SetResult First, SetChange Later>
Value setMethod(Call &call) {
    if (call.rest.empty()) {
        return copyOfSet(call.self<Set>());
    }
    Ref<Set> result = First(call.self<Set>(), call.rest.front());
    for (const Value &other : call.rest.subspan(1)) {
        Later(*result, other);
    }
    return result;
}

template <SetChange Change>
Value setUpdate(Call &call) {
    for (const Value &other : call.rest) {
        Change(call.self<Set>(), other);
    }
    return Value::none();
}

template <SetResult Result>
Value setOperator(Call &call) {
    return asSet(call[1]) ? Value(Result(call.self<Set>(), call[1])) : notImplemented();
}

template <SetChange Change>
Value setOperatorInPlace(Call &call) {
    if (!asSet(call[1])) {
        return notImplemented();
    }
    Change(call.self<Set>(), call[1]);
    return call[0];
}

std::optional<std::partial_ordering> orderOfSets(const Value &left, const Value &right) {
    const Set &set = left.as<Set>();
    const Set *other = asSet(right);
    if (!other) {
        return std::nullopt;
    }
    return set.isSubsetOf(*other) || other->isSubsetOf(set) ? set.size() <=> other->size()
                                                            : std::partial_ordering::unordered;
}

template <bool IsFrozen>
Value newSet(Call &call) {
    return call.has(0) ? Set::of(call[0], IsFrozen) : make<Set>(IsFrozen);
}

Type &withSetMethods(Type &type) {
    addMethods(
        type,
        {
            {"union", "*others", "The items that are in any of the sets.", "", setMethod<unionOf, addToSet>},
            {"intersection", "*others", "The items that are in all of the sets.", "",
             setMethod<intersectionOf, keepCommon>},
            {"difference", "*others", "The items that are in none of the others.", "",
             setMethod<differenceOf, takeFromSet>},
            {"symmetric_difference", "other", "The items that are in just one of two sets.", "",
             [](Call &call) -> Value { return symmetricDifferenceOf(call.self<Set>(), call[1]); }},
            {"issubset", "other", "Whether the other has all of these items.", "",
             [](Call &call) {
                 return Value::boolean(call.self<Set>().intersection(call[1])->size() ==
                                       call.self<Set>().size());
             }},
            {"issuperset", "other", "Whether this has all of the other's items.", "",
             [](Call &call) {
                 return Value::boolean(
                     forEachWhile(call[1], [&](const Value &item) { return call.self<Set>().has(item); }));
             }},
            {"isdisjoint", "other", "Whether the two have no item in common.", "",
             [](Call &call) { return Value::boolean(call.self<Set>().intersection(call[1])->size() == 0); }},
            {"copy", "", "A set with the same items.", "",
             [](Call &call) -> Value { return copyOfSet(call.self<Set>()); }},
            special("__contains__", "item",
                    [](Call &call) { return Value::boolean(call.self<Set>().has(call[1])); }),
            special("__or__", "other", setOperator<unionOf>),
            special("__and__", "other", setOperator<intersectionOf>),
            special("__sub__", "other", setOperator<differenceOf>),
            special("__xor__", "other", setOperator<symmetricDifferenceOf>),
        });
    return withOrder<orderOfSets>(type);
}

} // namespace

const Type &frozenSetType() {
    static const Type &type = withSetMethods(builtinType({
        .name = "frozenset",
        .constructor = {"frozenset", "iterable?", "A set that cannot change, and so can be a key.", "",
                        newSet<true>},
        .methods = {special("__hash__", "",
                            [](Call &call) { return Value::integer(call.self<Set>().pythonHash()); })},
    }));
    return type;
}

const Type &setType() {
    static const Type &type = withSetMethods(builtinType({
        .name = "set",
        .constructor = {"set", "iterable?", "A collection without repeats or order.", "set(words)", newSet<false>},
        .methods = {
            {"add", "item", "Adds an item unless it is there.", "", [](Call &call) {
                 call.self<Set>().add(call[1]);
                 return Value::none();
             }},
            {"discard", "item", "Removes an item if it is there.", "", [](Call &call) {
                 call.self<Set>().discard(call[1]);
                 return Value::none();
             }},
            {"remove", "item", "Removes an item, which must be there.", "", [](Call &call) {
                 if (!call.self<Set>().discard(call[1])) {
                     failOnKey(call[1], "discard removes an item only if it is there.");
                 }
                 return Value::none();
             }},
            {"pop", "", "Removes and returns some item.", "", [](Call &call) {
                 if (call.self<Set>().size() == 0) {
                     failOnKey(Value::string("pop from an empty set"));
                 }
                 return call.self<Set>().pop();
             }},
            {"clear", "", "Removes every item.", "", [](Call &call) {
                 call.self<Set>().clear();
                 return Value::none();
             }},
            {"update", "*others", "Adds the others' items.", "", setUpdate<addToSet>},
            {"intersection_update", "*others", "Keeps only the items that the others have too.", "", setUpdate<keepCommon>},
            {"difference_update", "*others", "Removes the others' items.", "", setUpdate<takeFromSet>},
            {"symmetric_difference_update", "*others", "Keeps the items that are in just one of two sets.", "", setUpdate<toggleInSet>},
            special("__ior__", "other", setOperatorInPlace<addToSet>),
            special("__iand__", "other", setOperatorInPlace<keepCommon>),
            special("__isub__", "other", setOperatorInPlace<takeFromSet>),
            special("__ixor__", "other", setOperatorInPlace<toggleInSet>),
        },
    }));
    return type;
}

} // namespace stagelight::py
