#include "engine/value/Equality.h"

#include "engine/value/Dict.h"
#include "engine/value/ProgramError.h"
#include "engine/value/Sequences.h"
#include "engine/value/Type.h"

#include <xxhash.h>

#include <algorithm>
#include <cmath>

namespace stagelight {
namespace {

std::optional<std::int64_t> exactInteger(double number) {
    if (number >= -0x1p63 && number < 0x1p63 && std::trunc(number) == number) {
        return static_cast<std::int64_t>(number);
    }
    return std::nullopt;
}

bool numbersEqual(const Value &left, const Value &right) {
    if (left.isInteger() == right.isInteger()) {
        return left.isInteger() ? left.asInteger() == right.asInteger() : left.asReal() == right.asReal();
    }
    return left.isInteger() ? exactInteger(right.asReal()) == left.asInteger()
                            : exactInteger(left.asReal()) == right.asInteger();
}

Type::Comparison comparisonOf(const Value &container) {
    const Type *type = container.object().type();
    if (type) {
        return type->comparison;
    }
    return container.is(Kind::Tuple) ? Type::Comparison::ByItems : Type::Comparison::ByItemsNeverKey;
}

bool dictsEqual(const KeyTable &left, const KeyTable &right) {
    return left.size() == right.size() && std::ranges::all_of(left, [&](const KeyTable::Entry &entry) {
               const Value *other = right.find(entry.key);
               return other && equals(entry.value, *other);
           });
}

bool containersEqual(const Value &left, const Value &right) {
    const auto either = [&](Type::Comparison comparison) {
        return comparisonOf(left) == comparison || comparisonOf(right) == comparison;
    };
    if (either(Type::Comparison::ByIdentity)) {
        return false;
    }
    if (either(Type::Comparison::ByTypeAndItems)) {
        const Type *leftType = left.object().type();
        const Type *rightType = right.object().type();
        if (!leftType || !rightType || !leftType->isSame(*rightType)) {
            return false;
        }
    }
    const NestingGuard guard;
    return left.is(Kind::Dict) ? dictsEqual(left.as<Dict>().table(), right.as<Dict>().table())
                               : std::ranges::equal(itemsOf(left), itemsOf(right), equals);
}

[[noreturn]] void unhashable(const Value &value) {
    const Type *type = value.object().type();
    const std::string plainName = value.is(Kind::List) ? "list" : "dict";
    fail("TypeError", "unhashable type: '" + (type ? type->name() : plainName) + "'",
         "A key cannot be something that can change. Use a tuple or a string instead.");
}

std::uint64_t hashContainer(const Value &container) {
    if (comparisonOf(container) == Type::Comparison::ByItemsNeverKey) {
        unhashable(container);
    }
    if (comparisonOf(container) == Type::Comparison::ByIdentity) {
        return mixHash(container.bits()[0], 1);
    }
    const NestingGuard guard;
    std::uint64_t hash = 1;
    if (container.is(Kind::Dict)) {
        for (const KeyTable::Entry &entry : container.as<Dict>().table()) {
            hash += keyHash(entry.key);
        }
    } else {
        for (const Value &item : itemsOf(container)) {
            hash = mixHash(std::rotl(hash, 32), std::rotl(keyHash(item), 32));
        }
    }
    return hash;
}

} // namespace

bool detail::equalsSlowly(const Value &left, const Value &right) {
    if (left.isNumber() && right.isNumber()) {
        return numbersEqual(left, right);
    }
    if (left.is(Kind::Other) || left.is(Kind::Type)) {
        return left.object().equals(right) || (right.is(Kind::Other) && right.object().equals(left));
    }
    if (right.is(Kind::Other)) {
        return right.object().equals(left);
    }
    if (left.tag() != right.tag() || !left.isObject()) {
        return false;
    }
    return left.isString() ? left.asString() == right.asString() : containersEqual(left, right);
}

std::uint64_t detail::hashSlowly(const Value &value) {
    if (value.isReal()) {
        const std::optional<std::int64_t> whole = exactInteger(value.asReal());
        return whole ? keyHash(Value::integer(*whole)) : mixHash(value.bits()[0], 0);
    }
    if (!value.isObject()) {
        return mixHash(0, value.tag());
    }
    if (value.isString()) {
        return XXH3_64bits(value.asString().data(), value.asString().size());
    }
    if (isSequence(value) || value.is(Kind::Dict)) {
        return hashContainer(value);
    }
    const std::optional<std::uint64_t> own = value.object().keyHash();
    if (!own) {
        unhashable(value);
    }
    return mixHash(*own, 0);
}

} // namespace stagelight
