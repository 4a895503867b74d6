#include "engine/library/python/Set.h"

#include "engine/library/python/Printing.h"
#include "engine/value/Serialization.h"
#include "engine/value/python/PythonHash.h"

#include <algorithm>

namespace stagelight::py {
namespace {

/// A set is looked for as the frozenset that it equals.
std::int64_t searchHash(const Value &item) {
    const Set *set = asSet(item);
    return set ? set->pythonHash() : hashOf(item);
}

bool isPlainDict(const Value &value) {
    return value.is(Kind::Dict) && !value.as<Dict>().flavour;
}

} // namespace

Ref<Set> Set::of(const Value &iterable, bool isFrozen) {
    Ref<Set> set = make<Set>(isFrozen);
    set->addAll(iterable);
    return set;
}

std::size_t Set::probe(const Value &item, std::int64_t hash, std::size_t *vacated) const {
    constexpr std::size_t neighbours = 9;
    const std::size_t size = slots.size();
    auto perturbation = static_cast<std::uint64_t>(hash);
    for (std::size_t start = perturbation & mask();;
         start = (start * 5 + 1 + (perturbation >>= 5)) & mask()) {
        const std::size_t last = start + neighbours < size ? start + neighbours : start;
        for (std::size_t at = start; at <= last; ++at) {
            const Slot &slot = slots[at];
            if (!slot.item.isBound()) {
                if (slot.hash == 0) {
                    return at;
                }
                if (vacated) {
                    *vacated = at;
                }
            } else if (slot.hash == hash && item.isBound()) {
                const bool isSame = stagelight::equals(Value(slot.item), item);
                if (slots.size() != size) {
                    fail("RuntimeError", "Set changed size while its items were being compared");
                }
                if (isSame) {
                    return at;
                }
            }
        }
    }
}

bool Set::has(const Value &item) const {
    return has(item, searchHash(item));
}

void Set::add(const Value &item, std::int64_t hash) {
    std::size_t vacated = SIZE_MAX;
    const std::size_t at = probe(item, hash, &vacated);
    if (slots[at].item.isBound()) {
        return;
    }
    ++used;
    slots[vacated == SIZE_MAX ? at : vacated] = {item, hash};
    if (vacated == SIZE_MAX && ++filled * 5 >= mask() * 3) {
        grow();
    }
}

void Set::place(Slot slot) {
    const std::size_t at = probe({}, slot.hash);
    slots[at] = std::move(slot);
}

void Set::rebuild(std::size_t above) {
    const std::size_t size = std::max(smallest, std::bit_ceil(above + 1));
    if (size == smallest && slots.size() == smallest && filled == used) {
        return;
    }
    checkAllocation(static_cast<double>(size * sizeof(Slot)));
    for (Slot &slot : std::exchange(slots, std::vector<Slot>(size))) {
        if (slot.item.isBound()) {
            place(std::move(slot));
        }
    }
    filled = used;
}

void Set::expect(std::size_t more) {
    if ((filled + more) * 5 >= mask() * 3) {
        rebuild((used + more) * 2);
    }
}

bool Set::discard(const Value &item) {
    Slot &slot = slots[probe(item, searchHash(item))];
    if (!slot.item.isBound()) {
        return false;
    }
    slot = {{}, -1};
    --used;
    return true;
}

Value Set::pop() {
    for (finger &= mask(); !slots[finger].item.isBound();) {
        finger = (finger + 1) & mask();
    }
    --used;
    return std::exchange(slots[finger++], {{}, -1}).item;
}

void Set::clear() {
    Set empty(isFrozen);
    takeItemsOf(empty);
}

void Set::takeItemsOf(Set &other) {
    std::swap(slots, other.slots);
    std::swap(used, other.used);
    std::swap(filled, other.filled);
}

std::vector<Set::Slot> Set::occupied() const {
    std::vector<Slot> found;
    found.reserve(used);
    std::ranges::copy_if(slots, std::back_inserter(found),
                         [](const Slot &slot) { return slot.item.isBound(); });
    return found;
}

void Set::merge(const Set &other) {
    if (&other == this || other.used == 0) {
        return;
    }
    expect(other.used);
    if (filled != 0) {
        for (const Slot &slot : other.occupied()) {
            add(slot.item, slot.hash);
        }
        return;
    }
    if (slots.size() == other.slots.size() && other.filled == other.used) {
        slots = other.slots;
    } else {
        for (Slot &slot : other.occupied()) {
            place(std::move(slot));
        }
    }
    used = filled = other.used;
}

void Set::addAll(const Value &iterable) {
    if (const Set *other = asSet(iterable)) {
        merge(*other);
        return;
    }
    if (isPlainDict(iterable)) {
        expect(iterable.as<Dict>().table().size());
    }
    forEach(iterable, [&](const Value &item) { add(item); });
}

void Set::discardAll(const Value &iterable) {
    if (asSet(iterable) == this) {
        clear();
        return;
    }
    forEach(iterable, [&](const Value &item) { discard(item); });
    if (filled - used > mask() / 4) {
        grow();
    }
}

void Set::toggleAll(const Value &iterable) {
    if (asSet(iterable) == this) {
        clear();
        return;
    }
    forEach(asSet(iterable) || isPlainDict(iterable) ? iterable : Value(of(iterable, false)),
            [&](const Value &item) {
                if (!discard(item)) {
                    add(item);
                }
            });
}

Ref<Set> Set::intersection(const Value &iterable) const {
    const Set *other = asSet(iterable);
    if (other == this) {
        return of(iterable, isFrozen);
    }
    const bool isSmaller = other && other->used > used;
    const Set &searched = isSmaller ? *other : *this;
    Ref<Set> common = make<Set>(isFrozen);
    forEach(isSmaller ? Value(*this) : iterable, [&](const Value &item) {
        if (const std::int64_t hash = hashOf(item); searched.has(item, hash)) {
            common->add(item, hash);
        }
    });
    return common;
}

Ref<Set> Set::difference(const Value &iterable) const {
    const Set *other = asSet(iterable);
    Ref<Set> rest = make<Set>(isFrozen);
    if ((!other && !isPlainDict(iterable)) || std::cmp_greater(used / 4, lengthOf(iterable))) {
        rest->merge(*this);
        rest->discardAll(iterable);
        return rest;
    }
    for (const Slot &slot : occupied()) {
        if (other ? !other->has(slot.item, slot.hash) : !iterable.as<Dict>().table().find(slot.item)) {
            rest->add(slot.item, slot.hash);
        }
    }
    return rest;
}

bool Set::isSubsetOf(const Set &other) const {
    const NestingGuard guard;
    return used <= other.used &&
           std::ranges::all_of(occupied(), [&](const Slot &slot) { return other.has(slot.item, slot.hash); });
}

std::int64_t Set::pythonHash() const {
    std::vector<std::int64_t> hashes(used);
    std::ranges::transform(occupied(), hashes.begin(), &Slot::hash);
    return hashFrozenSet(hashes);
}

bool Set::equals(const Value &other) const {
    const Set *set = asSet(other);
    return set && set->used == used && isSubsetOf(*set);
}

std::optional<std::uint64_t> Set::keyHash() const {
    return isFrozen ? std::optional<std::uint64_t>(pythonHash()) : std::nullopt;
}

std::optional<std::string> Set::repr() const {
    const std::string items = used == 0 ? "" : "{" + reprList(collect(Value(*this))) + "}";
    return isFrozen || used == 0 ? type()->name() + "(" + items + ")" : items;
}

Ref<Iterator> Set::iterate() {
    return makeIterator([set = Ref<Set>(*this), size = used, at = std::size_t{0}](Value &item) mutable {
        if (set->used != size) {
            fail("RuntimeError", "Set changed size during iteration", "Loop over a copy: list(items).");
        }
        while (at < set->slots.size()) {
            item = set->slots[at++].item;
            if (item.isBound()) {
                return true;
            }
        }
        return false;
    });
}

void Set::serialize(Writer &out) const {
    // As with pickle, the copy is filled item by item, which can change its order.
    out.begin([](Reader &in) -> Value {
        const Ref<Set> set = make<Set>(in.readPlain<bool>());
        in.keep(set);
        for (std::size_t left = in.readSize(); left > 0; --left) {
            set->add(in.read());
        }
        return set;
    });
    out.writePlain(isFrozen);
    out.writeSize(used);
    for (const Slot &slot : slots) {
        if (slot.item.isBound()) {
            out.write(slot.item);
        }
    }
}

} // namespace stagelight::py
