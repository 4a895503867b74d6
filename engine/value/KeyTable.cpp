#include "engine/value/KeyTable.h"

#include <algorithm>

namespace stagelight {

Value KeyTable::erase(const Value &key) {
    const std::uint64_t hash = keyHash(key);
    Slot *slot = slots.empty() ? nullptr : &slots[probe(key, hash)];
    if (!slot || slot->entry == 0) {
        return {};
    }
    Entry removed = std::move(entries[slot->entry - 1]);
    slot->hash = 0;
    --live;
    while (!entries.empty() && !entries.back().key.isBound()) {
        entries.pop_back();
    }
    firstLive = std::min(skipErased(firstLive), entries.size());
    return std::move(removed.value);
}

void KeyTable::grow(std::size_t extra) {
    // Slots keep enough of each hash to be placed again without asking the keys.
    std::vector<std::uint32_t> moved;
    if (live < entries.size()) {
        std::uint32_t kept = 0;
        for (const Entry &entry : entries) {
            moved.push_back(entry.key.isBound() ? ++kept : 0);
        }
        std::erase_if(entries, [](const Entry &entry) { return !entry.key.isBound(); });
        firstLive = 0;
    }
    const std::size_t size = std::bit_ceil(std::max<std::size_t>(8, live * 3 + extra * 2));
    const std::vector<Slot> old = std::exchange(slots, std::vector<Slot>(size));
    shift = 32 - std::countr_zero(size);
    usedSlots = live;
    entries.reserve(size / 2);
    for (const Slot slot : old) {
        if (slot.hash != 0) {
            std::size_t at = home(slot.hash);
            while (slots[at].entry != 0) {
                at = (at + 1) & (size - 1);
            }
            slots[at] = {slot.hash, moved.empty() ? slot.entry : moved[slot.entry - 1]};
        }
    }
}

} // namespace stagelight
