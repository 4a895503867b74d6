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
        const std::uint32_t found = slots.empty() ? 0 : slots[probe(key, hash)].entry;
        return found ? &entries[found - 1].value : nullptr;
    }
    Value *find(const Value &key) { return const_cast<Value *>(std::as_const(*this).find(key)); }
    /// The value for a key, which is Unbound if the key is new. Good until the table next changes.
    Value &operator[](const Value &key) {
        reserveMore(1);
        return entries[insertReserved(key, keyHash(key))].value;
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

    /// Makes room, so that as many calls of insertReserved() move nothing.
    void reserveMore(std::size_t count) {
        if ((usedSlots + count) * 2 > slots.size()) {
            grow(count);
        }
    }
    /// The position of the key, added with an Unbound value if it is new.
    std::size_t insertReserved(const Value &key, std::uint64_t hash) {
        Slot &slot = slots[probe(key, hash)];
        if (slot.entry == 0) {
            entries.push_back({key, {}});
            slot = {shortHash(hash), static_cast<std::uint32_t>(entries.size())};
            ++live;
            ++usedSlots;
        }
        return slot.entry - 1;
    }
    /// Turns the hashes of a batch of keys into their positions, overlapping the cache misses. A new key is
    /// added if `adds`, in room that was reserved, and otherwise gets UINT32_MAX. `done` counts the keys
    /// dealt with, should comparing raise.
    void locateAll(std::span<const Value> keys, std::span<std::uint64_t> hashes, bool adds,
                   std::size_t &done);

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t entry = 0; ///< Position plus one; 0 is free.
    };

    /// Odd, since a taken slot with hash 0 marks an erased key.
    static std::uint32_t shortHash(std::uint64_t hash) { return static_cast<std::uint32_t>(hash >> 32) | 1; }
    std::size_t home(std::uint32_t hash) const { return hash >> shift; }
    std::size_t probe(const Value &key, std::uint64_t hash) const {
        const std::uint32_t wanted = shortHash(hash);
        for (std::size_t at = home(wanted);; at = (at + 1) & (slots.size() - 1)) {
            const Slot slot = slots[at];
            if ((slot.hash == wanted && equals(entries[slot.entry - 1].key, key)) || slot.entry == 0) {
                return at;
            }
        }
    }
    void grow(std::size_t extra);

    std::vector<Entry> entries;
    std::vector<Slot> slots;
    std::size_t live = 0;
    std::size_t usedSlots = 0;
    std::size_t firstLive = 0; ///< Keeps taking entries from the front cheap.
    int shift = 0;
};

} // namespace stagelight
