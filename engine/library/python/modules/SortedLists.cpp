#include "engine/library/python/Containers.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/modules/Modules.h"

#include <algorithm>

/// `heapq` and `bisect`.
namespace stagelight::py {
namespace {

/// Programs print heaps, so items move as in Python: a hole sinks to a leaf, and the item rises from there.
class Heap {
public:
    explicit Heap(const Call &call) : items(call.object<List>(0, "a list").items()) {}

    void rise(std::size_t position, std::size_t top) {
        for (; position > top && isBefore(position, (position - 1) / 2); position = (position - 1) / 2) {
            std::swap(items[position], items[(position - 1) / 2]);
        }
    }
    void sink(std::size_t top) {
        std::size_t position = top;
        for (std::size_t child = 0; (child = position * 2 + 1) < items.size(); position = child) {
            child += child + 1 < items.size() && !isBefore(child, child + 1) ? 1 : 0;
            std::swap(items[position], items[child]);
        }
        rise(position, top);
    }
    Value replaceTop(Value item) {
        checkFilled();
        Value top = std::exchange(items.front(), std::move(item));
        sink(0);
        return top;
    }
    void checkFilled() const {
        if (items.empty()) {
            fail("IndexError", "index out of range", "The heap is empty.");
        }
    }

    std::vector<Value> &items;

private:
    bool isBefore(std::size_t first, std::size_t second) const {
        const std::size_t size = items.size();
        const bool answer = less(Value(items[first]), Value(items[second]));
        if (items.size() != size) {
            fail("RuntimeError", "list changed size during iteration");
        }
        return answer;
    }
};

template <bool IsLargest>
Value extremeItems(Call &call) {
    const std::int64_t count = toIndex(call[0]);
    std::vector<Value> items = collect(call[1]);
    sortItems(items, call.valueOr(2, {}), IsLargest);
    items.resize(std::clamp<std::int64_t>(count, 0, std::ssize(items)));
    return makeList(std::move(items));
}

template <bool IsRight>
Value insertionPoint(const Call &call, const Value &wanted) {
    std::int64_t low = indexOr(call, 2, 0);
    if (low < 0) {
        fail("ValueError", "lo must be non-negative");
    }
    for (std::int64_t high = call.given(3) ? toIndex(call[3]) : lengthOf(call[0]); low < high;) {
        const std::int64_t middle = low + (high - low) / 2;
        const Value key = keyOf(call.valueOr(4, {}), getItem(call[0], Value::integer(middle)));
        (IsRight ? less(wanted, key) : !less(key, wanted)) ? high = middle : low = middle + 1;
    }
    return Value::integer(low);
}

template <bool IsRight>
Value bisectAt(Call &call) {
    return insertionPoint<IsRight>(call, call[1]);
}

template <bool IsRight>
Value insertInOrder(Call &call) {
    return invoke("insert",
                  {call[0], insertionPoint<IsRight>(call, keyOf(call.valueOr(4, {}), call[1])), call[1]});
}

} // namespace

void defineHeapq(StandardModule &module) {
    module.isComplete = module.hasEffects = true;
    module.addFunctions({
        withEffects({"heappush", "heap, item", "Adds an item to a heap.", "",
                     [](Call &call) {
                         Heap heap(call);
                         heap.items.push_back(call[1]);
                         heap.rise(heap.items.size() - 1, 0);
                         return Value::none();
                     }}),
        withEffects({"heappop", "heap", "Removes and returns the smallest item.", "",
                     [](Call &call) {
                         Heap heap(call);
                         heap.checkFilled();
                         Value last = std::move(heap.items.back());
                         heap.items.pop_back();
                         return heap.items.empty() ? last : heap.replaceTop(last);
                     }}),
        withEffects({"heapreplace", "heap, item", "Pops the smallest item, then pushes one.", "",
                     [](Call &call) { return Heap(call).replaceTop(call[1]); }}),
        withEffects({"heappushpop", "heap, item", "Pushes an item, then pops the smallest.", "",
                     [](Call &call) {
                         Heap heap(call);
                         return !heap.items.empty() && less(Value(heap.items.front()), call[1])
                                    ? heap.replaceTop(call[1])
                                    : call[1];
                     }}),
        withEffects({"heapify", "x", "Rearranges a list into a heap.", "",
                     [](Call &call) {
                         Heap heap(call);
                         for (std::size_t top = heap.items.size() / 2; top-- > 0;) {
                             heap.sink(top);
                         }
                         return Value::none();
                     }}),
        {"nlargest", "n, iterable, key?", "The n largest items, largest first.",
         "heapq.nlargest(3, pairs, key=lambda p: p[1])", extremeItems<true>},
        {"nsmallest", "n, iterable, key?", "The n smallest items, smallest first.", "", extremeItems<false>},
        {"merge", "*iterables, key?, reverse?", "Sorted sequences as one.", "",
         [](Call &call) -> Value {
             const Ref<List> all = make<List>();
             for (const Value &iterable : call.rest) {
                 extendList(*all, iterable);
             }
             sortItems(all->items(), call.valueOr(0, {}), flagOr(call, 1, false));
             return all->iterate();
         }},
    });
}

void defineBisect(StandardModule &module) {
    constexpr std::string_view parameters = "a, x, lo?, hi?, *, key?";
    module.isComplete = module.hasEffects = true;
    module.addFunctions({
        {"bisect_left", parameters, "Where an item belongs in a sorted list, before its equals.", "",
         bisectAt<false>},
        {"bisect_right", parameters, "Where an item belongs in a sorted list, after its equals.", "",
         bisectAt<true>},
        withEffects({"insort_left", parameters, "Adds an item to a sorted list, before its equals.", "",
                     insertInOrder<false>}),
        withEffects({"insort_right", parameters, "Adds an item to a sorted list, after its equals.", "",
                     insertInOrder<true>}),
    });
    module.add("bisect", module.attribute(Value::string("bisect_right")));
    module.add("insort", module.attribute(Value::string("insort_right")));
}

} // namespace stagelight::py
