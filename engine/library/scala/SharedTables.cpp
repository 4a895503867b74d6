// A large immutable set or map hands its table on to the next version, and keeps only how to undo the change.
// Most are never read again. One that is copies the newest table and undoes what came after it.

#include "engine/eval/scala/Conversions.h"
#include "engine/library/scala/Sharing.h"

#include <algorithm>

namespace stagelight::scalalib {
namespace {

constexpr std::size_t smallestShared = 32;

/// The key and value for an item of a set or a pair of a map.
KeyTable::Entry entryFor(const Value &table, const Value &item) {
    if (collectionTypeOf(table)->traits.layout == CollectionType::Layout::Map) {
        return {pairOf(item)[0], pairOf(item)[1]};
    }
    return {item, Value::unit()};
}

void checkSize(const Value &table) {
    checkAllocation(static_cast<double>(table.as<Dict>().table().size()) * sizeof(KeyTable::Entry));
}

class Version final : public Dict {
public:
    Version(const Dict &source, const Type *flavour) : Dict(flavour) { fallback = source.fallback; }

    /// An old version keeps all later ones alive, so a line of them ends once it costs as much as a copy.
    bool mayHandOn() const { return changesBefore < table().size() * 2; }

    Value with(std::span<const Value> items) {
        const Ref<Version> made = make<Version>(*this, flavour);
        made->changesBefore = changesBefore + items.size() + 1;
        made->table() = lendTable();
        next = made;
        for (const Value &item : items) {
            const KeyTable::Entry entry = entryFor(made, item);
            Value old = putEntry(made, entry.key, entry.value);
            // Hashing a key that holds this very table has recalled it.
            if (next) {
                replaced.push_back({entry.key, std::move(old)});
            }
        }
        checkSize(made);
        return made;
    }

private:
    KeyTable recallTable() const override {
        std::vector<const Version *> line{this};
        while (line.back()->next) {
            line.push_back(line.back()->next.get());
        }
        KeyTable recalled = line.back()->table();
        std::for_each(line.rbegin(), line.rend(), [&](const Version *version) { version->undoIn(recalled); });
        next = {};
        replaced = {};
        return recalled;
    }
    void undoIn(KeyTable &later) const {
        std::for_each(replaced.rbegin(), replaced.rend(), [&](const KeyTable::Entry &entry) {
            if (entry.value.isBound()) {
                later[entry.key] = entry.value;
            } else {
                later.erase(entry.key);
            }
        });
    }

    mutable Ref<Version> next;                     ///< While it has lent its table.
    mutable std::vector<KeyTable::Entry> replaced; ///< By `next`. A key that was new has no value.
    std::size_t changesBefore = 0;
};

class KeySet final : public Dict {
public:
    KeySet(Ref<Dict> map, Flavour flavour) : Dict(&collectionType(flavour)), map(std::move(map)) {
        lendTable();
    }

    const KeyTable &keys() const { return map ? map->table() : table(); }
    std::optional<std::int64_t> length() const override { return static_cast<std::int64_t>(keys().size()); }

private:
    KeyTable recallTable() const override {
        KeyTable copy;
        for (const KeyTable::Entry *entry : orderedEntries(*map)) {
            copy[entry->key] = Value::unit();
        }
        map = {};
        return copy;
    }

    mutable Ref<Dict> map; ///< Until it has a table of its own.
};

const Type *flavourOfCopy(const Value &source) {
    return collectionTypeOf(source)->traits.isMutable ? source.as<Dict>().flavour
                                                      : like(source, std::vector<Value>()).as<Dict>().flavour;
}

} // namespace

Value copyOfTable(const Value &source) {
    const Dict &original = source.as<Dict>();
    const Ref<Version> copy = make<Version>(original, flavourOfCopy(source));
    copy->table() = original.table();
    return copy;
}

bool isWorthSharing(const Value &table) {
    return table.is(Kind::Dict) && !collectionTypeOf(table)->traits.isMutable &&
           table.as<Dict>().table().size() >= smallestShared;
}

Value withEntries(const Value &source, std::span<const Value> items) {
    auto *version = isWorthSharing(source) ? source.tryAs<Version>() : nullptr;
    if (version && version->mayHandOn() && version->flavour == flavourOfCopy(source)) {
        return version->with(items);
    }
    return addEntries(copyOfTable(source), items);
}

Value keySetOf(const Value &map) {
    return make<KeySet>(Ref<Dict>(map.as<Dict>()),
                        collectionTypeOf(map)->traits.isMutable ? Flavour::MutableKeySet : Flavour::KeySet);
}

const KeyTable &keysOf(const Value &table) {
    const Dict &dict = table.as<Dict>();
    return typeid(KeySet) == typeid(dict) ? table.as<KeySet>().keys() : dict.table();
}

Value putEntry(const Value &table, const Value &key, const Value &value) {
    Value &place = table.as<Dict>().table()[key];
    return std::exchange(place, widenedLike(place, value));
}

Value addEntries(Value table, std::span<const Value> items) {
    for (const Value &item : items) {
        const KeyTable::Entry entry = entryFor(table, item);
        putEntry(table, entry.key, entry.value);
    }
    checkSize(table);
    return table;
}

} // namespace stagelight::scalalib
