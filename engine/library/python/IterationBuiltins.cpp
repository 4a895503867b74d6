#include "engine/library/python/Builtins.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Operators.h"

#include <algorithm>
#include <cmath>

/// The built-in functions that go through the items of an iterable.
namespace stagelight::py {
namespace {

const Type &mapType();
const Type &filterType();
const Type &zipType();
const Type &enumerateType();
const Type &reversedType();

std::vector<Ref<Iterator>> iterateEach(std::span<const Value> iterables) {
    std::vector<Ref<Iterator>> iterators(iterables.size());
    std::ranges::transform(iterables, iterators.begin(), iterate);
    return iterators;
}

/// Takes one item from each, and says how many had one before the first that did not.
std::size_t advanceAll(const std::vector<Ref<Iterator>> &iterators, std::span<Value> items) {
    // Iterators can be stacked on each other without end.
    const NestingGuard guard;
    std::size_t count = 0;
    while (count < iterators.size() && iterators[count]->next(items[count])) {
        ++count;
    }
    return count;
}

Value newMap(Call &call) {
    if (call.rest.empty()) {
        fail("TypeError", "map() must have at least two arguments.");
    }
    return makeIterator(
        [function = call[0], sources = iterateEach(call.rest)](Value &item) {
            std::array<Value, 1> one;
            std::vector<Value> several(sources.size() > 1 ? sources.size() : 0);
            const std::span<Value> arguments = several.empty() ? std::span<Value>(one) : several;
            return advanceAll(sources, arguments) == sources.size() &&
                   (item = callValue(function, {.positional = arguments})).isBound();
        },
        &mapType());
}

Value newFilter(Call &call) {
    return makeIterator(
        [test = call[0], source = iterateEach({&call[1], 1})](Value &item) {
            for (; advanceAll(source, {&item, 1}) == 1; Runtime::current().step()) {
                if (truth(keyOf(test, item))) {
                    return true;
                }
            }
            return false;
        },
        &filterType());
}

void checkEqualLengths(const std::vector<Ref<Iterator>> &sources, std::size_t ended) {
    std::size_t odd = std::max<std::size_t>(ended, 1);
    for (Value extra; ended == 0 && odd < sources.size() && !sources[odd]->next(extra);) {
        ++odd;
    }
    if (odd < sources.size()) {
        fail("ValueError",
             fmt::format("zip() argument {} is {} than argument{}", odd + 1,
                         ended == 0 ? "longer" : "shorter", odd == 1 ? " 1" : fmt::format("s 1-{}", odd)));
    }
}

Value newZip(Call &call) {
    return makeIterator(
        [sources = iterateEach(call.rest), isStrict = flagOr(call, 0, false)](Value &item) {
            const Ref<Tuple> row = Tuple::create(sources.size());
            const std::size_t count = advanceAll(sources, row->items());
            if (count < sources.size() && isStrict) {
                checkEqualLengths(sources, count);
            }
            return count == sources.size() && count > 0 && (item = row).isBound();
        },
        &zipType());
}

Value newEnumerate(Call &call) {
    return makeIterator(
        [source = iterateEach({&call[0], 1}),
         count = Value::integer(indexOr(call, 1, 0))](Value &item) mutable {
            if (advanceAll(source, {&item, 1}) == 0) {
                return false;
            }
            item = makeTuple(std::exchange(count, add(count, Value::integer(1))), std::move(item));
            return true;
        },
        &enumerateType());
}

Value newReversed(Call &call) {
    if (Value own = callSpecial("__reversed__", {call[0]}); own.isBound()) {
        return own;
    }
    const bool isCopied = call[0].is(Kind::Dict) || call[0].isString() ||
                          isAmong(typeName(call[0]), "dict_keys dict_values dict_items");
    if (!isCopied && !call[0].is(Kind::Tuple) && !isList(call[0]) && !findSpecial(call[0], "__getitem__")) {
        fail("TypeError", fmt::format("'{}' object is not reversible", shownTypeName(call[0])),
             hintFor(call[0]));
    }
    const Value sequence = isCopied ? makeList(collect(call[0])) : call[0];
    return makeIterator(
        [sequence, left = lengthOf(sequence)](Value &item) mutable {
            if (left == 0 || left > lengthOf(sequence)) {
                return false;
            }
            item = getItem(sequence, Value::integer(--left));
            return true;
        },
        &reversedType());
}

const Type &mapType() {
    static const Type &type =
        iteratorMaker("map", {"map", "function, *iterables", "Applies a function to each item.",
                              "map(int, fields)", newMap});
    return type;
}
const Type &filterType() {
    static const Type &type = iteratorMaker(
        "filter", {"filter", "function, iterable", "Keeps the items that pass a test.", "", newFilter});
    return type;
}
const Type &zipType() {
    static const Type &type =
        iteratorMaker("zip", {"zip", "*iterables, strict?", "Pairs up items by their position.",
                              "zip(words, words[1:])", newZip});
    return type;
}
const Type &enumerateType() {
    static const Type &type =
        iteratorMaker("enumerate", {"enumerate", "iterable, start?", "Pairs each item with its position.", "",
                                    newEnumerate});
    return type;
}
const Type &reversedType() {
    static const Type &type =
        iteratorMaker("reversed", {"reversed", "sequence", "The items from last to first.", "", newReversed});
    return type;
}

template <bool IsMax>
Value extreme(Call &call) {
    const Value key = call.valueOr(0, {});
    Value best;
    Value bestKey;
    const auto consider = [&](const Value &item) {
        Value itemKey = keyOf(key, item);
        if (!best.isBound() || truth(compare(IsMax ? ComparisonOperator::Greater : ComparisonOperator::Less,
                                             itemKey, bestKey))) {
            best = item;
            bestKey = std::move(itemKey);
        }
    };
    if (call.rest.size() == 1) {
        forEach(call.rest.front(), consider);
    } else if (call.rest.empty() || call.has(1)) {
        fail("TypeError",
             fmt::format(
                 fmt::runtime(call.rest.empty()
                                  ? "{} expected at least 1 argument, got 0"
                                  : "Cannot specify a default for {}() with multiple positional arguments"),
                 call.native.spec.name));
    } else {
        std::ranges::for_each(call.rest, consider);
    }
    if (!best.isBound() && !call.has(1)) {
        fail("ValueError", fmt::format("{}() iterable argument is empty", call.native.spec.name),
             "Pass default=... for when there are no items. A partition can be empty.");
    }
    return best.isBound() ? best : call[1];
}

Value newIterator(Call &call) {
    if (call.has(1)) {
        return makeIterator([function = call.function(0), end = call[1]](Value &item) {
            return !equals(item = callWith(function), end);
        });
    }
    Value own = findSpecial(call[0], "__next__") ? callSpecial("__iter__", {call[0]}) : Value();
    return own.isBound() ? own : Value(iterate(call[0]));
}

Value nextItem(Call &call) {
    Value item;
    if (auto *iterator = call[0].tryAs<Iterator>()) {
        if (iterator->next(item)) {
            return item;
        }
    } else if (!findSpecial(call[0], "__next__")) {
        fail("TypeError", fmt::format("'{}' object is not an iterator", shownTypeName(call[0])),
             "Wrap it first: next(iter(items)).");
    } else if (!raises("StopIteration", [&] { item = callSpecial("__next__", {call[0]}); })) {
        return item;
    }
    if (!call.has(1)) {
        fail("StopIteration", "",
             "There are no items left; a partition can be empty. next(items, None) gives None instead.");
    }
    return call[1];
}

} // namespace

const Type &iteratorMaker(std::string_view qualifiedName, const NativeSpec &constructor) {
    return builtinType({.name = qualifiedName, .parent = &iteratorType(), .constructor = constructor});
}

Value sumOf(const Value &iterable, Value total) {
    // Neumaier's summation, which CPython keeps up for as long as it meets only plain numbers.
    double lost = 0;
    bool compensates = total.is(Kind::Int) || total.isReal();
    const auto settle = [&] {
        if (lost != 0 && std::isfinite(lost)) {
            total = Value::real(total.asReal() + std::exchange(lost, 0));
        }
    };
    forEach(iterable, [&](const Value &item) {
        if (compensates && total.isReal() && item.isReal()) {
            const double before = total.asReal();
            const double after = before + item.asReal();
            lost += std::abs(before) >= std::abs(item.asReal()) ? (before - after) + item.asReal()
                                                                : (item.asReal() - after) + before;
            total = Value::real(after);
            return;
        }
        if (compensates && (!item.isNumber() || !total.isNumber())) {
            settle();
            compensates = false;
        }
        total = add(total, item);
    });
    settle();
    return total;
}

void addIterationBuiltins(Module &module) {
    for (const auto type : {mapType, filterType, zipType, enumerateType, reversedType}) {
        module.add(type().name(), Value(type()));
    }
    module.addFunctions({
        {"sum", "iterable, start?", "Adds up the items.", "sum(values)",
         [](Call &call) {
             if (call.has(1) && call[1].isString()) {
                 fail("TypeError", "sum() can't sum strings [use ''.join(seq) instead]");
             }
             return sumOf(call[0], call.valueOr(1, Value::integer(0)));
         }},
        {"min", "*values, key?, default?", "The smallest item.", "", extreme<false>},
        {"max", "*values, key?, default?", "The largest item.", "max(pairs, key=lambda p: p[1])",
         extreme<true>},
        {"sorted", "iterable, *, key?, reverse?", "A new list of the items in order.",
         "sorted(pairs, key=lambda p: p[1], reverse=True)",
         [](Call &call) {
             std::vector<Value> items = collect(call[0]);
             sortItems(items, call.valueOr(1, {}), flagOr(call, 2, false));
             return makeList(std::move(items));
         }},
        {"all", "iterable", "Whether every item is true.", "",
         [](Call &call) { return Value::boolean(forEachWhile(call[0], truth)); }},
        {"any", "iterable", "Whether some item is true.", "",
         [](Call &call) { return Value::boolean(!forEachWhile(call[0], std::not_fn(truth))); }},
        {"iter", "object, sentinel?", "An iterator over the items.", "", newIterator},
        withEffects({"next", "iterator, default?", "Takes the next item from an iterator.", "", nextItem}),
    });
}

} // namespace stagelight::py
