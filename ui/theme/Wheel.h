#pragma once

class QWidget;

namespace stagelight {

/// For a combo box or a spin box that edits the program: scrolling past it must not change anything.
void letWheelPass(QWidget &control);

} // namespace stagelight
