#include "engine/library/python/Containers.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/modules/Modules.h"
#include "engine/value/Serialization.h"

#include <deque>

namespace stagelight::py {
namespace {

class Deque final : public Object {
public:
    explicit Deque(std::int64_t most) : most(most) {}

    template <bool AtFront>
    void push(Value item) {
        AtFront ? items.push_front(std::move(item)) : items.push_back(std::move(item));
        if (most >= 0 && std::ssize(items) > most) {
            AtFront ? items.pop_back() : items.pop_front();
        }
    }
    Value asList() const { return makeList({items.begin(), items.end()}); }

    const Type *type() const override { return &dequeType(); }
    bool equals(const Value &other) const override {
        return exactly<Deque>(other, dequeType()) && stagelight::equals(asList(), other.as<Deque>().asList());
    }
    std::optional<std::uint64_t> keyHash() const override { return std::nullopt; }
    std::optional<std::string> repr() const override {
        return "deque(" + py::repr(asList()) + (most < 0 ? ")" : fmt::format(", maxlen={})", most));
    }
    std::optional<std::int64_t> length() const override { return std::ssize(items); }
    Ref<Iterator> iterate() override {
        return makeIterator(
            [self = Ref<Deque>(*this), size = items.size(), index = std::size_t{0}](Value &item) mutable {
                if (self->items.size() != size) {
                    fail("RuntimeError", "deque mutated during iteration", "Loop over a copy: list(items).");
                }
                item = index < size ? self->items[index++] : Value();
                return item.isBound();
            });
    }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) -> Value {
            const Ref<Deque> deque = make<Deque>(in.readPlain<std::int64_t>());
            in.keep(deque);
            forEach(in.read(), [&](Value item) { deque->push<false>(std::move(item)); });
            return deque;
        });
        out.writePlain(most);
        out.write(asList());
    }

    std::deque<Value> items;
    const std::int64_t most; ///< Negative for no limit.
};

Value dequeOf(const Value &iterable, std::int64_t most) {
    const Ref<Deque> deque = make<Deque>(most);
    forEach(iterable, [&](Value item) { deque->push<false>(std::move(item)); });
    return deque;
}

template <bool AtFront, bool IsMany>
Value pushOnDeque(Call &call) {
    for (Value &item : IsMany ? collect(call[1]) : std::vector{call[1]}) {
        call.self<Deque>().push<AtFront>(std::move(item));
    }
    return Value::none();
}

template <bool AtFront>
Value popFromDeque(Call &call) {
    std::deque<Value> &items = call.self<Deque>().items;
    if (items.empty()) {
        fail("IndexError", "pop from an empty deque");
    }
    Value item = std::move(AtFront ? items.front() : items.back());
    AtFront ? items.pop_front() : items.pop_back();
    return item;
}

/// For methods that take time in proportion to the size anyway.
Value borrowedFromList(Call &call) {
    const Value list = call.self<Deque>().asList();
    Value result = callValue(attributeOf(list, call.native.spec.name), {.positional = call.rest});
    call.self<Deque>().items.assign(itemsOf(list).begin(), itemsOf(list).end());
    return result;
}

Value rotateDeque(Call &call) {
    const std::int64_t steps = indexOr(call, 1, 1);
    Deque &deque = call.self<Deque>();
    for (std::int64_t left = steps % std::max<std::int64_t>(std::ssize(deque.items), 1); left != 0;
         left -= left > 0 ? 1 : -1) {
        left > 0 ? deque.push<true>(popFromDeque<false>(call)) : deque.push<false>(popFromDeque<true>(call));
    }
    return Value::none();
}

Value &dequeItem(const Call &call) {
    std::deque<Value> &items = call.self<Deque>().items;
    return items[positionIn(call[1], items.size(), "deque")];
}

} // namespace

const Type &dequeType() {
    static const Type &type = builtinType({
        .name = "collections.deque",
        .constructor = {"deque", "iterable?, maxlen?", "A sequence that is quick to change at both ends.", "",
                        [](Call &call) {
                            if (indexOr(call, 1, 0) < 0) {
                                fail("ValueError", "maxlen must be non-negative");
                            }
                            return dequeOf(call.valueOr(0, makeTuple()), indexOr(call, 1, -1));
                        }},
        .methods =
            {
                {"append", "item", "Adds an item at the end.", "", pushOnDeque<false, false>},
                {"appendleft", "item", "Adds an item at the start.", "", pushOnDeque<true, false>},
                {"extend", "iterable", "Adds each item at the end.", "", pushOnDeque<false, true>},
                {"extendleft", "iterable", "Adds each item at the start.", "", pushOnDeque<true, true>},
                {"pop", "", "Removes and returns the last item.", "", popFromDeque<false>},
                {"popleft", "", "Removes and returns the first item.", "", popFromDeque<true>},
                {"rotate", "n?", "Moves n items from the end to the start.", "", rotateDeque},
                {"clear", "*nothing", "Removes every item.", "", borrowedFromList},
                {"count", "*item", "How many items equal this one.", "", borrowedFromList},
                {"index", "*item", "The position of the first item that equals this one.", "",
                 borrowedFromList},
                {"remove", "*item", "Removes the first item that equals this one.", "", borrowedFromList},
                {"reverse", "*nothing", "Reverses the deque itself.", "", borrowedFromList},
                {"copy", "", "A new deque with the same items.", "",
                 [](Call &call) { return dequeOf(call[0], call.self<Deque>().most); }},
                property("maxlen", "The most items it keeps, or None.",
                         [](Call &call) {
                             return call.self<Deque>().most < 0 ? Value::none()
                                                                : Value::integer(call.self<Deque>().most);
                         }),
                special("__getitem__", "index", [](Call &call) { return dequeItem(call); }),
                special("__setitem__", "index, item",
                        [](Call &call) {
                            dequeItem(call) = call[2];
                            return Value::none();
                        }),
                special("__add__", "other",
                        [](Call &call) {
                            return exactly<Deque>(call[1], dequeType())
                                       ? dequeOf(
                                             add(call.self<Deque>().asList(), call[1].as<Deque>().asList()),
                                             call.self<Deque>().most)
                                       : notImplemented();
                        }),
            },
        .lacking = "insert",
    });
    return type;
}

} // namespace stagelight::py
