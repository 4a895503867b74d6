#pragma once

#include "engine/trace/Family.h"
#include "ui/graph/Picture.h"
#include "ui/watch/Recording.h"
#include "ui/watch/WatchView.h"
#include "ui/watch/lineage/LineageDot.h"

namespace stagelight {

/// A view of a run in the light theme, at `position` or else where that view has most to tell. It is empty
/// where the run has nothing for the view, such as no sort. The lineage throws LayoutError; for that view as
/// text, see lineageDot.
Picture watchPicture(WatchView view, std::shared_ptr<const trace::Trace> trace,
                     std::optional<trace::Position> position = {}, std::optional<std::string> followed = {},
                     std::shared_ptr<const trace::Family> family = {});

} // namespace stagelight
