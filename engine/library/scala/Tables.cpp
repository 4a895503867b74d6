// The methods of sets and maps.

#include "engine/eval/scala/Conversions.h"
#include "engine/eval/scala/NativeClosure.h"
#include "engine/library/scala/Sharing.h"

#include <algorithm>

namespace stagelight::scalalib {
namespace {

KeyTable &tableOf(const Call &call) {
    return call.self<Dict>().table();
}

const CollectionType::Traits &traitsOf(const Value &collection) {
    return collectionTypeOf(collection)->traits;
}

Value eraseKeys(Value collection, std::span<const Value> keys) {
    for (const Value &key : keys) {
        collection.as<Dict>().table().erase(key);
    }
    return collection;
}

Value lookUp(const Call &call) {
    const Value *found = tableOf(call).find(call[1]);
    return found ? *found : Value();
}

/// The keys or the values, in order.
std::vector<Value> columnOf(const Value &map, const Value KeyTable::Entry::*part) {
    std::vector<Value> items;
    for (const KeyTable::Entry *entry : orderedEntries(map.as<Dict>())) {
        items.push_back(entry->*part);
    }
    return items;
}

/// The pairs of a map, with each value replaced by what `change` gives. It leaves one out by giving Unbound.
template <class Change>
std::vector<Value> changedPairs(const Value &map, const Change &change) {
    std::vector<Value> pairs;
    for (const Value &pair : allItems(map)) {
        if (Value value = change(pairOf(pair)[0], pairOf(pair)[1]); value.isBound()) {
            pairs.push_back(makeTuple(pairOf(pair)[0], std::move(value)));
        }
    }
    return pairs;
}

Value withFallback(const Value &map, Value function) {
    if (traitsOf(map).order == CollectionType::Order::Sorted) {
        unsupported("a sorted map with a default");
    }
    Value copy = copyOfTable(map);
    copy.as<Dict>().fallback = std::move(function);
    return copy;
}

Value applyMap(Call &call) {
    if (Value found = lookUp(call); found.isBound()) {
        return found;
    }
    const Value &fallback = call.self<Dict>().fallback;
    if (!fallback.isBound() || traitsOf(call[0]).order == CollectionType::Order::Sorted) {
        throwNoSuchElement("key not found: " + textOf(call[1]),
                           "Use getOrElse(key, default), or test with contains(key) first.");
    }
    return callWith(fallback, call[1]);
}

/// Sets or removes the key, as the function of its Option says. Returns what that gave.
Value updateWith(Call &call) {
    Value outcome = callWith(functionAt(call, 2), makeOption(lookUp(call)));
    const std::vector<Value> content = allItems(outcome);
    if (content.empty()) {
        tableOf(call).erase(call[1]);
    } else {
        putEntry(call[0], call[1], content.front());
    }
    return outcome;
}

Value updatedWith(Call &call) {
    const std::vector<Value> content = allItems(callWith(functionAt(call, 2), makeOption(lookUp(call))));
    return content.empty() ? eraseKeys(copyOfTable(call[0]), std::array{call[1]})
                           : withEntries(call[0], std::array{makeTuple(call[1], content.front())});
}

Value keepOnly(Call &call) {
    const Value test = functionAt(call, 1);
    const bool isMap = traitsOf(call[0]).layout == CollectionType::Layout::Map;
    for (const Value &item : allItems(call[0])) {
        if (!scala().test(callValue(test, {isMap ? pairOf(item) : std::span(&item, 1)}))) {
            tableOf(call).erase(isMap ? pairOf(item)[0] : item);
        }
    }
    return call[0];
}

Type &withTableMethods(Type &type) {
    addMethods(
        type,
        {
            method("contains", "key",
                   [](Call &call) { return Value::boolean(keysOf(call[0]).find(call[1]) != nullptr); }),
            method("+", "*elems", [](Call &call) { return withEntries(call[0], call.rest); }),
            method("-", "*elems", [](Call &call) { return eraseKeys(copyOfTable(call[0]), call.rest); }),
            method("--", "that",
                   [](Call &call) { return eraseKeys(copyOfTable(call[0]), allItems(call[1])); }),
            method("empty", "", [](Call &call) { return like(call[0], std::vector<Value>()); }),
        });
    addAliases(type.members, {{"removedAll", "--"}});
    return type;
}

Type &withChangingMethods(Type &type) {
    addMethods(type,
               {
                   method("+=", "*elems", [](Call &call) { return addEntries(call[0], call.rest); }),
                   method("++=", "xs", [](Call &call) { return addEntries(call[0], allItems(call[1])); }),
                   method("-=", "*elems", [](Call &call) { return eraseKeys(call[0], call.rest); }),
                   method("--=", "xs", [](Call &call) { return eraseKeys(call[0], allItems(call[1])); }),
                   method("clone", "", [](Call &call) { return copyOfTable(call[0]); }),
                   method("filterInPlace", "p", keepOnly),
                   method("clear", "",
                          [](Call &call) {
                              tableOf(call).clear();
                              return Value::unit();
                          }),
               });
    addAliases(type.members,
               {{"addOne", "+="}, {"addAll", "++="}, {"subtractOne", "-="}, {"retain", "filterInPlace"}});
    return type;
}

} // namespace

const Type &setMethods() {
    static const Type &type = []() -> const Type & {
        Type &made = withTableMethods(libraryType(
            "<set>",
            {
                method("union", "that", [](Call &call) { return withEntries(call[0], allItems(call[1])); }),
                method("intersect", "that", [](Call &call) { return scalaCall(call[0], "filter", call[1]); }),
                method("subsetOf", "that", [](Call &call) { return scalaCall(call[0], "forall", call[1]); }),
            },
            "subsets range rangeFrom rangeTo rangeUntil firstKey lastKey"));
        addAliases(made.members, {{"apply", "contains"},
                                  {"|", "union"},
                                  {"&", "intersect"},
                                  {"diff", "--"},
                                  {"&~", "--"},
                                  {"incl", "+"},
                                  {"excl", "-"}});
        return made;
    }();
    return type;
}

const Type &mutableSetMethods() {
    static const Type &type = withChangingMethods(libraryType(
        "<mutable set>",
        {
            method("add", "elem",
                   [](Call &call) {
                       return Value::boolean(!putEntry(call[0], call[1], Value::unit()).isBound());
                   }),
            method("remove", "elem",
                   [](Call &call) { return Value::boolean(tableOf(call).erase(call[1]).isBound()); }),
        },
        "update"));
    return type;
}

const Type &mapMethods() {
    static const Type &type = []() -> const Type & {
        Type &made = withTableMethods(libraryType(
            "<map>",
            {
                method("apply", "key", applyMap),
                method("get", "key", [](Call &call) { return makeOption(lookUp(call)); }),
                method("getOrElse", "key, =>default",
                       [](Call &call) {
                           Value found = lookUp(call);
                           return found.isBound() ? found : force(call[2]);
                       }),
                method("keys", "",
                       [](Call &call) {
                           const bool isSorted = traitsOf(call[0]).order == CollectionType::Order::Sorted &&
                                                 !call.self<Dict>().fallback.isBound();
                           return isSorted ? build(Flavour::TreeSet, columnOf(call[0], &KeyTable::Entry::key))
                                           : keySetOf(call[0]);
                       }),
                method("values", "",
                       [](Call &call) {
                           return build(Flavour::MapValues, columnOf(call[0], &KeyTable::Entry::value));
                       }),
                method("keysIterator", "",
                       [](Call &call) {
                           return build(Flavour::Iterator, columnOf(call[0], &KeyTable::Entry::key));
                       }),
                method("valuesIterator", "",
                       [](Call &call) {
                           return build(Flavour::Iterator, columnOf(call[0], &KeyTable::Entry::value));
                       }),
                method("mapValues", "f",
                       [](Call &call) {
                           return build(Flavour::MapView,
                                        changedPairs(call[0], [function = functionAt(call, 1)](
                                                                  const Value &, const Value &value) {
                                            return callWith(function, value);
                                        }));
                       }),
                method("filterKeys", "p",
                       [](Call &call) {
                           return build(Flavour::MapView,
                                        changedPairs(call[0], [test = functionAt(call, 1)](
                                                                  const Value &key, const Value &value) {
                                            return holdsFor(test, key) ? value : Value();
                                        }));
                       }),
                method("transform", "f",
                       [](Call &call) {
                           Value changed = traitsOf(call[0]).isMutable ? call[0] : copyOfTable(call[0]);
                           return addEntries(std::move(changed),
                                             changedPairs(call[0], [function = functionAt(call, 1)](
                                                                       const Value &key, const Value &value) {
                                                 return callWith(function, key, value);
                                             }));
                       }),
                method("foreachEntry", "f",
                       [](Call &call) {
                           changedPairs(call[0], [function = functionAt(call, 1)](const Value &key,
                                                                                  const Value &value) {
                               return callWith(function, key, value);
                           });
                           return Value::unit();
                       }),
                method(
                    "updated", "key, value",
                    [](Call &call) { return withEntries(call[0], std::array{makeTuple(call[1], call[2])}); }),
                method("updatedWith", "key; remappingFunction", updatedWith),
                method("withDefault", "d",
                       [](Call &call) { return withFallback(call[0], functionAt(call, 1)); }),
                method("withDefaultValue", "d",
                       [](Call &call) {
                           return withFallback(call[0], makeClosure([](std::span<const Value> held,
                                                                       Arguments) { return held[0]; },
                                                                    {call[1]}));
                       }),
            },
            "default applyOrElse andThen orElse range rangeFrom rangeTo rangeUntil firstKey lastKey merged"));
        addAliases(made.members, {{"keySet", "keys"},
                                  {"isDefinedAt", "contains"},
                                  {"lift", "get"},
                                  {"removed", "-"},
                                  {"mapValuesInPlace", "transform"}});
        return made;
    }();
    return type;
}

const Type &mutableMapMethods() {
    static const Type &type = withChangingMethods(libraryType(
        "<mutable map>",
        {
            method("update", "key, value",
                   [](Call &call) {
                       putEntry(call[0], call[1], call[2]);
                       return Value::unit();
                   }),
            method("put", "key, value",
                   [](Call &call) { return makeOption(putEntry(call[0], call[1], call[2])); }),
            method("remove", "key", [](Call &call) { return makeOption(tableOf(call).erase(call[1])); }),
            method("updateWith", "key; remappingFunction", updateWith),
            method("getOrElseUpdate", "key, =>defaultValue",
                   [](Call &call) {
                       Value found = lookUp(call);
                       if (!found.isBound()) {
                           found = force(call[2]);
                           putEntry(call[0], call[1], found);
                       }
                       return found;
                   }),
        }));
    return type;
}

} // namespace stagelight::scalalib
