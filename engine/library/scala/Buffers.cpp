// The methods that change a sequence.

#include "engine/eval/scala/Conversions.h"
#include "engine/eval/scala/ScalaClass.h"
#include "engine/library/scala/Collections.h"

#include <algorithm>

namespace stagelight::scalalib {
namespace {

std::vector<Value> &contentsOf(const Call &call) {
    return call.self<List>().items();
}

Value insertInto(const Call &call, std::size_t position, std::span<const Value> added) {
    std::vector<Value> &items = contentsOf(call);
    checkAllocation(static_cast<double>(items.size() + added.size()) * sizeof(Value));
    items.insert(items.begin() + position, added.begin(), added.end());
    return call[0];
}

Value appendEach(Call &call) {
    return insertInto(call, contentsOf(call).size(), call.rest);
}

Value removeAt(const Call &call, std::size_t position) {
    std::vector<Value> &items = contentsOf(call);
    if (items.empty()) {
        throwNoSuchElement("empty collection", "Test it with nonEmpty first.");
    }
    Value removed = std::move(items[position]);
    items.erase(items.begin() + position);
    return removed;
}

Value removeEach(const Call &call, std::span<const Value> unwanted) {
    for (const Value &item : unwanted) {
        const auto found =
            std::ranges::find_if(contentsOf(call), [&](const Value &own) { return equals(own, item); });
        if (found != contentsOf(call).end()) {
            contentsOf(call).erase(found);
        }
    }
    return call[0];
}

/// sortInPlace and its like: the result of another method becomes the contents.
Value replaceWith(const Call &call, std::string_view method) {
    contentsOf(call) =
        allItems(call.has(1) ? scalaCall(call[0], method, call[1]) : scalaMember(call[0], method));
    return call[0];
}

/// Scala's priority queue is a binary heap, whose order shows when it is printed or read through.
class Heap {
public:
    explicit Heap(const Value &queue)
        : items(fieldOf(queue, "<heap>").as<List>().items()), ordering(fieldOf(queue, "ord")) {}

    void push(Value item) {
        items.push_back(std::move(item));
        for (std::size_t at = items.size() - 1; at > 0 && isBelow((at - 1) / 2, at); at = (at - 1) / 2) {
            std::swap(items[at], items[(at - 1) / 2]);
        }
    }
    Value pop() {
        if (items.empty()) {
            throwNoSuchElement("no element to remove from heap", "Test it with nonEmpty first.");
        }
        std::swap(items.front(), items.back());
        Value top = std::move(items.back());
        items.pop_back();
        for (std::size_t at = 0, child = 1; child < items.size(); at = child, child = 2 * at + 1) {
            child += child + 1 < items.size() && isBelow(child, child + 1) ? 1 : 0;
            if (!isBelow(at, child)) {
                break;
            }
            std::swap(items[at], items[child]);
        }
        return top;
    }

    std::vector<Value> &items;

private:
    bool isBelow(std::size_t first, std::size_t second) const {
        return compareBy(ordering, items[first], items[second]) < 0;
    }

    Value ordering;
};

Value pushEach(const Value &queue, std::span<const Value> added) {
    for (const Value &item : added) {
        Heap(queue).push(item);
    }
    return queue;
}

} // namespace

const Type &updateMethods() {
    static const Type &type = libraryType(
        "<updatable>",
        {
            method("update", "i, x",
                   [](Call &call) {
                       Value &place =
                           contentsOf(call)[checkedIndex(call[0], call.integer(1), contentsOf(call).size())];
                       place = widenedLike(place, call[2]);
                       return Value::unit();
                   }),
            method("clone", "", [](Call &call) { return like(call[0], contentsOf(call)); }),
            method("sortInPlace", "ord?", [](Call &call) { return replaceWith(call, "sorted"); }),
            method("sortInPlaceBy", "f", [](Call &call) { return replaceWith(call, "sortBy"); }),
            method("sortInPlaceWith", "lt", [](Call &call) { return replaceWith(call, "sortWith"); }),
            method("mapInPlace", "f", [](Call &call) { return replaceWith(call, "map"); }),
        });
    return type;
}

const Type &bufferMethods() {
    static const Type &type = []() -> const Type & {
        Type &made = libraryType(
            "<buffer>",
            {
                method("+=", "*elems", appendEach),
                method("++=", "xs",
                       [](Call &call) {
                           const std::vector<Value> added = allItems(call[1]);
                           return insertInto(call, contentsOf(call).size(), added);
                       }),
                method("prepend", "*elems", [](Call &call) { return insertInto(call, 0, call.rest); }),
                method("prependAll", "elems",
                       [](Call &call) { return insertInto(call, 0, allItems(call[1])); }),
                method("insert", "idx, elem",
                       [](Call &call) {
                           insertInto(call,
                                      checkedIndex(call[0], call.integer(1), contentsOf(call).size() + 1),
                                      {&call[2], 1});
                           return Value::unit();
                       }),
                method("-=", "*elems", [](Call &call) { return removeEach(call, call.rest); }),
                method("--=", "xs", [](Call &call) { return removeEach(call, allItems(call[1])); }),
                method("remove", "idx, count?",
                       [](Call &call) {
                           for (std::int64_t left = call.has(2) ? call.integer(2) : 0; left > 0; --left) {
                               removeAt(call,
                                        checkedIndex(call[0], call.integer(1), contentsOf(call).size()));
                           }
                           return call.has(2) ? Value::unit()
                                              : removeAt(call, checkedIndex(call[0], call.integer(1),
                                                                            contentsOf(call).size()));
                       }),
                method("clear", "",
                       [](Call &call) {
                           contentsOf(call).clear();
                           return Value::unit();
                       }),
                method("result", "", [](Call &call) { return makeScalaList(contentsOf(call)); }),
                method("filterInPlace", "p", [](Call &call) { return replaceWith(call, "filter"); }),
                method("dropInPlace", "n", [](Call &call) { return replaceWith(call, "drop"); }),
                method("dropRightInPlace", "n", [](Call &call) { return replaceWith(call, "dropRight"); }),
                method("takeInPlace", "n", [](Call &call) { return replaceWith(call, "take"); }),
            },
            "insertAll patchInPlace padToInPlace flatMapInPlace sizeHint ensureSize removeHead removeLast "
            "removeAll dequeueAll popAll");
        addAliases(made.members, {{"append", "+="},
                                  {"addOne", "+="},
                                  {"appendAll", "++="},
                                  {"addAll", "++="},
                                  {"+=:", "prepend"},
                                  {"subtractOne", "-="},
                                  {"trimStart", "dropInPlace"},
                                  {"trimEnd", "dropRightInPlace"}});
        return made;
    }();
    return type;
}

const Type &queueMethods() {
    static const Type &type = libraryType(
        "<queue>", {
                       method("enqueue", "*elems", appendEach),
                       method("dequeue", "", [](Call &call) { return removeAt(call, 0); }),
                       method("front", "", [](Call &call) { return scalaMember(call[0], "head"); }),
                   });
    return type;
}

const Type &stackMethods() {
    static const Type &type =
        libraryType("<stack>", {
                                   method("push", "*elems",
                                          [](Call &call) {
                                              return insertInto(
                                                  call, 0, std::vector(call.rest.rbegin(), call.rest.rend()));
                                          }),
                                   method("pop", "", [](Call &call) { return removeAt(call, 0); }),
                                   method("top", "", [](Call &call) { return scalaMember(call[0], "head"); }),
                               });
    return type;
}

const Type &priorityQueueMethods() {
    static const Type &type = libraryType(
        "<priority queue>",
        {
            method("enqueue", "*elems", [](Call &call) { return pushEach(call[0], call.rest); }),
            method("+=", "*elems", [](Call &call) { return pushEach(call[0], call.rest); }),
            method("++=", "xs", [](Call &call) { return pushEach(call[0], allItems(call[1])); }),
            method("dequeue", "", [](Call &call) { return Heap(call[0]).pop(); }),
            method("dequeueAll", "",
                   [](Call &call) {
                       Heap heap(call[0]);
                       std::vector<Value> items(heap.items.size());
                       std::ranges::generate(items, [&] { return heap.pop(); });
                       return makeArraySeq(std::move(items));
                   }),
            method("iterator", "", [](Call &call) { return build(Flavour::Iterator, Heap(call[0]).items); }),
            method("size", "", [](Call &call) { return intOf(std::ssize(Heap(call[0]).items)); }),
        },
        "clear clone addOne addAll toQueue");
    return type;
}

} // namespace stagelight::scalalib
