#include "engine/library/python/Classes.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Printing.h"
#include "engine/value/Sorting.h"

#include <algorithm>

/// The methods of lists and tuples.
namespace stagelight::py {
namespace {

std::vector<Value> &ownItems(const Call &call) {
    return call.self<List>().items();
}

/// The first position from `start` and before `stop` that holds the item, or -1.
std::int64_t findItem(const Value &sequence, const Value &item, std::int64_t start = 0,
                      std::int64_t stop = INT64_MAX) {
    for (std::int64_t index = start; index < std::min<std::int64_t>(stop, std::ssize(itemsOf(sequence)));
         ++index) {
        if (equals(Value(itemsOf(sequence)[index]), item)) {
            return index;
        }
    }
    return -1;
}

Value indexOfItem(Call &call) {
    const std::int64_t size = std::ssize(itemsOf(call[0]));
    const std::int64_t index = findItem(call[0], call[1], clampBound(call.valueOr(2, {}), size, 0),
                                        clampBound(call.valueOr(3, {}), size, size));
    if (index < 0) {
        fail("ValueError",
             call[0].is(Kind::List) ? repr(call[1]) + " is not in list" : "tuple.index(x): x not in tuple",
             "Test with 'in' first.");
    }
    return Value::integer(index);
}

Value countItem(Call &call) {
    if (!call.has(1)) {
        fail("TypeError", fmt::format("{}.count() takes exactly one argument (0 given)", typeName(call[0])),
             "This is a plain sequence, not an RDD. Its size is len(...).");
    }
    std::int64_t count = 0;
    forEach(call[0], [&](const Value &item) { count += equals(item, call[1]) ? 1 : 0; });
    return Value::integer(count);
}

Type &withSequenceMethods(Type &type) {
    addMethods(type, {{"count", "item?", "How many items equal this one.", "", countItem},
                      {"index", "item, start?, stop?", "The position of the first item that equals this one.",
                       "", indexOfItem}});
    return type;
}

Value popItem(Call &call) {
    const Value index = Value::integer(indexOr(call, 1, -1));
    std::vector<Value> &items = ownItems(call);
    if (items.empty()) {
        fail("IndexError", "pop from empty list");
    }
    const auto place = items.begin() + positionIn(index, items.size(), "pop");
    Value item = std::move(*place);
    items.erase(place);
    return item;
}

Value sortList(Call &call) {
    // The key function sees an empty list, so it cannot disturb the items being sorted.
    std::vector<Value> items = std::exchange(ownItems(call), {});
    try {
        sortItems(items, call.valueOr(1, {}), flagOr(call, 2, false));
    } catch (...) {
        ownItems(call) = std::move(items);
        throw;
    }
    if (!std::exchange(ownItems(call), std::move(items)).empty()) {
        fail("ValueError", "list modified during sort");
    }
    return Value::none();
}

Value newTupleOfClass(Call &call) {
    const Type &shape = call.object<Class>(0, "a class");
    const std::vector<Value> items = call.has(1) ? collect(call[1]) : std::vector<Value>();
    if (!shape.isSubtypeOf(tupleType()) || items.size() < shape.fields.size()) {
        fail("TypeError", fmt::format("tuple.__new__ cannot make a {} from these items", shape.name()));
    }
    return Tuple::of(items, &shape);
}

} // namespace

void extendList(List &list, const Value &iterable) {
    std::vector<Value> more = collect(iterable);
    checkAllocation(static_cast<double>((list.items().size() + more.size()) * sizeof(Value)));
    list.items().insert(list.items().end(), std::move_iterator(more.begin()), std::move_iterator(more.end()));
}

void sortItems(std::vector<Value> &items, const Value &key, bool descending) {
    std::vector<Value> keys;
    if (key.isBound() && !key.isNone()) {
        keys.reserve(items.size());
        for (const Value &item : items) {
            keys.push_back(keyOf(key, item));
        }
    }
    stableSortBy(items, keys.empty() ? items : keys, python(), descending);
}

const Type &tupleType() {
    static const Type &type = withSequenceMethods(builtinType({
        .name = "tuple",
        .constructor = {"tuple", "iterable?", "A sequence that cannot change, and so can be a key.",
                        "tuple(fields)",
                        [](Call &call) { return call.has(0) ? Tuple::of(collect(call[0])) : makeTuple(); }},
        .methods = {staticMethod(special("__new__", "cls, iterable?", newTupleOfClass))},
    }));
    return type;
}

const Type &listType() {
    static const Type &type = withSequenceMethods(builtinType({
        .name = "list",
        .constructor = {"list", "iterable?", "A new list of the items.", "list(values)",
                        [](Call &call) { return call.has(0) ? makeList(collect(call[0])) : makeList(); }},
        .methods = {
            {"append", "item", "Adds an item at the end.", "", [](Call &call) {
                 ownItems(call).push_back(call[1]);
                 return Value::none();
             }},
            {"extend", "iterable", "Adds several items at the end.", "", [](Call &call) {
                 extendList(call.self<List>(), call[1]);
                 return Value::none();
             }},
            {"insert", "index, item", "Adds an item before a position.", "", [](Call &call) {
                 const Value index = Value::integer(toIndex(call[1]));
                 std::vector<Value> &items = ownItems(call);
                 items.insert(items.begin() + clampBound(index, std::ssize(items), 0), call[2]);
                 return Value::none();
             }},
            {"pop", "index?", "Removes and returns the last item, or the one at a position.", "", popItem},
            {"remove", "item", "Removes the first item that equals this one.", "", [](Call &call) {
                 const std::int64_t index = findItem(call[0], call[1]);
                 if (index < 0) {
                     fail("ValueError", "list.remove(x): x not in list", "Test with 'in' first.");
                 }
                 deleteItem(call[0], Value::integer(index));
                 return Value::none();
             }},
            {"clear", "", "Removes every item.", "", [](Call &call) {
                 ownItems(call).clear();
                 return Value::none();
             }},
            {"copy", "", "A new list with the same items.", "", [](Call &call) { return makeList(ownItems(call)); }},
            {"reverse", "", "Reverses the list itself, and returns nothing.", "", [](Call &call) {
                 std::ranges::reverse(ownItems(call));
                 return Value::none();
             }},
            {"sort", "*, key?, reverse?", "Sorts the list itself, and returns nothing.", "pairs.sort(key=lambda p: p[1], reverse=True)", sortList},
            special("__getitem__", "index", [](Call &call) { return sequenceItem(call[0], call[1]); }),
            special("__add__", "other", [](Call &call) { return add(call[0], call[1]); }),
            special("__len__", "", [](Call &call) { return sizeValue(ownItems(call).size()); }),
        },
    }));
    return type;
}

} // namespace stagelight::py
