#include "ui/watch/panels/DrawingView.h"

#include "ui/watch/Playback.h"

#include <gtest/gtest.h>

namespace stagelight {
namespace {

/// A view that notes how many operators there were each time that it was drawn.
struct CountingView {
    Playback playback;
    std::vector<std::size_t> drawn;
    DrawingView view{playback, "Counting", [this](const trace::Instant &instant, QSizeF room) {
                         drawn.push_back(instant.trace().operators.size());
                         return drawMessage({}, {room});
                     }};
};

TEST(DrawingView, NeverPaintsWhatWasDrawnBeforeTheTraceGrew) {
    CountingView counting;
    const auto growing = std::make_shared<trace::Trace>();
    counting.view.show();
    counting.playback.load(growing);
    growing->operators.resize(3);
    counting.view.grab();
    EXPECT_EQ(counting.drawn.back(), 3);
}

TEST(DrawingView, DrawsNothingUntilItIsShown) {
    CountingView counting;
    counting.playback.load(std::make_shared<trace::Trace>());
    counting.playback.seek({});
    EXPECT_TRUE(counting.drawn.empty());
    counting.view.show();
    EXPECT_FALSE(counting.drawn.empty());
}

} // namespace
} // namespace stagelight
