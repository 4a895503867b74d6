#include "engine/value/Serialization.h"

#include "engine/value/Dict.h"
#include "engine/value/ProgramError.h"

#include <gtest/gtest.h>

#include <random>

namespace stagelight {
namespace {

Value randomValue(std::mt19937 &random, int depth) {
    const auto items = [&] {
        std::vector<Value> made(random() % 4);
        for (Value &item : made) {
            item = randomValue(random, depth - 1);
        }
        return made;
    };
    switch (random() % (depth > 0 ? 8 : 5)) {
    case 0: return Value::none();
    case 1: return Value::integer(static_cast<std::int64_t>(random() >> random() % 32) - 3);
    case 2: return Value::real(static_cast<double>(random()) / 7);
    case 3: return Value::int32(static_cast<std::int32_t>(random()));
    case 4: return Value::string(std::string(random() % 2 == 0 ? random() % 20 : random() % 300, 'x'));
    case 5: return Tuple::of(items());
    case 6: return makeList(items());
    default: break;
    }
    Ref<Dict> dict = make<Dict>();
    for (const Value &item : items()) {
        dict->table()[Value::integer(random() % 9)] = item;
    }
    return dict;
}

Value nestedLists(int depth) {
    Value nested = makeList();
    while (depth-- > 0) {
        nested = makeList({nested});
    }
    return nested;
}

TEST(Serialization, RandomRecordsComeBackEqualInBatchesOfAnySize) {
    std::mt19937 random(2);
    std::vector<Value> records;
    Writer writer;
    for (int count = 0; count < 3000; ++count) {
        writer.writeRecord(records.emplace_back(randomValue(random, 3)));
    }
    const std::string bytes = writer.take();
    Column all;
    for (Reader reader(bytes); !reader.atEnd();) {
        Column batch;
        reader.readRecords(batch, 1 + random() % 5);
        all.append(std::move(batch));
    }
    ASSERT_EQ(all.size(), records.size());
    for (std::size_t row = 0; row < records.size(); ++row) {
        ASSERT_EQ(all.row(row).kind(), records[row].kind());
        ASSERT_TRUE(equals(all.row(row), records[row])) << row;
    }
}

TEST(Serialization, ACopyKeepsSharingAndCyclesButSharesNothingWithTheOriginal) {
    const Value inner = makeList();
    const Value outer = makeList({inner, inner});
    inner.as<List>().items().push_back(outer);
    const Value copy = deepCopy(outer);
    EXPECT_FALSE(itemsOf(copy)[0].isIdentical(inner));
    EXPECT_TRUE(itemsOf(copy)[0].isIdentical(itemsOf(copy)[1]));
    EXPECT_TRUE(itemsOf(itemsOf(copy)[0])[0].isIdentical(copy));
    outer.as<List>().items().clear();
    copy.as<List>().items().clear();
}

TEST(Serialization, AVeryDeepValueIsRefusedAndFreedWithoutOverflowingTheStack) {
    EXPECT_THROW(deepCopy(nestedLists(300'000)), ProgramError);
}

} // namespace
} // namespace stagelight
