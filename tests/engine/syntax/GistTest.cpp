#include "engine/syntax/Gist.h"

#include <gtest/gtest.h>

namespace stagelight {
namespace {

TEST(Gist, LeavesOutPackagesAndSparksCodes) {
    EXPECT_EQ(gistOf({.name = "java.lang.ArithmeticException", .message = "/ by zero"}),
              "ArithmeticException: / by zero");
    EXPECT_EQ(gistOf({.name = "AnalysisException",
                      .message = "[PATH_NOT_FOUND] Path does not exist: file:a.csv. SQLSTATE: 42K03"}),
              "AnalysisException: Path does not exist: file:a.csv.");
}

TEST(Gist, KeepsAValueInBrackets) {
    for (const char *message :
         {"[1] is not in list", "[Errno 2] No such file", "[] is empty", "[", "[A]", ""}) {
        const Diagnostic diagnostic{.name = "ValueError", .message = message};
        EXPECT_EQ(gistOf(diagnostic), diagnostic.headline());
    }
}

} // namespace
} // namespace stagelight
