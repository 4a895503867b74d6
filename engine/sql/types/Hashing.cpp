#include "engine/sql/types/Hashing.h"

#include "engine/sql/types/Comparing.h"
#include "engine/sql/types/Decimal.h"
#include "engine/value/Dict.h"
#include "engine/value/Murmur3.h"
#include "engine/value/Sequences.h"

#include <xxhash.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

constexpr std::size_t wordBytes = 8;

/// Unlike the standard hash, this mixes each byte of the tail as a whole block.
std::int32_t hashBytes(std::string_view bytes, std::int32_t seed) {
    auto hash = static_cast<std::uint32_t>(seed);
    std::size_t at = 0;
    for (std::uint32_t block = 0; at + sizeof block <= bytes.size(); at += sizeof block) {
        std::memcpy(&block, bytes.data() + at, sizeof block);
        hash = murmur3::mix(hash, block);
    }
    for (const char byte : bytes.substr(at)) {
        hash = murmur3::mix(hash, static_cast<std::uint32_t>(std::int32_t{static_cast<std::int8_t>(byte)}));
    }
    return static_cast<std::int32_t>(murmur3::finish(hash, static_cast<std::uint32_t>(bytes.size())));
}

bool isLongDecimal(const DataType &type) {
    return type.precision > 18;
}

/// 0 for a type whose values vary in size.
std::size_t fixedWidth(const DataType &type) {
    switch (type.kind) {
    case DataType::Null:
    case DataType::Boolean:
    case DataType::Byte: return 1;
    case DataType::Short: return 2;
    case DataType::Int:
    case DataType::Float:
    case DataType::YearMonth:
    case DataType::Date: return 4;
    case DataType::DayTime: return wordBytes;
    default: return type.is(DataType::String) || type.isNested() || isLongDecimal(type) ? 0 : wordBytes;
    }
}

std::uint64_t fixedBits(const Value &value, const DataType &type) {
    return type.is(DataType::Float) ? std::bit_cast<std::uint32_t>(static_cast<float>(value.asReal()))
                                    : value.bits()[0];
}

std::size_t wholeWords(std::size_t bytes) {
    return (bytes + wordBytes - 1) / wordBytes * wordBytes;
}

std::string storedBytes(const Value &value, const DataType &type);

/// An array's count, then a bit for each null, a slot for each item, and the items that vary in size.
std::string storedItems(std::span<const Value> items, const DataType &type) {
    const bool isArray = type.is(DataType::Array);
    const std::size_t ownWidth = isArray ? fixedWidth(type.element().type) : 0;
    const std::size_t slot = ownWidth > 0 ? ownWidth : wordBytes;
    const std::size_t nulls = isArray ? wordBytes : 0;
    const std::size_t slots = nulls + wholeWords((items.size() + 7) / 8);
    std::string bytes(slots + wholeWords(items.size() * slot), '\0');
    const std::uint64_t count = items.size();
    std::memcpy(bytes.data(), &count, nulls);
    for (std::size_t index = 0; index < items.size(); ++index) {
        const DataType &part = type.fields()[isArray ? 0 : index].type;
        const std::size_t width = fixedWidth(part);
        const std::size_t end = bytes.size();
        const bool isReserved = !isArray && isLongDecimal(part);
        std::uint64_t bits = isReserved ? end << 32 : 0;
        if (items[index].isNone()) {
            bytes[nulls + index / 8] = static_cast<char>(bytes[nulls + index / 8] | 1 << index % 8);
        } else if (width > 0) {
            bits = fixedBits(items[index], part);
        } else {
            bytes += storedBytes(items[index], part);
            bits = end << 32 | (bytes.size() - end);
        }
        bytes.resize(isReserved ? end + 2 * wordBytes : wholeWords(bytes.size()));
        std::memcpy(bytes.data() + slots + index * slot, &bits, width > 0 ? width : wordBytes);
    }
    return bytes;
}

std::string storedBytes(const Value &value, const DataType &type) {
    if (!type.isNested()) {
        return type.is(DataType::String) ? std::string(value.asString()) : decimal::bytes(value);
    }
    if (!type.is(DataType::Map)) {
        return storedItems(itemsOf(value), type);
    }
    std::vector<Value> keys;
    std::vector<Value> values;
    for (const KeyTable::Entry &entry : value.as<Dict>().table()) {
        keys.push_back(entry.key);
        values.push_back(entry.value);
    }
    const std::string keyBytes = storedItems(keys, DataType::array(type.key()));
    const auto size = std::bit_cast<std::array<char, wordBytes>>(std::uint64_t{keyBytes.size()});
    return std::string(size.begin(), size.end()) + keyBytes +
           storedItems(values, DataType::array(type.element().type));
}

} // namespace

std::int32_t hashValue(const Value &value, const DataType &type, std::int32_t seed) {
    if (value.isNone()) {
        return seed;
    }
    if (type.is(DataType::String)) {
        return hashBytes(value.asString(), seed);
    }
    if (const std::size_t width = fixedWidth(type); width > 0) {
        const auto bytes =
            std::bit_cast<std::array<char, wordBytes>>(fixedBits(type.isReal() ? asKey(value) : value, type));
        return hashBytes({bytes.data(), std::max<std::size_t>(width, 4)}, seed);
    }
    if (type.is(DataType::Decimal)) {
        return hashBytes(decimal::bytes(value), seed);
    }
    if (type.is(DataType::Map)) {
        for (const KeyTable::Entry &entry : value.as<Dict>().table()) {
            seed = hashValue(entry.value, type.element().type, hashValue(entry.key, type.key(), seed));
        }
        return seed;
    }
    std::size_t field = 0;
    for (const Value &item : itemsOf(value)) {
        seed = hashValue(item, type.fields()[type.is(DataType::Array) ? 0 : field++].type, seed);
    }
    return seed;
}

std::uint64_t longHashValue(const Value &value, const DataType &type, std::uint64_t seed) {
    if (const std::size_t width = fixedWidth(type); width > 0) {
        const std::uint64_t bits = fixedBits(type.isReal() ? asKey(value) : value, type);
        return XXH64(&bits, std::max<std::size_t>(width, 4), seed);
    }
    const std::string bytes = storedBytes(value, type);
    return XXH64(bytes.data(), bytes.size(), seed);
}

std::int32_t hashStoredRow(const Value &row, const DataType &rowType) {
    return hashBytes(storedBytes(row, rowType), firstHashSeed);
}

} // namespace stagelight::sql
