#include "engine/trace/Quantities.h"

#include <gtest/gtest.h>

namespace stagelight::trace {

TEST(Quantities, HaveThreeDigitsAndNeverAnExponent) {
    EXPECT_EQ(byteCount(1).text(), "1 byte");
    EXPECT_EQ(byteCount(999).text(), "999 bytes");
    EXPECT_EQ(byteCount(3'210'000).text(), "3.21 MB");
    EXPECT_EQ(timeSpan(12'500).text(), "12.5 ms");
    EXPECT_EQ(timeSpan(999'700).text(), "1 s");
    EXPECT_EQ(timeSpan(1'100'000'000).text(), "1100 s");
    EXPECT_EQ(timeSpan(1'800'000'000).text(), "30 min");
}

} // namespace stagelight::trace
