#include "engine/value/KeyTable.h"

#include "engine/value/Prefetch.h"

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

void KeyTable::locateAll(std::span<const Value> keys, std::span<std::uint64_t> hashes, bool adds,
                         std::size_t &done) {
    // Three keys are in flight at fixed distances: one's slot is fetched, one's entry, and one is compared.
    constexpr std::size_t ahead = 16;
    std::array<std::uint32_t, 2 * ahead> guesses{};
    const std::size_t count = hashes.size();
    const std::size_t mask = slots.size() - 1;
    for (std::size_t row = 0; row < std::min(count, ahead); ++row) {
        prefetch(&slots[home(shortHash(hashes[row]))]);
    }
    for (std::size_t lead = 0; lead < count + ahead; ++lead) {
        if (lead + ahead < count) {
            prefetch(&slots[home(shortHash(hashes[lead + ahead]))]);
        }
        if (lead < count) {
            const std::uint32_t wanted = shortHash(hashes[lead]);
            const std::size_t first = home(wanted);
            const std::uint32_t guess = slots[(first + (slots[first].hash == wanted ? 0 : 1)) & mask].entry;
            prefetch(entries.data() + guess - (guess == 0 ? 0 : 1));
            guesses[lead % guesses.size()] = guess;
        }
        if (lead >= ahead) {
            const std::size_t row = done = lead - ahead;
            const std::size_t guess = guesses[row % guesses.size()] - std::size_t{1};
            const bool isRight = guess < entries.size() && entries[guess].key.isIdentical(keys[row]);
            hashes[row] = isRight ? guess
                          : adds  ? insertReserved(keys[row], hashes[row])
                                  : slots[probe(keys[row], hashes[row])].entry - 1;
        }
    }
    done = count;
}

void KeyTable::grow(std::size_t extra) {
    // Slots keep enough of each hash to be placed again without asking the keys. Placing them in order lets
    // the first keys seen, which tend to be the commonest, keep their home slots.
    std::vector<std::uint32_t> hashes(entries.size());
    for (const Slot slot : slots) {
        if (slot.hash != 0) {
            hashes[slot.entry - 1] = slot.hash;
        }
    }
    if (live < entries.size()) {
        std::erase(hashes, 0);
        std::erase_if(entries, [](const Entry &entry) { return !entry.key.isBound(); });
        firstLive = 0;
    }
    const std::size_t size = std::bit_ceil(std::max<std::size_t>(8, live * 3 + extra * 2));
    slots.assign(size, {});
    shift = 32 - std::countr_zero(size);
    usedSlots = live;
    entries.reserve(size / 2);
    for (std::uint32_t position = 0; position < live; ++position) {
        constexpr std::size_t ahead = 16;
        prefetch(&slots[home(hashes[std::min(position + ahead, live - 1)])]);
        std::size_t at = home(hashes[position]);
        while (slots[at].entry != 0) {
            at = (at + 1) & (size - 1);
        }
        slots[at] = {hashes[position], position + 1};
    }
}

} // namespace stagelight
