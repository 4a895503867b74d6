#pragma once

#include "engine/library/python/Objects.h"

namespace stagelight::py {

/// A set or frozenset. Programs print sets, so every item goes to the slot where CPython's table would put
/// it: the probing, the moments of growth and the order in which operations visit their operands all matter.
class Set final : public Object {
public:
    explicit Set(bool isFrozen) : isFrozen(isFrozen) {}
    static Ref<Set> of(const Value &iterable, bool isFrozen);

    bool has(const Value &item) const;
    void add(const Value &item) { add(item, hashOf(item)); }
    /// Says whether it was there.
    bool discard(const Value &item);
    /// Of a set that is not empty.
    Value pop();
    void clear();
    void addAll(const Value &iterable);
    void discardAll(const Value &iterable);
    void toggleAll(const Value &iterable);
    Ref<Set> intersection(const Value &iterable) const;
    Ref<Set> difference(const Value &iterable) const;
    void takeItemsOf(Set &other);
    bool isSubsetOf(const Set &other) const;
    std::size_t size() const { return used; }
    std::int64_t pythonHash() const;

    const Type *type() const override { return isFrozen ? &frozenSetType() : &setType(); }
    bool equals(const Value &other) const override;
    std::optional<std::uint64_t> keyHash() const override;
    std::optional<std::string> repr() const override;
    Ref<Iterator> iterate() override;
    std::optional<std::int64_t> length() const override { return static_cast<std::int64_t>(used); }
    void serialize(Writer &out) const override;

    const bool isFrozen;

private:
    struct Slot {
        Value item;
        std::int64_t hash = 0; ///< Without an item: 0 if never used, -1 if vacated.
    };
    static constexpr std::size_t smallest = 8;

    std::size_t mask() const { return slots.size() - 1; }
    /// The item's slot, or else the unused slot that ends its search. Notes the last vacated slot passed.
    std::size_t probe(const Value &item, std::int64_t hash, std::size_t *vacated = nullptr) const;
    bool has(const Value &item, std::int64_t hash) const { return slots[probe(item, hash)].item.isBound(); }
    void add(const Value &item, std::int64_t hash);
    void place(Slot slot);
    void rebuild(std::size_t above);
    void grow() { rebuild(used * (used > 50000 ? 2 : 4)); }
    void expect(std::size_t more);
    void merge(const Set &other);
    /// Copies, since comparing items may run the program's code.
    std::vector<Slot> occupied() const;

    std::vector<Slot> slots{smallest};
    std::size_t used = 0;
    std::size_t filled = 0; ///< Vacated slots too.
    std::size_t finger = 0; ///< Where pop goes on from.
};

inline Set *asSet(const Value &value) {
    Set *set = exactly<Set>(value, setType());
    return set ? set : exactly<Set>(value, frozenSetType());
}

} // namespace stagelight::py
