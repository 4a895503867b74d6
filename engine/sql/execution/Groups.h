#pragma once

#include "engine/sql/functions/Function.h"
#include "engine/value/KeyTable.h"

namespace stagelight::sql {

/// Numbers the different values of some key columns from 0, in the order they are first seen. Each column has
/// a table, and so has each pairing of the columns so far with the next, so that no key is ever built.
class Groups {
public:
    static constexpr std::uint32_t unknown = UINT32_MAX;

    explicit Groups(const Exprs &keys);

    /// Without keys, every row is in group 0. The results are good until the next call.
    std::span<const std::uint32_t> add(Operands keys, std::size_t rows) { return number(keys, rows, true); }
    std::span<const std::uint32_t> find(Operands keys, std::size_t rows) { return number(keys, rows, false); }
    std::size_t size() const { return tables.empty() ? 1 : tables.back().size(); }

    /// Room for one value beside a group's key, where looking the key up has just been. Only with keys.
    Value &slotOf(std::size_t group) { return tables.back().at(group).value; }

private:
    std::span<const std::uint32_t> number(Operands keys, std::size_t rows, bool adds);
    void lookUp(KeyTable &table, Operand keys, std::span<std::uint32_t> found, bool adds);

    std::vector<bool> needsForm;
    std::vector<KeyTable> tables;
    std::vector<std::uint32_t> numbers;
    std::vector<std::uint32_t> ownNumbers;
    std::vector<std::uint64_t> hashes;
    std::vector<Value> scratch;
};

} // namespace stagelight::sql
