#pragma once

#include "engine/value/Sequences.h"

namespace stagelight {

/// What a language makes of values. It has no state, and all threads share it.
class ValueRules {
public:
    virtual ~ValueRules() = default;

    virtual const Type &typeOf(const Value &value) const = 0;
    virtual bool isTrue(const Value &value) const = 0;
    /// The order that sorting uses. Raises where the two cannot be compared.
    virtual bool less(const Value &left, const Value &right) const = 0;
    /// The hash by which Spark places a key in a partition.
    virtual std::int64_t partitionHash(const Value &key) const = 0;
    /// As `print` shows it.
    virtual std::string toText(const Value &value) const = 0;
    /// As it shows inside a container, or at the shell's prompt.
    virtual std::string toRepr(const Value &value) const = 0;
    /// Raises if the value has no items.
    virtual Ref<Iterator> iterate(const Value &value) const = 0;

    bool test(const Value &value) const { return value.is(Kind::Bool) ? value.asBool() : isTrue(value); }
    /// All the items of anything that has them.
    std::vector<Value> collect(const Value &iterable) const;
    /// Fills `targets` with the items, raising if there are more or fewer.
    void unpack(const Value &iterable, std::span<Value> targets) const;
};

} // namespace stagelight
