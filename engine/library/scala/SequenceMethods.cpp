// The methods of collections whose items have positions.

#include "engine/eval/scala/Conversions.h"
#include "engine/library/scala/Sharing.h"

#include <fmt/core.h>

#include <algorithm>

namespace stagelight::scalalib {
namespace {

Value itemAt(const Value &sequence, std::int64_t index) {
    if (sequence.is(Kind::List)) {
        return itemsOf(sequence)[checkedIndex(sequence, index, itemsOf(sequence).size())];
    }
    Value found;
    std::size_t seen = 0;
    if (whileEach(sequence, [&](const Value &item) {
            return std::cmp_not_equal(seen++, index) || !(found = item).isBound();
        })) {
        checkedIndex(sequence, index, seen);
    }
    return found;
}

bool hasIndex(const Value &sequence, std::int64_t index) {
    return index >= 0 && index < scalaMember(sequence, "size").asInteger();
}

/// indexOf, lastIndexWhere and the rest, told apart by name.
Value positionNamed(Call &call) {
    const std::string_view name = call.native.spec.name;
    const Value test = name.ends_with("Where") ? functionAt(call, 1) : Value();
    const bool wantsLast = name.starts_with("last");
    const std::int64_t limit = call.has(2) ? call.integer(2) : wantsLast ? INT64_MAX : 0;
    std::int64_t found = -1;
    std::int64_t index = -1;
    whileEach(call[0], [&](const Value &item) {
        ++index;
        if ((wantsLast ? index <= limit : index >= limit) &&
            (test.isBound() ? holdsFor(test, item) : equals(item, call[1]))) {
            found = index;
        }
        return wantsLast || found < 0;
    });
    return intOf(found);
}

std::int64_t positionOfSlice(const Value &sequence, const Value &slice) {
    const std::vector<Value> items = allItems(sequence);
    const std::vector<Value> wanted = allItems(slice);
    const auto found = std::ranges::search(items, wanted, equals);
    return found.empty() && !wanted.empty() ? -1 : found.begin() - items.begin();
}

bool hasAtEnd(const Call &call, bool atStart) {
    const std::vector<Value> items = allItems(call[0]);
    const std::vector<Value> wanted = allItems(call[1]);
    return wanted.size() <= items.size() && std::ranges::equal(atStart ? std::span(items).first(wanted.size())
                                                                       : std::span(items).last(wanted.size()),
                                                               wanted, equals);
}

/// Keeps or drops each item as often as it occurs in the other collection.
Value matchedOff(const Call &call, bool keepsMatched) {
    KeyTable counts;
    for (const Value &item : allItems(call[1])) {
        Value &count = counts[item];
        count = Value::integer(count.asInteger() + 1);
    }
    std::vector<Value> items = allItems(call[0]);
    std::erase_if(items, [&](const Value &item) {
        Value *count = counts.find(item);
        const bool matches = count && count->asInteger() > 0;
        if (matches) {
            *count = Value::integer(count->asInteger() - 1);
        }
        return matches != keepsMatched;
    });
    return like(call[0], std::move(items));
}

/// The items with equal ones brought together, and for each the number of its group.
struct Multiset {
    explicit Multiset(const Value &source) {
        KeyTable numbers;
        for (Value &item : allItems(source)) {
            Value &number = numbers[item];
            if (!number.isBound()) {
                number = intOf(std::ssize(distinct));
                distinct.push_back(std::move(item));
            }
            groups.push_back(static_cast<std::size_t>(number.asInteger()));
        }
        std::ranges::sort(groups);
    }
    std::vector<Value> itemsFor(std::span<const std::size_t> chosen) const {
        std::vector<Value> items(chosen.size());
        std::ranges::transform(chosen, items.begin(), [&](std::size_t group) { return distinct[group]; });
        return items;
    }

    std::vector<Value> distinct;
    std::vector<std::size_t> groups;
};

Value permutationsOf(Call &call) {
    return makeScalaIterator(
        makeIterator([source = call[0], all = Multiset(call[0]), more = true](Value &item) mutable {
            Runtime::current().step();
            item = like(source, all.itemsFor(all.groups));
            return std::exchange(more, more && std::ranges::next_permutation(all.groups).found);
        }));
}

/// Moves to the next choice of groups in ascending order, using each no more often than it occurs.
bool nextCombination(std::vector<std::size_t> &chosen, const std::vector<std::size_t> &groups) {
    for (std::size_t kept = chosen.size(); kept-- > 0;) {
        const auto next = std::ranges::upper_bound(groups, chosen[kept]);
        if (std::cmp_greater_equal(groups.end() - next, chosen.size() - kept)) {
            std::copy_n(next, chosen.size() - kept, chosen.begin() + kept);
            return true;
        }
    }
    return false;
}

Value combinationsOf(Call &call) {
    Multiset all(call[0]);
    const bool exists = call.integer(1) >= 0 && call.integer(1) <= std::ssize(all.groups);
    std::vector<std::size_t> first(all.groups.begin(), all.groups.begin() + (exists ? call.integer(1) : 0));
    return makeScalaIterator(makeIterator([source = call[0], all = std::move(all), chosen = std::move(first),
                                           more = exists](Value &item) mutable {
        Runtime::current().step();
        item = like(source, all.itemsFor(chosen));
        return std::exchange(more, more && nextCombination(chosen, all.groups));
    }));
}

/// `tails` and `inits`: the sequence, then ever shorter ones down to the empty one.
Value shortenings(Call &call) {
    const std::string_view shorten = call.native.spec.name == "tails" ? "drop" : "dropRight";
    return makeScalaIterator(
        makeIterator([whole = call[0], shorten, dropped = std::int64_t{0}](Value &item) mutable {
            item = scalaCall(whole, shorten, intOf(dropped));
            return dropped++ <= scalaMember(whole, "size").asInteger();
        }));
}

Value scannedFromRight(Call &call) {
    std::vector<Value> totals = allItems(call[0]);
    totals.push_back(call[1]);
    for (std::size_t index = totals.size() - 1; index-- > 0;) {
        totals[index] = callWith(functionAt(call, 2), totals[index], totals[index + 1]);
    }
    return like(call[0], std::move(totals));
}

void addOrders(Type &type) {
    addMethods(
        type, {
                  method("reverse", "",
                         [](Call &call) {
                             std::vector<Value> items = allItems(call[0]);
                             std::ranges::reverse(items);
                             return like(call[0], std::move(items));
                         }),
                  method("reverseIterator", "",
                         [](Call &call) { return scalaMember(scalaMember(call[0], "reverse"), "iterator"); }),
                  method("sorted", "ord?",
                         [](Call &call) {
                             std::vector<Value> items = allItems(call[0]);
                             sortBy(items, items, call.valueOr(1, {}));
                             return like(call[0], std::move(items));
                         }),
                  method("sortBy", "f; ord?",
                         [](Call &call) {
                             std::vector<Value> items = allItems(call[0]);
                             std::vector<Value> keys(items.size());
                             std::ranges::transform(items, keys.begin(),
                                                    [key = functionAt(call, 1)](const Value &item) {
                                                        return callWith(key, item);
                                                    });
                             sortBy(items, keys, call.valueOr(2, {}));
                             return like(call[0], std::move(items));
                         }),
                  method("sortWith", "lt",
                         [](Call &call) {
                             return scalaCall(call[0], "sorted",
                                              scalaCall(orderingCompanion(), "fromLessThan", call[1]));
                         }),
                  method("tails", "", shortenings),
                  method("inits", "", shortenings),
                  method("scanRight", "z; op", scannedFromRight),
                  method("permutations", "", permutationsOf),
                  method("combinations", "n", combinationsOf),
              });
}

void addSearches(Type &type) {
    addMethods(
        type,
        {
            method("indexOf", "elem, from?", positionNamed),
            method("indexWhere", "p, from?", positionNamed),
            method("lastIndexOf", "elem, end?", positionNamed),
            method("lastIndexWhere", "p, end?", positionNamed),
            method("findLast", "p",
                   [](Call &call) { return scalaCall(scalaMember(call[0], "reverse"), "find", call[1]); }),
            method("indexOfSlice", "that",
                   [](Call &call) { return intOf(positionOfSlice(call[0], call[1])); }),
            method("containsSlice", "that",
                   [](Call &call) { return Value::boolean(positionOfSlice(call[0], call[1]) >= 0); }),
            method("startsWith", "that", [](Call &call) { return Value::boolean(hasAtEnd(call, true)); }),
            method("endsWith", "that", [](Call &call) { return Value::boolean(hasAtEnd(call, false)); }),
            method("sameElements", "that",
                   [](Call &call) {
                       return Value::boolean(
                           std::ranges::equal(allItems(call[0]), allItems(call[1]), equals));
                   }),
            method("diff", "that", [](Call &call) { return matchedOff(call, false); }),
            method("intersect", "that", [](Call &call) { return matchedOff(call, true); }),
        });
}

} // namespace

std::size_t checkedIndex(const Value &sequence, std::int64_t index, std::size_t size) {
    if (index >= 0 && std::cmp_less(index, size)) {
        return static_cast<std::size_t>(index);
    }
    const std::string hint = size == 0
                                 ? "It is empty. Test its length first."
                                 : fmt::format("It has {} item{}, counted from 0. Test its length first.",
                                               size, size == 1 ? "" : "s");
    if (isScalaArray(sequence) || sequence.isString() || isOfFlavour(sequence, Flavour::ArraySeq)) {
        throwJava(sequence.isString() ? "StringIndexOutOfBoundsException" : "ArrayIndexOutOfBoundsException",
                  fmt::format("Index {} out of bounds for length {}", index, size), hint);
    }
    const bool isLinked = isOfFlavour(sequence, Flavour::List) || isOfFlavour(sequence, Flavour::ListBuffer);
    throwJava("IndexOutOfBoundsException",
              isLinked ? std::to_string(index)
                       : fmt::format("{} is out of bounds (min 0, max {})", index,
                                     static_cast<std::int64_t>(size) - 1),
              hint);
}

const Type &sequenceMethods() {
    static const Type &type = []() -> const Type & {
        Type &made = libraryType(
            "<sequence>",
            {
                method("apply", "i", [](Call &call) { return itemAt(call[0], call.integer(1)); }),
                method("isDefinedAt", "idx",
                       [](Call &call) { return Value::boolean(hasIndex(call[0], call.integer(1))); }),
                method("lift", "i",
                       [](Call &call) {
                           return makeOption(hasIndex(call[0], call.integer(1))
                                                 ? itemAt(call[0], call.integer(1))
                                                 : Value());
                       }),
                method("indices", "",
                       [](Call &call) {
                           return makeRange(intOf(0), scalaMember(call[0], "size"), intOf(1), false);
                       }),
                method(
                    "lengthCompare", "len",
                    [](Call &call) { return intOf(compareBy({}, scalaMember(call[0], "size"), call[1])); }),
                method("+:", "elem",
                       [](Call &call) { return concatenated(call[0], makeList({call[1]}), call[0]); }),
                method(":+", "elem",
                       [](Call &call) { return concatenated(call[0], call[0], makeList({call[1]})); }),
                method("++:", "prefix", [](Call &call) { return concatenated(call[0], call[1], call[0]); }),
                method(":++", "suffix", [](Call &call) { return concatenated(call[0], call[0], call[1]); }),
                method("updated", "index, elem",
                       [](Call &call) {
                           std::vector<Value> items = allItems(call[0]);
                           Value &place = items[checkedIndex(call[0], call.integer(1), items.size())];
                           place = widenedLike(place, call[2]);
                           return like(call[0], std::move(items));
                       }),
                method("padTo", "len, elem",
                       [](Call &call) {
                           checkAllocation(static_cast<double>(call.integer(1)) * sizeof(Value));
                           std::vector<Value> items = allItems(call[0]);
                           items.resize(std::max(std::ssize(items), call.integer(1)), call[2]);
                           return like(call[0], std::move(items));
                       }),
                method("patch", "from, other, replaced",
                       [](Call &call) {
                           std::vector<Value> items = allItems(call[0]);
                           const std::vector<Value> patch = allItems(call[2]);
                           const auto begin = items.begin() +
                                              std::clamp<std::int64_t>(call.integer(1), 0, std::ssize(items));
                           items.insert(
                               items.erase(begin, begin + std::clamp<std::int64_t>(call.integer(3), 0,
                                                                                   items.end() - begin)),
                               patch.begin(), patch.end());
                           return like(call[0], std::move(items));
                       }),
            },
            "corresponds search segmentLength prefixLength lastIndexOfSlice reverseMap reverse_::: "
            "applyOrElse andThen orElse #:: #::: force");
        addAliases(made.members, {{"::", "+:"},
                                  {"prepended", "+:"},
                                  {"appended", ":+"},
                                  {":::", "++:"},
                                  {"prependedAll", "++:"},
                                  {"appendedAll", ":++"},
                                  {"union", ":++"}});
        addOrders(made);
        addSearches(made);
        return made;
    }();
    return type;
}

} // namespace stagelight::scalalib
