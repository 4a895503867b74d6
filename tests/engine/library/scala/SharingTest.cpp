#include "engine/library/scala/Sharing.h"

#include "engine/library/scala/Scala.h"

#include <gtest/gtest.h>

namespace stagelight::scalalib {
namespace {

constexpr int grownSize = 5000;

/// Asks where the first item lies at each size, to count how often the collection was copied.
template <class Grow, class Locate>
int movesWhileGrowing(Value collection, const Grow &grow, const Locate &locate) {
    int moves = 0;
    for (int item = 1; item < grownSize; ++item) {
        const Value *before = locate(collection);
        collection = grow(collection, intOf(item));
        moves += locate(collection) != before ? 1 : 0;
    }
    EXPECT_EQ(collection.object().length(), grownSize);
    return moves;
}

TEST(Sharing, AListThatGrowsAtItsFrontIsSeldomCopied) {
    EXPECT_LT(
        movesWhileGrowing(
            makeScalaList({intOf(0)}),
            [](const Value &list, const Value &item) { return concatenated(list, makeList({item}), list); },
            [](const Value &list) { return &itemsOf(list).back(); }),
        64);
}

TEST(Sharing, ASetThatGrowsIsSeldomCopied) {
    EXPECT_LT(movesWhileGrowing(
                  build(Flavour::Set, {intOf(0)}),
                  [](const Value &set, const Value &item) { return withEntries(set, std::array{item}); },
                  [](const Value &set) { return set.as<Dict>().table().find(intOf(0)); }),
              64);
}

TEST(Sharing, ATailIsNotCopiedButAShortPartLetsGoOfTheRest) {
    const Value list = stretchOf(makeScalaList(std::vector(grownSize, intOf(0))), 1, grownSize);
    EXPECT_EQ(itemsOf(stretchOf(list, 1, grownSize - 1)).data(), &itemsOf(list)[1]);
    EXPECT_NE(itemsOf(stretchOf(list, 1, 100)).data(), &itemsOf(list)[1]);
}

} // namespace
} // namespace stagelight::scalalib
