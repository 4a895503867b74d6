#pragma once

#include "engine/value/Equality.h"

#include <iterator>

namespace stagelight {

/// A hash table from values to values that keeps its keys in the order they were first seen.
/// Dictionaries, attributes and the merging of records by key all use it.
class KeyTable {
public:
    struct Entry {
        Value key; ///< Unbound once erased.
        Value value;
    };

    /// Walks the entries that have not been erased.
    class Cursor {
    public:
        using value_type = Entry;
        using difference_type = std::ptrdiff_t;

        Cursor() = default;
        Cursor(const KeyTable &table, std::size_t index) : table(&table), index(table.skipErased(index)) {}
        const Entry &operator*() const { return table->entries[index]; }
        Cursor &operator++() { return *this = Cursor(*table, index + 1); }
        Cursor operator++(int) { return std::exchange(*this, Cursor(*table, index + 1)); }
        bool operator==(const Cursor &) const = default;
        bool operator==(std::default_sentinel_t) const { return index >= table->entries.size(); }

    private:
        const KeyTable *table = nullptr;
        std::size_t index = 0;
    };

    Cursor begin() const { return {*this, 0}; }
    std::default_sentinel_t end() const { return {}; }
    std::size_t size() const { return live; }
    bool empty() const { return live == 0; }

    const Value *find(const Value &key) const {
        const std::uint64_t hash = keyHash(key);
        const Slot found = slots.empty() ? 0 : slots[probe(key, shortHash(hash))];
        return found != 0 ? &entries[positionIn(found)].value : nullptr;
    }
    Value *find(const Value &key) { return const_cast<Value *>(std::as_const(*this).find(key)); }
    /// The value for a key, which is Unbound if the key is new. Good until the table next changes.
    Value &operator[](const Value &key) {
        reserveMore(1);
        return entries[insertReserved(key, shortHash(keyHash(key)))].value;
    }
    /// The value that the key had, or Unbound.
    Value erase(const Value &key);
    void clear() { *this = {}; }

    /// Entries by position, erased ones too. Positions hold until an insertion follows an erasure.
    std::size_t positions() const { return entries.size(); }
    Entry &at(std::size_t position) { return entries[position]; }
    const Entry &at(std::size_t position) const { return entries[position]; }
    std::size_t skipErased(std::size_t position) const {
        position = position < firstLive ? firstLive : position;
        while (position < entries.size() && !entries[position].key.isBound()) {
            ++position;
        }
        return position;
    }

    /// Makes room, so that adding as many keys moves nothing.
    void reserveMore(std::size_t count) {
        if ((usedSlots + count) * 2 > slots.size()) {
            grow(count);
        }
    }
    /// Turns the hashes of a batch of keys into their positions, overlapping the cache misses. A new key is
    /// added if `adds`, in room that was reserved, and otherwise gets UINT32_MAX. `done` counts the keys
    /// dealt with, should comparing raise.
    void locateAll(std::span<const Value> keys, std::span<std::uint64_t> hashes, bool adds,
                   std::size_t &done);

private:
    /// In the bits of `mask`, an entry's position plus one; above them, the bits of its hash that did not
    /// choose the slot. A free slot is 0, and that of an erased key is `mask`.
    using Slot = std::uint32_t;

    static std::uint32_t shortHash(std::uint64_t hash) { return static_cast<std::uint32_t>(hash >> 32); }
    std::uint32_t mask() const { return UINT32_MAX >> shift; }
    std::size_t home(std::uint32_t hash) const { return hash >> shift; }
    Slot markOf(std::uint32_t hash) const { return hash << (32 - shift); }
    std::uint32_t positionIn(Slot slot) const { return (slot & mask()) - 1; }
    /// The key's slot, or the free one where it would go.
    STAGELIGHT_INLINE std::size_t probe(const Value &key, std::uint32_t hash) const {
        for (std::size_t at = home(hash);; at = (at + 1) & mask()) {
            // With another mark or none, this is no position.
            const std::uint32_t position = (slots[at] ^ markOf(hash)) - 1;
            if (slots[at] == 0 || (position < entries.size() && equals(entries[position].key, key))) {
                return at;
            }
        }
    }
    /// The position of the key, added with an Unbound value if it is new.
    STAGELIGHT_INLINE std::uint32_t insertReserved(const Value &key, std::uint32_t hash) {
        Slot &slot = slots[probe(key, hash)];
        if (slot == 0) {
            entries.push_back({key, {}});
            entryHashes.push_back(hash);
            slot = markOf(hash) | static_cast<std::uint32_t>(entries.size());
            ++live;
            ++usedSlots;
        }
        return positionIn(slot);
    }
    std::size_t guessAll(std::span<const Value> keys, std::span<const std::uint64_t> hashes,
                         std::uint32_t *guesses, std::uint32_t *wrongRows) const;
    void grow(std::size_t extra);

    std::vector<Entry> entries;
    std::vector<std::uint32_t> entryHashes; ///< So that growing asks no key again.
    std::vector<Slot> slots;
    std::size_t live = 0;
    std::size_t usedSlots = 0;
    std::size_t firstLive = 0; ///< Keeps taking entries from the front cheap.
    int shift = 0;             ///< Of a short hash, to leave its slot.
};

} // namespace stagelight
