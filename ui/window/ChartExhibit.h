#pragma once

#include "ui/window/Export.h"

namespace stagelight {

/// The window's chart, or the one that the options ask for, with its rows as "csv".
Exhibit chartExhibit(const ExportSource &source);

} // namespace stagelight
