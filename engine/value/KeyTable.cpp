#include "engine/value/KeyTable.h"

#include "engine/value/Prefetch.h"

#include <algorithm>

namespace stagelight {

Value KeyTable::erase(const Value &key) {
    const std::uint64_t hash = keyHash(key);
    Slot *slot = slots.empty() ? nullptr : &slots[probe(key, shortHash(hash))];
    if (!slot || *slot == 0) {
        return {};
    }
    Entry removed = std::move(entries[positionIn(*slot)]);
    *slot = mask();
    --live;
    while (!entries.empty() && !entries.back().key.isBound()) {
        entries.pop_back();
        entryHashes.pop_back();
    }
    firstLive = std::min(skipErased(firstLive), entries.size());
    return std::move(removed.value);
}

/// Guesses each key's position from its first two slots, and lists the rows where that is not the very same
/// key. No branch depends on a key, and each pass fetches what the next one reads, so cache misses overlap.
std::size_t KeyTable::guessAll(std::span<const Value> keys, std::span<const std::uint64_t> hashes,
                               std::uint32_t *guesses, std::uint32_t *wrongRows) const {
    const Entry none;
    const Entry *known = entries.empty() ? &none : entries.data();
    const std::size_t knownCount = entries.size();
    const std::uint32_t low = mask();
    const int homeShift = shift;
    for (const std::uint64_t hash : hashes) {
        prefetch(&slots[home(shortHash(hash))]);
    }
    for (std::size_t row = 0; row < keys.size(); ++row) {
        const std::uint32_t first = shortHash(hashes[row]) >> homeShift;
        const Slot mark = shortHash(hashes[row]) << (32 - homeShift);
        const std::uint32_t position = (slots[(first + ((slots[first] ^ mark) > low)) & low] ^ mark) - 1;
        guesses[row] = position & (0U - (position < knownCount));
        prefetch(known + guesses[row]);
    }
    std::size_t wrong = 0;
    for (std::uint32_t row = 0; row < keys.size(); ++row) {
        wrongRows[wrong] = row;
        wrong += !known[guesses[row]].key.isIdentical(keys[row]);
    }
    // Equal tuples and long strings are seldom the same object, and comparing them reads the known one.
    for (const std::uint32_t row : std::span(wrongRows, wrong)) {
        if (const Value &key = known[guesses[row]].key; keys[row].isObject() && key.isObject()) {
            prefetch(&key.object());
        }
    }
    return wrong;
}

STAGELIGHT_INLINE_ITS_CALLS void KeyTable::locateAll(std::span<const Value> keys,
                                                     std::span<std::uint64_t> hashes, bool adds,
                                                     std::size_t &done) {
    constexpr std::size_t run = 256;
    std::array<std::uint32_t, run> found;
    std::array<std::uint32_t, run> wrongRows;
    for (std::size_t first = 0; first < hashes.size(); first += run) {
        const std::span<std::uint64_t> places = hashes.subspan(first, std::min(run, hashes.size() - first));
        const std::size_t wrong =
            guessAll(keys.subspan(first, places.size()), places, found.data(), wrongRows.data());
        std::array<std::uint64_t, run> own;
        std::ranges::copy(places, own.begin());
        std::copy_n(found.begin(), places.size(), places.begin());
        for (const std::uint32_t row : std::span(wrongRows).first(wrong)) {
            const Value &key = keys[done = first + row];
            const std::uint32_t hash = shortHash(own[row]);
            places[row] = adds ? insertReserved(key, hash) : positionIn(slots[probe(key, hash)]);
        }
    }
    done = hashes.size();
}

void KeyTable::grow(std::size_t extra) {
    if (live < entries.size()) {
        std::size_t kept = 0;
        for (std::size_t position = 0; position < entries.size(); ++position) {
            entryHashes[kept] = entryHashes[position];
            kept += entries[position].key.isBound() ? 1 : 0;
        }
        entryHashes.resize(kept);
        std::erase_if(entries, [](const Entry &entry) { return !entry.key.isBound(); });
        firstLive = 0;
    }
    const std::size_t size = std::bit_ceil(std::max<std::size_t>(8, live * 3 + extra * 2));
    slots.assign(size, 0);
    shift = 32 - std::countr_zero(size);
    usedSlots = live;
    entries.reserve(size / 2);
    entryHashes.reserve(size / 2);
    // Placing keys in order lets the first seen, which tend to be the commonest, keep their home slots.
    for (std::uint32_t position = 0; position < live; ++position) {
        constexpr std::size_t ahead = 16;
        prefetch(&slots[home(entryHashes[std::min(position + ahead, live - 1)])]);
        std::size_t at = home(entryHashes[position]);
        while (slots[at] != 0) {
            at = (at + 1) & mask();
        }
        slots[at] = markOf(entryHashes[position]) | (position + 1);
    }
}

} // namespace stagelight
