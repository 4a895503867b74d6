#pragma once

#include "engine/trace/Figure.h"
#include "ui/graph/Picture.h"

#include <string_view>

/// A chart outside the window. It is always light.
namespace stagelight {

Picture figurePicture(trace::Figure figure);

/// The bytes of a "png", "svg" or "pdf" file, as `savefig` writes it. It needs no display and no
/// QApplication; a process that has none must make all its calls from one thread.
std::string figureFile(const trace::Figure &figure, std::string_view format, double dotsPerInch = 192);

} // namespace stagelight
