// The methods that make one collection from another.

#include "engine/library/scala/Sharing.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

namespace stagelight::scalalib {
namespace {

/// Takes each item of the source, and may change it. `step` says whether to give it.
template <class Step>
Value sifted(const Value &source, Step step) {
    if (source.is(Kind::List)) {
        std::vector<Value> results;
        results.reserve(itemsOf(source).size());
        // By position, since the function may change a buffer.
        for (std::size_t index = 0; index < itemsOf(source).size(); ++index) {
            if (Value item = itemsOf(source)[index]; step(item)) {
                results.push_back(std::move(item));
            }
        }
        return like(source, std::move(results));
    }
    return like(source,
                makeIterator([items = iterateScala(source), step = std::move(step)](Value &item) mutable {
                    while (items->next(item)) {
                        if (step(item)) {
                            return true;
                        }
                    }
                    return false;
                }));
}

Value filtered(const Call &call, bool wanted) {
    Value result = sifted(call[0], [test = functionAt(call, 1), wanted](Value &item) {
        return holdsFor(test, item) == wanted;
    });
    if (result.is(Kind::Dict)) {
        result.as<Dict>().fallback = call[0].as<Dict>().fallback;
    }
    return result;
}

/// The items of each collection that `outer` gives, after `function` if that is bound.
Ref<Iterator> flattened(Ref<Iterator> outer, Value function) {
    return makeIterator([outer = std::move(outer), function = std::move(function),
                         inner = Ref<Iterator>()](Value &item) mutable {
        while (!inner || !inner->next(item)) {
            if (!outer->next(item)) {
                return false;
            }
            inner = iterateScala(function.isBound() ? callWith(function, item) : item);
        }
        return true;
    });
}

Value followedBy(const Value &source, Value suffix) {
    if (source.is(Kind::List)) {
        return concatenated(source, source, suffix);
    }
    if (isWorthSharing(source)) {
        suffix = asList(suffix);
        const auto isPair = [](const Value &item) { return isPlainTuple(item) && itemsOf(item).size() == 2; };
        if (isCollectionOfType(source, "Set") || std::ranges::all_of(itemsOf(suffix), isPair)) {
            return withEntries(source, itemsOf(suffix));
        }
    }
    Value both = like(source, flattened(iterateScala(makeList({source, suffix})), {}));
    // A map keeps its default.
    if (both.is(Kind::Dict)) {
        both.as<Dict>().fallback = source.as<Dict>().fallback;
    }
    return both;
}

Value sliced(const Value &source, std::int64_t from, std::int64_t until) {
    from = std::max<std::int64_t>(from, 0);
    if (source.is(Kind::List)) {
        until = std::clamp<std::int64_t>(until, 0, std::ssize(itemsOf(source)));
        return stretchOf(source, std::min(from, until), until);
    }
    return like(source, makeIterator([items = iterateScala(source), from, until,
                                      at = std::int64_t{0}](Value &item) mutable {
                    while (at < until && items->next(item)) {
                        if (at++ >= from) {
                            return true;
                        }
                    }
                    return false;
                }));
}

Value withoutEnd(const Call &call, bool dropsFirst) {
    if (!call[0].isString() && scala().test(scalaMember(call[0], "isEmpty"))) {
        throwJava("UnsupportedOperationException", fmt::format("{} of empty {}", call.native.spec.name,
                                                               isScalaArray(call[0]) ? "array" : "list"));
    }
    return scalaCall(call[0], dropsFirst ? "drop" : "dropRight", intOf(1));
}

std::int64_t sizeOf(const Value &collection) {
    return scalaMember(collection, "size").asInteger();
}

/// Of a part of a collection. An iterator's parts are sequences.
Value partLike(const Value &source, std::vector<Value> items) {
    return isOfFlavour(source, Flavour::Iterator) ? makeArraySeq(std::move(items))
                                                  : like(source, std::move(items));
}

Value windows(const Value &source, std::int64_t size, std::int64_t step) {
    if (size < 1 || step < 1) {
        throwJava(
            "IllegalArgumentException",
            fmt::format("requirement failed: size={} and step={}, but both must be positive", size, step));
    }
    return makeScalaIterator(makeIterator([source, items = iterateScala(source), size, step,
                                           window = std::deque<Value>()](Value &part) mutable {
        const std::int64_t kept = std::ssize(window);
        for (std::int64_t skipped = 0; kept > 0 && skipped < step; ++skipped) {
            if (!window.empty()) {
                window.pop_front();
            } else if (!items->next(part)) {
                return false;
            }
        }
        const std::size_t before = window.size();
        while (std::ssize(window) < size && items->next(part)) {
            window.push_back(part);
        }
        if (window.size() == before) {
            return false;
        }
        part = partLike(source, {window.begin(), window.end()});
        return true;
    }));
}

/// The items for which the test holds and the others; or with `once`, those before and from its first
/// failure.
Value splitBy(const Call &call, bool once) {
    const Value test = functionAt(call, 1);
    std::array<std::vector<Value>, 2> parts;
    for (Value &item : allItems(call[0])) {
        parts[(!once || parts[1].empty()) && holdsFor(test, item) ? 0 : 1].push_back(std::move(item));
    }
    return makeTuple(like(call[0], std::move(parts[0])), like(call[0], std::move(parts[1])));
}

/// A HashMap from each key to a plain List of its items, which go through `function` if that is bound.
Ref<Dict> groupedBy(const Value &source, const Value &key, const Value &function) {
    Ref<Dict> groups = make<Dict>(&collectionType(Flavour::HashMap));
    for (Value &item : allItems(source)) {
        const Value itemKey = callWith(key, item);
        Value member = function.isBound() ? callWith(function, item) : std::move(item);
        Value &group = groups->table()[itemKey];
        if (!group.isBound()) {
            group = makeList();
        }
        group.as<List>().items().push_back(std::move(member));
    }
    return groups;
}

Value groupsLike(const Value &source, const Ref<Dict> &groups) {
    for (std::size_t position = 0; position < groups->table().positions(); ++position) {
        Value &group = groups->table().at(position).value;
        group = like(source, std::move(group.as<List>().items()));
    }
    // Arrays and strings gather their groups in another table, and copy that into a plain Map.
    if (isScalaArray(source)) {
        const Ref<Dict> gathered = make<Dict>(&collectionType(Flavour::MutableMap));
        gathered->table() = std::move(groups->table());
        return build(Flavour::Map, allItems(gathered));
    }
    return source.isString() ? build(Flavour::Map, allItems(groups)) : Value(groups);
}

Value zipped(const Value &source, const Value &other, const Value &ownFiller, const Value &otherFiller) {
    return like(source, makeIterator([left = iterateScala(source), right = iterateScala(other), ownFiller,
                                      otherFiller](Value &pair) {
                    Value first;
                    Value second;
                    const bool hasFirst = left->next(first);
                    const bool hasSecond = (hasFirst || ownFiller.isBound()) && right->next(second);
                    pair = makeTuple(hasFirst ? first : ownFiller, hasSecond ? second : otherFiller);
                    return ownFiller.isBound() ? hasFirst || hasSecond : hasFirst && hasSecond;
                }));
}

/// The columns of a collection of rows. `width` is that of tuples, or 0 where the rows are collections.
std::vector<Value> columnsOf(const Value &source, std::size_t width) {
    std::vector<std::vector<Value>> columns(width);
    bool isFirst = true;
    for (const Value &row : allItems(source)) {
        const Value cells = width > 0 && row.is(Kind::Tuple) ? row : asList(row);
        columns.resize(width == 0 && std::exchange(isFirst, false) ? itemsOf(cells).size() : columns.size());
        if (itemsOf(cells).size() != columns.size()) {
            throwJava("IllegalArgumentException", "transpose requires all collections have the same size");
        }
        for (std::size_t column = 0; column < columns.size(); ++column) {
            columns[column].push_back(itemsOf(cells)[column]);
        }
    }
    std::vector<Value> made;
    made.reserve(columns.size());
    for (std::vector<Value> &column : columns) {
        made.push_back(source.is(Kind::Dict) ? makeScalaList(std::move(column))
                                             : like(source, std::move(column)));
    }
    return made;
}

void addSelections(Type &type) {
    addMethods(
        type,
        {
            method("filter", "p", [](Call &call) { return filtered(call, true); }),
            method("filterNot", "p", [](Call &call) { return filtered(call, false); }),
            method("slice", "from, until",
                   [](Call &call) { return sliced(call[0], call.integer(1), call.integer(2)); }),
            method("take", "n", [](Call &call) { return sliced(call[0], 0, call.integer(1)); }),
            method("drop", "n", [](Call &call) { return sliced(call[0], call.integer(1), INT64_MAX); }),
            method("takeRight", "n",
                   [](Call &call) {
                       return sliced(call[0], sizeOf(call[0]) - intArgument(call, 1), INT64_MAX);
                   }),
            method("dropRight", "n",
                   [](Call &call) { return sliced(call[0], 0, sizeOf(call[0]) - intArgument(call, 1)); }),
            method("tail", "", [](Call &call) { return withoutEnd(call, true); }),
            method("init", "", [](Call &call) { return withoutEnd(call, false); }),
            method("takeWhile", "p",
                   [](Call &call) {
                       return like(call[0],
                                   makeIterator([items = iterateScala(call[0]), test = functionAt(call, 1),
                                                 holds = true](Value &item) mutable {
                                       return holds = holds && items->next(item) && holdsFor(test, item);
                                   }));
                   }),
            method("dropWhile", "p",
                   [](Call &call) {
                       return sifted(call[0],
                                     [test = functionAt(call, 1), started = false](Value &item) mutable {
                                         return started = started || !holdsFor(test, item);
                                     });
                   }),
            method("distinctBy", "f",
                   [](Call &call) {
                       return sifted(
                           call[0], [key = functionAt(call, 1), seen = KeyTable()](Value &item) mutable {
                               return !std::exchange(seen[callWith(key, item)], Value::unit()).isBound();
                           });
                   }),
            method("distinct", "",
                   [](Call &call) {
                       return sifted(call[0], [seen = KeyTable()](Value &item) mutable {
                           return !std::exchange(seen[item], Value::unit()).isBound();
                       });
                   }),
            method("partition", "p", [](Call &call) { return splitBy(call, false); }),
            method("span", "p", [](Call &call) { return splitBy(call, true); }),
            method("splitAt", "n",
                   [](Call &call) {
                       const std::vector<Value> items = allItems(call[0]);
                       const auto middle =
                           items.begin() + std::clamp<std::int64_t>(call.integer(1), 0, std::ssize(items));
                       return makeTuple(like(call[0], std::vector(items.begin(), middle)),
                                        like(call[0], std::vector(middle, items.end())));
                   }),
            method("grouped", "size",
                   [](Call &call) { return windows(call[0], call.integer(1), call.integer(1)); }),
            method("sliding", "size, step?",
                   [](Call &call) {
                       return windows(call[0], call.integer(1), call.has(2) ? call.integer(2) : 1);
                   }),
        });
    addAliases(type.members, {{"withFilter", "filter"}});
}

void addGroupings(Type &type) {
    addMethods(
        type,
        {
            method(
                "groupBy", "f",
                [](Call &call) { return groupsLike(call[0], groupedBy(call[0], functionAt(call, 1), {})); }),
            method("groupMap", "key; f",
                   [](Call &call) {
                       return groupsLike(call[0].is(Kind::Dict) ? makeScalaList({}) : call[0],
                                         groupedBy(call[0], functionAt(call, 1), functionAt(call, 2)));
                   }),
            method("groupMapReduce", "key; f; reduce",
                   [](Call &call) {
                       // Scala gathers these in a mutable map first.
                       const Ref<Dict> groups = groupedBy(call[0], functionAt(call, 1), functionAt(call, 2));
                       std::vector<Value> totals;
                       for (const KeyTable::Entry &group : groups->table()) {
                           totals.push_back(makeTuple(group.key, scalaCall(group.value, "reduce", call[3])));
                       }
                       return scalaMember(build(Flavour::MutableMap, std::move(totals)), "toMap");
                   }),
            method("zip", "that", [](Call &call) { return zipped(call[0], call[1], {}, {}); }),
            method("zipAll", "that, thisElem, thatElem",
                   [](Call &call) { return zipped(call[0], call[1], call[2], call[3]); }),
            method("zipWithIndex", "",
                   [](Call &call) {
                       return sifted(call[0].isString() ? build(Flavour::Vector, allItems(call[0])) : call[0],
                                     [index = std::int64_t{0}](Value &item) mutable {
                                         item = makeTuple(item, intOf(index++));
                                         return true;
                                     });
                   }),
            method("lazyZip", "that", [](Call &call) { return makeZipped(call[0], call[1]); }),
            method("unzip", "", [](Call &call) { return Tuple::of(columnsOf(call[0], 2)); }),
            method("unzip3", "", [](Call &call) { return Tuple::of(columnsOf(call[0], 3)); }),
            method("transpose", "", [](Call &call) { return like(call[0], columnsOf(call[0], 0)); }),
        });
}

} // namespace

const Type &transformations() {
    static const Type &type = []() -> const Type & {
        Type &made = libraryType(
            "<transformations>",
            {
                method("map", "f",
                       [](Call &call) {
                           return sifted(call[0], [function = functionAt(call, 1)](Value &item) {
                               item = callWith(function, item);
                               return true;
                           });
                       }),
                method("collect", "pf",
                       [](Call &call) {
                           return sifted(call[0], [function = call[1]](Value &item) {
                               return (item = applyIfDefined(function, item)).isBound();
                           });
                       }),
                method("tapEach", "f",
                       [](Call &call) {
                           return sifted(call[0], [function = functionAt(call, 1)](Value &item) {
                               return callWith(function, item).isBound();
                           });
                       }),
                method("flatMap", "f",
                       [](Call &call) {
                           return like(call[0], flattened(iterateScala(call[0]), functionAt(call, 1)));
                       }),
                method("flatten", "",
                       [](Call &call) { return like(call[0], flattened(iterateScala(call[0]), {})); }),
                method("++", "suffix", [](Call &call) { return followedBy(call[0], call[1]); }),
                method("scanLeft", "z; op",
                       [](Call &call) {
                           return like(call[0], makeIterator([items = iterateScala(call[0]), total = call[1],
                                                              op = functionAt(call, 2),
                                                              started = false](Value &item) mutable {
                                           if (std::exchange(started, true)) {
                                               if (!items->next(item)) {
                                                   return false;
                                               }
                                               total = callWith(op, total, item);
                                           }
                                           item = total;
                                           return true;
                                       }));
                       }),
            },
            "par seq partitionMap copyToArray addString sizeCompare "
            "knownSize stepper asJava");
        addAliases(made.members, {{"concat", "++"}, {"scan", "scanLeft"}});
        addSelections(made);
        addGroupings(made);
        addConversions(made);
        return made;
    }();
    return type;
}

} // namespace stagelight::scalalib
