// Long immutable sequences are stretches of a store that has room at both ends. A place in the store is
// written once, by the first sequence to grow into it; any other that wants it moves to a new store.

#include "engine/library/scala/Sharing.h"

#include <algorithm>

namespace stagelight::scalalib {
namespace {

constexpr std::size_t shortestShared = 32;

class Stretch final : public List {
public:
    Stretch(Ref<List> store, std::span<Value> places, const Type *flavour)
        : List(Borrowing{}, flavour), store(std::move(store)), places(places) {}

    /// Null if the places beside it are too few or taken.
    Ref<Stretch> extended(std::span<const Value> before, std::span<const Value> after,
                          const Type *newFlavour) const {
        const std::span<Value> all = store->items();
        const auto roomBefore = static_cast<std::size_t>(places.data() - all.data());
        const std::size_t roomAfter = all.size() - roomBefore - places.size();
        if (before.size() > roomBefore || after.size() > roomAfter) {
            return {};
        }
        const std::span<Value> wider =
            all.subspan(roomBefore - before.size(), before.size() + places.size() + after.size());
        if (std::ranges::any_of(wider.first(before.size()), &Value::isBound) ||
            std::ranges::any_of(wider.last(after.size()), &Value::isBound)) {
            return {};
        }
        std::ranges::copy(before, wider.begin());
        std::ranges::copy(after, wider.last(after.size()).begin());
        return make<Stretch>(store, wider, newFlavour);
    }

    /// Null if so short a part should not keep the whole store alive.
    Ref<Stretch> narrowed(std::size_t from, std::size_t size, const Type *newFlavour) const {
        return size * 8 < store->items().size()
                   ? Ref<Stretch>()
                   : make<Stretch>(store, places.subspan(from, size), newFlavour);
    }

private:
    std::span<const Value> borrowedItems() const override { return places; }

    Ref<List> store; ///< Never resized. A free place is Unbound.
    std::span<Value> places;
};

const Stretch *asStretch(const Value &list) {
    return list.as<List>().isBorrowing() ? &list.as<Stretch>() : nullptr;
}

Value inNewStore(std::span<const Value> front, std::span<const Value> back, const Type *flavour) {
    const std::size_t size = front.size() + back.size();
    Ref<List> store = make<List>(std::vector<Value>(size * 2));
    const std::span<Value> places = std::span(store->items()).subspan(size / 2, size);
    std::ranges::copy(back, std::ranges::copy(front, places.begin()).out);
    return make<Stretch>(std::move(store), places, flavour);
}

/// The flavour of a result of this size, or null if it is to have its own items.
const Type *sharingFlavour(const Value &source, std::size_t size) {
    const CollectionType *type =
        size >= shortestShared && source.is(Kind::List) ? collectionTypeOf(source) : nullptr;
    return type && !type->traits.isMutable ? &collectionType(type->traits.derived) : nullptr;
}

} // namespace

Value concatenated(const Value &source, const Value &front, const Value &back) {
    const Value frontList = asList(front);
    const Value backList = asList(back);
    const std::span<const Value> first = itemsOf(frontList);
    const std::span<const Value> second = itemsOf(backList);
    const std::size_t size = first.size() + second.size();
    checkAllocation(static_cast<double>(size) * sizeof(Value));
    const Type *flavour = sharingFlavour(source, size);
    if (!flavour) {
        std::vector<Value> items;
        items.reserve(size);
        items.insert(items.end(), first.begin(), first.end());
        items.insert(items.end(), second.begin(), second.end());
        return like(source, std::move(items));
    }
    const bool appends = first.size() >= second.size();
    if (const Stretch *longer = asStretch(appends ? frontList : backList)) {
        if (Ref<Stretch> both =
                appends ? longer->extended({}, second, flavour) : longer->extended(first, {}, flavour)) {
            return both;
        }
    }
    return inNewStore(first, second, flavour);
}

Value stretchOf(const Value &source, std::size_t from, std::size_t until) {
    const std::span<const Value> items = itemsOf(source).subspan(from, until - from);
    // An array's slices are written to, or thrown away, more often than they are sliced again.
    const Type *flavour = isScalaArray(source) ? nullptr : sharingFlavour(source, items.size());
    if (!flavour) {
        return like(source, std::vector(items.begin(), items.end()));
    }
    const Stretch *whole = asStretch(source);
    Ref<Stretch> part = whole ? whole->narrowed(from, items.size(), flavour) : Ref<Stretch>();
    return part ? Value(std::move(part)) : inNewStore(items, {}, flavour);
}

} // namespace stagelight::scalalib
