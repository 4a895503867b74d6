#include "engine/sql/execution/Groups.h"

#include "engine/sql/types/Comparing.h"

namespace stagelight::sql {

Groups::Groups(const Exprs &keys) : tables(keys.empty() ? 0 : keys.size() * 2 - 1) {
    for (const ExprPtr &key : keys) {
        needsForm.push_back(needsKeyForm(key->type));
    }
}

std::span<const std::uint32_t> Groups::number(Operands keys, std::size_t rows, bool adds) {
    numbers.resize(rows);
    ownNumbers.resize(rows);
    scratch.resize(rows);
    for (std::size_t column = 0; column < needsForm.size(); ++column) {
        for (std::size_t row = 0; needsForm[column] && row < rows; ++row) {
            scratch[row] = asKey(keys[column][row]);
        }
        const Operand values = needsForm[column] ? Operand{scratch.data()} : keys[column];
        if (column == 0) {
            lookUp(tables.front(), values, numbers, adds);
            continue;
        }
        lookUp(tables[column * 2 - 1], values, ownNumbers, adds);
        for (std::size_t row = 0; row < rows; ++row) {
            scratch[row] = Value::integer(
                static_cast<std::int64_t>(std::uint64_t{numbers[row]} << 32 | ownNumbers[row]));
        }
        lookUp(tables[column * 2], {scratch.data()}, numbers, adds);
    }
    return numbers;
}

void Groups::lookUp(KeyTable &table, Operand keys, std::span<std::uint32_t> found, bool adds) {
    table.reserveMore(adds ? found.size() : 1);
    hashes.resize(found.size());
    for (std::size_t row = 0; row < found.size(); ++row) {
        hashes[row] = keyHash(keys[row]);
    }
    const std::vector<Value> repeated(keys.stride == 0 ? found.size() : 0,
                                      keys.stride == 0 ? keys[0] : Value());
    std::size_t done = 0;
    table.locateAll({keys.stride == 0 ? repeated.data() : keys.values, found.size()}, hashes, adds, done);
    std::copy(hashes.begin(), hashes.end(), found.begin());
}

} // namespace stagelight::sql
