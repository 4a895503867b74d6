// The JVM's hashCode, by which Spark places keys and Scala orders its hash tables.

#include "engine/eval/scala/ScalaClass.h"
#include "engine/library/scala/Collections.h"
#include "engine/library/scala/Strings.h"
#include "engine/value/Murmur3.h"
#include "engine/value/Text.h"

#include <cmath>

namespace stagelight::scalalib {
namespace {

template <class Units>
std::uint32_t hashUnits(const Units &units) {
    std::uint32_t hash = 0;
    for (const auto unit : units) {
        hash = hash * 31 + unit;
    }
    return hash;
}

std::uint32_t hashString(std::string_view text) {
    return isAscii(text) ? hashUnits(text) : hashUnits(unitsOf(text));
}

std::uint32_t foldHalves(std::uint64_t bits) {
    return static_cast<std::uint32_t>(bits ^ (bits >> 32));
}

std::uint32_t looseBits(const Value &value) {
    return static_cast<std::uint32_t>(looseHashOf(value));
}

std::uint32_t hashProduct(std::string_view name, std::span<const Value> fields) {
    if (fields.empty()) {
        return hashString(name);
    }
    std::uint32_t hash = murmur3::mix(0xCAFEBABE, hashString(name));
    for (const Value &field : fields) {
        hash = murmur3::mix(hash, looseBits(field));
    }
    return murmur3::finish(hash, static_cast<std::uint32_t>(fields.size()));
}

/// Items whose hashes go up in equal steps hash as the Range that they might equal.
std::uint32_t hashSequence(const std::vector<Value> &items) {
    const std::uint32_t seed = hashString("Seq");
    std::uint32_t hash = seed;
    std::uint32_t first = 0;
    std::uint32_t previous = 0;
    std::uint32_t step = 0;
    bool isRange = items.size() > 1;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const std::uint32_t item = looseBits(items[index]);
        hash = murmur3::mix(hash, item);
        first = index == 0 ? item : first;
        step = index == 1 ? item - previous : step;
        isRange &= index < 2 || (item - previous == step && step != 0);
        previous = item;
    }
    return isRange ? murmur3::finish(murmur3::mix(murmur3::mix(murmur3::mix(seed, first), step), previous), 0)
                   : murmur3::finish(hash, static_cast<std::uint32_t>(items.size()));
}

std::uint32_t hashTable(const KeyTable &table, bool isMap) {
    std::uint32_t sum = 0;
    std::uint32_t parity = 0;
    std::uint32_t product = 1;
    for (const KeyTable::Entry &entry : table) {
        const std::uint32_t item =
            isMap ? hashProduct("Tuple2", std::array{entry.key, entry.value}) : looseBits(entry.key);
        sum += item;
        parity ^= item;
        product *= item | 1;
    }
    const std::uint32_t hash = murmur3::mix(murmur3::mix(hashString(isMap ? "Map" : "Set"), sum), parity);
    return murmur3::finish(murmur3::mixLast(hash, product), static_cast<std::uint32_t>(table.size()));
}

std::uint32_t hashObject(const Value &value) {
    const NestingGuard guard;
    const Type &type = scala().typeOf(value);
    if (const Value product = productOf(value); product.isBound()) {
        return hashProduct(type.name(), itemsOf(product));
    }
    if (value.is(Kind::Dict)) {
        return hashTable(value.as<Dict>().table(), isCollectionOfType(value, "Map"));
    }
    if (isCollectionOfType(value, "Seq")) {
        return hashSequence(allItems(value));
    }
    if (const Value *own = type.find(Value::string("hashCode")); own && exactly<Native>(*own)) {
        return static_cast<std::uint32_t>(
            own->as<Native>().callChecked({.positional = {&value, 1}}).asInteger());
    }
    // The JVM's differs from run to run. One that every copy shares keeps results the same for any timing.
    return hashString(type.name()) * 0x9E3779B1U >> 1;
}

} // namespace

std::int32_t inheritedHashCode(const Value &value) {
    const auto bits = [&]() -> std::uint32_t {
        switch (value.kind()) {
        case Kind::String: return hashString(value.asString());
        case Kind::Bool: return value.asBool() ? 1231 : 1237;
        case Kind::Char:
        case Kind::Int32: return static_cast<std::uint32_t>(value.asInteger());
        case Kind::Int: return foldHalves(value.bits()[0]);
        case Kind::Float: return std::isnan(value.asReal()) ? 0x7FF80000 : foldHalves(value.bits()[0]);
        case Kind::Float32:
            return std::isnan(value.asReal())
                       ? 0x7FC00000
                       : std::bit_cast<std::uint32_t>(static_cast<float>(value.asReal()));
        default: return value.isObject() ? hashObject(value) : 0;
        }
    };
    return static_cast<std::int32_t>(bits());
}

std::int32_t hashCodeOf(const Value &value) {
    const Value *own = value.is(Kind::Other) ? overrideOf(value, "hashCode") : nullptr;
    return own ? static_cast<std::int32_t>(callWith(*own, value).asInteger()) : inheritedHashCode(value);
}

std::int32_t looseHashOf(const Value &value) {
    if (value.is(Kind::Int) && std::in_range<std::int32_t>(value.asInteger())) {
        return static_cast<std::int32_t>(value.asInteger());
    }
    if (!value.isReal()) {
        return hashCodeOf(value);
    }
    const double number = value.asReal();
    if (std::trunc(number) == number && std::abs(number) < 0x1p63) {
        return looseHashOf(Value::integer(static_cast<std::int64_t>(number)));
    }
    const auto single = static_cast<float>(number);
    return hashCodeOf(single == number ? Value::float32(single) : value);
}

} // namespace stagelight::scalalib
