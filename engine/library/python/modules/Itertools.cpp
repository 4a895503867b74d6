#include "engine/library/python/Builtins.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/modules/Modules.h"

#include <algorithm>
#include <numeric>

namespace stagelight::py {
namespace {

/// An iterator from a function that gives Unbound at the end. Each item counts as a step, and as a level of
/// nesting, since these can be endless and can be stacked without end.
Value produce(std::function<Value()> next) {
    return makeIterator([next = std::move(next), isOver = false](Value &item) mutable {
        Runtime::current().step();
        const NestingGuard guard;
        isOver = isOver || !(item = next()).isBound();
        return !isOver;
    });
}

Value nextOf(const Ref<Iterator> &iterator) {
    Value item;
    Runtime::current().step();
    return iterator->next(item) ? item : Value();
}

Value chained(const Value &iterables) {
    return produce([outer = iterate(iterables), inner = iterate(makeTuple())]() mutable {
        Value item;
        while (!(item = nextOf(inner)).isBound() && (item = nextOf(outer)).isBound()) {
            inner = iterate(item);
        }
        return item;
    });
}

Value sliced(Call &call) {
    const std::int64_t start = call.has(2) ? indexOr(call, 1, 0) : 0;
    const std::int64_t stop = indexOr(call, call.has(2) ? 2 : 1, INT64_MAX);
    const std::int64_t step = indexOr(call, 3, 1);
    if (start < 0 || stop < 0 || step < 1) {
        fail("ValueError", "Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.");
    }
    return produce([source = iterate(call[0]), taken = std::int64_t{0}, start, stop, step]() mutable {
        for (Value item; taken < std::max(start, stop) && (item = nextOf(source)).isBound();) {
            if (const std::int64_t index = taken++; index >= start && (index - start) % step == 0) {
                return item;
            }
        }
        return Value();
    });
}

std::size_t countArgument(const Call &call, std::size_t index, std::size_t otherwise) {
    const std::int64_t count = indexOr(call, index, static_cast<std::int64_t>(otherwise));
    if (count < 0) {
        fail("ValueError", fmt::format("{} must be non-negative", call.native.parameterName(index)));
    }
    checkAllocation(static_cast<double>(count) * sizeof(Value));
    return count;
}

using Positions = std::vector<std::size_t>;

/// Tuples of the first `width` positions, each in its pool, as long as `advance` finds more.
Value selections(std::vector<Value> pools, Positions first, std::size_t width, bool exists,
                 std::function<bool(Positions &)> advance) {
    return produce([pools = std::move(pools), positions = std::move(first), width, exists,
                    advance = std::move(advance)]() mutable -> Value {
        if (!exists) {
            return {};
        }
        const Ref<Tuple> chosen = Tuple::create(width);
        for (std::size_t place = 0; place < width; ++place) {
            chosen->items()[place] = itemsOf(pools[place % pools.size()])[positions[place]];
        }
        exists = advance(positions);
        return chosen;
    });
}

template <bool Repeats>
Value combinations(Call &call) {
    const Value pool = makeList(collect(call[0]));
    const std::size_t size = itemsOf(pool).size();
    Positions first(countArgument(call, 1, 0));
    if (!Repeats) {
        std::iota(first.begin(), first.end(), 0);
    }
    return selections({pool}, first, first.size(), first.empty() || first.back() < size,
                      [size](Positions &positions) {
                          for (std::size_t place = positions.size(); place-- > 0;) {
                              if (++positions[place] + (Repeats ? 0 : positions.size() - 1 - place) < size) {
                                  while (++place < positions.size()) {
                                      positions[place] = positions[place - 1] + (Repeats ? 0 : 1);
                                  }
                                  return true;
                              }
                          }
                          return false;
                      });
}

Value permutations(Call &call) {
    const Value pool = makeList(collect(call[0]));
    Positions first(itemsOf(pool).size());
    std::iota(first.begin(), first.end(), 0);
    const std::size_t width = countArgument(call, 1, first.size());
    return selections({pool}, first, width, width <= first.size(), [width](Positions &positions) {
        std::reverse(positions.begin() + width, positions.end());
        return std::ranges::next_permutation(positions).found;
    });
}

Value product(Call &call) {
    std::vector<Value> pools(call.rest.size());
    std::ranges::transform(call.rest, pools.begin(),
                           [](const Value &iterable) { return makeList(collect(iterable)); });
    const Positions first(pools.size() * countArgument(call, 0, 1));
    const bool exists = first.empty() || std::ranges::all_of(pools, truth);
    return selections(pools, first, first.size(), exists, [pools](Positions &positions) {
        for (std::size_t place = positions.size(); place-- > 0; positions[place] = 0) {
            if (++positions[place] < itemsOf(pools[place % pools.size()]).size()) {
                return true;
            }
        }
        return false;
    });
}

/// What the groups of a groupby share. Only the newest group can still be read.
struct Grouping {
    bool peek() {
        if (!item.isBound()) {
            item = nextOf(source);
            itemKey = item.isBound() ? keyOf(function, Value(item)) : item;
        }
        return item.isBound();
    }
    bool isInGroup() { return peek() && groupKey.isBound() && equals(itemKey, groupKey); }

    Ref<Iterator> source;
    Value function;
    Value item;
    Value itemKey;
    Value groupKey;
    std::size_t group = 0;
};

Value groupedRuns(Call &call) {
    return produce([state = std::make_shared<Grouping>(Grouping{iterate(call[0]), call.valueOr(1, {})})] {
        for (++state->group; state->isInGroup();) {
            state->item = {};
        }
        state->groupKey = state->itemKey;
        const auto members = [state, group = state->group] {
            return state->group == group && state->isInGroup() ? std::exchange(state->item, {}) : Value();
        };
        return state->item.isBound() ? makeTuple(state->groupKey, produce(members)) : Value();
    });
}

Value accumulated(Call &call) {
    const Value items = call.given(2) ? chained(makeTuple(makeTuple(call[2]), call[0])) : call[0];
    return produce(
        [source = iterate(items), function = call.valueOr(1, Value::none()), total = Value()]() mutable {
            const Value item = nextOf(source);
            return total = !item.isBound() || !total.isBound() ? item
                           : function.isNone()                 ? add(total, item)
                                                               : callWith(function, total, item);
        });
}

Value zippedLongest(Call &call) {
    std::vector<Value> sources(call.rest.size());
    std::ranges::transform(call.rest, sources.begin(),
                           [](const Value &iterable) { return chained(makeTuple(iterate(iterable))); });
    return produce([sources, fill = call.valueOr(0, Value::none())] {
        std::vector<Value> row(sources.size());
        std::ranges::transform(sources, row.begin(),
                               [](const Value &source) { return nextOf(iterate(source)); });
        const bool isOver = std::ranges::none_of(row, &Value::isBound);
        std::ranges::replace_if(row, std::not_fn(&Value::isBound), fill);
        return isOver ? Value() : Tuple::of(row);
    });
}

/// Gives the items that `keeps`, which may be changed by each.
Value keptItems(const Value &iterable, std::function<bool(const Value &)> keeps) {
    return produce([source = iterate(iterable), keeps = std::move(keeps)] {
        Value item;
        while ((item = nextOf(source)).isBound() && !keeps(item)) {
        }
        return item;
    });
}

/// Reads the source once, into `seen`.
Value replayed(const Ref<Iterator> &source, const Ref<List> &seen, bool goesRound) {
    return produce([source, seen, goesRound, index = std::size_t{0}]() mutable {
        if (Value item = index == seen->items().size() ? nextOf(source) : Value(); item.isBound()) {
            seen->items().push_back(std::move(item));
        }
        index = goesRound && index == seen->items().size() ? 0 : index;
        return index < seen->items().size() ? seen->items()[index++] : Value();
    });
}

Value batches(Call &call) {
    if (toIndex(call[1]) < 1) {
        fail("ValueError", "n must be at least one");
    }
    return produce([source = iterate(call[0]), size = toIndex(call[1])] {
        std::vector<Value> batch;
        for (Value item; std::ssize(batch) < size && (item = nextOf(source)).isBound();) {
            batch.push_back(item);
        }
        return batch.empty() ? Value() : Tuple::of(batch);
    });
}

} // namespace

void defineItertools(StandardModule &module) {
    module.isComplete = true;
    module.addTypes({&builtinType({
        .name = "itertools.chain",
        .constructor = {"chain", "*iterables", "The items of each in turn.", "",
                        [](Call &call) { return chained(Tuple::of(call.rest)); }},
        .methods = {staticMethod({"from_iterable", "iterables", "Flattens one level.", "",
                                  [](Call &call) { return chained(call[0]); }})},
    })});
    module.addFunctions({
        {"islice", "iterable, start, stop?, step?", "A slice of any iterable.", "islice(lines, 1, None)",
         sliced},
        {"combinations", "iterable, r", "Every choice of r items, in their order.", "combinations(items, 2)",
         combinations<false>},
        {"combinations_with_replacement", "iterable, r", "Every choice of r items, with repeats.", "",
         combinations<true>},
        {"permutations", "iterable, r?", "Every ordering of r of the items.", "", permutations},
        {"product", "*iterables, repeat?", "Every way to take one item from each.", "", product},
        {"groupby", "iterable, key?", "Runs of neighbouring items with the same key.", "", groupedRuns},
        {"accumulate", "iterable, func?, *, initial?", "Running totals.", "", accumulated},
        {"zip_longest", "*iterables, fillvalue?", "Like zip, but goes on until the longest ends.", "",
         zippedLongest},
        {"batched", "iterable, n", "Tuples of n items at a time.", "", batches},
        {"count", "start?, step?", "Counts without end.", "",
         [](Call &call) {
             return produce([count = call.valueOr(0, Value::integer(0)),
                             step = call.valueOr(1, Value::integer(1))]() mutable {
                 return std::exchange(count, add(count, step));
             });
         }},
        {"repeat", "object, times?", "One value again and again.", "",
         [](Call &call) {
             return produce(
                 [item = call[0], left = std::max<std::int64_t>(indexOr(call, 1, INT64_MAX), 0)]() mutable {
                     return left-- > 0 ? item : Value();
                 });
         }},
        {"cycle", "iterable", "The items, round and round.", "",
         [](Call &call) { return replayed(iterate(chained(makeTuple(call[0]))), make<List>(), true); }},
        {"tee", "iterable, n?", "Several iterators over the same items.", "",
         [](Call &call) {
             std::vector<Value> copies(countArgument(call, 1, 2));
             std::ranges::generate(copies, [source = iterate(call[0]), seen = make<List>()] {
                 return replayed(source, seen, false);
             });
             return Tuple::of(copies);
         }},
        {"starmap", "function, iterable", "Calls a function with each tuple as its arguments.", "",
         [](Call &call) {
             return produce([function = call[0], source = iterate(call[1])] {
                 const Value item = nextOf(source);
                 return item.isBound() ? callValue(function, {.positional = collect(item)}) : item;
             });
         }},
        {"pairwise", "iterable", "Each item with the next.", "",
         [](Call &call) {
             return produce([source = iterate(call[0]), last = Value()]() mutable {
                 const Value first = last.isBound() ? last : nextOf(source);
                 return first.isBound() && (last = nextOf(source)).isBound() ? makeTuple(first, last)
                                                                             : Value();
             });
         }},
        {"takewhile", "predicate, iterable", "The items up to the first that fails a test.", "",
         [](Call &call) {
             return produce([test = call[0], source = iterate(call[1])] {
                 const Value item = nextOf(source);
                 return item.isBound() && truth(callWith(test, item)) ? item : Value();
             });
         }},
        {"dropwhile", "predicate, iterable", "The items from the first that fails a test.", "",
         [](Call &call) {
             return keptItems(call[1], [test = call[0], hasBegun = false](const Value &item) mutable {
                 return hasBegun = hasBegun || !truth(callWith(test, item));
             });
         }},
        {"filterfalse", "function, iterable", "The items that fail a test.", "",
         [](Call &call) {
             return keptItems(call[1],
                              [test = call[0]](const Value &item) { return !truth(keyOf(test, item)); });
         }},
        {"compress", "data, selectors", "The items whose selector is true.", "",
         [](Call &call) {
             const Value pairs = keptItems(callWith(builtin("zip"), call[0], call[1]),
                                           [](const Value &pair) { return truth(itemsOf(pair)[1]); });
             return produce([source = iterate(pairs)] {
                 const Value pair = nextOf(source);
                 return pair.isBound() ? itemsOf(pair)[0] : pair;
             });
         }},
    });
}

} // namespace stagelight::py
