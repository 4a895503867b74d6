#pragma once

#include <QProcess>

#include <chrono>
#include <functional>
#include <memory>

namespace stagelight {

/// Takes over a child that has been asked to stop, and returns at once. The child is killed if it outlasts
/// `patience`. Only the application's exit waits for it, when no window is left.
void letStop(std::unique_ptr<QProcess> child, std::chrono::milliseconds patience, bool writesFiles);

/// Calls `start` as soon as no stopping child writes files, which may be at once, unless `context` goes
/// first.
void afterStoppingWriters(QObject &context, const std::function<void()> &start);

} // namespace stagelight
