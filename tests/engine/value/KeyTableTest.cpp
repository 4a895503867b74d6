#include "engine/value/KeyTable.h"

#include "engine/value/ProgramError.h"
#include "engine/value/Sequences.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace stagelight {
namespace {

TEST(KeyTable, KeepsFirstSeenOrderThroughRandomInsertionsAndErasures) {
    std::mt19937 random(1);
    KeyTable table;
    std::vector<std::pair<std::string, int>> model;
    for (int round = 0; round < 20'000; ++round) {
        const std::size_t number = random() % 300;
        const std::string key = std::string(number % 25, 'k') + std::to_string(number);
        const auto known = std::ranges::find(model, key, &std::pair<std::string, int>::first);
        if (random() % 3 == 0) {
            ASSERT_EQ(table.erase(Value::string(key)).isBound(), known != model.end());
            std::erase_if(model, [&](const auto &entry) { return entry.first == key; });
        } else {
            table[Value::string(key)] = Value::integer(round);
            (known == model.end() ? model.emplace_back(key, 0) : *known).second = round;
        }
        if (round % 97 == 0) {
            std::vector<std::pair<std::string, int>> held;
            for (const KeyTable::Entry &entry : table) {
                held.emplace_back(entry.key.asString(), table.find(entry.key)->asInteger());
            }
            ASSERT_EQ(held, model);
        }
    }
}

TEST(KeyTable, EqualNumbersAreOneKey) {
    KeyTable table;
    for (const Value &one : {Value::integer(1), Value::real(1), Value::boolean(true), Value::int32(1)}) {
        table[makeTuple(one, Value::string("a"))] = one;
    }
    table[makeTuple(Value::real(1.5), Value::string("a"))] = Value::none();
    EXPECT_EQ(table.size(), 2);
}

TEST(KeyTable, RefusesAListAsAKey) {
    KeyTable table;
    EXPECT_THROW(table[makeList()], ProgramError);
}

} // namespace
} // namespace stagelight
