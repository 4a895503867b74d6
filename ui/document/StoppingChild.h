#pragma once

#include <QProcess>

#include <chrono>
#include <memory>

namespace stagelight {

/// Takes over a child that has been asked to stop, and returns at once. The child is killed if it outlasts
/// `patience`. Only the application's exit waits for it, when no window is left.
void letStop(std::unique_ptr<QProcess> child, std::chrono::milliseconds patience);

} // namespace stagelight
